`default_nettype none

// The checksum of a block: each 64 bits of each result are XORed with a key of their own, mixed, and
// XORed into the sum. sim/link/checksum.c does the same. A key belongs to the vector and not to the
// clock, so results with tags may come in any order. The sum is whole eleven clocks after the last.
module bench_checksum #(
    parameter int First = 0,  // the address of the first keys
    parameter int Lanes = 1,
    parameter int TagBits = 0  // that tell apart the vectors in flight
) (
    input  wire logic                clk_i,
    input  wire logic                write_i,
    input  wire logic [        15:0] address_i,
    input  wire logic [         7:0] byte_i,
    input  wire logic                clear_i,

    input  wire logic                taken_i,
    input  wire logic [         7:0] tag_i,

    input  wire logic                answered_i,  // on the clock before
    input  wire logic [         7:0] out_tag_i,
    input  wire logic [64*Lanes-1:0] answer_i,
    output      logic [        63:0] sum_o
);

  logic [8:0] valid_q;
  logic [64*Lanes-1:0] answer_q, keys, own_keys, mixed;
  initial valid_q = '0;

  for (genvar n = 0; n < Lanes; n++) begin : each_lane
    bench_noise #(.First(First + 8 * n)) key (
        .clk_i, .write_i, .address_i, .byte_i, .step_i(TagBits != 0 ? taken_i : valid_q[0]),
        .value_o(keys[64*n+:64])
    );
    bench_mixer mixer (.clk_i, .word_i(answer_q[64*n+:64] ^ own_keys[64*n+:64]), .word_o(mixed[64*n+:64]));
  end

  if (TagBits != 0) begin : by_tag
    logic [64*Lanes-1:0] of_tag[1<<TagBits];
    always_ff @(posedge clk_i) begin
      if (taken_i) of_tag[tag_i[TagBits-1:0]] <= keys;
      own_keys <= of_tag[out_tag_i[TagBits-1:0]];
    end
  end else begin : in_order
    assign own_keys = keys;
  end

  logic unused_tags;
  logic [63:0] sum;
  assign unused_tags = ^{tag_i, out_tag_i};
  always_comb begin
    sum = sum_o;
    for (int n = 0; n < Lanes; n++) sum = sum ^ mixed[64*n+:64];
  end

  always @(posedge clk_i) begin
    answer_q <= answer_i;
    valid_q <= {valid_q[7:0], answered_i};
    if (clear_i) sum_o <= '0;
    else if (valid_q[8]) sum_o <= sum;
  end

endmodule

`default_nettype wire
