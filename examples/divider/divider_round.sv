// Rounds a quotient or a root, which is at least a half. Its top bit has the biased `exponent`.
module divider_round #(
    parameter int ExponentBits = 8,
    parameter int FractionBits = 23,
    parameter int Wide = ExponentBits + 3
) (
    input  logic                               sign,
    input  logic [Wide-1:0]                    exponent,
    input  logic [FractionBits+2:0]            quotient,
    input  logic                               has_remainder,
    input  logic [2:0]                         round,
    output logic [ExponentBits+FractionBits:0] result,
    output logic [2:0]                         flags  // overflow, underflow, inexact
);
  localparam int Steps = FractionBits + 3;
  localparam logic [ExponentBits+FractionBits-1:0] Infinity = {{ExponentBits{1'b1}}, FractionBits'(0)};

  wire is_below_one = !quotient[Steps-1];
  wire [Steps-1:0] normal = quotient << is_below_one;
  wire [Wide-1:0] above_least = exponent - Wide'(is_below_one) - 1'b1;

  // No quotient is so near a power of two that it rounds up to it, so tininess is known already.
  wire is_tiny = above_least[Wide-1];
  wire [Wide-1:0] places = is_tiny ? -above_least : '0;
  wire [Steps-1:0] aligned = normal >> places;
  wire half = aligned[1];
  wire sticky = aligned[0] || has_remainder || (normal & ~({Steps{1'b1}} << places)) != 0;

  wire nearest = round == 0 || round == 4;
  wire away = round == (sign ? 3'd2 : 3'd3);
  wire up = nearest ? half && (sticky || aligned[2] || round == 4) : away && (half || sticky);

  // The leading 1, and any carry, add themselves to the exponent.
  wire [Wide+FractionBits-1:0] rounded = {is_tiny ? Wide'(0) : above_least, FractionBits'(0)} +
      (Wide + FractionBits)'(aligned[Steps-1:2]) + (Wide + FractionBits)'(up);
  wire overflow = rounded >= (Wide + FractionBits)'(Infinity);

  assign result = {sign, !overflow ? rounded[ExponentBits+FractionBits-1:0]
                       : nearest || away ? Infinity : Infinity - 1'b1};
  assign flags = {overflow, is_tiny && (half || sticky), overflow || half || sticky};
endmodule
