#include "board/top.h"

#include <inttypes.h>
#include <stdlib.h>

#include "board/identity.h"
#include "contract/protocol.h"
#include "link/judging.h"

typedef struct {
    const design_contract *contract;
    const bench_shape *shape;
} facts;

/* Gives one byte of an operation's entry in a table. */
typedef uint8_t table_byte(facts known, const checked_operation *one, unsigned byte);

static uint8_t operand_byte(facts known, const checked_operation *one, unsigned byte,
                            bool is_open) {
    unsigned operand = 0;
    for (; byte >= known.shape->bytes_of[operand]; operand++)
        byte -= known.shape->bytes_of[operand];
    const unsigned word = first_word(&known.contract->fields->in.at[operand]) + byte / sizeof(wide);
    const wide bits = is_open ? one->open_bits[word] : own_pin_bits(known.contract, one->op, word);
    return (uint8_t)(bits >> 8 * (byte % sizeof(wide)));
}

static uint8_t own_byte(facts known, const checked_operation *one, unsigned byte) {
    return operand_byte(known, one, byte, false);
}

static uint8_t open_byte(facts known, const checked_operation *one, unsigned byte) {
    return operand_byte(known, one, byte, true);
}

static uint8_t latency_byte(facts known, const checked_operation *one, unsigned byte) {
    return byte || known.contract->protocol->reads_valid ? 0 : (uint8_t)one->latency;
}

static uint8_t checked_byte(facts known, const checked_operation *one, unsigned byte) {
    (void)known;
    return (uint8_t)(ones_in_word(checked_bits_of(one), byte / sizeof(wide)) >>
                     8 * (byte % sizeof(wide)));
}

static uint8_t exponent_byte(facts known, const checked_operation *one, unsigned byte) {
    (void)known;
    return byte < 8 ? (uint8_t)(nan_masks_of(one->op).exponent >> 8 * byte) : 0;
}

static uint8_t fraction_byte(facts known, const checked_operation *one, unsigned byte) {
    (void)known;
    return byte < 8 ? (uint8_t)(nan_masks_of(one->op).fraction >> 8 * byte) : 0;
}

static void write_bytes(FILE *out, const uint8_t *bytes, unsigned bits) {
    fprintf(out, "%u'h", bits);
    for (unsigned i = (bits + 7) / 8; i-- > 0;)
        fprintf(out, "%02X", bytes[i]);
}

/* Operations share few values. So each value has a set of them, a bit for each. */
static void write_table(FILE *out, facts known, const char *name, unsigned bits, const char *index,
                        table_byte *byte_of) {
    const size_t count = known.contract->op_count, bytes = (bits + 7) / 8;
    unsigned index_bits = 1;
    while (count > 1U << index_bits)
        index_bits++;
    uint8_t *values = allocate(count * bytes), done[MAX_DESIGN_OPS] = {0};
    for (size_t i = 0; i < count * bytes; i++)
        values[i] = byte_of(known, &known.contract->ops[i / bytes], (unsigned)(i % bytes));
    long_text choices = {0};
    for (size_t first = count; first-- > 0;) {
        uint8_t members[MAX_DESIGN_OPS / 8] = {0};
        if (done[first])
            continue;
        for (size_t i = 0; i <= first; i++)
            if (!memcmp(values + i * bytes, values + first * bytes, bytes)) {
                members[i / 8] |= 1U << i % 8;
                done[i] = true;
            }
        fprintf(out, "  localparam logic [%u:0] %s_%zu = ", bits - 1, name, first);
        write_bytes(out, values + first * bytes, bits);
        if (first + 1 < count) {
            fprintf(out, ";\n  localparam logic [%u:0] %s_%zu_OPS = ", (1U << index_bits) - 1, name,
                    first);
            write_bytes(out, members, 1U << index_bits);
            long_text_add(&choices, "%s_%zu_OPS[%s[%u:0]] ? %s_%zu : ", name, first, index,
                          index_bits - 1, name, first);
        }
        fputs(";\n", out);
    }
    fprintf(out, "  wire [%u:0] %s = %s%s_%zu;\n", bits - 1, name, chars_of(choices), name,
            count - 1);
    free_long_text(&choices);
    free(values);
}

/* Enough for a vector on every clock, and for a queue to fill in a stall. */
static unsigned slots_for(const user_design *design) {
    enum { SPARE = 4, FEWEST = 8, MOST = 256 };
    const design_contract *contract = &design->bound.contract;
    unsigned longest = 0;
    for (size_t i = 0; i < contract->op_count; i++)
        longest = design->latencies[i] > longest ? design->latencies[i] : longest;
    if (!contract->protocol->reads_valid)
        return longest + 1;
    if (contract->protocol == protocol_named("hold"))
        return 2;
    const unsigned flowing = longest / (contract->pace ? contract->pace : 1) + SPARE;
    return flowing < FEWEST ? FEWEST : flowing > MOST ? MOST : flowing;
}

static void write_wrapper_instance(FILE *out, const user_design *design, const bench_shape *shape) {
    const wiring *wires = &design->wires;
    fprintf(out, "  wire [%u:0] result;\n  fpcosim_top wrapper (\n", result_port_bits(wires) - 1);
    for (unsigned i = 0, start = 0; i < shape->operands; start += shape->bytes_of[i++]) {
        fprintf(out, "      .%s(%u'", wrapper_name(roles_of(wires), ROLE_OPERAND + i).chars,
                whole_bits_of(wires, ROLE_OPERAND + i));
        if (shape->bytes_of[i])
            fprintf(out, "(operands[%u+:%u])),\n", 8 * start, 8 * shape->bytes_of[i]);
        else
            fputs("d0),\n", out);
    }
    fputs("      .clk(clk_i), .rst, .in_valid, .out_ready, .flush, .stall, .op, .shown_op, "
          ".any_round, .tag,\n"
          "      .result, .result_bits(), .flags, .in_ready, .out_valid, .out_tag\n  );\n",
          out);
}

static void write_runner_instance(FILE *out, const user_design *design, const bench_shape *shape) {
    uint8_t starts[MAX_BENCH_BYTES / 8 + 1] = {0};
    for (unsigned i = 0, start = 0; i < shape->operands; start += shape->bytes_of[i++])
        starts[start / 8] |= (shape->bytes_of[i] != 0) << start % 8;
    fprintf(out,
            "  bench_runner #(\n      %s\n      .SLOTS(%u), .Bytes(BYTES), "
            ".ResultBits(RESULT_BITS), .Levels(LEVELS), .Starts(",
            harness_parameters(&design->bound.contract).chars, slots_for(design));
    write_bytes(out, starts, shape->bytes);
    fputs(")\n  ) runner (\n"
          "      .clk_i, .write_i(set), .address_i(address), .byte_i(setting), .run_i(run), "
          ".done_o(done), .byte_o(reply),\n"
          "      .dut_rst_o(rst), .dut_flush_o(flush), .dut_stall_o(stall), "
          ".dut_out_ready_o(out_ready),\n"
          "      .dut_in_valid_o(in_valid), .dut_op_o(op), .dut_shown_op_o(shown_op), "
          ".dut_operands_o(operands),\n"
          "      .dut_any_round_o(any_round), .dut_tag_o(tag), .dut_in_ready_i(in_ready), "
          ".dut_out_valid_i(out_valid),\n"
          "      .dut_result_i(result[RESULT_BITS-1:0]), .dut_flags_i(flags), "
          ".dut_out_tag_i(out_tag),\n"
          "      .made_op_o(made_op), .judged_op_o(judged_op), .own_bits_i(own_bits), "
          ".open_bits_i(open_bits),\n"
          "      .latency_i(latency), .checked_bits_i(checked_bits), .exponent_i(exponent), "
          ".fraction_i(fraction)\n"
          "  );\n",
          out);
}

void write_top(FILE *out, const user_design *design, bench_board board, const bench_shape *shape,
               uint64_t identity) {
    const facts known = {&design->bound.contract, shape};
    fprintf(
        out,
        "module bench_top #(\n"
        "    parameter int ClockHz = %u,\n    parameter int Baud = %u,\n    parameter int "
        "LedsActiveLow = %u\n"
        ") (\n"
        "    input wire logic clk_i, rx_i,\n    output logic tx_o, alive_o, busy_o, error_o\n"
        ");\n"
        "  localparam int BYTES = %u, RESULT_BITS = %u, LEVELS = %u;\n"
        "  wire set, run, done, rst, flush, stall, in_valid, in_ready, out_valid, out_ready;\n"
        "  wire [15:0] address, tag, out_tag;\n  wire [11:0] op, shown_op, made_op, judged_op;\n"
        "  wire [7:0] setting, reply;\n  wire [4:0] flags;\n  wire [2:0] any_round;\n"
        "  wire [8*BYTES-1:0] operands;\n"
        "  bench_link #(\n"
        "      .ClockHz(ClockHz), .Baud(Baud), .LedsActiveLow(LedsActiveLow), "
        ".Design(64'h%016" PRIX64 "),\n"
        "      .Bytes(BYTES), .ResultBits(RESULT_BITS), .Levels(LEVELS)\n"
        "  ) link (\n"
        "      .clk_i, .rx_i, .tx_o, .alive_o, .busy_o, .error_o,\n"
        "      .set_o(set), .address_o(address), .setting_o(setting), .run_o(run), .done_i(done), "
        ".reply_i(reply)\n"
        "  );\n",
        board.clock_hz, board.baud, board.leds_active_low, shape->bytes, shape->result_bits,
        shape->levels, identity);
    write_table(out, known, "own_bits", 8 * shape->bytes, "made_op", own_byte);
    write_table(out, known, "open_bits", 8 * shape->bytes, "made_op", open_byte);
    write_table(out, known, "latency", 8, "op", latency_byte);
    write_table(out, known, "checked_bits", shape->result_bits, "judged_op", checked_byte);
    write_table(out, known, "exponent", shape->result_bits, "judged_op", exponent_byte);
    write_table(out, known, "fraction", shape->result_bits, "judged_op", fraction_byte);
    write_wrapper_instance(out, design, shape);
    write_runner_instance(out, design, shape);
    fputs("endmodule\n", out);
}
