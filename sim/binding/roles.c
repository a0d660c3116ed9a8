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

const char *protocol_name_of(role part) {
    return of_protocols.names[part];
}

role find_role(const role_table *roles, const char *name) {
    FOR_EACH_ROLE(part, roles, 0, ROLE_COUNT)
        if (!strcmp(roles->names[part], name) ||
            (of_protocols.names[part] && !strcmp(of_protocols.names[part], name)))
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
    signature_field inputs[FPM_MAX_OPERANDS];
    unsigned count = 0;
    for (; model_operand_name(count); count++) {
        inputs[count] = (signature_field){.kind = FIELD_BITS, .bits = WORD_BITS};
        snprintf(inputs[count].name, FIELD_NAME_BYTES, "%s", model_operand_name(count));
    }
    const signature_field result = {.name = "result", .kind = FIELD_BITS, .bits = WORD_BITS};
    problem why;
    return roles_for(enter_signature(inputs, count, &result, 1, &why));
}

static bool check_name(const char *name, role own, problem *why) {
    const role taken = find_role(&of_protocols, name);
    return ((taken == NO_ROLE || taken == own) &&
            strncmp(name, "fpcosim", strlen("fpcosim")) != 0) ||
           bad_input(why,
                     "a field cannot be called %s, as the protocol or the wrapper has that name",
                     name);
}

/* The role takes the name of a field of this kind, unless an earlier operation's has given it one.
 */
static bool name_role(role_table *roles, role part, const signature_field *named, problem *why) {
    if (!named || !strcmp(named->name, of_protocols.names[part]))
        return true;
    if (!check_name(named->name, part, why))
        return false;
    const role taken = find_role(roles, named->name);
    if (roles->names[part] == of_protocols.names[part] && taken == NO_ROLE)
        roles->names[part] = named->name;
    return true;
}

/* An input is a count of whole words. So is a lone output, so that each operation may give it
 * another width. */
static bool turn_into_roles(field_list *fields, bool are_inputs, problem *why) {
    for (signature_field *one = fields->at; one < fields->at + fields->values; one++) {
        if (are_inputs || fields->values == 1) {
            one->count = (uint16_t)words_for(field_bits(one));
            one->bits = WORD_BITS;
        }
        one->kind = FIELD_BITS;
        one->format = (fpm_format){0};
        if (!check_name(one->name, NO_ROLE, why))
            return false;
    }
    return true;
}

/* Makes each of `roles` as wide as the same one of `more`, and adds the rest. False if they differ
 * otherwise. */
static bool widen(field_list *roles, const field_list *more, bool may_differ) {
    if (!may_differ && roles->values != more->values)
        return false;
    for (unsigned i = 0; i < more->values; i++) {
        signature_field *known = &roles->at[i];
        if (i == roles->values)
            roles->at[roles->values++] = more->at[i];
        if (strcmp(known->name, more->at[i].name) != 0 ||
            (!may_differ && field_bits(known) != field_bits(&more->at[i])))
            return false;
        if (field_bits(known) < field_bits(&more->at[i]))
            *known = more->at[i];
    }
    return true;
}

bool add_roles_of(role_table *roles, uint32_t op, problem *why) {
    const signature *shape = operation_of(op)->has_name ? model_roles().fields : signature_of(op);
    field_list in = shape->in, out = shape->out;
    if (!turn_into_roles(&in, true, why) || !turn_into_roles(&out, false, why))
        return false;
    const signature *before = roles->fields;
    if (before && !(widen(&in, &before->in, true) &&
                    widen(&out, &before->out, out.values == 1 && before->out.values == 1)))
        return bad_input(why,
                         "the fields of %s differ from those of the operations before it, in name, "
                         "order or size; check it apart",
                         spell_without_round(op).chars);
    const signature *joined = enter_roles(in.at, in.values, out.at, out.values, why);
    if (!joined)
        return false;
    const role_table earlier = *roles;
    *roles = roles_for(joined);
    if (before) {
        roles->names[ROLE_ROUND] = earlier.names[ROLE_ROUND];
        roles->names[ROLE_FLAGS] = earlier.names[ROLE_FLAGS];
    }
    return name_role(roles, ROLE_ROUND, field_of_kind(&shape->in, FIELD_MODE), why) &&
           name_role(roles, ROLE_FLAGS, field_of_kind(&shape->out, FIELD_FLAGS), why);
}
