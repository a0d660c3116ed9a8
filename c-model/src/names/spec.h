/* An operation as a line names it, and which of those a line may name. */
#ifndef FPMODEL_NAMES_SPEC_H
#define FPMODEL_NAMES_SPEC_H

#include "fpmodel/dot.h"

/* The programs use these too. A static library's symbols need its prefix. */
#define condition_names fpmi_condition_names
#define fault_of_spec fpmi_fault_of_spec
#define is_modified fpmi_is_modified
#define model_block fpmi_model_block
#define model_dot fpmi_model_dot
#define model_operation fpmi_model_operation
#define refusal_of fpmi_refusal_of
#define rules_of_spec fpmi_rules_of_spec
#define spec_rounds fpmi_spec_rounds

/* A dot product has the kind mulAdd, and a block's conversion the kind convert. */
typedef enum { FORM_SCALAR, FORM_DOT, FORM_MXDOT, FORM_BLOCK } operation_form;

/* Whatever its kind does not take is zero. */
typedef struct {
    uint8_t kind;    /* an fpm_kind */
    uint8_t profile; /* a row of the model's */
    uint8_t round;   /* an fpm_round */
    uint8_t select;  /* relations, or a condition code */
    bool signaling;
    uint8_t spelling; /* picks among synonyms when the line is printed */
    uint16_t modifiers;
    fpm_format format, to;
    fpm_format second; /* of a dot product's b, if that is not `format` */
    uint16_t terms;    /* of a dot product or a block */
    uint8_t form;      /* an operation_form */
    /* By the rule's index:  1 + the value that it is set to. A spec is compared as bytes, and an
     * odd count leaves no padding. */
    uint8_t settings[FPM_RULE_COUNT | 1];
} operation_spec;

/* So that a line's head, with its operation and mode, fits in a `text` beside other words. */
enum { MAX_PROFILE_BYTES = 240 };

static inline bool is_dot(operation_spec spec) {
    return spec.form == FORM_DOT || spec.form == FORM_MXDOT;
}

/* Its profile's, with its modifiers and settings. */
fpm_rule_set rules_of_spec(operation_spec spec);

/* Of an operation of another form, the first has only the mode and the rules to tell. */
fpm_operation model_operation(operation_spec spec);
fpm_dot model_dot(operation_spec spec);
fpm_block model_block(operation_spec spec);

/* Why the model has no such operation, or NULL if it has. */
const char *fault_of_spec(operation_spec spec);

bool spec_rounds(operation_spec spec);

/* Whether it has a modifier or sets a rule. */
bool is_modified(operation_spec spec);

/* Why no line may name this, or NULL if one may. */
const char *refusal_of(operation_spec spec);

static inline fpm_flag_style flag_style_of(unsigned profile) {
    return fpm_profile_row_at(profile)->rules.flag_style;
}

/* Condition names, indexed by code + 16 * synonym. Unused entries are NULL. */
enum { CONDITION_CODES = 16, CONDITION_NAME_COUNT = 48 };
const char *const *condition_names(fpm_flag_style style);

#endif
