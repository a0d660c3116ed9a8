/* An operation's name and shape, and its answer to one vector. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "operation/model.h"
#include "operation/names.h"
#include "python/guard.h"
#include "vector/parse_operation.h"
#include "vector/print.h"

_Static_assert(BRIDGE_MAX_FIELDS >= +MAX_INPUTS && BRIDGE_MAX_FIELDS >= +MAX_OUTPUTS,
               "all must fit");

EXPORTED bool bridge_parse(const char *name, uint32_t *op, char *fault) {
    char *words = require_memory(strdup(name));
    problem why = {0};
    begin_problems();
    if (parse_operation(words, bridge_dialect, op, &why)) {
        why = (problem){0}; /* a form that was tried first may have left one */
        is_available(*op, &why);
    }
    free(words);
    return end_problems(&why, fault);
}

/* A dot product's a and b, a block's a and result, and every field of lanes. */
static bool is_array(const operation *entry, const field_list *fields, unsigned index) {
    const unsigned arrays = !is_dot(entry->spec)              ? entry->spec.form == FORM_BLOCK
                            : fields == &entry->signature->in ? 2
                                                              : 0;
    return entry->lanes || index < arrays;
}

static unsigned describe(const operation *entry, const field_list *fields,
                         bridge_field *described) {
    for (unsigned i = 0; i < fields->values; i++) {
        const signature_field *one = &fields->at[i];
        described[i] = (bridge_field){one->name,
                                      one->bits,
                                      one->count,
                                      one->offset,
                                      is_array(entry, fields, i),
                                      one->format.encoding == FPM_ENCODING_SIGNED};
    }
    return fields->values;
}

EXPORTED void bridge_describe(uint32_t op, bridge_shape *shape) {
    const operation *entry = operation_of(op);
    snprintf(shape->name, sizeof shape->name, "%s", spell_operation(op).chars);
    shape->mode = takes_a_mode(op) ? round_names[entry->spec.round] : NULL;
    shape->inputs = describe(entry, &entry->signature->in, shape->input);
    shape->outputs = describe(entry, &entry->signature->out, shape->output);
    shape->input_words = entry->signature->words;
    shape->output_words = output_words(entry->signature);
}

static void ask(uint32_t op, const char *in_words, step *line, answer *right) {
    start_step(line, op);
    memcpy(line->operand, in_words, signature_of(op)->words * sizeof(wide));
    ask_model(line, right);
}

EXPORTED unsigned bridge_apply(uint32_t op, const char *in_words, char *out_words) {
    step line;
    answer right;
    ask(op, in_words, &line, &right);
    memcpy(out_words, right.words, output_words(signature_of(op)) * sizeof(wide));
    return right.status & FPM_STATUS_FLAGS;
}

EXPORTED const char *bridge_line(uint32_t op, const char *in_words) {
    step line;
    answer right;
    ask(op, in_words, &line, &right);
    return print_line_at(&line, &right).chars;
}
