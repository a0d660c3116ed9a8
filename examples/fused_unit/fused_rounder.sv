// Normalises, rounds and packs a magnitude. `exponent` is that of its top bit, and is at least 1.
module fused_rounder #(
    parameter int ExponentBits = 8,
    parameter int FractionBits = 23,
    parameter int Width = 78,
    parameter int ScaleBits = 10
) (
    input  logic                                 negative,
    input  logic [ScaleBits-1:0]                 exponent,
    input  logic [Width-1:0]                     magnitude,
    input  logic [2:0]                           round,
    output logic [ExponentBits+FractionBits-1:0] rounded,
    output logic                                 overflow, underflow, inexact
);
  localparam logic [2:0] RNE = 0, RDN = 2, RUP = 3, RMM = 4;
  localparam int Bits = ExponentBits + FractionBits;
  localparam logic [Bits-1:0] Infinity = {{ExponentBits{1'b1}}, FractionBits'(0)};

  logic [ScaleBits-1:0] zeros;
  always_comb begin
    zeros = '1;
    for (int i = 0; i < Width; i++) if (magnitude[i]) zeros = ScaleBits'(Width - 1 - i);
  end

  // A subnormal result stops short, where its exponent is 1.
  wire is_normal = zeros < exponent;
  wire [$clog2(Width)-1:0] shift = $clog2(Width)'(is_normal ? zeros : exponent - 1'b1);
  wire [Width-2:0] shifted = magnitude[Width-2:0] << shift;
  wire [ScaleBits-1:0] field = is_normal ? exponent - zeros : '0;

  logic [FractionBits-1:0] fraction;
  logic half, quarter;
  logic [Width-FractionBits-4:0] rest;
  assign {fraction, half, quarter, rest} = shifted;

  wire nearest = round == RNE || round == RMM, outward = round == (negative ? RDN : RUP);
  wire sticky = quarter || rest != 0, lost = half || sticky;
  wire up = nearest ? half && (sticky || fraction[0] || round == RMM) : outward && lost;
  wire [ScaleBits+FractionBits-1:0] total = {field, fraction} + (ScaleBits + FractionBits)'(up);
  // Tininess is found after rounding, as if the exponent had no limit.
  wire tiny = !is_normal && !(&{fraction, half} && (nearest ? quarter : outward && sticky));

  assign overflow = total >= (ScaleBits + FractionBits)'(Infinity);
  assign underflow = tiny && lost;
  assign inexact = lost || overflow;
  assign rounded = !overflow ? total[Bits-1:0] : Infinity - Bits'(!nearest && !outward);
endmodule
