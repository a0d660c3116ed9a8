/* Reads the words of a scalar operation's name. Vector lines and fpm_prepare_named() share this. */
#ifndef FPMODEL_NAMES_READ_H
#define FPMODEL_NAMES_READ_H

#include "spec.h"

/* The word `mips` stands for the profile `mips`. */
bool fpmi_find_profile(const char *word, unsigned mips, unsigned *profile);

/* Makes `spec` of an OP such as f32_lt_quiet. It may still be refused. */
bool fpmi_find_scalar(const char *name, operation_spec *spec);

/* The index of `word`, or -1. A name may be NULL. */
int fpmi_find_word(const char *word, const char *const *names, size_t count);

/* Those of `modifiers` that cannot hold beside the one whose bit has this place. */
unsigned fpmi_rivals_of(unsigned place, unsigned modifiers);

/* False, with nothing changed, if the rule is set to another value. */
bool fpmi_add_setting(operation_spec *spec, const fpm_rule_row *rule, uint8_t value);

/* Sets the condition that has this index among condition_names(). */
static inline void set_condition(operation_spec *spec, int index) {
    spec->select = (uint8_t)(index % CONDITION_CODES);
    spec->spelling = (uint8_t)(index / CONDITION_CODES);
}

#endif
