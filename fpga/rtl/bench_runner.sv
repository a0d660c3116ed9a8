`default_nettype none

// Runs one vector, or a block of them, on a design: settings in, and an answer or a checksum out.
// harness.sv makes the traffic legal and finds the faults. docs/boards/link.md lists the settings.
module bench_runner #(
    parameter int Bytes = 4,
    parameter logic [Bytes-1:0] Starts = 1,
    parameter int ResultBits = 16,
    parameter int Levels = 2,  // 0 leaves out the generator and the checksum
    parameter int TIMED = 0, HOLD = 0, OPS = 1, TAG_BITS = 0, SLOTS = 8,
    parameter int POWER_ON_CLOCKS = 8, RESET_CLOCKS = 1, RESET_WAIT = 0,
    parameter int HAS_IN_VALID = 1, CAN_STALL = 1, CAN_FLUSH = 0, CAN_FREEZE = 0
) (
    input  wire logic                  clk_i,
    input  wire logic                  write_i,
    input  wire logic [          15:0] address_i,  // of a setting, or of a byte of the reply
    input  wire logic [           7:0] byte_i,
    input  wire logic                  run_i,
    output      logic                  done_o,
    output      logic [           7:0] byte_o,

    output      logic                  dut_rst_o, dut_flush_o, dut_stall_o, dut_out_ready_o, dut_in_valid_o,
    output      logic [          11:0] dut_op_o, dut_shown_op_o,
    output      logic [   8*Bytes-1:0] dut_operands_o,
    output      logic [           2:0] dut_any_round_o,
    output      logic [          15:0] dut_tag_o,
    input  wire logic                  dut_in_ready_i, dut_out_valid_i,
    input  wire logic [ResultBits-1:0] dut_result_i,
    input  wire logic [           4:0] dut_flags_i,
    input  wire logic [          15:0] dut_out_tag_i,

    // Tables. Of the operation made_op_o, of dut_op_o, and of judged_op_o.
    output      logic [          11:0] made_op_o, judged_op_o,
    input  wire logic [   8*Bytes-1:0] own_bits_i, open_bits_i,
    input  wire logic [           7:0] latency_i,
    input  wire logic [ResultBits-1:0] checked_bits_i, exponent_i, fraction_i
);

  localparam int LANES = (ResultBits + 5 + 63) / 64, KEY_TAG_BITS = TAG_BITS < 8 ? TAG_BITS : 8;
  localparam int MODE = 1 + Bytes, COUNT = MODE + 3, KEYS = COUNT + 3, GENERATOR = KEYS + 8 * LANES;

  // ---- Settings.
  logic [7:0] traffic;
  logic [8*Bytes-1:0] operands, next_operands, made;
  logic [11:0] op;
  logic [4:0] checked_flags;
  logic [1:0] unused_mode;
  logic is_block, is_random, open_stall, any_nan, any_invalid_result;
  logic makes, is_last;

  bench_register #(.First(0), .Bytes(1)) traffic_setting (
      .clk_i, .write_i, .address_i, .byte_i, .step_i(1'b0), .next_i(8'd0), .value_o(traffic)
  );
  bench_register #(.First(1), .Bytes(Bytes)) operand_setting (
      .clk_i, .write_i, .address_i, .byte_i, .step_i(Levels != 0 && makes && is_block && !is_random),
      .next_i(next_operands), .value_o(operands)
  );
  bench_register #(.First(MODE), .Bytes(3)) mode_setting (
      .clk_i, .write_i, .address_i, .byte_i, .step_i(1'b0), .next_i(24'd0),
      .value_o({unused_mode, open_stall, checked_flags, any_invalid_result, any_nan, is_random, is_block, op})
  );

  // ---- The run, and its offers.
  logic idle, active, counts, has_room, flush, reset, taken, answered, gap, back_pressure, freeze;
  logic [3:0] faults;
  logic [2:0] fault;
  logic [31:0] random;

  logic is_full_q, is_spent_q;
  logic [11:0] offer_op_q;
  logic [8*Bytes-1:0] offer_q;
  logic [2:0] round_q;
  logic [7:0] tag_q;
  initial {is_full_q, is_spent_q, offer_op_q, offer_q, round_q, tag_q} = '0;

  bench_sequencer #(.Slots(TIMED != 0 ? SLOTS + 1 : SLOTS)) sequencer (
      .clk_i, .run_i, .flushes_i(traffic[2] && CAN_FLUSH != 0), .resets_i(traffic[3]),
      .chance_i(&random[27:24]), .has_more_i(is_full_q || !is_spent_q),
      .taken_i(taken), .answered_i(answered), .faults_i(faults),
      .idle_o(idle), .active_o(active), .counts_o(counts), .has_room_o(has_room),
      .flush_o(flush), .reset_o(reset), .done_o, .fault_o(fault)
  );

  logic [23:0] seed;
  assign seed = 24'({operands, traffic});
  bench_traffic wishes (
      .clk_i, .running_i(active), .seed_i({traffic, seed}), .style_i(traffic[1:0]),
      .gap_o(gap), .back_pressure_o(back_pressure), .freeze_o(freeze), .random_o(random)
  );

  logic [8*Bytes-1:0] arbitrary;
  assign arbitrary = (8 * Bytes)'({((Bytes + 3) / 4){random}});
  assign makes = active && !is_spent_q && (!is_full_q || (taken && counts));

  always @(posedge clk_i) begin
    is_full_q <= makes || (is_full_q && active && !(taken && counts));
    is_spent_q <= !idle && (is_spent_q || (makes && is_last));
    if (makes) {offer_op_q, offer_q, round_q} <= {made_op_o, made & own_bits_i | arbitrary & open_bits_i, random[6:4]};
    if (idle) tag_q <= traffic;
    else if (taken) tag_q <= tag_q + 8'd1;
  end

  logic [11:0] unused_harness;
  harness #(
      .TIMED(TIMED), .HOLD(HOLD), .OPS(OPS), .OPERANDS(1), .WIDTH(8 * Bytes), .RESULT_WIDTH(ResultBits),
      .TAG_BITS(TAG_BITS), .SLOTS(SLOTS), .POWER_ON_CLOCKS(POWER_ON_CLOCKS), .RESET_CLOCKS(RESET_CLOCKS),
      .RESET_WAIT(RESET_WAIT), .HAS_IN_VALID(HAS_IN_VALID), .CAN_STALL(CAN_STALL), .CAN_FLUSH(CAN_FLUSH),
      .CAN_FREEZE(CAN_FREEZE), .ACCRUES(0)
  ) contract (
      .clk_i, .any_state_i(1'b0), .timed_i(1'b0), .any_unused_i(1'b0),
      .reset_i(reset), .flush_i(flush), .stall_i(freeze), .out_ready_i(!back_pressure),
      .offer_i(active && is_full_q && has_room && !gap), .offer_op_i(offer_op_q), .offer_operands_i(offer_q),
      .offer_round_i(round_q), .offer_tag_i({traffic, tag_q}), .offer_flags_i(5'd0),
      .dut_rst_o, .dut_flush_o, .dut_stall_o, .dut_out_ready_o, .dut_in_valid_o, .dut_op_o, .dut_shown_op_o,
      .dut_operands_o, .dut_any_round_o, .dut_tag_o,
      .dut_in_ready_i, .dut_out_valid_i, .dut_result_i, .dut_flags_i, .dut_out_tag_i,
      .latency_i, .own_bits_i({8 * Bytes{1'b1}}), .open_bits_i({8 * Bytes{1'b0}}),
      .judged_op_o, .checked_bits_i, .checked_flags_i(checked_flags), .open_stall_i(open_stall),
      .taken_o(taken), .answered_o(answered),
      .undue_o(faults[0]), .withdrawn_o(faults[1]), .changed_o(faults[2]), .moved_o(faults[3]),
      .accrued_o(unused_harness[4:0]), .running_o(unused_harness[5]), .must_reset_o(unused_harness[6]),
      .valid_o(unused_harness[7]), .stays_o(unused_harness[8]), .mistimed_o(unused_harness[9]),
      .crowded_o(unused_harness[10]), .starved_o(unused_harness[11])
  );

  // ---- The answers.
  logic [ResultBits-1:0] result_q;
  logic [4:0] flags_q;
  always @(posedge clk_i) if (answered) {result_q, flags_q} <= {dut_result_i, dut_flags_i};

  logic [63:0] sum;
  if (Levels != 0) begin : with_blocks
    logic [23:0] left;
    assign is_last = !is_block || left == '0;
    bench_register #(.First(COUNT), .Bytes(3)) count_setting (
        .clk_i, .write_i, .address_i, .byte_i, .step_i(makes && is_block), .next_i(left - 24'd1), .value_o(left)
    );

    bench_generator #(.First(GENERATOR), .Bytes(Bytes), .Starts(Starts), .Levels(Levels)) generator (
        .clk_i, .write_i, .address_i, .byte_i, .step_i(makes && is_block), .sweeps_i(is_block),
        .random_i(is_random), .op_i(op), .operands_i(operands), .next_o(next_operands), .op_o(made_op_o),
        .operands_o(made)
    );

    // What a tolerance leaves open becomes zeros, or in a NaN ones.
    logic answered_q;
    logic [7:0] out_tag_q;
    logic [ResultBits-1:0] checked_q, exponent_q, fraction_q, kept;
    initial answered_q = 1'b0;
    always @(posedge clk_i) begin
      {answered_q, out_tag_q} <= {answered && counts, dut_out_tag_i[7:0]};
      {checked_q, exponent_q, fraction_q} <= {checked_bits_i, exponent_i, fraction_i};
    end
    always_comb begin
      kept = result_q & checked_q;
      if (any_nan && (~result_q & exponent_q) == '0 && (result_q & fraction_q) != '0) kept = kept | fraction_q | (exponent_q << 1);
      if (any_invalid_result && flags_q[4]) kept = '0;
    end

    logic [64*LANES-6:0] padded;
    assign padded = (64 * LANES - 5)'(kept);
    bench_checksum #(.First(KEYS), .Lanes(LANES), .TagBits(KEY_TAG_BITS)) checksum (
        .clk_i, .write_i, .address_i, .byte_i, .clear_i(idle && run_i),
        .taken_i(taken && counts), .tag_i(dut_tag_o[7:0]), .answered_i(answered_q), .out_tag_i(out_tag_q),
        .answer_i({flags_q & checked_flags, padded}), .sum_o(sum)
    );
  end else begin : without_blocks
    logic unused_settings;
    assign unused_settings = ^{any_nan, any_invalid_result, exponent_i, fraction_i};
    assign {is_last, made_op_o, made, next_operands, sum} = {1'b1, op, operands, operands, 64'd0};
  end

  // ---- The reply: {fault, flags}, and then the result or the checksum.
  localparam int REPLY_BITS = $clog2(1 + ((ResultBits > 64 ? ResultBits : 64) + 7) / 8);
  logic [2:0] fault_q;
  logic [(8<<REPLY_BITS)-1:0] reply;
  always @(posedge clk_i) if (done_o && run_i) fault_q <= fault;
  always_comb begin
    reply = (8 << REPLY_BITS)'({result_q, fault_q, flags_q});
    if (Levels != 0 && is_block) reply[8+:64] = sum;
  end
  assign byte_o = reply[{address_i[REPLY_BITS-1:0], 3'd0}+:8];

endmodule

`default_nettype wire
