#include "wrapper/wrapper.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "binding/expression.h"
#include "binding/wiring_checks.h"
#include "support/suggest.h"
#include "wrapper/wrapper_wiring.h"

static bool sets_parameter(const design_request *asked, const char *name) {
    FOR_EACH_STATEMENT(said, asked)
        if (said->kind == SAYS_PARAMETER && !strcmp(said->name, name))
            return true;
    return false;
}

/* Each is overridden by Verilator's -G, and takes the type of its new value. */
static void write_declarations(FILE *out, const design_request *asked,
                               const word_vector *passed_on) {
    FOR_EACH_STATEMENT(said, asked)
        if (said->kind == SAYS_IMPORT) {
            fprintf(out, "  import %s::*;", said->name);
            end_line_from(out, said->from);
        }
    for (size_t i = 0; i < passed_on->count; i++)
        fprintf(out, "  parameter %s = 0;\n", passed_on->words[i]);
}

static void write_parameters(FILE *out, const design_request *asked, const word_vector *passed_on) {
    const char *before = "  #(";
    for (size_t i = 0; i < passed_on->count; i++)
        if (!sets_parameter(asked, passed_on->words[i])) {
            fprintf(out, "%s .%s(%s)\n", before, passed_on->words[i], passed_on->words[i]);
            before = "   ,";
        }
    FOR_EACH_STATEMENT(said, asked)
        if (said->kind == SAYS_PARAMETER && is_last_value(asked, said)) {
            fprintf(out, "%s .%s(%s)", before, said->name, said->text);
            end_line_from(out, said->from);
            before = "   ,";
        }
    fputs(strchr(before, ',') ? "  )\n" : "", out);
}

const char *instance_suffix(const design_request *asked) {
    static const char *const ports[] = {"op",     "shown_op",    "any_round",
                                        "result", "result_bits", "fields"};
    const bool is_taken = find_role(&asked->roles, asked->top) != NO_ROLE ||
                          !strncmp(asked->top, "operand_", strlen("operand_")) ||
                          find_name(asked->top, ports, COUNT_OF(ports)) >= 0;
    return is_taken ? "_design" : "";
}

static void open_instance(FILE *out, const design_request *asked, const word_vector *passed_on) {
    fputs("  ", out);
    write_escaped(out, asked->top);
    end_line_from(out, asked->top_from);
    if (!asked->vhdl_sources.count)
        write_parameters(out, asked, passed_on);
    fprintf(out, "  \\%s%s (", asked->top, instance_suffix(asked));
    end_line_from(out, asked->top_from);
}

static void write_instance(const wrapper_writer *writer, const word_vector *passed_on) {
    const port_list *ports = &writer->wires->ports;
    open_instance(writer->out, writer->wires->asked, passed_on);
    for (int port = 0; port < ports->count; port++) {
        fputs("    .", writer->out);
        write_escaped(writer->out, ports->at[port].name);
        fprintf(writer->out, "(%s)%s\n", variable_of(writer->wires, port).chars,
                port + 1 < ports->count ? "," : "");
    }
    fputs("  );\n", writer->out);
}

/* An operation that takes no mode gets any that the port can carry. */
static void write_round(wrapper_writer *writer) {
    const wiring *wires = writer->wires;
    const bound_contract *chosen = writer->chosen;
    uint64_t modes[MAX_DESIGN_OPS] = {0};
    op_set open = {0};
    bool takes_no_mode = false;
    for (size_t i = 0; i < wires->ops.count; i++) {
        modes[i] = operation_of(wires->ops.at[i].op)->spec.round;
        takes_no_mode |= !takes_a_mode(wires->ops.at[i].op);
    }
    for (size_t i = 0; i < chosen->contract.op_count; i++)
        open.has[chosen->listed[i]] = chosen->ops[i].open_modes;
    fputs("  wire [2:0] fpcosim_round = ", writer->out);
    if (takes_no_mode && has_role(wires, ROLE_ROUND))
        fprintf(writer->out,
                "%s && any_round < %u ? any_round : ", add_set_table(writer, &open, "op").chars,
                wires->modes);
    writer->made->round_table = writer->made->table_count;
    fprintf(writer->out, "%s;\n",
            add_table(writer, modes, wires->role_bits[ROLE_ROUND], "op").chars);
}

void set_round_code(wrapper *made, size_t op_index, unsigned code) {
    enum { ENTRY_BITS = 4 };
    uint64_t *word = &made->tables[made->round_table].words[op_index * ENTRY_BITS / 64];
    const unsigned shift = op_index * ENTRY_BITS % 64;
    *word = (*word & ~((uint64_t)low_ones(ENTRY_BITS) << shift)) | (uint64_t)code << shift;
}

static void write_input_roles(wrapper_writer *writer) {
    const wiring *wires = writer->wires;
    FOR_EACH_ROLE(part, roles_of(wires), 0, ROLE_RESULT) {
        const text own = wrapper_name(roles_of(wires), part);
        const char *name = own.chars;
        if (part == ROLE_ROUND)
            write_round(writer);
        else
            fprintf(writer->out, "  wire [%u:0] fpcosim_%s = %s;\n", role_bits_of(wires, part) - 1,
                    name, part == ROLE_RST_N ? "!rst" : name);
        if (is_operand_role(part))
            fprintf(writer->out, "  wire [%u:0] fpcosim_whole_%s = %s;\n",
                    whole_bits_of(wires, part) - 1, name, name);
    }
}

static bool reads_depend_on_op(const wiring *wires) {
    FOR_EACH_CONNECTION(one, wires)
        if (!one->is_drive && (!one->is_general || one->part == ROLE_CLASS_MASK))
            return true;
    return false;
}

/* With tags, only the design's answer says whose result it is. */
static void write_shown(wrapper_writer *writer) {
    const unsigned bits = writer->wires->asked->tag_bits;
    if (!bits || !reads_depend_on_op(writer->wires)) {
        fputs("  assign fpcosim_shown = shown_op;\n", writer->out);
        return;
    }
    fprintf(writer->out,
            "  reg [11:0] fpcosim_op_of_tag[0:%1$u];\n"
            "  always @(posedge clk) if (in_valid) fpcosim_op_of_tag[fpcosim_tag] <= op;\n"
            "  assign fpcosim_shown = in_valid && fpcosim_tag == out_tag[%2$u:0] ? op\n"
            "      : fpcosim_op_of_tag[out_tag[%2$u:0]];\n",
            (1U << bits) - 1, bits - 1);
    writer->made->has_registers = true;
}

/* Several outputs lie side by side, as in the signature. They then have no room for a port that is
 * wider or narrower, and such a one makes result_bits zero. */
static void join_outputs(const wrapper_writer *writer) {
    const field_list *outputs = &roles_of(writer->wires)->fields->out;
    fprintf(writer->out, "  wire [%u:0] fpcosim_result = {", result_port_bits(writer->wires) - 1);
    for (unsigned i = outputs->values; i-- > 0;)
        fprintf(writer->out, "fpcosim_output_%u%s", i, i ? ", " : "};\n  assign result_bits = ");
    if (!has_several_outputs(writer->wires)) {
        fputs("fpcosim_output_0_bits;\n", writer->out);
        return;
    }
    for (unsigned i = 0; i < outputs->values; i++)
        fprintf(writer->out, "fpcosim_output_%u_bits != %u ? 0 : ", i, field_bits(&outputs->at[i]));
    fprintf(writer->out, "%u;\n", outputs->bits);
}

/* RISC-V's mask has the NaNs last, and our index has them first. Anything but one bit is no class.
 */
static void write_result(wrapper_writer *writer) {
    enum { NAN_CLASSES = 2 };
    const wiring *wires = writer->wires;
    if (!has_role(wires, ROLE_CLASS_MASK)) {
        fputs("  assign result = fpcosim_result;\n", writer->out);
        return;
    }
    op_set classes = {0};
    for (size_t i = 0; i < wires->ops.count; i++)
        classes.has[i] = reads_class_mask(wires, i);
    fprintf(writer->out, "  assign result = !%s ? fpcosim_result\n",
            add_set_table(writer, &classes, "fpcosim_shown").chars);
    for (unsigned bit = 0; bit < FPM_CLASS_COUNT; bit++)
        fprintf(writer->out, "      : fpcosim_class_mask == %u ? %u\n", 1U << bit,
                (bit + NAN_CLASSES) % FPM_CLASS_COUNT);
    fputs("      : 15;\n", writer->out);
}

/* Only for waveforms, whose view has no pins for such fields. */
static void write_fields(const wrapper_writer *writer) {
    const wiring *wires = writer->wires;
    if (!writer->chosen->contract.shows_fields)
        return;
    FILE *out = writer->out;
    fputs("`ifdef " FOR_SIMULATION "\n  generate if (1) begin : fields\n", out);
    FOR_EACH_ROLE(part, roles_of(wires), ROLE_OPERAND, ROLE_ROUND)
        fprintf(out, "    wire [%u:0] in_%s = %s;\n",
                widest_field(&writer->chosen->contract, true, part - ROLE_OPERAND) - 1,
                role_name(wires, part), wrapper_name(roles_of(wires), part).chars);
    FOR_EACH_VALUE(output, &roles_of(wires)->fields->out) {
        const unsigned bits = widest_field(&writer->chosen->contract, false,
                                           (unsigned)(output - roles_of(wires)->fields->out.at));
        fprintf(out,
                "    wire [%1$u:0] model_%2$s = fpcosim_pins_model[%3$u +: %4$u];\n    wire "
                "[%1$u:0] device_%2$s = result[%3$u +: %4$u];\n",
                bits - 1, output->name, output->offset, bits);
    }
    fputs("  end endgenerate\n`endif\n", out);
}

static void write_body(wrapper_writer *writer, const word_vector *passed_on) {
    FILE *out = writer->out;
    fputs("  wire [11:0] fpcosim_op = op;\n  wire [11:0] fpcosim_shown;\n", out);
    write_input_roles(writer);
    write_drives(writer);
    write_reads(writer);
    write_shown(writer);
    join_outputs(writer);
    write_result(writer);
    for (role part = ROLE_FLAGS; part <= ROLE_OUT_TAG; part++)
        fprintf(out, "  assign %s = fpcosim_%s;\n", protocol_name_of(part), protocol_name_of(part));
    fputs("  /*verilator tracing_on*/\n", out);
    write_fields(writer);
    write_instance(writer, passed_on);
}

/* A simulation gets the words of pins_in as they lie, so that the shim need know no signature. */
static void write_operand_ports(FILE *out, const wiring *wires) {
    const unsigned words = roles_of(wires)->fields->words,
                   near = words < NEAR_WORDS ? words : NEAR_WORDS;
    fprintf(
        out,
        "  input wire [%u:0] fpcosim_pins_low,\n  input wire [%u:0] fpcosim_pins_high,\n"
        "  input wire [%u:0] fpcosim_pins_more,\n  input wire [%u:0] fpcosim_pins_model,\n`else\n",
        near * 64 - 1, wires->data_bits == WORD_BITS ? near * 64 - 1 : 0,
        words > near ? (words - near) * WORD_BITS - 1 : 0, result_port_bits(wires) - 1);
    FOR_EACH_ROLE(part, roles_of(wires), ROLE_OPERAND, ROLE_ROUND)
        fprintf(out, "  input wire [%u:0] %s,\n", whole_bits_of(wires, part) - 1,
                wrapper_name(roles_of(wires), part).chars);
}

static void write_operands_from_words(FILE *out, const wiring *wires) {
    FOR_EACH_ROLE(part, roles_of(wires), ROLE_OPERAND, ROLE_ROUND) {
        const signature_field *words = words_of_role(wires, part);
        fprintf(out, "  wire [%u:0] %s = {", whole_bits_of(wires, part) - 1,
                wrapper_name(roles_of(wires), part).chars);
        const unsigned first = first_word(words), far = first > NEAR_WORDS ? first : NEAR_WORDS;
        unsigned word = first + words->count;
        if (word > far) {
            fprintf(out, "fpcosim_pins_more[%u +: %u]%s", (far - NEAR_WORDS) * WORD_BITS,
                    (word - far) * wires->data_bits, far > first ? ", " : "");
            word = far;
        }
        while (word-- > first) {
            if (wires->data_bits == WORD_BITS)
                fprintf(out, "fpcosim_pins_high[%u +: 64], ", word * 64);
            fprintf(out, "fpcosim_pins_low[%u +: 64]%s", word * 64, word > first ? ", " : "");
        }
        fputs("};\n", out);
    }
}

static void write_head(FILE *out, const wrapper *made, const wiring *wires) {
    fputs("/*verilator tracing_off*/\nmodule fpcosim_top (\n`ifdef " FOR_SIMULATION "\n", out);
    for (size_t i = 0; i < made->table_count; i++)
        fprintf(out, "  input wire [%u:0] fpcosim_table_%zu,\n", made->tables[i].bits - 1, i);
    write_operand_ports(out, wires);
    fprintf(out,
            "`endif\n"
            "  input wire clk, rst, in_valid, out_ready, flush, stall,\n"
            "  input wire [11:0] op, shown_op,\n"
            "  input wire [2:0] any_round,\n"
            "  input wire [%2$d:0] tag,\n"
            "  output wire [%1$u:0] result,\n"
            "  output wire [%3$d:0] result_bits,\n"
            "  output wire [4:0] flags,\n"
            "  output wire in_ready, out_valid,\n"
            "  output wire [%2$d:0] out_tag\n"
            ");\n`ifdef " FOR_SIMULATION "\n",
            result_port_bits(wires) - 1, MAX_TAG_BITS - 1, RESULT_BITS_WIDTH - 1);
    write_operands_from_words(out, wires);
    fputs("`else\n", out);
    for (size_t i = 0; i < made->table_count; i++) {
        const wrapper_table *table = &made->tables[i];
        size_t used = table->bits / 64;
        while (used > 1 && !table->words[used - 1])
            used--;
        fprintf(out, "  wire [%u:0] fpcosim_table_%zu = {", table->bits - 1, i);
        while (used--)
            fprintf(out, "64'h%" PRIX64 "%s", table->words[used], used ? ", " : "};\n");
    }
    fputs("`endif\n", out);
}

static FILE *open_text(char **chars, size_t *length) {
    FILE *out = open_memstream(chars, length);
    if (!out)
        abort();
    return out;
}

/* Only a design with no fault of its own gets this far, so the wrapper may hide what it causes. */
static const char preamble[] =
    WRAPPER_FIRST_LINE "// verilator lint_off WIDTH\n"
                       "// verilator lint_off ENUMVALUE\n"
                       "`ifdef " FOR_SIMULATION "\n`begin_keywords \"1800-2017\"\n`endif\n";
static const char ending[] = "endmodule\n`ifdef " FOR_SIMULATION "\n`end_keywords\n`endif\n";

wrapper make_wrapper(const wiring *wires, const bound_contract *chosen,
                     const word_vector *passed_on) {
    wrapper made = {0};
    char *body;
    size_t length;
    wrapper_writer writer = {open_text(&body, &length), wires, chosen, &made, 0};
    write_body(&writer, passed_on);
    fclose(writer.out);

    FILE *out = open_text(&made.text, &length);
    fputs(preamble, out);
    write_head(out, &made, wires);
    write_declarations(out, wires->asked, passed_on);
    fprintf(out, "%s%s", body, ending);
    fclose(out);
    free(body);
    return made;
}

wrapper make_bare_wrapper(const design_request *asked, const word_vector *passed_on) {
    wrapper made = {0};
    size_t length;
    FILE *out = open_text(&made.text, &length);
    fprintf(out, "%smodule fpcosim_top;\n", preamble);
    write_declarations(out, asked, passed_on);
    open_instance(out, asked, passed_on);
    fprintf(out, "  );\n%s", ending);
    fclose(out);
    return made;
}

wrapper make_open_wrapper(const design_request *asked, const word_vector *passed_on,
                          const port_list *ports, unsigned in_words, unsigned out_words,
                          const char *body) {
    wrapper made = {0};
    size_t length;
    FILE *out = open_text(&made.text, &length);
    fprintf(out,
            "%1$s/*verilator tracing_off*/\nmodule fpcosim_top (\n"
            "  input wire [63:0] fpcosim_pins_low,\n"
            "  input wire [%2$u:0] fpcosim_pins_more,\n"
            "  input wire [%3$u:0] fpcosim_pins_model,\n"
            "  input wire fpcosim_pins_high, clk, rst, in_valid, out_ready, flush, stall,\n"
            "  input wire op, shown_op, any_round, tag,\n"
            "  output wire [%3$u:0] result,\n"
            "  output wire result_bits, flags, in_ready, out_valid, out_tag\n);\n",
            preamble, in_words * WORD_BITS - 1, out_words * WORD_BITS - 1);
    write_declarations(out, asked, passed_on);
    for (int port = 0; port < ports->count; port++)
        fprintf(out, "  %s fpcosim_port_%d%s;\n", ports->at[port].type, port,
                ports->at[port].unpacked);
    fputs(body, out);
    open_instance(out, asked, passed_on);
    for (int port = 0; port < ports->count; port++) {
        fputs(port ? "   ,." : "    .", out);
        write_escaped(out, ports->at[port].name);
        fprintf(out, "(fpcosim_port_%d)\n", port);
    }
    fprintf(out, "  );\n%s", ending);
    fclose(out);
    return made;
}

void free_wrapper(wrapper *made) {
    while (made->table_count)
        free(made->tables[--made->table_count].words);
    free(made->tables);
    free(made->text);
    *made = (wrapper){0};
}
