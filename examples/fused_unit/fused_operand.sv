// The fields and the class of a float, but for its sign. A subnormal is not normalised.
module fused_operand #(
    parameter int ExponentBits = 8,
    parameter int FractionBits = 23
) (
    input  logic [ExponentBits+FractionBits-1:0] magnitude,
    output logic [ExponentBits-1:0]              exponent,
    output logic [FractionBits:0]                significand,
    output logic                                 infinite, nan, signalling
);
  wire [ExponentBits-1:0] field = magnitude[FractionBits+:ExponentBits];
  wire [FractionBits-1:0] fraction = magnitude[FractionBits-1:0];

  assign exponent = field | ExponentBits'(field == 0);
  assign significand = {field != 0, fraction};
  assign infinite = &field && fraction == 0;
  assign nan = &field && fraction != 0;
  assign signalling = nan && !fraction[FractionBits-1];
endmodule
