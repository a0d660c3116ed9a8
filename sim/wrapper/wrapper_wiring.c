#include "wrapper/wrapper_wiring.h"

#include <stdlib.h>
#include <string.h>

#include "binding/expression.h"
#include "support/array.h"
#include "support/long_text.h"
#include "support/suggest.h"

/* One assignment to a variable of the wrapper. */
typedef struct {
    const connection *source;
    const op_set *only_for; /* NULL for every operation */
    char *select, *value;
} assignment;

typedef struct {
    assignment *at;
    size_t count;
} assignment_list;

static assignment_list room_for_assignments(const wiring *wires) {
    return (assignment_list){allocate((wires->count + 1) * sizeof(assignment)), 0};
}

static void add_assignment(assignment_list *list, const connection *source, const char *select,
                           const char *format, const char *value) {
    assignment *added = &list->at[list->count++];
    *added = (assignment){source, source->is_general ? NULL : &source->holds, strdup(select), NULL};
    if (asprintf(&added->value, format, value) < 0)
        abort();
}

/* `always @*` suits the oldest tools, but never runs if it reads only constants. */
static void write_block(wrapper_writer *writer, const char *target, const char *zero,
                        const assignment_list *list, const char *index) {
    bool may_be_constant = true;
    for (size_t i = 0; i < list->count; i++)
        may_be_constant &= !list->at[i].only_for && list->at[i].source->expression;
    fprintf(writer->out, "    %s begin\n      %s = %s;\n",
            may_be_constant ? "always_comb" : "always @*", target, zero);
    FOR_EACH(const assignment, one, list->at, list->count) {
        fputs("      ", writer->out);
        if (one->only_for)
            fprintf(writer->out, "if (%s) ", add_set_table(writer, one->only_for, index).chars);
        fprintf(writer->out, "%s%s = %s;", target, one->select, one->value);
        end_line_from(writer->out, origin_of(one->source));
    }
    fputs("    end\n", writer->out);
}

static bool needs_block(const assignment_list *list) {
    return list->count > 1 || (list->count && (list->at[0].only_for || *list->at[0].select));
}

/* Frees the list. */
static void write_assignments(wrapper_writer *writer, const char *target, const char *zero,
                              assignment_list *list, const char *index) {
    if (needs_block(list)) {
        write_block(writer, target, zero, list, index);
    } else {
        fprintf(writer->out, "    assign %s = %s;", target, list->count ? list->at[0].value : zero);
        end_line_from(writer->out, list->count ? origin_of(list->at[0].source) : (origin){0});
    }
    for (size_t i = 0; i < list->count; i++) {
        free(list->at[i].select);
        free(list->at[i].value);
    }
    free(list->at);
}

static bool side_mentions(const wiring *wires, bool drives, const char *name) {
    FOR_EACH_CONNECTION(one, wires)
        if (one->is_drive == drives && mentions(one->expression, name))
            return true;
    return false;
}

/* If an output has a role's name, a `drive` means the role, and a `read` the output. */
static void open_scope(wrapper_writer *writer, bool drives) {
    const wiring *wires = writer->wires;
    fprintf(writer->out, "  generate if (1) begin : fpcosim_%s\n", drives ? "drives" : "reads");
    bool is_output[ROLE_RESULT] = {0};
    for (int port = 0; port < wires->ports.count; port++) {
        const char *name = wires->ports.at[port].name;
        const role part = find_role(roles_of(wires), name);
        if (wires->ports.at[port].is_input || !side_mentions(wires, drives, name) ||
            (drives && part < ROLE_RESULT))
            continue;
        if (part < ROLE_RESULT)
            is_output[part] = true;
        text escaped = {0};
        text_addf(&escaped, "\\%s ", name);
        fputs("    ", writer->out);
        declare_like_port(writer, port, "wire", escaped.chars);
        fprintf(writer->out, ";\n    assign %s= %s;\n", escaped.chars,
                variable_of(wires, port).chars);
    }
    FOR_EACH_ROLE(part, roles_of(wires), 0, ROLE_RESULT)
        if (!is_output[part] && side_mentions(wires, drives, role_name(wires, part)))
            fprintf(writer->out, "    wire [%u:0] \\%s = fpcosim_%s;\n",
                    role_bits_of(wires, part) - 1, role_name(wires, part),
                    wrapper_name(roles_of(wires), part).chars);
}

/* A pattern of a role's slices for an unpacked input, or an unpacked output's elements side by
 * side. */
static long_text join_elements(const wiring *wires, const connection *one, int index) {
    const design_port *port = &wires->ports.at[index];
    long left, right;
    const unsigned count = unpacked_count(port, &left, &right);
    const long least = left < right ? left : right;
    long_text parts = {0};
    long_text_add(&parts, one->is_drive ? "'{" : "{");
    for (unsigned i = 0; i < count; i++) {
        if (one->is_drive)
            long_text_add(&parts, "fpcosim_%s[%u +: %u]",
                          wrapper_name(roles_of(wires), bare_role_of(wires, one)).chars,
                          (left < right ? i : count - 1 - i) * port->width, port->width);
        else
            long_text_add(&parts, "%s[%ld]", variable_of(wires, index).chars,
                          least + count - 1 - i);
        long_text_add(&parts, i + 1 < count ? ", " : "}");
    }
    return parts;
}

static void add_value(wrapper_writer *writer, assignment_list *list, const connection *one,
                      const char *select, const char *format) {
    const wiring *wires = writer->wires;
    if (unpacked_port_of(wires, one) != NO_PORT) {
        long_text elements = join_elements(wires, one, unpacked_port_of(wires, one));
        add_assignment(list, one, select, format, elements.chars);
        free_long_text(&elements);
        return;
    }
    text plain = {0};
    const role bare = bare_role_of(wires, one);
    if (is_operand_role(bare)) {
        text_addf(&plain, "fpcosim_whole_%s", wrapper_name(roles_of(wires), bare).chars);
        add_assignment(list, one, select, format, plain.chars);
        return;
    }
    if (one->expression) {
        char *value = replace_past(writer, one->expression, one);
        add_assignment(list, one, select, format, value);
        free(value);
        return;
    }
    if (one->is_drive)
        text_addf(&plain, "fpcosim_%s", wrapper_name(roles_of(wires), one->part).chars);
    else
        plain = variable_of(writer->wires, one->port);
    add_assignment(list, one, select, format, plain.chars);
}

/* All the ties of a port are one table, and stand in the place of the first. */
static void add_ties(wrapper_writer *writer, assignment_list *list, const connection *first,
                     op_set *tied) {
    const wiring *wires = writer->wires;
    uint64_t values[MAX_DESIGN_OPS] = {0};
    size_t ties = 0, others = 0;
    FOR_EACH_CONNECTION(one, wires) {
        if (one->port != first->port)
            continue;
        *(is_tie(one) ? &ties : &others) += 1;
        for (size_t i = 0; i < wires->ops.count; i++)
            if (one->holds.has[i] && !*one->select)
                values[i] = (tied->has[i] = is_tie(one)) ? one->said->number : 0;
    }
    const text lookup = add_table(writer, values, wires->ports.at[first->port].width,
                                  ties + others > 1 ? "fpcosim_op" : NULL);
    add_assignment(list, first, "", "%s", lookup.chars);
    list->at[list->count - 1].only_for = others ? tied : NULL;
}

static void write_input(wrapper_writer *writer, int port) {
    const wiring *wires = writer->wires;
    assignment_list list = room_for_assignments(wires);
    op_set tied = {0};
    bool has_ties = false;
    FOR_EACH_CONNECTION(one, wires) {
        if (one->port == port && !is_tie(one))
            add_value(writer, &list, one, one->select, "%s");
        else if (one->port == port && !has_ties)
            add_ties(writer, &list, one, &tied);
        has_ties |= one->port == port && is_tie(one);
    }
    write_assignments(writer, variable_of(wires, port).chars,
                      *wires->ports.at[port].unpacked ? "'{default: 0}" : "0", &list, "fpcosim_op");
}

/* Whether write_input() will need a block. */
static bool is_procedural(const wiring *wires, int port) {
    size_t ties = 0, others = 0;
    bool is_plain = true;
    FOR_EACH_CONNECTION(one, wires) {
        if (one->port != port || !one->is_drive)
            continue;
        *(is_tie(one) ? &ties : &others) += 1;
        is_plain &= is_tie(one) || (one->is_general && !*one->select);
    }
    return !is_plain || others + (ties > 0) > 1;
}

void write_drives(wrapper_writer *writer) {
    const wiring *wires = writer->wires;
    for (int port = 0; port < wires->ports.count; port++) {
        fputs("  ", writer->out);
        declare_like_port(writer, port, is_procedural(wires, port) ? "reg" : "wire",
                          variable_of(wires, port).chars);
        fputs(";\n", writer->out);
    }
    open_scope(writer, true);
    for (int port = 0; port < wires->ports.count; port++)
        if (wires->ports.at[port].is_input)
            write_input(writer, port);
    fputs("  end endgenerate\n", writer->out);
}

/* `format` makes the value out of the expression. */
static void write_output(wrapper_writer *writer, role part, const char *name, unsigned bits,
                         const char *format, const char *index) {
    const wiring *wires = writer->wires;
    assignment_list list = room_for_assignments(wires);
    FOR_EACH_CONNECTION(one, wires) {
        text select = {0};
        text_addf(&select, "[%d]", one->part - ROLE_INEXACT);
        if (one->part == part)
            add_value(writer, &list, one, "", format);
        else if (part == ROLE_FLAGS && is_single_flag(one->part))
            add_value(writer, &list, one, select.chars, "|(%s)");
    }
    text inner = {0};
    text_addf(&inner, "fpcosim_read_%s", name);
    fprintf(writer->out, "    %s [%u:0] %s;\n", needs_block(&list) ? "reg" : "wire", bits - 1,
            inner.chars);
    write_assignments(writer, inner.chars, part == ROLE_IN_READY ? "1" : "0", &list, index);
    fprintf(writer->out, "    assign fpcosim_%s = %s;\n", name, inner.chars);
}

typedef struct {
    role part;
    unsigned bits;
    const char *name, *format, *index;
} reading;

void write_reads(wrapper_writer *writer) {
    static const char whole[] = "$unsigned(%s)", any[] = "|(%s)", shown[] = "fpcosim_shown";
    const wiring *wires = writer->wires;
    const field_list *values = &roles_of(wires)->fields->out;
    enum { OF_PROTOCOL = 5 };
    reading outputs[OF_PROTOCOL + 2 * MAX_OUTPUTS] = {
        {ROLE_CLASS_MASK, wires->data_bits, "class_mask", whole, shown},
        {ROLE_FLAGS, 5, "flags", whole, shown},
        {ROLE_IN_READY, 1, "in_ready", any, "fpcosim_op"},
        {ROLE_OUT_VALID, 1, "out_valid", any, shown},
        {ROLE_OUT_TAG, MAX_TAG_BITS, "out_tag", whole, shown},
    };
    size_t count = OF_PROTOCOL;
    word_vector names = {0};
    for (unsigned i = 0; i < values->values; i++) {
        const unsigned bits =
            has_several_outputs(wires) ? field_bits(&values->at[i]) : result_port_bits(wires);
        add_word(&names, "output_%u", i);
        outputs[count++] =
            (reading){ROLE_RESULT + i, bits, names.words[names.count - 1], whole, shown};
        add_word(&names, "output_%u_bits", i);
        outputs[count++] = (reading){ROLE_RESULT + i, RESULT_BITS_WIDTH,
                                     names.words[names.count - 1], "$bits(%s)", "fpcosim_op"};
    }
    FOR_EACH(const reading, one, outputs, count)
        fprintf(writer->out, "  wire [%u:0] fpcosim_%s;\n", one->bits - 1, one->name);
    open_scope(writer, false);
    FOR_EACH(const reading, one, outputs, count)
        write_output(writer, one->part, one->name, one->bits, one->format, one->index);
    fputs("  end endgenerate\n", writer->out);
    free_words(&names);
}
