/* Values spelt out field by field, for people. */
#ifndef OPERATION_DECODE_H
#define OPERATION_DECODE_H

#include "operation/type.h"
#include "support/text.h"

enum { MAX_FIELDS = 24 };

typedef struct {
    char name[FIELD_NAME_BYTES + sizeof "[255]"];
    text value;
} field;

/* Two decodings of the same type, or of the same step, have the same fields in the same order. */
typedef struct {
    field fields[MAX_FIELDS];
    size_t count;
} decoded;

/* Returns its value, to be filled in. */
text *add_field(decoded *out, const char *name);

/* Such as "pseudo-denormal". */
const char *oddity_name(fpm_oddity oddity);

/* `bits`; for a float also `sign`, `exponent`, any `integer` bit and `fraction`; then `value`. */
decoded decode_value(value_type type, wide bits);

/* A faulty device can set bits that a result should not have; they must show. */
unsigned digits_to_hold(wide value, unsigned least, unsigned digit_bits);

#endif
