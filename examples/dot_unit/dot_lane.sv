// One exact product, in fixed point. Its last bit is the square of the least subnormal number.
module dot_lane #(
    parameter int E = 4, M = 3, Specials = 1, Width = 36
) (
    input logic [E+M:0] a_i, b_i,
    output logic negative_o, zero_o, infinite_o, nan_o, invalid_o,
    output int exponent_o,
    output logic [Width-1:0] magnitude_o
);
  logic [1:0] negative, zero, infinite, nan, signaling;
  int exponent[2];
  logic [M:0] significand[2];
  for (genvar n = 0; n < 2; n++) begin : factor
    dot_operand #(.E(E), .M(M), .Specials(Specials)) operand (
        .bits_i(n == 0 ? a_i : b_i), .negative_o(negative[n]), .zero_o(zero[n]),
        .infinite_o(infinite[n]), .nan_o(nan[n]), .signaling_o(signaling[n]),
        .exponent_o(exponent[n]), .significand_o(significand[n])
    );
  end

  wire zero_times_infinity = |zero && |infinite;
  wire [2*M+1:0] product = significand[0] * significand[1];
  assign negative_o = ^negative;
  assign zero_o = |zero;
  assign infinite_o = |infinite;
  assign nan_o = |nan || zero_times_infinity;
  assign invalid_o = |signaling || zero_times_infinity;
  assign exponent_o = exponent[0] + exponent[1];
  assign magnitude_o = Width'(product) << exponent_o + 2 ** E - 4;
endmodule
