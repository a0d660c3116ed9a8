#include "binding/roles.h"

#include <stdio.h>
#include <string.h>

#include "operation/names.h"
#include "support/suggest.h"

static const role_table of_protocols = {{[ROLE_CLK] = "clk",
                                         "rst",
                                         "rst_n",
                                         [ROLE_ROUND] = "round",
                                         "in_valid",
                                         "out_ready",
                                         "tag",
                                         "flush",
                                         "stall",
                                         [ROLE_FLAGS] = "flags",
                                         "in_ready",
                                         "out_valid",
                                         "out_tag",
                                         "class_mask",
                                         "inexact",
                                         "underflow",
                                         "overflow",
                                         "divide_by_zero",
                                         "invalid"},
                                        NULL};

role find_role(const role_table *roles, const char *name) {
    FOR_EACH_ROLE(part, roles, 0, ROLE_COUNT)
        if (!strcmp(roles->names[part], name))
            return part;
    return NO_ROLE;
}

static role_table roles_for(const signature *fields) {
    role_table roles = of_protocols;
    roles.fields = fields;
    for (unsigned i = 0; i < fields->in.values; i++)
        roles.names[ROLE_OPERAND + i] = fields->in.at[i].name;
    for (unsigned i = 0; i < fields->out.values; i++)
        roles.names[ROLE_RESULT + i] = fields->out.at[i].name;
    return roles;
}

/* An operand that one operation does not take is still a role, whose value is arbitrary. */
role_table model_roles(void) {
    signature_field inputs[MAX_INPUT_WORDS];
    unsigned count = 0;
    for (; model_operand_name(count); count++) {
        inputs[count] = (signature_field){.kind = FIELD_BITS, .bits = WORD_BITS};
        snprintf(inputs[count].name, FIELD_NAME_BYTES, "%s", model_operand_name(count));
    }
    const signature_field result = {.name = "result", .kind = FIELD_BITS, .bits = WORD_BITS};
    problem why;
    return roles_for(enter_signature(inputs, count, &result, 1, &why));
}

static bool check_name(const char *name, bool is_input, problem *why) {
    static const char *const of_wrapper[] = {"op", "shown_op", "any_round", "result_bits"};
    return (find_role(&of_protocols, name) == NO_ROLE &&
            find_name(name, of_wrapper, COUNT_OF(of_wrapper)) < 0 &&
            strncmp(name, "fpcosim", strlen("fpcosim")) != 0 &&
            !(is_input && !strcmp(name, "result"))) ||
           bad_input(why,
                     "a field cannot be called %s, as the protocol or the wrapper has that name",
                     name);
}

/* A lone output has the whole word, so that each operation may give it another width. */
static const signature *as_roles(const signature *shape, problem *why) {
    field_list in = shape->in, out = shape->out;
    for (signature_field *one = in.at; one < in.at + in.values; one++) {
        one->count = (uint16_t)words_for(field_bits(one));
        one->bits = WORD_BITS;
        one->kind = FIELD_BITS;
        one->format = (fpm_format){0};
        if (!check_name(one->name, true, why))
            return NULL;
    }
    for (signature_field *one = out.at; one < out.at + out.values; one++) {
        one->bits = out.values == 1 ? WORD_BITS : (uint16_t)field_bits(one);
        one->count = 1;
        one->kind = FIELD_BITS;
        one->format = (fpm_format){0};
        if (!check_name(one->name, false, why))
            return NULL;
    }
    return enter_signature(in.at, in.values, out.at, out.values, why);
}

static bool starts_with(const signature *whole, const signature *part) {
    return !memcmp(&whole->out, &part->out, sizeof whole->out) &&
           !memcmp(whole->in.at, part->in.at, part->in.values * sizeof *part->in.at);
}

bool add_roles_of(role_table *roles, uint32_t op, problem *why) {
    const signature *added =
        operation_of(op)->function ? as_roles(signature_of(op), why) : model_roles().fields;
    if (!added)
        return false;
    if (!roles->fields || starts_with(added, roles->fields)) {
        *roles = roles_for(added);
        return true;
    }
    return starts_with(roles->fields, added) ||
           bad_input(why,
                     "the fields of %s differ from those of the operations before it, in name, "
                     "order or size; check it apart",
                     spell_without_round(op).chars);
}
