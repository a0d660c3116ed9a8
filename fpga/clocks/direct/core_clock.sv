`default_nettype none

// The oscillator itself.
module core_clock (
    input  wire logic board_clk_i,
    output      logic clk_o,
    output      logic locked_o
);

  assign clk_o = board_clk_i;
  assign locked_o = 1'b1;

endmodule

`default_nettype wire
