`default_nettype none

// The bench, on the clock that the flow chose. The flow also sets bench_top's parameters.
module clocked_bench (
    input  wire logic clk_i,  // the board's oscillator
    input  wire logic rx_i,
    output      logic tx_o,
    output      logic alive_o,
    output      logic busy_o,
    output      logic error_o
);

  logic clk, locked;

  core_clock clock (.board_clk_i(clk_i), .clk_o(clk), .locked_o(locked));

  // The bench waits for a byte, so it stays idle while the PLL settles.
  bench_top bench (.clk_i(clk), .rx_i(rx_i || !locked), .tx_o, .alive_o, .busy_o, .error_o);

endmodule

`default_nettype wire
