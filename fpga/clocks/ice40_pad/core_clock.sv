`default_nettype none

// An iCE40's PLL, for an oscillator on the PLL's own pin. It multiplies by (F + 1) / (R + 1) / 2^Q.
module core_clock #(
    parameter int R = 0, F = 63, Q = 5, FilterRange = 1,
    parameter Select = "GENCLK"  // or GENCLK_HALF, for half of that
) (
    input  wire logic board_clk_i,
    output      logic clk_o,
    output      logic locked_o
);

  SB_PLL40_PAD #(
      .FEEDBACK_PATH("SIMPLE"), .DIVR(4'(R)), .DIVF(7'(F)), .DIVQ(3'(Q)), .FILTER_RANGE(3'(FilterRange)),
      .PLLOUT_SELECT(Select)
  ) pll (
      .PACKAGEPIN(board_clk_i), .PLLOUTGLOBAL(clk_o), .LOCK(locked_o), .RESETB(1'b1), .BYPASS(1'b0)
  );

endmodule

`default_nettype wire
