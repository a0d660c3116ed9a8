`default_nettype none

// Yosys's PLLs have no behaviour. These check that their settings make `PLL_HZ, and then pass their
// input on, so the simulation must supply that clock.
`define PLL(NAME, INPUT) \
module NAME #( \
    parameter DIVR = 0, DIVF = 0, DIVQ = 0, FEEDBACK_PATH = "", PLLOUT_SELECT = "GENCLK", \
    parameter DELAY_ADJUSTMENT_MODE_FEEDBACK = "", DELAY_ADJUSTMENT_MODE_RELATIVE = "", \
    parameter SHIFTREG_DIV_MODE = 0, FDA_FEEDBACK = 0, FDA_RELATIVE = 0, FILTER_RANGE = 0, \
    parameter ENABLE_ICEGATE = 0, TEST_MODE = 0 \
) ( \
    input wire INPUT, EXTFEEDBACK, BYPASS, RESETB, LATCHINPUTVALUE, SDI, SCLK, \
    input wire [7:0] DYNAMICDELAY, \
    output wire PLLOUTCORE, PLLOUTGLOBAL, LOCK, SDO \
); \
  localparam HALVED = PLLOUT_SELECT == "GENCLK_HALF"; \
  initial \
    if (FEEDBACK_PATH != "SIMPLE" || (PLLOUT_SELECT != "GENCLK" && !HALVED) || \
        (`OSCILLATOR_HZ * (DIVF + 1) / (DIVR + 1) >> DIVQ >> HALVED) != `PLL_HZ) \
      $fatal(1, "the PLL makes another clock"); \
  assign LOCK = RESETB && !BYPASS; \
  assign {PLLOUTCORE, PLLOUTGLOBAL} = {2{INPUT && RESETB}}; \
endmodule

`PLL(SB_PLL40_PAD, PACKAGEPIN)
`PLL(SB_PLL40_CORE, REFERENCECLK)

`default_nettype wire
