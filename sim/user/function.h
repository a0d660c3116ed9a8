/* A function of the user's as a reference. */
#ifndef USER_FUNCTION_H
#define USER_FUNCTION_H

#include "user/declaration.h"
#include "user/library.h"

/* Enters it as an operation. With no `library` it only reads and prints lines: its reference has no
 * `answer`. NULL on failure. */
const declaration *declare_function(const char *words, dialect spoken, const user_library *library,
                                    problem *why);

/* The words that declared it, or NULL if the operation is no function. */
const char *declaration_of(uint32_t op);

/* Where any C function for this operation has the mode and the flags. */
word_places places_of(uint32_t op);

/* Adds what tells its model from another, if it is a function. */
void digest_function(digest *sum, uint32_t op);

#endif
