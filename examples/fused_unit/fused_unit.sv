// ±a × b ± c with one rounding, by RISC-V's rules, in any IEEE-style format. It takes three clocks:
// multiply and align, add, round. With Pipelined = 0 it is combinational.
module fused_unit #(
    parameter int ExponentBits = 8,
    parameter int FractionBits = 23,
    parameter bit Pipelined = 1
) (
    input  logic                               clk, rst_n,
    input  logic                               in_valid,
    output logic                               in_ready,
    input  logic [ExponentBits+FractionBits:0] a, b, c,
    input  logic                               negate_product, negate_addend,
    input  logic [2:0]                         round,  // rne, rtz, rdn, rup, rmm
    output logic                               out_valid,
    input  logic                               out_ready,
    output logic [ExponentBits+FractionBits:0] result,
    output logic [4:0]                         flags
);
  localparam logic [2:0] RDN = 2;
  localparam int Sign = ExponentBits + FractionBits;
  localparam int Precision = FractionBits + 1;
  localparam int Bias = (1 << (ExponentBits - 1)) - 1;
  // From the top: c where it is highest, two bits, the product, two bits, and a sticky one.
  localparam int Window = Precision + 2 + 2 * Precision + 3;
  localparam int ShiftBits = $clog2(Window + 1);
  localparam int ScaleBits = (ExponentBits > ShiftBits ? ExponentBits : ShiftBits) + 2;

  // What passes by the adder.
  typedef struct packed {
    logic nan, invalid, infinite, infinite_sign;
    logic [2:0] round;
    logic [ScaleBits-1:0] exponent;  // of the sum's carry bit
  } aside_t;

  typedef struct packed {
    aside_t aside;
    logic product_sign, subtract;
    logic [2*Precision-1:0] product;
    logic [Window-1:0] addend;
  } terms_t;

  typedef struct packed {
    aside_t aside;
    logic negative;
    logic [Window:0] magnitude;
  } sum_t;

  wire advance = out_ready || (Pipelined && !out_valid);
  assign in_ready = advance;

  // Multiply, and align.
  logic [ExponentBits-1:0] a_exponent, b_exponent, c_exponent;
  logic [Precision-1:0] a_significand, b_significand, c_significand;
  logic [2:0] infinite, nan, signalling;
  fused_operand #(ExponentBits, FractionBits)
      read_a (a[Sign-1:0], a_exponent, a_significand, infinite[0], nan[0], signalling[0]),
      read_b (b[Sign-1:0], b_exponent, b_significand, infinite[1], nan[1], signalling[1]),
      read_c (c[Sign-1:0], c_exponent, c_significand, infinite[2], nan[2], signalling[2]);

  logic [2*Precision-1:0] product;
  fused_multiplier #(Precision) multiplier (.x(a_significand), .y(b_significand), .product);

  wire product_sign = a[Sign] ^ b[Sign] ^ negate_product, addend_sign = c[Sign] ^ negate_addend;
  wire subtract = product_sign != addend_sign;
  wire product_zero = a_significand == 0 || b_significand == 0;
  wire product_infinite = |infinite[1:0];
  wire undefined = product_infinite && (product_zero || (infinite[2] && subtract && nan == 0));

  // If c belongs above the window, the product is under a quarter of its last place, and may stay.
  wire [ScaleBits-1:0] window_exponent =
      ScaleBits'(a_exponent) + ScaleBits'(b_exponent) + ScaleBits'(Precision + 3 - Bias);
  wire [ScaleBits-1:0] distance = window_exponent - ScaleBits'(c_exponent);
  wire addend_leads = distance[ScaleBits-1] || product_zero;
  wire [ShiftBits-1:0] shift = addend_leads ? '0
                             : distance > ScaleBits'(Window) ? ShiftBits'(Window)
                             : distance[ShiftBits-1:0];
  wire [Window+Precision-1:0] aligned = {c_significand, Window'(0)} >> shift;

  terms_t terms_d, terms;
  assign terms_d.aside.nan = nan != 0 || undefined;
  assign terms_d.aside.invalid = signalling != 0 || undefined;
  assign terms_d.aside.infinite = infinite != 0;
  assign terms_d.aside.infinite_sign = product_infinite ? product_sign : addend_sign;
  assign terms_d.aside.round = round;
  assign terms_d.aside.exponent = (addend_leads ? ScaleBits'(c_exponent) : window_exponent) + 1'b1;
  assign terms_d.product_sign = product_sign;
  assign terms_d.subtract = subtract;
  assign terms_d.product = product;
  assign terms_d.addend = {aligned[Window+Precision-1:Precision+1], aligned[Precision:0] != 0};

  logic terms_valid;
  fused_stage #($bits(terms_d), Pipelined) first (
      .clk, .rst_n, .advance, .valid_d(in_valid), .d(terms_d), .valid_q(terms_valid), .q(terms));

  // Add. With c inverted the sum is one short of the difference, so its inverse is c - product.
  wire [Window:0] total = (Window + 1)'({terms.product, 3'b000})
                        + ({1'b0, terms.addend} ^ {(Window + 1) {terms.subtract}});
  wire addend_wins = terms.subtract && total[Window];

  sum_t sum_d, sum;
  assign sum_d.aside = terms.aside;
  assign sum_d.magnitude = addend_wins ? ~total : total + (Window + 1)'(terms.subtract);
  assign sum_d.negative = terms.subtract && &total ? terms.aside.round == RDN
                                                   : terms.product_sign ^ addend_wins;

  logic sum_valid;
  fused_stage #($bits(sum_d), Pipelined) second (
      .clk, .rst_n, .advance, .valid_d(terms_valid), .d(sum_d), .valid_q(sum_valid), .q(sum));

  // Round.
  logic [Sign-1:0] rounded;
  logic overflow, underflow, inexact;
  fused_rounder #(ExponentBits, FractionBits, Window + 1, ScaleBits) rounder (
      .negative(sum.negative), .exponent(sum.aside.exponent), .magnitude(sum.magnitude),
      .round(sum.aside.round), .rounded, .overflow, .underflow, .inexact);

  localparam logic [Sign-1:0] Infinity = {{ExponentBits{1'b1}}, FractionBits'(0)};
  localparam logic [Sign-1:0] Quiet = Sign'(1) << (FractionBits - 1);
  wire [Sign+5:0] answer =
      sum.aside.nan ? {1'b0, Infinity | Quiet, sum.aside.invalid, 4'b0000}
      : sum.aside.infinite ? {sum.aside.infinite_sign, Infinity, 5'b00000}
      : {sum.negative, rounded, 2'b00, overflow, underflow, inexact};

  fused_stage #(Sign + 6, Pipelined) third (
      .clk, .rst_n, .advance, .valid_d(sum_valid), .d(answer), .valid_q(out_valid),
      .q({result, flags}));
endmodule
