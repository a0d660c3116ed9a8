/* What --function says: `NAME FIELD:TYPE... -> FIELD:TYPE...`, or `NAME like PROFILE OP [ROUND]`.
 */
#ifndef USER_DECLARATION_H
#define USER_DECLARATION_H

#include "vector/line.h"

enum { FUNCTION_NAME_BYTES = 64, NO_PLACE = -1 };

typedef struct {
    char name[FUNCTION_NAME_BYTES];
    const signature *shape;
    uint32_t like;    /* or NO_OPERATION */
    bool names_round; /* after what it is like */

    /* In the C function's `in` and `out`, the mode and the flags come after this many of the fields
     * that are values. Each may be NO_PLACE. */
    int mode_place, flags_place;
} declaration;

bool parse_declaration(const char *words, dialect spoken, declaration *parsed, problem *why);

#endif
