/* The words that name an operation. Kinds, formats and profiles have theirs in the model's tables.
 */
#ifndef OPERATION_NAMES_H
#define OPERATION_NAMES_H

#include "operation/operation.h"
#include "src/names/words.h"
#include "support/text.h"
#include "support/tool.h"

extern const char *const class_names[FPM_CLASS_COUNT];

/* The five exception flags, from the lowest bit up. */
enum { EXCEPTION_COUNT = 5 };
extern const char *const exception_names[EXCEPTION_COUNT];

const char *profile_name(unsigned profile);
text format_name(fpm_format format);
const fpm_format_row *format_row_of(fpm_format format); /* NULL if it has none */

/* The flags that such a compare writes, from the top bit down, such as "N Z C V". */
const char *flag_names(fpm_flag_style style);

/* Adds the names of exception flags. */
void add_flag_names(text *out, unsigned flags);

/* The OP of a line, such as f32_mulAdd. */
text operation_name(operation_spec spec);
text name_of_operation(uint32_t op); /* or a function's name */

/* A field as a message names it: A, RESULT. */
text capital_name(const signature_field *one);

/* Adds every OP of the format that is not refused under some profile. */
void list_operation_names(word_vector *names, fpm_format format);

/* A rule's values, such as `exact|1..120`. */
text rule_values(const fpm_rule_row *rule);

/* The first word of a line, such as `arm+dn+min=2008`. */
text spell_profile(operation_spec spec);

/* The words before a vector's operands, such as `arm+dn f32_add rtz` or `raw convert 0282`. */
text spell_operation(uint32_t op);

/* The same without the rounding mode. */
text spell_without_round(uint32_t op);

#endif
