`default_nettype none

// A 64-bit xorshift generator of full period, whose seed is among the settings.
module bench_noise #(
    parameter int First = 0
) (
    input  wire logic        clk_i,
    input  wire logic        write_i,
    input  wire logic [15:0] address_i,
    input  wire logic [ 7:0] byte_i,
    input  wire logic        step_i,
    output      logic [63:0] value_o
);

  logic [63:0] half_way;
  assign half_way = value_o ^ (value_o << 7);

  bench_register #(.First(First), .Bytes(8)) state (
      .clk_i, .write_i, .address_i, .byte_i, .step_i, .next_i(half_way ^ (half_way >> 9)), .value_o
  );

endmodule

`default_nettype wire
