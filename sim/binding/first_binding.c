#include "binding/first_binding.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "binding/expression.h"
#include "binding/guess.h"
#include "support/array.h"

/* A port, or a member of one. */
typedef struct {
    char *name;
    const design_port *port;
    unsigned width;
    role part;
} pin;

typedef struct {
    pin *at;
    size_t count;
    const pin *with_role[ROLE_COUNT];
} pin_list;

static void add_pin(pin_list *pins, const design_port *port, const char *member, unsigned width) {
    pins->at = reallocarray(pins->at, pins->count + 1, sizeof(pin));
    if (!pins->at)
        abort();
    pin *added = &pins->at[pins->count++];
    *added = (pin){NULL, port, width, NO_ROLE};
    if (asprintf(&added->name, "%s%.*s", port->name, (int)strcspn(member, ":"), member) < 0)
        abort();
}

static bool is_number_wide(unsigned width) {
    return width >= CHAR_BIT && !(width & (width - 1));
}

static bool is_inside(const char *inner, const char *outer) {
    return !strncmp(inner, outer, strlen(outer)) && inner[strlen(outer)] == '.';
}

/* A struct gives way to its members, unless it looks like the flags or a number. */
static void drop_struct_or_member(pin_list *pins) {
    pin *inner = &pins->at[pins->count - 1], *outer = inner - 1;
    if (!is_inside(inner->name, outer->name))
        return;
    const role part = guess_role(outer->name, outer->port->is_input, outer->width);
    const bool is_whole = part == ROLE_FLAGS || (part != NO_ROLE && is_number_wide(outer->width));
    free(is_whole ? inner->name : outer->name);
    *outer = is_whole ? *outer : *inner;
    pins->count--;
}

static void add_port(pin_list *pins, const design_port *port) {
    add_pin(pins, port, "", port->width);
    for (const char *at = port->members; *at; at += strspn(at, " ")) {
        add_pin(pins, port, at, (unsigned)strtoul(strchr(at, ':') + 1, NULL, 10));
        drop_struct_or_member(pins);
        at += strcspn(at, " ");
    }
}

static void give_role(pin_list *pins, pin *one, role part) {
    if (part != NO_ROLE && one->part == NO_ROLE && !pins->with_role[part] &&
        !*one->port->unpacked) {
        one->part = part;
        pins->with_role[part] = one;
    }
}

static void take_role_back(pin_list *pins, role part) {
    FOR_EACH(pin, one, pins->at, pins->count)
        one->part = one->part == part ? NO_ROLE : one->part;
    pins->with_role[part] = NULL;
}

static bool is_widest(const pin_list *pins, const pin *one) {
    FOR_EACH(const pin, other, pins->at, pins->count)
        if (other->port->is_input == one->port->is_input && other->width > one->width)
            return false;
    return true;
}

/* Failing a name, the widest input is `a` if a number has that width, and the like for `result`. */
static void give_roles(pin_list *pins) {
    const pin *end = pins->at + pins->count;
    for (pin *one = pins->at; one < end; one++)
        give_role(pins, one, guess_role(one->name, one->port->is_input, one->width));
    for (pin *one = pins->at; one < end; one++)
        if (is_number_wide(one->width) && is_widest(pins, one))
            give_role(pins, one, one->port->is_input ? ROLE_OPERAND : ROLE_RESULT);
    const bool has_handshake = pins->with_role[ROLE_IN_VALID] && pins->with_role[ROLE_OUT_VALID];
    if (!has_handshake) {
        take_role_back(pins, ROLE_IN_READY);
        take_role_back(pins, ROLE_OUT_READY);
    }
    if (pins->with_role[ROLE_RST] && pins->with_role[ROLE_RST_N])
        take_role_back(pins, pins->with_role[ROLE_RST] < pins->with_role[ROLE_RST_N] ? ROLE_RST_N
                                                                                     : ROLE_RST);
    if (!has_handshake || !pins->with_role[ROLE_TAG] || !pins->with_role[ROLE_OUT_TAG]) {
        take_role_back(pins, ROLE_TAG);
        take_role_back(pins, ROLE_OUT_TAG);
    }
}

static void print_commented(int column, const char *comment) {
    enum { COMMENT_COLUMN = 44 };
    printf("%*s# %s\n", column < COMMENT_COLUMN ? COMMENT_COLUMN - column : 1, "", comment);
}

static void print_pin(const pin *one) {
    const design_port *port = one->port;
    text comment = {0};
    text_addf(&comment, "%s, %u bit%s%s%s", one->part == NO_ROLE ? "no guess" : "guess", one->width,
              one->width == 1 ? "" : "s", *port->unpacked ? " in each of " : "", port->unpacked);
    const char *part = one->part == NO_ROLE ? NULL : model_roles().names[one->part];
    if (!port->is_input)
        print_commented(printf("%sread %s = %s", part ? "" : "# ", part ? part : "ROLE", one->name),
                        comment.chars);
    else if (!port->name[identifier_length(port->name)])
        print_commented(printf("drive %s = %s", one->name,
                               part              ? part
                               : *port->unpacked ? "'{default: 0}"
                                                 : "0"),
                        comment.chars);
    else
        print_commented(printf("tie %s = 0", port->name), comment.chars);
}

static void print_contract(const char *top, const pin_list *pins) {
    const pin *const *with = pins->with_role;
    unsigned operands = 0;
    for (role part = ROLE_OPERAND; is_operand_role(part); part++)
        operands = with[part] ? part - ROLE_OPERAND + 1 : operands;
    const text words =
        guess_operation(top, operands, with[ROLE_OPERAND] ? with[ROLE_OPERAND]->width : 0);
    print_commented(printf("op %s", words.chars), "guess; `fpcosim list` has the names");
    if (with[ROLE_TAG])
        print_commented(printf("tags %u", with[ROLE_TAG]->width), "guess");
    if (with[ROLE_CLK] && !(with[ROLE_IN_VALID] && with[ROLE_OUT_VALID]))
        print_commented(printf("latency 1"), "guess; `check` says if another fits");
    else if (with[ROLE_CLK] && !with[ROLE_IN_READY])
        print_commented(printf("hold"), "guess; drop it for a pipeline");
}

void print_first_wiring(const char *top, const port_list *ports) {
    pin_list pins = {0};
    for (int port = 0; port < ports->count; port++)
        add_port(&pins, &ports->at[port]);
    give_roles(&pins);
    print_contract(top, &pins);
    for (int inputs = 1; inputs >= 0; inputs--) {
        putchar('\n');
        for (size_t i = 0; i < pins.count; i++)
            if (pins.at[i].port->is_input == inputs)
                print_pin(&pins.at[i]);
    }
    while (pins.count)
        free(pins.at[--pins.count].name);
    free(pins.at);
}
