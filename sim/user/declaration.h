/* What --function says: `NAME FIELD:TYPE... -> FIELD:TYPE...`, or `NAME like PROFILE OP [ROUND]`.
 */
#ifndef USER_DECLARATION_H
#define USER_DECLARATION_H

#include "user/call.h"
#include "vector/line.h"

enum { FUNCTION_NAME_BYTES = 64 };

typedef struct {
    char name[FUNCTION_NAME_BYTES];
    const signature *shape;
    uint32_t like;    /* or NO_OPERATION */
    bool names_round; /* after what it is like */

    word_places places;
} declaration;

bool parse_declaration(const char *words, dialect spoken, declaration *parsed, problem *why);

#endif
