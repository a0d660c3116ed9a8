`default_nettype none

// The ECP5's RAM and multiplier, in the modes that Yosys gives these designs. Other modes stop the
// simulation. python/fpcosim/board/simulation.py makes the buses.

// Port A writes and port B reads.
module DP16KD_model #(
    parameter [20479:0] INIT = 0,  // 18 bits in every 20
    parameter DATA_WIDTH_A = 18, DATA_WIDTH_B = 18, REGMODE_A = "NOREG", REGMODE_B = "NOREG",
    parameter RESETMODE = "", ASYNC_RESET_RELEASE = "", CSDECODE_A = "", CSDECODE_B = "", GSR = "",
    parameter CLKAMUX = "CLKA", CLKBMUX = "CLKB", WRITEMODE_A = "", WRITEMODE_B = ""
) (
    input wire CLKA, CEA, OCEA, WEA, RSTA, CLKB, CEB, OCEB, WEB, RSTB,
    input wire [2:0] CSA, CSB,
    input wire [13:0] ADA, ADB,
    input wire [17:0] DIA, DIB,
    output wire [17:0] DOA, DOB
);

  localparam WIDTH = DATA_WIDTH_A, LOW = $clog2(WIDTH / 9 * 8 + WIDTH % 9);
  reg [WIDTH-1:0] words[0:(1<<14-LOW)-1];
  reg [35:0] read = 0;
  wire [35:0] written = {DIB, DIA};
  assign {DOB, DOA} = WIDTH == 36 ? read : {read[17:0], 18'bx};

  initial begin
    if (DATA_WIDTH_B != WIDTH || REGMODE_B != "NOREG" || WIDTH == 18 || (INIT != 0 && WIDTH != 36))
      $fatal(1, "this mode of DP16KD is not modelled");
    for (integer i = 0; i < 512; i++) words[i] = {INIT[40*i+20+:18], INIT[40*i+:18]};
  end

  always @(posedge CLKA)
    if (CEA && WEA && CSA == 0)
      if (WIDTH < 36) words[ADA>>LOW] <= written;
      else for (integer i = 0; i < 4; i++) if (ADA[i]) words[ADA>>LOW][9*i+:9] <= written[9*i+:9];

  always @(posedge CLKB) begin
    if (CEB && WEB) $fatal(1, "a write through port B of DP16KD is not modelled");
    if (CEB && CSB == 0) read <= RSTB ? 0 : words[ADB>>LOW];
  end

endmodule

// Unregistered.
module MULT18X18D_model (
    input wire [17:0] A, B, C,
    input wire SIGNEDA, SIGNEDB, SOURCEA, SOURCEB,
    output wire [35:0] P
);

  assign P = {{18{SIGNEDA & A[17]}}, A} * {{18{SIGNEDB & B[17]}}, B};

endmodule

// Yosys's LUTs are trees of multiplexers, which compile and run far more slowly.
module LUT2 #(parameter [3:0] INIT = 0) (input wire A, B, output wire Z);
  assign Z = INIT[{B, A}];
endmodule

module LUT4 #(parameter [15:0] INIT = 0) (input wire A, B, C, D, output wire Z);
  assign Z = INIT[{D, C, B, A}];
endmodule

// It checks that its settings make `PLL_HZ, which the simulation must then supply.
module EHXPLLL #(
    parameter CLKI_DIV = 1, CLKFB_DIV = 1, CLKOP_DIV = 8, CLKOP_CPHASE = 0,
    parameter FEEDBK_PATH = "", CLKOP_ENABLE = ""
) (
    input wire CLKI, CLKFB, RST, STDBY, PHASESEL0, PHASESEL1, PHASEDIR, PHASESTEP, PHASELOADREG,
    input wire PLLWAKESYNC, ENCLKOP,
    output wire CLKOP, LOCK
);

  initial
    if (FEEDBK_PATH != "CLKOP" || `OSCILLATOR_HZ * CLKFB_DIV / CLKI_DIV != `PLL_HZ)
      $fatal(1, "the PLL makes another clock");

  assign LOCK = !RST && !STDBY;
  assign CLKOP = CLKI && LOCK;

endmodule

`default_nettype wire
