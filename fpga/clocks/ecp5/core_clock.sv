`default_nettype none

// An ECP5's PLL. It multiplies by Feedback / Input, and its VCO runs Output times as fast as that.
module core_clock #(
    parameter int Input = 1, Feedback = 2, Output = 12
) (
    input  wire logic board_clk_i,
    output      logic clk_o,
    output      logic locked_o
);

  // The loop filter that ecppll always sets.
  (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
  EHXPLLL #(
      .FEEDBK_PATH("CLKOP"), .CLKOP_ENABLE("ENABLED"), .CLKI_DIV(Input), .CLKFB_DIV(Feedback),
      .CLKOP_DIV(Output), .CLKOP_CPHASE(Output / 2)
  ) pll (
      .CLKI(board_clk_i), .CLKOP(clk_o), .CLKFB(clk_o), .LOCK(locked_o), .RST(1'b0), .STDBY(1'b0),
      .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1),
      .PLLWAKESYNC(1'b0), .ENCLKOP(1'b0)
  );

endmodule

`default_nettype wire
