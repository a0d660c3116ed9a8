#include "binding/first_binding.h"

#include <stdlib.h>

#include "binding/expression.h"
#include "binding/guess.h"

void add_commented(long_text *out, const char *comment, const char *format, ...) {
    enum { COMMENT_COLUMN = 44 };
    va_list arguments;
    va_start(arguments, format);
    char *line = format_string(format, arguments);
    va_end(arguments);
    long_text_add(out, "%-*s # %s\n", COMMENT_COLUMN - 1, line, comment);
    free(line);
}

/* Bluespec lets EN_x rise only while RDY_x is high. */
static const char *guard_of(const pin_list *pins, const pin *one) {
    FOR_EACH_PIN(other, pins)
    if (!strncmp(one->name, "EN_", 3) && !strncmp(other->name, "RDY_", 4) &&
        !strcmp(one->name + 3, other->name + 4))
        return other->name;
    return NULL;
}

static void write_input(long_text *out, const pin_list *pins, const pin *one, const char *comment) {
    const design_port *port = one->port;
    const char *guard = one->part == NO_ROLE ? NULL : guard_of(pins, one);
    if (port->name[identifier_length(port->name)])
        add_commented(out, comment, "tie %s = 0", port->name);
    else if (one->found.length || one->part != NO_ROLE)
        add_commented(out, comment, "drive %s = %s%s%s", one->name,
                      one->found.length ? one->found.chars : model_roles().names[one->part],
                      guard ? " && " : "", guard ? guard : "");
    else if (is_whole_array(one))
        add_commented(out, comment, "drive %s = '{default: 0}", one->name);
    else
        add_commented(out, comment, "drive %s = %u", one->name, one->level);
}

static void write_output(long_text *out, const pin_list *pins, const pin *one,
                         const char *comment) {
    for (const char *line = one->found.chars; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        add_commented(out, comment, "%.*s", (int)strcspn(line, "\n"), line);
    }
    if (one->found.length)
        return;
    if (one->part == NO_ROLE) {
        add_commented(out, comment, "# read ROLE = %s", one->name);
        return;
    }
    long_text any = {0};
    FOR_EACH_PIN(other, pins)
    if (other->part == one->part)
        list_add(&any, " || ", "%s", other->name);
    if (one == pins->with_role[one->part])
        add_commented(out, comment, "read %s = %s", model_roles().names[one->part], any.chars);
    free_long_text(&any);
}

void write_pins(long_text *out, const pin_list *pins, bool inputs) {
    long_text_add(out, "\n");
    FOR_EACH_PIN(one, pins) {
        text comment = {0};
        text_addf(&comment, "%s, %u bit%s",
                  one->found.length                    ? "found"
                  : one->part != NO_ROLE || one->level ? "guess"
                                                       : "no guess",
                  one->width, one->width == 1 ? "" : "s");
        if (is_whole_array(one))
            text_addf(&comment, " in each of %s", one->port->unpacked);
        if (one->port->is_input == inputs)
            (inputs ? write_input : write_output)(out, pins, one, comment.chars);
    }
}

void guess_contract(long_text *out, const char *top, const pin_list *pins) {
    const pin *const *with = pins->with_role;
    unsigned operands = 0;
    for (role part = ROLE_OPERAND; is_operand_role(part); part++)
        operands = with[part] ? part - ROLE_OPERAND + 1 : operands;
    const text words =
        guess_operation(top, operands, with[ROLE_OPERAND] ? with[ROLE_OPERAND]->width : 0);
    add_commented(out, "guess; `fpcosim list` has the names", "op %s", words.chars);
    if (with[ROLE_TAG])
        add_commented(out, "guess", "tags %u", with[ROLE_TAG]->width);
    if (with[ROLE_CLK] && !(with[ROLE_IN_VALID] && with[ROLE_OUT_VALID]))
        add_commented(out, "guess; `check` says if another fits", "latency 1");
    else if (with[ROLE_CLK] && !with[ROLE_IN_READY])
        add_commented(out, "guess; drop it for a pipeline", "hold");
}
