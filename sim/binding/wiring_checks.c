#include "binding/wiring_checks.h"

#include <inttypes.h>
#include <string.h>

#include "binding/expression.h"
#include "operation/names.h"
#include "support/suggest.h"

bool reads_class_mask(const wiring *wires, size_t listed) {
    const signature *shape = signature_of(wires->ops.at[listed].op);
    return has_one_result(shape) && shape->out.at[0].kind == FIELD_CLASS &&
           reading_of(wires, ROLE_CLASS_MASK, listed);
}

static bool lacks_role(const wiring *wires, role part, problem *why) {
    const char *name = role_name(wires, part);
    bad_input(why, "no port of %s has the role '%s'; give ", wires->asked->top, name);
    problem_append(why,
                   !wires->asked->top_from.file ? "--port %s=NAME"
                   : is_input_role(part)        ? "`drive INPUT = %s`"
                                                : "`read %s = OUTPUT`",
                   name);
    append_port_names(why, &wires->ports, is_input_role(part));
    return blame(wires->asked->top_from, why);
}

static bool check_result_role(const wiring *wires, role part, problem *why) {
    for (size_t i = 0; i < wires->ops.count; i++) {
        if (reading_of(wires, part, i) || reads_class_mask(wires, i))
            continue;
        if (!has_role(wires, part))
            return lacks_role(wires, part, why);
        bad_input(why, "no `read %s` is for %s", role_name(wires, part),
                  spell_operation(wires->ops.at[i].op).chars);
        return blame(wires->asked->statements[wires->ops.at[i].statement].from, why);
    }
    return true;
}

bool check_data_roles(const wiring *wires, problem *why) {
    FOR_EACH_ROLE(part, roles_of(wires), ROLE_OPERAND, ROLE_FLAGS) {
        if (is_operand_role(part) && wires->role_bits[part] && !has_role(wires, part))
            return lacks_role(wires, part, why);
        if (is_result_role(part) && !check_result_role(wires, part, why))
            return false;
    }
    return true;
}

static unsigned bits_needed(const wiring *wires, const connection *one, role part) {
    unsigned most = wires->role_bits[part];
    for (size_t i = 0; is_result_role(part) && i < wires->ops.count; i++) {
        const unsigned bits =
            field_bits(&signature_of(wires->ops.at[i].op)->out.at[part - ROLE_RESULT]);
        most = one->holds.has[i] && bits > most ? bits : most;
    }
    return most;
}

/* On a bare command line, a wider operand port is more likely a wrong --op than a choice. */
static bool says_how_it_is_wired(const design_request *asked) {
    FOR_EACH_STATEMENT(said, asked)
        if (said->from.file)
            return true;
    return asked->top_from.file || has_statement(asked, SAYS_DRIVE) ||
           has_statement(asked, SAYS_READ);
}

static bool may_be_wider(const wiring *wires, role part) {
    return is_operand_role(part)
               ? says_how_it_is_wired(wires->asked) || !wires->role_bits[part]
               : (part == ROLE_RESULT && !has_several_outputs(wires)) || part == ROLE_CLASS_MASK ||
                     part == ROLE_TAG || part == ROLE_OUT_TAG;
}

static bool check_two_bit_round(const wiring *wires, const connection *one, problem *why) {
    for (size_t i = 0; i < wires->ops.count; i++) {
        const unsigned mode = operation_of(wires->ops.at[i].op)->spec.round;
        if (mode >= FPM_RMM && one->holds.has[i])
            return bad_input(why, "%s needs a round port of 3 bits", round_names[mode]);
    }
    return true;
}

static bool check_width(const wiring *wires, const connection *one, role part, problem *why) {
    const design_port *port = &wires->ports.at[one->port];
    const unsigned needed = bits_needed(wires, one, part);
    if (part == ROLE_ROUND && port->width == 2)
        return check_two_bit_round(wires, one, why);
    if (port->width == needed ||
        (port->width > needed && (one->expression || may_be_wider(wires, part))))
        return true;
    return bad_input(
        why, "port '%s' has %u bits, but the role '%s' needs %u here; change the port's width, %s",
        port->name, port->width, role_name(wires, part), needed,
        is_operand_role(part) || is_result_role(part) ? "--op or --port" : "or --port");
}

/* Such a name would be found among the wrapper's own ports. */
static bool check_names(const wiring *wires, const connection *one, problem *why) {
    static const char *const taken[] = {"op",      "shown_op",    "result",
                                        "flags",   "in_ready",    "out_valid",
                                        "out_tag", "result_bits", "any_round"};
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        const int port = find_port(&wires->ports, taken[i]);
        if (mentions(one->expression, taken[i]) &&
            !is_input_role(find_role(roles_of(wires), taken[i])) &&
            (port == NO_PORT || wires->ports.at[port].is_input)) {
            bad_input(why, "%s has no output '%s'", wires->asked->top, taken[i]);
            append_port_names(why, &wires->ports, false);
            return false;
        }
    }
    return true;
}

static bool check_tie(const wiring *wires, const connection *one, problem *why) {
    const unsigned bits = target_bits(wires, one);
    return !bits || bits >= 64 || !(one->said->number >> bits) ||
           bad_input(why, "--tie %s: %" PRIu64 " does not fit its %u bits", one->said->name,
                     one->said->number, bits);
}

/* Elements of another width would lie out of step. */
static bool check_unpacked(const wiring *wires, const connection *one, const design_port *port,
                           problem *why) {
    const role part = one->is_drive ? bare_role_of(wires, one) : one->part;
    const unsigned count = unpacked_count(port, &(long){0}, &(long){0}),
                   needed = bits_needed(wires, one, part);
    return count * port->width == needed ||
           bad_input(why,
                     "port '%s' has %u elements of %u bits, but the role '%s' has %u bits in all; "
                     "wire its elements with --drive or --read",
                     port->name, count, port->width, role_name(wires, part), needed);
}

static bool check_connection(const wiring *wires, const connection *one, problem *why) {
    if (unpacked_port_of(wires, one) != NO_PORT)
        return check_unpacked(wires, one, &wires->ports.at[unpacked_port_of(wires, one)], why);
    if (one->said && one->said->spelt == AS_TIE && !check_tie(wires, one, why))
        return false;
    if (one->expression) {
        const bool is_whole_drive = one->is_drive && !*one->select;
        const role bare = !strcmp(one->expression, role_name(wires, ROLE_ROUND)) ? ROLE_ROUND
                          : !strcmp(one->expression, "tag")                      ? ROLE_TAG
                                                                                 : NO_ROLE;
        return check_names(wires, one, why) &&
               (!is_whole_drive || bare == NO_ROLE || check_width(wires, one, bare, why));
    }
    const design_port *port = &wires->ports.at[one->port];
    if (*port->unpacked)
        return bad_input(why, "port '%s' is an unpacked array; wire it with --drive or --read",
                         port->name);
    return is_tie(one) || check_width(wires, one, one->part, why);
}

/* The first listed operation that leaves this input undriven, or else their count. */
static size_t first_undriven(const wiring *wires, int port) {
    op_set driven = {0};
    FOR_EACH_CONNECTION(one, wires)
        for (size_t i = 0; one->port == port && i < wires->ops.count; i++)
            driven.has[i] |= one->holds.has[i];
    size_t first = 0;
    while (first < wires->ops.count && driven.has[first])
        first++;
    return first;
}

static void suggest_roles(const wiring *wires, const char *port, problem *why) {
    problem_append(why, "; give --tie %s=VALUE, or --port ROLE=%s with a role of ", port, port);
    FOR_EACH_ROLE(part, roles_of(wires), 0, ROLE_OUT_READY)
        problem_append(why, "%s%s", part ? ", " : "", role_name(wires, part));
    problem_append(why, " or out_ready, or --others zero");
}

static bool check_inputs_are_driven(const wiring *wires, problem *why) {
    const char *example = NULL;
    for (int port = 0; port < wires->ports.count; port++) {
        const size_t first = first_undriven(wires, port);
        if (!wires->ports.at[port].is_input || first == wires->ops.count)
            continue;
        if (!example)
            bad_input(why, "nothing drives input");
        problem_append(why, "%s '%s'", example ? "," : "", wires->ports.at[port].name);
        if (is_read(wires, port))
            problem_append(why, " (for %s)", spell_operation(wires->ops.at[first].op).chars);
        example = example ? example : wires->ports.at[port].name;
    }
    if (!example)
        return true;
    if (wires->asked->top_from.file)
        problem_append(why, "; add `drive %s = EXPR`, or `others zero` to tie the rest low",
                       example);
    else
        suggest_roles(wires, example, why);
    return blame(wires->asked->top_from, why);
}

bool check_wiring(const wiring *wires, problem *why) {
    FOR_EACH_CONNECTION(one, wires)
        if (!check_connection(wires, one, why))
            return blame(one->said ? one->said->from : wires->asked->top_from, why);
    return wires->asked->others_zero || check_inputs_are_driven(wires, why);
}
