#include "wrapper/wrapper_parts.h"

#include <stdlib.h>
#include <string.h>

#include "binding/expression.h"
#include "support/long_text.h"

static const char source_mark[] = "  // from ";

void end_line_from(FILE *out, origin from) {
    if (from.file)
        fprintf(out, "%s%.*s:%u", source_mark, (int)strcspn(from.file, "\r\n"), from.file,
                from.line);
    else if (from.option)
        fprintf(out, "%s--%s", source_mark, from.option);
    fputc('\n', out);
}

long_text source_of_line(const wrapper *made, unsigned long line) {
    const char *start = made->text ? made->text : "";
    for (; *start && line > 1; start++)
        line -= *start == '\n';
    const char *end = strchrnul(start, '\n'), *mark = strstr(start, source_mark);
    long_text source = {0};
    if (mark && mark < end)
        long_text_add(&source, "%.*s", (int)(end - mark - strlen(source_mark)),
                      mark + strlen(source_mark));
    return source;
}

void write_escaped(FILE *out, const char *name) {
    fprintf(out, "\\%s ", name);
}

text variable_of(const wiring *wires, int port) {
    enum { LONGEST_NAME = 100 };
    const design_port *named = &wires->ports.at[port];
    const size_t length = identifier_length(named->name);
    text name = {0};
    text_add(&name, named->is_input ? "fpcosim_to_" : "fpcosim_from_");
    if (!named->name[length] && length <= LONGEST_NAME)
        text_add(&name, named->name);
    else
        text_addf(&name, "%d", port);
    return name;
}

static bool is_in_an_expression(const wiring *wires, int port) {
    FOR_EACH_CONNECTION(one, wires)
        if (one->expression &&
            (one->port == port || mentions(one->expression, wires->ports.at[port].name)))
            return true;
    return false;
}

/* Outside an expression the shape does not matter, and a plain vector suits the oldest tools. */
void declare_like_port(const wrapper_writer *writer, int port, const char *kind, const char *name) {
    const design_port *named = &writer->wires->ports.at[port];
    const size_t keyword = strlen("logic");
    if (!is_in_an_expression(writer->wires, port) && !*named->unpacked)
        fprintf(writer->out, "%s [%u:0] %s", kind, named->width - 1, name);
    else if (!strncmp(named->type, "logic", keyword))
        fprintf(writer->out, "%s%s %s%s", kind, named->type + keyword, name, named->unpacked);
    else
        fprintf(writer->out, "%s %s%s", named->type, name, named->unpacked);
}

static unsigned bits_to_count(size_t count) {
    unsigned bits = 0;
    while (count > 1U << bits)
        bits++;
    return bits;
}

/* Sizes are powers of two, so that no index is out of range. They are at least 64 entries, so that
 * few lists of operations change them. */
text add_table(wrapper_writer *writer, const uint64_t *values, unsigned bits, const char *index) {
    enum { FEWEST_ENTRIES = 64 };
    wrapper *made = writer->made;
    const size_t listed = writer->wires->ops.count,
                 kept = index ? writer->chosen->contract.op_count : 1;
    const unsigned shift = index && bits < 64 ? bits_to_count(bits) : bits_to_count(64);
    const unsigned index_bits =
        index ? bits_to_count(listed > FEWEST_ENTRIES ? listed : FEWEST_ENTRIES) : 0;
    wrapper_table table = {1U << (index_bits + shift), NULL};
    table.words = allocate(table.bits / 8);
    for (size_t i = 0; i < kept; i++)
        table.words[(i << shift) / 64] |= values[writer->chosen->listed[i]] << (i << shift) % 64;
    made->tables = reallocarray(made->tables, made->table_count + 1, sizeof table);
    if (!made->tables)
        abort();
    made->tables[made->table_count] = table;

    text lookup = {0};
    text_addf(&lookup, "fpcosim_table_%zu", made->table_count++);
    if (index && shift)
        text_addf(&lookup, "[{%s[%u:0], %u'd0} +: %u]", index, index_bits - 1, shift, 1U << shift);
    else if (index)
        text_addf(&lookup, "[%s[%u:0]]", index, index_bits - 1);
    return lookup;
}

text add_set_table(wrapper_writer *writer, const op_set *members, const char *index) {
    uint64_t values[MAX_DESIGN_OPS] = {0};
    for (size_t i = 0; i < writer->wires->ops.count; i++)
        values[i] = members->has[i];
    return add_table(writer, values, 1, index);
}

/* In a `read` it is one more stage of the design. So it stands still in a stall, and an out_valid
 * that it holds does not outlive a reset or a flush. */
static void declare_past(wrapper_writer *writer, const char *value, const char *clocks,
                         const connection *one) {
    FILE *out = writer->out;
    const origin from = origin_of(one);
    const unsigned id = writer->past_count;
    fprintf(out, "    localparam fpcosim_bits_%u = $bits(%s), fpcosim_clocks_%u = %s;", id, value,
            id, clocks);
    end_line_from(out, from);
    fprintf(out, "    reg [fpcosim_bits_%1$u*fpcosim_clocks_%1$u-1:0] fpcosim_history_%1$u = 0;",
            id);
    end_line_from(out, from);
    fputs("    always @(posedge fpcosim_clk) ", out);
    if (one->part == ROLE_OUT_VALID)
        fprintf(out, "if (fpcosim_rst || fpcosim_flush) fpcosim_history_%u <= 0; else ", id);
    fprintf(out, "%sfpcosim_history_%u <= {fpcosim_history_%u, %s};",
            one->is_drive ? "" : "if (!fpcosim_stall) ", id, id, value);
    end_line_from(out, from);
    fprintf(out,
            "    wire [fpcosim_bits_%1$u-1:0] fpcosim_past_%1$u = fpcosim_history_%1$u >> "
            "fpcosim_bits_%1$u*(fpcosim_clocks_%1$u-1);",
            id);
    end_line_from(out, from);
    writer->made->has_registers = true;
}

/* From the last to the first, so that an inner one is gone before the one around it. */
char *replace_past(wrapper_writer *writer, const char *expression, const connection *one) {
    const char *last = NULL;
    for (const char *at = expression; (at = find_mention(expression, at, "$past")) != NULL; at++)
        last = at;
    if (!last)
        return strdup(expression);
    const char *value = strchr(last, '(') + 1, *comma = end_of_argument(value);
    const char *end = *comma == ',' ? end_of_argument(comma + 1) : comma;
    word_vector parts = {0};
    add_word(&parts, "%.*s", (int)(comma - value), value);
    add_word(&parts, "%.*s", end > comma ? (int)(end - comma - 1) : 1,
             end > comma ? comma + 1 : "1");
    add_word(&parts, "%.*sfpcosim_past_%u %s", (int)(last - expression), expression,
             writer->past_count, end + 1);
    declare_past(writer, parts.words[0], parts.words[1], one);
    writer->past_count++;
    char *replaced = replace_past(writer, parts.words[2], one);
    free_words(&parts);
    return replaced;
}
