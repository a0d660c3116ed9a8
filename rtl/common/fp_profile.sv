`default_nettype none

// Everything that differs between architectures, one row each. docs/model/profiles.md says how each
// entry is known. Tie profile_i to a constant, and synthesis keeps that row alone.
module fp_profile (
    input  wire logic [2:0]     profile_i,
    output      fp_pkg::rules_t rules_o
);

  //                                          gt   lt   eq   unordered
  localparam logic [17:0] CrunchFlags = {16'b1001_1000_0100_0000, fp_pkg::ArmCodes};  // N Z C V
  localparam logic [17:0] ArmFlags    = {16'b0010_1000_0110_0011, fp_pkg::ArmCodes};  // N Z C V
  localparam logic [17:0] X86Flags    = {16'b0000_0001_0100_0111, fp_pkg::X86Codes};  // ZF PF CF
  localparam logic [17:0] Ns32kFlags  = {16'b0100_0000_0010_0001, fp_pkg::Ns32kCodes};  // N Z L

  localparam logic [1:0] Zero = fp_pkg::Zero, Ones = fp_pkg::Ones;
  localparam logic [1:0] Min = fp_pkg::Min, Max = fp_pkg::Max;

  localparam logic [7:0] Plain = 8'h00, PicksFirstNan = 8'h80, NegativeNan = 8'h40;
  localparam logic [7:0] NoMinusZero = 8'h20, LegacyNan = 8'h10, DropsPayload = 8'h08;
  localparam logic [7:0] TinyBefore = 8'h04, Flushes = 8'h02, Traps = 8'h01;

  always_comb begin
    unique case (profile_i)
      //                                            invalid signed  invalid unsigned
      //                                            NaN   high low  NaN   high  low
      fp_pkg::Maverick:     rules_o = {CrunchFlags, Zero, Max, Min, Zero, Ones, Zero,
                                       TinyBefore | Flushes | NoMinusZero};
      fp_pkg::MaverickIeee: rules_o = {CrunchFlags, Zero, Max, Min, Zero, Ones, Zero, TinyBefore};
      fp_pkg::Arm:          rules_o = {ArmFlags,    Zero, Max, Min, Zero, Ones, Zero, TinyBefore};
      fp_pkg::X86:          rules_o = {X86Flags,    Min,  Min, Min, Ones, Ones, Ones,
                                       PicksFirstNan | NegativeNan};
      fp_pkg::Riscv:        rules_o = {ArmFlags,    Max,  Max, Min, Ones, Ones, Zero, DropsPayload};
      fp_pkg::MipsLegacy:   rules_o = {ArmFlags,    Max,  Max, Max, Ones, Ones, Ones, LegacyNan};
      fp_pkg::Mips2008:     rules_o = {ArmFlags,    Zero, Max, Min, Zero, Ones, Zero, Plain};
      fp_pkg::Ns32k:        rules_o = {Ns32kFlags,  Zero, Max, Min, Zero, Ones, Zero, Traps};
    endcase
  end

endmodule

`default_nettype wire
