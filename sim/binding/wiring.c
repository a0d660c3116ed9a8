#include "binding/wiring.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "binding/expression.h"
#include "operation/operation.h"
#include "support/array.h"

/* A port's own name may have a dot or a bracket. */
static bool find_target(const wiring *wires, const char *target, connection *one, problem *why) {
    const bool is_whole = find_port(&wires->ports, target) != NO_PORT;
    one->select = target + (is_whole ? strlen(target) : strcspn(target, ".["));
    char *name = require_memory(strndup(target, (size_t)(one->select - target)));
    one->port = find_port(&wires->ports, name);
    const bool is_found =
        one->port != NO_PORT && wires->ports.at[one->port].is_input == one->is_drive;
    if (!is_found) {
        bad_input(why, "%s has no %s '%s'", wires->asked->top, one->is_drive ? "input" : "output",
                  name);
        append_port_names(why, &wires->ports, one->is_drive);
    }
    free(name);
    return is_found && check_expression(one->select, why);
}

static bool is_port_in_force(const design_request *asked, const statement *said) {
    FOR_EACH_STATEMENT(later, asked)
        if (later > said && later->spelt == AS_PORT && later->part == said->part)
            return false;
    return said->spelt == AS_PORT;
}

static const char *port_named_by(const statement *said) {
    return said->kind == SAYS_DRIVE ? said->name : said->text;
}

/* A port's first tie holds throughout. A later one is for the `op` that it follows. */
static bool is_general(const wiring *wires, const connection *one) {
    if (one->said->spelt != AS_TIE || one->said->after_op == BEFORE_ANY_OP)
        return !one->said->globs.count;
    for (const connection *earlier = wires->connections; earlier < one; earlier++)
        if (earlier->said && earlier->said->spelt != AS_PORT && earlier->port == one->port &&
            (!*one->select || !*earlier->select || !strcmp(earlier->select, one->select)))
            return false;
    return true;
}

static bool connect_statement(wiring *wires, const statement *said, problem *why) {
    if ((said->kind != SAYS_DRIVE && said->kind != SAYS_READ) ||
        (said->spelt == AS_PORT && !is_port_in_force(wires->asked, said)))
        return true;
    const bool is_drive = said->kind == SAYS_DRIVE;
    connection *added = &wires->connections[wires->count++];
    *added = (connection){said, is_drive, NO_PORT, "", NO_ROLE, .expression = said->text};
    if ((is_drive || said->spelt == AS_PORT) &&
        !find_target(wires, port_named_by(said), added, why))
        return blame(said->from, why);
    if (said->spelt != IN_FULL && !*added->select)
        added->expression = NULL;
    if (!is_drive && added->expression) {
        added->port = NO_PORT;
        added->select = "";
    }
    if (!is_drive || (said->spelt == AS_PORT && !added->expression))
        added->part = said->part;
    added->is_general = is_general(wires, added);
    return true;
}

/* Not if the role or the port is spoken for. Without tags there is no such role as out_tag. */
static bool takes_role_of_name(const design_request *asked, role part, const char *name) {
    FOR_EACH_STATEMENT(said, asked) {
        const bool is_port = said->spelt == AS_PORT && is_port_in_force(asked, said);
        if ((is_port && (said->part == part || !strcmp(port_named_by(said), name))) ||
            (part >= ROLE_FLAGS && said->kind == SAYS_READ && is_single_flag(said->part) &&
             said->part != part && mentions(said->text, name)))
            return false;
    }
    return part != ROLE_OUT_TAG || asked->tag_bits;
}

/* Backwards, so that `flags` overrides the single flags. */
static void connect_by_name(wiring *wires) {
    for (role part = ROLE_COUNT; part-- > 0;) {
        int port =
            role_name(wires, part) ? find_port(&wires->ports, role_name(wires, part)) : NO_PORT;
        if (port == NO_PORT && protocol_name_of(part))
            port = find_port(&wires->ports, protocol_name_of(part));
        if (port != NO_PORT && wires->ports.at[port].is_input == is_input_role(part) &&
            takes_role_of_name(wires->asked, part, wires->ports.at[port].name))
            wires->connections[wires->count++] = (connection){.is_drive = is_input_role(part),
                                                              .port = port,
                                                              .select = "",
                                                              .part = part,
                                                              .is_general = true};
    }
}

static bool overrides(const connection *later, const connection *earlier) {
    if (later->is_drive != earlier->is_drive)
        return false;
    if (later->is_drive)
        return later->port == earlier->port &&
               (!*later->select || !strcmp(later->select, earlier->select));
    return later->part == earlier->part ||
           (later->part == ROLE_FLAGS && is_single_flag(earlier->part));
}

/* A `port` and another `port` or `tie` of one name contradict each other, unless the command line
 * is overriding a file. */
static bool check_named_once(const wiring *wires, problem *why) {
    FOR_EACH_CONNECTION(one, wires)
        FOR_EACH_CONNECTION(other, wires)
            if (one != other && one->said && one->said->spelt == AS_PORT && other->said &&
                !one->expression && !other->expression && other->port == one->port &&
                other->said->from.file == one->said->from.file) {
                bad_input(why, "'%s' is named twice; give it one --port or one --tie",
                          port_named_by(one->said));
                return blame(origin_of(one > other ? one : other), why);
            }
    return true;
}

static void drop_overridden(wiring *wires) {
    size_t kept = 0;
    FOR_EACH_CONNECTION(one, wires) {
        bool stays = true;
        for (const connection *later = one + 1; later < wires->connections + wires->count; later++)
            stays &= !(later->is_general && overrides(later, one));
        if (stays)
            wires->connections[kept++] = *one;
    }
    wires->count = kept;
}

unsigned role_bits_of(const wiring *wires, role part) {
    return wires->role_bits[part] ? wires->role_bits[part]
           : part == ROLE_TAG     ? 1
                                  : wires->role_bits[ROLE_OPERAND];
}

/* Brackets round it change nothing. */
static role role_alone_in(const role_table *roles, const char *expression) {
    const char *start = expression + strspn(expression, "({ \t");
    const char *end = start + identifier_length(start);
    char *name = require_memory(strndup(start, (size_t)(end - start)));
    const role part = end[strspn(end, ")} \t")] ? NO_ROLE : find_role(roles, name);
    free(name);
    return part;
}

role bare_role_of(const wiring *wires, const connection *one) {
    const role part = one->expression ? role_alone_in(roles_of(wires), one->expression) : one->part;
    return one->is_drive && is_input_role(part) ? part : NO_ROLE;
}

/* `path` is a whole one such as ".x.sign", or a member's name at any depth. */
static unsigned member_bits(const design_port *port, const char *path, size_t length) {
    for (const char *at = port->members; length && (at = memmem(at, strlen(at), path, length));
         at++)
        if (at[length] == ':' && (at == port->members || at[-1] == (*path == '.' ? ' ' : '.')))
            return (unsigned)strtoul(at + length + 1, NULL, 10);
    return 0;
}

int unpacked_port_of(const wiring *wires, const connection *one) {
    const bool is_field = one->is_drive ? is_operand_role(bare_role_of(wires, one)) && !*one->select
                                        : is_result_role(one->part);
    const int port = !is_field ? NO_PORT
                     : one->is_drive || !one->expression
                         ? one->port
                         : find_port(&wires->ports, one->expression);
    return port != NO_PORT && wires->ports.at[port].is_input == one->is_drive &&
                   unpacked_count(&wires->ports.at[port], &(long){0}, &(long){0})
               ? port
               : NO_PORT;
}

unsigned target_bits(const wiring *wires, const connection *one) {
    const design_port *port = &wires->ports.at[one->port];
    if (unpacked_port_of(wires, one) != NO_PORT)
        return port->width * unpacked_count(port, &(long){0}, &(long){0});
    const char *select = one->select;
    if (*select == '.')
        return member_bits(port, select, strlen(select));
    return !*select == !*port->unpacked && strchr(select, '[') == strrchr(select, '[') ? port->width
                                                                                       : 0;
}

/* In `'{mode: mode_t'(round)}` the member is the target. */
static unsigned bits_taking(const wiring *wires, const connection *one, const char *mention) {
    const char *key = strstr(one->expression, "'{");
    while (key && end_of_argument(key + 1 + (*key == '\'')) < mention)
        key = end_of_argument(key + 1 + (*key == '\''));
    key = key ? key + strspn(key, "'{, ") : NULL;
    return key ? member_bits(&wires->ports.at[one->port], key, identifier_length(key))
               : target_bits(wires, one);
}

/* A cast or a select is taken as meant, and so is a concatenation that cannot be measured. */
bool is_widened(const wiring *wires, const connection *one, role part) {
    const char *name = role_name(wires, part), *said = one->expression;
    if (!one->is_drive || !mentions(said, name) || bare_role_of(wires, one) == part)
        return false;
    if (*said == '{') {
        unsigned bits = 0;
        for (const char *at = said; *at == '{' || *at == ','; at = end_of_argument(at + 1)) {
            char *item =
                require_memory(strndup(at + 1, (size_t)(end_of_argument(at + 1) - at - 1)));
            const role alone = role_alone_in(roles_of(wires), item);
            const unsigned size =
                fnmatch("*( )+([0-9])'[bdh]*", item, FNM_EXTMATCH) ? 0 : strtoul(item, NULL, 10);
            free(item);
            if (!size && !is_input_role(alone))
                return false;
            bits += size ? size : role_bits_of(wires, alone);
        }
        return bits < target_bits(wires, one);
    }
    for (const char *at = said; (at = find_mention(said, at, name)) != NULL; at++) {
        const char *open = at;
        while (open > said && !strchr("{}:", *open))
            open--;
        const bool is_joined = *open == '{' && open[-1] != '\'';
        const bool is_cast = at - said >= 2 && !strncmp(at - 2, "'(", 2);
        if (!is_joined && !is_cast && at[strlen(name)] != '[' &&
            bits_taking(wires, one, at) > role_bits_of(wires, part))
            return true;
    }
    return false;
}

static unsigned bits_for_round(const wiring *wires, const connection *one) {
    const char *name = role_name(wires, ROLE_ROUND);
    const char *at = one->expression ? find_mention(one->expression, one->expression, name) : NULL;
    at = at ? at : "";
    if (*at && !fnmatch("*( )\\[*( )1*( ):*( )0*( )]*", at + strlen(name), FNM_EXTMATCH) &&
        !find_mention(one->expression, at + 1, name))
        return 2;
    const unsigned bits = *at ? bits_taking(wires, one, at) : target_bits(wires, one);
    return bits ? bits : 3;
}

unsigned bits_given(const wiring *wires, role part) {
    const unsigned whole = is_operand_role(part) ? whole_bits_of(wires, part) : wires->data_bits;
    unsigned bits = 0;
    FOR_EACH_CONNECTION(one, wires) {
        const bool is_bare = bare_role_of(wires, one) == part;
        if (!is_bare && !(one->is_drive && mentions(one->expression, role_name(wires, part))))
            continue;
        const unsigned given = part == ROLE_ROUND        ? bits_for_round(wires, one)
                               : !is_bare                ? role_bits_of(wires, part)
                               : target_bits(wires, one) ? target_bits(wires, one)
                                                         : whole;
        /* Two narrow ports may carry the mode between them. */
        bits = part == ROLE_ROUND && !is_bare && one->is_general ? bits + given
               : given > bits                                    ? given
                                                                 : bits;
    }
    return part != ROLE_ROUND && bits > whole ? whole : bits;
}

/* Two bits have no room for rmm. */
static unsigned count_modes(const wiring *wires) {
    const unsigned bits = bits_given(wires, ROLE_ROUND);
    return !bits ? 1 : bits == 2 ? FPM_RMM : FPM_ROUND_COUNT;
}

static bool find_where_each_holds(wiring *wires, problem *why) {
    const op_list *ops = &wires->ops;
    FOR_EACH(connection, one, wires->connections, wires->count) {
        if (!match_ops(ops, one->said ? one->said : &(statement){0}, &one->holds, why))
            return false;
        for (size_t i = 0; !one->is_general && one->said->spelt == AS_TIE && i < ops->count; i++)
            one->holds.has[i] = ops->at[i].statement == one->said->after_op;
        for (connection *earlier = wires->connections; earlier < one; earlier++)
            if (overrides(one, earlier))
                for (size_t i = 0; i < ops->count; i++)
                    earlier->holds.has[i] &= !one->holds.has[i];
    }
    return true;
}

static void measure_roles(wiring *wires) {
    unsigned *bits = wires->role_bits;
    for (role part = 0; part < ROLE_COUNT; part++)
        bits[part] = is_operand_role(part) ? 0 : 1;
    bits[ROLE_ROUND] = 3;
    bits[ROLE_FLAGS] = 5;
    bits[ROLE_CLASS_MASK] = FPM_CLASS_COUNT;
    bits[ROLE_TAG] = bits[ROLE_OUT_TAG] = wires->asked->tag_bits;
    wires->data_bits = 64;
    for (size_t i = 0; i < wires->ops.count; i++) {
        const uint32_t op = wires->ops.at[i].op;
        for (unsigned operand = 0; operand < operands_of(op); operand++)
            if (operand_bits_of(op, operand) > bits[ROLE_OPERAND + operand])
                bits[ROLE_OPERAND + operand] = operand_bits_of(op, operand);
        if (signature_of(op)->is_wide || result_bits_of(op) > 64)
            wires->data_bits = 128;
    }
    FOR_EACH_CONNECTION(one, wires)
        if (is_operand_role(bare_role_of(wires, one)) && target_bits(wires, one) > 64)
            wires->data_bits = 128;
}

bool wire_design(const design_request *asked, wiring *wires, problem *why) {
    wires->asked = asked;
    wires->connections = allocate((asked->count + ROLE_COUNT) * sizeof(connection));
    connect_by_name(wires);
    FOR_EACH_STATEMENT(said, asked)
        if (!connect_statement(wires, said, why))
            return false;
    if (!check_named_once(wires, why))
        return false;
    drop_overridden(wires);
    wires->modes = count_modes(wires);
    if (!list_ops(asked, wires->modes, &wires->ops, why))
        return false;
    measure_roles(wires);
    return find_where_each_holds(wires, why);
}

void free_wiring(wiring *wires) {
    free(wires->connections);
    free_ports(&wires->ports);
}

bool has_role(const wiring *wires, role part) {
    FOR_EACH_CONNECTION(one, wires)
        if (one->part == part || (one->is_drive && is_input_role(part) &&
                                  mentions(one->expression, role_name(wires, part))))
            return true;
    return false;
}

const connection *reading_of(const wiring *wires, role part, size_t listed) {
    FOR_EACH_CONNECTION(one, wires)
        if (one->part == part && one->holds.has[listed])
            return one;
    return NULL;
}

bool is_read(const wiring *wires, int port) {
    FOR_EACH_CONNECTION(one, wires)
        if (one->port == port || mentions(one->expression, wires->ports.at[port].name))
            return true;
    return false;
}
