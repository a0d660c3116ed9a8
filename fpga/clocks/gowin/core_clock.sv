`default_nettype none

// A Gowin's PLL. It multiplies by Feedback / Input, and its VCO runs Output times as fast as that.
module core_clock #(
    parameter Device = "GW1N-9C", InputMHz = "27",
    parameter int Input = 1, Feedback = 2, Output = 16
) (
    input  wire logic board_clk_i,
    output      logic clk_o,
    output      logic locked_o
);

  rPLL #(
      .DEVICE(Device), .FCLKIN(InputMHz), .IDIV_SEL(Input - 1), .FBDIV_SEL(Feedback - 1),
      .ODIV_SEL(Output)
  ) pll (
      .CLKIN(board_clk_i), .CLKOUT(clk_o), .LOCK(locked_o), .RESET(1'b0), .RESET_P(1'b0),
      .CLKFB(1'b0), .FBDSEL(6'b0), .IDSEL(6'b0), .ODSEL(6'b0), .PSDA(4'b0), .DUTYDA(4'b0), .FDLY(4'b0)
  );

endmodule

`default_nettype wire
