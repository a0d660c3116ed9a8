// A float taken apart. Its value is significand * 2^(exponent - M).
module dot_operand #(
    parameter int E = 4, M = 3,
    parameter int Specials = 1  // 0: none, as e2m1. 1: one NaN, as e4m3. 2: IEEE 754's.
) (
    input logic [E+M:0] bits_i,
    output logic negative_o, zero_o, infinite_o, nan_o, signaling_o,
    output int exponent_o,
    output logic [M:0] significand_o
);
  wire [E-1:0] field = bits_i[M+:E];
  wire [M-1:0] fraction = bits_i[M-1:0];

  assign negative_o = bits_i[E+M];
  assign zero_o = field == 0 && fraction == 0;
  assign infinite_o = Specials == 2 && &field && fraction == 0;
  assign nan_o = &field && (Specials == 2 ? fraction != 0 : Specials == 1 && &fraction);
  assign signaling_o = nan_o && E + M > 7 && !fraction[M-1];  // RISC-V's FP8 NaNs are all quiet
  assign exponent_o = (field == 0 ? 1 : int'(field)) - (2 ** (E - 1) - 1);
  assign significand_o = {field != 0, fraction};
endmodule
