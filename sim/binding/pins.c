#include "binding/pins.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "binding/guess.h"
#include "fpmodel/operation.h"

static void add_pin(pin_list *pins, const design_port *port, const char *member, unsigned width) {
    pins->at = reallocarray(pins->at, pins->count + 1, sizeof(pin));
    if (!pins->at)
        abort();
    pin *added = &pins->at[pins->count++];
    *added = (pin){.port = port, .width = width, .part = NO_ROLE};
    if (asprintf(&added->name, "%s%.*s", port->name, (int)strcspn(member, ":"), member) < 0)
        abort();
}

bool is_number_wide(unsigned width) {
    return width == 80 || (width >= CHAR_BIT && !(width & (width - 1)));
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

/* An array of two or three numbers, either packed or not, may hold the operands. */
static bool add_elements(pin_list *pins, const design_port *port) {
    long left = 0, right = 0;
    unsigned count = unpacked_count(port, &left, &right), width = port->width;
    if (!*port->unpacked && !fnmatch("logic \\[[12]:0]\\[+([0-9]):0]", port->type, FNM_EXTMATCH)) {
        count = (unsigned)strtoul(strchr(port->type, '[') + 1, NULL, 10) + 1;
        width /= count;
    }
    if (count < 2 || count > FPM_MAX_OPERANDS || !is_number_wide(width))
        return false;
    for (unsigned i = 0; i < count; i++) {
        text select = {0};
        text_addf(&select, "[%ld]", (left < right ? left : right) + i);
        add_pin(pins, port, select.chars, width);
    }
    return true;
}

static void add_port(pin_list *pins, const design_port *port) {
    if (port->is_input && add_elements(pins, port))
        return;
    add_pin(pins, port, "", port->width);
    for (const char *at = port->members; *at; at += strspn(at, " ")) {
        add_pin(pins, port, at, (unsigned)strtoul(strchr(at, ':') + 1, NULL, 10));
        drop_struct_or_member(pins);
        at += strcspn(at, " ");
    }
}

void take_role_back(pin_list *pins, role part) {
    FOR_EACH(pin, one, pins->at, pins->count)
        one->part = one->part == part ? NO_ROLE : one->part;
    pins->with_role[part] = NULL;
}

void give_role(pin_list *pins, pin *one, role part) {
    if (part == NO_ROLE || one->part != NO_ROLE || is_whole_array(one))
        return;
    /* Where each operand has a strobe, the last acknowledge ends the offer. */
    if (part == ROLE_IN_READY && is_named(one->name, "*ack"))
        take_role_back(pins, part);
    if (pins->with_role[part] && part != ROLE_CLK && part != ROLE_IN_VALID &&
        part != ROLE_OUT_VALID)
        return;
    one->part = part;
    pins->with_role[part] = pins->with_role[part] ? pins->with_role[part] : one;
}

static bool is_widest(const pin_list *pins, const pin *one) {
    FOR_EACH(const pin, other, pins->at, pins->count)
        if (other->port->is_input == one->port->is_input && other->width > one->width)
            return false;
    return true;
}

/* Failing a name, the widest inputs are the operands if a number has that width, and the like for
 * `result`. */
static void give_roles(pin_list *pins) {
    const pin *end = pins->at + pins->count;
    for (pin *one = pins->at; one < end; one++)
        give_role(pins, one, guess_role(one->name, one->port->is_input, one->width));
    const bool names_operands = pins->with_role[ROLE_OPERAND];
    for (pin *one = pins->at; one < end; one++) {
        if (!is_number_wide(one->width) || !is_widest(pins, one))
            continue;
        for (role part = ROLE_OPERAND;
             one->port->is_input && !names_operands && part < ROLE_OPERAND + FPM_MAX_OPERANDS;
             part++)
            give_role(pins, one, part);
        give_role(pins, one, one->port->is_input ? NO_ROLE : ROLE_RESULT);
    }
    /* With no other sign of a result, `ready` may be that, and `enable` start the work. */
    for (pin *one = pins->at; one < end; one++)
        if (!pins->with_role[ROLE_OUT_VALID] && one->part == ROLE_IN_READY &&
            !pins->with_role[ROLE_OUT_READY] && is_named(one->name, "@(ready|rdy)")) {
            take_role_back(pins, ROLE_IN_READY);
            give_role(pins, one, ROLE_OUT_VALID);
        }
    for (pin *one = pins->at; one < end; one++)
        if (pins->with_role[ROLE_OUT_VALID] && !pins->with_role[ROLE_IN_VALID] &&
            one->port->is_input && one->width == 1 && is_named(one->name, "@(en|enable)"))
            give_role(pins, one, ROLE_IN_VALID);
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

pin_list list_pins(const port_list *ports) {
    pin_list pins = {0};
    for (int port = 0; port < ports->count; port++)
        add_port(&pins, &ports->at[port]);
    give_roles(&pins);
    FOR_EACH_PIN(one, &pins)
    one->level = one->port->is_input && one->part == NO_ROLE && one->width == 1 &&
                 is_named(one->name, "@(ce|en|enable|*@(clk|clock)en?(able)|*grant|*gnt)");
    return pins;
}

void free_pins(pin_list *pins) {
    FOR_EACH_PIN(one, pins) {
        free(one->name);
        free_long_text(&one->found);
    }
    free(pins->at);
}
