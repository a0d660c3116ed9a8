`default_nettype none

// Gowin's RAMs, in the modes that Yosys gives these designs. Other modes stop the simulation.
// python/fpcosim/board/simulation.py makes the one INIT.

module SPX9_model #(
    parameter [18431:0] INIT = 0,
    parameter BIT_WIDTH = 36, BLK_SEL = 0, READ_MODE = 0, WRITE_MODE = 0, RESET_MODE = ""
) (
    input wire CLK, CE, OCE, RESET, WRE,
    input wire [2:0] BLKSEL,
    input wire [13:0] AD,
    input wire [35:0] DI,
    output reg [35:0] DO
);

  reg [35:0] words[0:511];

  initial begin
    if (BIT_WIDTH != 36 || READ_MODE != 0 || WRITE_MODE == 1)
      $fatal(1, "this mode of SPX9 is not modelled");
    for (integer i = 0; i < 512; i++) words[i] = INIT[36*i+:36];
  end

  always @(posedge CLK)
    if (CE && BLKSEL == BLK_SEL) begin
      for (integer i = 0; i < 4; i++) if (WRE && AD[i]) words[AD[13:5]][9*i+:9] <= DI[9*i+:9];
      if (!WRE || WRITE_MODE == 2) DO <= RESET ? 0 : words[AD[13:5]];
    end

endmodule

// DPB and DPX9B differ only in their data bits. Port A writes and port B reads.
`define DUAL_PORT_RAM(NAME, BITS) \
module NAME #( \
    parameter INIT = 0, BIT_WIDTH_0 = 0, BIT_WIDTH_1 = 0, BLK_SEL_0 = 0, BLK_SEL_1 = 0, \
    parameter READ_MODE0 = 0, READ_MODE1 = 0, WRITE_MODE0 = 0, WRITE_MODE1 = 0, RESET_MODE = "" \
) ( \
    input CLKA, CEA, OCEA, RESETA, WREA, CLKB, CEB, OCEB, RESETB, WREB, \
    input [2:0] BLKSELA, BLKSELB, \
    input [13:0] ADA, ADB, \
    input [BITS-1:0] DIA, DIB, \
    output reg [BITS-1:0] DOA, DOB \
); \
  localparam LOW = $clog2(BIT_WIDTH_0 / 9 * 8 + BIT_WIDTH_0 % 9); \
  reg [BIT_WIDTH_0-1:0] words[0:(1<<14-LOW)-1]; \
  initial \
    if (BIT_WIDTH_0 != BIT_WIDTH_1 || BIT_WIDTH_0 > 9 || READ_MODE1 != 0 || INIT != 0) \
      $fatal(1, "this mode of a dual-port RAM is not modelled"); \
  always @(posedge CLKA) if (CEA && WREA && BLKSELA == BLK_SEL_0) words[ADA>>LOW] <= DIA; \
  always @(posedge CLKB) if (CEB && BLKSELB == BLK_SEL_1) DOB <= RESETB ? 0 : words[ADB>>LOW]; \
endmodule

`DUAL_PORT_RAM(DPB_model, 16)
`DUAL_PORT_RAM(DPX9B_model, 18)

// It checks that its settings make `PLL_HZ, which the simulation must then supply.
module rPLL #(
    parameter DEVICE = "", FCLKIN = "", IDIV_SEL = 0, FBDIV_SEL = 0, ODIV_SEL = 8
) (
    input wire CLKIN, CLKFB, RESET, RESET_P,
    input wire [5:0] FBDSEL, IDSEL, ODSEL,
    input wire [3:0] PSDA, DUTYDA, FDLY,
    output wire CLKOUT, LOCK
);

  initial
    if (`OSCILLATOR_HZ * (FBDIV_SEL + 1) / (IDIV_SEL + 1) != `PLL_HZ)
      $fatal(1, "the PLL makes another clock");

  assign LOCK = !RESET && !RESET_P;
  assign CLKOUT = CLKIN && LOCK;

endmodule

// Yosys's LUTs are trees of multiplexers, which compile and run far more slowly.
module LUT1 #(parameter [1:0] INIT = 0) (input wire I0, output wire F);
  assign F = INIT[{I0}];
endmodule

module LUT2 #(parameter [3:0] INIT = 0) (input wire I0, I1, output wire F);
  assign F = INIT[{I1, I0}];
endmodule

module LUT3 #(parameter [7:0] INIT = 0) (input wire I0, I1, I2, output wire F);
  assign F = INIT[{I2, I1, I0}];
endmodule

module LUT4 #(parameter [15:0] INIT = 0) (input wire I0, I1, I2, I3, output wire F);
  assign F = INIT[{I3, I2, I1, I0}];
endmodule

module BUFG (input wire I, output wire O);
  assign O = I;
endmodule

`default_nettype wire
