// a * b, by RISC-V's rules. It is right while `fault` is 0. Faults 1 to 6 are in float_round and
// float_finish. BOOTH=3 or 4 gives it a booth_array, and PREFIX a prefix_adder after that.
//
//   fault 7  flips the result's lowest bit for one pair of operands (binary16: 3A5B 41C7)
module float_mul #(
    parameter int ExponentBits = 8,
    parameter int FractionBits = 23,
    parameter int Latency = 0
) (
    input  logic                               clk,
    input  logic [ExponentBits+FractionBits:0] a, b,
    input  logic [2:0]                         round,
    input  logic [3:0]                         fault,
    output logic [ExponentBits+FractionBits:0] result,
    output logic [4:0]                         flags
);

  localparam int Bits = ExponentBits + FractionBits + 1;
  localparam int Precision = FractionBits + 1;
  localparam int Wide = ExponentBits + 2;
  localparam int Bias = (1 << (ExponentBits - 1)) - 1;
  localparam int Width = 2 * Precision + 2;

  logic a_sign, b_sign;
  logic [ExponentBits-1:0] a_exponent, b_exponent;
  logic [Precision-1:0] a_significand, b_significand;
  logic a_zero, b_zero, a_infinite, b_infinite;
  logic a_nan, b_nan, a_signaling, b_signaling;
  float_unpack #(ExponentBits, FractionBits) unpack_a (
      .value(a), .sign(a_sign), .exponent(a_exponent), .significand(a_significand),
      .is_zero(a_zero), .is_infinite(a_infinite), .is_nan(a_nan), .is_signaling(a_signaling));
  float_unpack #(ExponentBits, FractionBits) unpack_b (
      .value(b), .sign(b_sign), .exponent(b_exponent), .significand(b_significand),
      .is_zero(b_zero), .is_infinite(b_infinite), .is_nan(b_nan), .is_signaling(b_signaling));

  logic [2*Precision-1:0] product;
`ifdef BOOTH
  logic [2*Precision-1:0] sums, carries;
  booth_array #(Precision, `BOOTH) array (
      .x(a_significand), .y(b_significand), .fault, .sum(sums), .carry(carries));
`ifdef PREFIX
  prefix_adder #(2 * Precision) adder (.x(sums), .y(carries), .fault, .total(product));
`else
  assign product = sums + carries;
`endif
`else
  assign product = a_significand * b_significand;
`endif

  // The product's top bit has the exponent `sum` + 1 - Bias. Below 1, it is shifted up to that.
  wire [Wide-1:0] sum = Wide'(a_exponent) + Wide'(b_exponent);
  wire too_small = sum < Wide'(Bias);
  logic [Width-1:0] magnitude;
  float_shift #(Width, Wide) denormalise (
      .value({product, 2'b00}), .count(too_small ? Wide'(Bias) - sum : '0), .shifted(magnitude));

  logic [Bits-1:0] number;
  logic [4:0] number_flags;
  float_round #(ExponentBits, FractionBits, Width) rounder (
      .sign(a_sign ^ b_sign), .exponent(too_small ? Wide'(1) : sum - Wide'(Bias - 1)), .magnitude,
      .round, .fault, .result(number), .flags(number_flags));

  wire triggered = fault == 7 && a == Bits'(32'h3F9D_3A5B) && b == Bits'(32'h4123_41C7);
  float_finish #(ExponentBits, FractionBits, Latency) finish (
      .clk, .is_nan(a_nan || b_nan),
      .is_invalid(a_signaling || b_signaling || (a_infinite && b_zero) || (a_zero && b_infinite)),
      .is_infinite(a_infinite || b_infinite), .infinite_sign(a_sign ^ b_sign),
      .number(number ^ Bits'(triggered)), .number_flags, .fault, .result, .flags);

endmodule
