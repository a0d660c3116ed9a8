`default_nettype none

// Makes a block's vectors from its first one, a clock each. sim/stimulus/block.h says which they are.
//
// Its settings, from address First: the other operation and the turn; for each level but the last,
// the steps that it has left and those of a whole lap; a delta for each level; the seeds of
// the noise, or in a sweep the folds.
module bench_generator #(
    parameter int First = 0,
    parameter int Bytes = 4,  // of all the operands
    parameter logic [Bytes-1:0] Starts = 1,  // a bit for the first byte of each
    parameter int Levels = 2  // 2 or 4
) (
    input  wire logic               clk_i,
    input  wire logic               write_i,
    input  wire logic [       15:0] address_i,
    input  wire logic [        7:0] byte_i,

    input  wire logic               step_i,
    input  wire logic               sweeps_i,   // with neither, a vector goes through as it is
    input  wire logic               random_i,
    input  wire logic [       11:0] op_i,
    input  wire logic [8*Bytes-1:0] operands_i,
    output      logic [8*Bytes-1:0] next_o,     // in a sweep, the operands after those
    output      logic [       11:0] op_o,
    output      logic [8*Bytes-1:0] operands_o
);

  localparam int LANES = (Bytes + 7) / 8;
  localparam int COUNTERS = First + 2, DELTAS = COUNTERS + 4 * (Levels - 1), SEEDS = DELTAS + Levels * Bytes;

  logic [11:0] other_op;
  logic [3:0] turn;
  bench_register #(.First(First), .Bytes(2)) other (
      .clk_i, .write_i, .address_i, .byte_i, .step_i(1'b0), .next_i(16'd0), .value_o({turn, other_op})
  );

  // An odometer. Random vectors use its lowest counter as their phase.
  logic [Levels-2:0] is_over;
  logic [15:0] phase;
  for (genvar n = 0; n < Levels - 1; n++) begin : each_counter
    localparam logic [Levels-2:0] BELOW = (1 << n) - 1;
    logic [15:0] left, lap;
    assign is_over[n] = left == '0;
    bench_register #(.First(COUNTERS + 4 * n), .Bytes(2)) counter (
        .clk_i, .write_i, .address_i, .byte_i, .step_i(step_i && (is_over & BELOW) == BELOW),
        .next_i(is_over[n] ? lap : left - 16'd1), .value_o(left)
    );
    bench_register #(.First(COUNTERS + 4 * n + 2), .Bytes(2)) reload (
        .clk_i, .write_i, .address_i, .byte_i, .step_i(1'b0), .next_i(16'd0), .value_o(lap)
    );
    if (n == 0) begin : lowest
      assign phase = left;
    end
  end

  logic [$clog2(Levels)-1:0] level;
  always_comb begin
    level = '1;
    for (int n = Levels - 2; n >= 0; n--) if (!is_over[n]) level = $clog2(Levels)'(n);
    if (random_i) level = phase[$clog2(Levels)-1:0];
  end

  logic [Levels*8*Bytes-1:0] deltas;
  logic [8*Bytes-1:0] delta;
  bench_register #(.First(DELTAS), .Bytes(Levels * Bytes)) all_deltas (
      .clk_i, .write_i, .address_i, .byte_i, .step_i(1'b0), .next_i(deltas), .value_o(deltas)
  );
  always_comb begin
    delta = deltas[8*Bytes-1:0];
    for (int n = 1; n < Levels; n++) if (level == $clog2(Levels)'(n)) delta = deltas[n*8*Bytes+:8*Bytes];
  end

  function automatic int bytes_of_operand(input int start);
    bytes_of_operand = Bytes - start;
    for (int n = Bytes - 1; n > start; n--) if (Starts[n]) bytes_of_operand = n - start;
  endfunction

  logic [64*LANES-1:0] seeds, flips;
  logic [8*Bytes-1:0] folds;
  for (genvar n = 0; n < Bytes; n++) begin : each_byte
    if (Starts[n]) begin : operand
      localparam int BITS = 8 * bytes_of_operand(n);
      assign next_o[8*n+:BITS] = operands_i[8*n+:BITS] + delta[8*n+:BITS];
      assign folds[8*n+:BITS] = sweeps_i && operands_i[8*n+BITS-1] ? seeds[8*n+:BITS] : '0;
    end
  end

  // By turns a half of the bits are set, a quarter, an eighth, and all but an eighth.
  for (genvar n = 0; n < LANES; n++) begin : each_lane
    logic [63:0] half, quarter, eighth;
    bench_noise #(.First(SEEDS + 8 * n)) noise (
        .clk_i, .write_i, .address_i, .byte_i, .step_i(step_i && random_i), .value_o(half)
    );
    assign seeds[64*n+:64] = half;
    assign quarter = half & {half[40:0], half[63:41]};
    assign eighth = quarter & {half[22:0], half[63:23]};
    assign flips[64*n+:64] = phase[3] ? eighth ^ {64{phase[2]}} : phase[2] ? quarter : half;
  end

  logic unused_flips;
  assign unused_flips = ^{flips, seeds};
  assign operands_o = operands_i ^ (random_i ? flips[8*Bytes-1:0] & delta : folds);
  assign op_o = random_i && phase[turn] ? other_op : op_i;

endmodule

`default_nettype wire
