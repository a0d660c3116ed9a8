`default_nettype none

// The bench round our own units. sim/board/bench.c writes the same module round a user's design.
//
// To the runner the three pipelines are one design. Its operation is the unit, its third operand is
// the unit's pin code, and the trap stands above its result.
module bench_top #(
    parameter int ClockHz = 12_000_000,
    parameter int Baud = 4_000_000,
    parameter int Units = 15,        // 1 compare, 2 convert, 4 apu, 8 arithmetic
    parameter int Blocks = 1,        // 0 saves the logic that makes vectors and checksums
    parameter int Build = 0,         // a checksum of the sources, for the handshake
    parameter int LedsActiveLow = 0  // 1 alive, 2 busy, 4 error
) (
    input  wire logic clk_i,
    input  wire logic rx_i,
    output      logic tx_o,
    output      logic alive_o,
    output      logic busy_o,
    output      logic error_o
);

  localparam int BYTES = 18, RESULT_BITS = 65, LEVELS = Blocks != 0 ? 2 : 0;

  logic set, run, done;
  logic [15:0] address;
  logic [7:0] setting, reply;

  bench_link #(
      .ClockHz(ClockHz), .Baud(Baud), .LedsActiveLow(LedsActiveLow), .Units(Units), .Design(64'($unsigned(Build))),
      .Bytes(BYTES), .ResultBits(RESULT_BITS), .Levels(LEVELS)
  ) link (
      .clk_i, .rx_i, .tx_o, .alive_o, .busy_o, .error_o,
      .set_o(set), .address_o(address), .setting_o(setting), .run_o(run), .done_i(done), .reply_i(reply)
  );

  logic rst, in_valid, in_ready, out_valid, out_ready, trap;
  logic [11:0] op;
  logic [63:0] a, b, result;
  logic [15:0] code;
  logic [4:0] flags;
  logic [56:0] unused;

  bench_runner #(
      .Bytes(BYTES), .Starts(18'h10101), .ResultBits(RESULT_BITS), .Levels(LEVELS), .OPS(4)
  ) runner (
      .clk_i, .write_i(set), .address_i(address), .byte_i(setting), .run_i(run), .done_o(done), .byte_o(reply),
      .dut_rst_o(rst), .dut_in_valid_o(in_valid), .dut_out_ready_o(out_ready), .dut_op_o(op),
      .dut_operands_o({code, b, a}), .dut_in_ready_i(in_ready), .dut_out_valid_i(out_valid),
      .dut_result_i({trap, result}), .dut_flags_i(flags), .dut_out_tag_i(16'd0),
      .own_bits_i({8 * BYTES{1'b1}}), .open_bits_i({8 * BYTES{1'b0}}), .latency_i(8'd0),
      .checked_bits_i({RESULT_BITS{1'b1}}), .exponent_i({RESULT_BITS{1'b0}}), .fraction_i({RESULT_BITS{1'b0}}),
      .dut_flush_o(unused[0]), .dut_stall_o(unused[1]), .dut_any_round_o(unused[4:2]), .dut_tag_o(unused[20:5]),
      .dut_shown_op_o(unused[32:21]), .made_op_o(unused[44:33]), .judged_op_o(unused[56:45])
  );

  // An absent unit takes nothing. One with no answer gives zeros, and only one ever has an answer.
  logic [3:0] ready, valid, traps, compared;
  logic [63:0] converted, calculated;
  logic [4:0] compare_flags, convert_flags, arithmetic_flags;
  logic unused_inputs;
  assign unused_inputs = ^{op, code, b, a, rst, in_valid, out_ready};
  assign {ready[2], valid[2], traps[2]} = '0;
  assign {in_ready, out_valid, trap} = {ready[op[1:0]], |valid, |traps};
  assign result = 64'(compared) | converted | calculated;
  assign flags = compare_flags | convert_flags | arithmetic_flags;

  if (Units[0]) begin : with_compare
    fp_compare unit (
        .clk_i, .rst_i(rst), .in_valid_i(in_valid && op[1:0] == 2'd0), .in_ready_o(ready[0]),
        .profile_i(code[2:0]), .kind_i(code[5:3]), .type_i(code[8:6]), .select_i(code[12:9]),
        .signaling_i(code[13]), .a_i(a), .b_i(b), .out_valid_o(valid[0]), .out_ready_i(out_ready),
        .result_o(compared), .flags_o(compare_flags), .trap_o(traps[0])
    );
  end else begin : without_compare
    assign {ready[0], valid[0], traps[0], compared, compare_flags} = '0;
  end

  if (Units[1]) begin : with_convert
    fp_convert unit (
        .clk_i, .rst_i(rst), .in_valid_i(in_valid && op[1:0] == 2'd1), .in_ready_o(ready[1]),
        .profile_i(code[2:0]), .from_i(code[5:3]), .to_i(code[8:6]), .round_i(code[11:9]), .a_i(a),
        .out_valid_o(valid[1]), .out_ready_i(out_ready),
        .result_o(converted), .flags_o(convert_flags), .trap_o(traps[1])
    );
  end else begin : without_convert
    assign {ready[1], valid[1], traps[1], converted, convert_flags} = '0;
  end

  if (Units[3]) begin : with_arithmetic
    fp_arithmetic unit (
        .clk_i, .rst_i(rst), .in_valid_i(in_valid && op[1:0] == 2'd3), .in_ready_o(ready[3]),
        .profile_i(code[2:0]), .kind_i(code[5:3]), .type_i(code[7:6]), .round_i(code[10:8]), .a_i(a), .b_i(b),
        .out_valid_o(valid[3]), .out_ready_i(out_ready),
        .result_o(calculated), .flags_o(arithmetic_flags), .trap_o(traps[3])
    );
  end else begin : without_arithmetic
    assign {ready[3], valid[3], traps[3], calculated, arithmetic_flags} = '0;
  end

endmodule

`default_nettype wire
