// Division and square root, by RISC-V's rules, in one restoring datapath that finds a bit a clock.
// A subnormal operand first takes a clock for each leading zero. Special operands take no steps.
module divider #(
    parameter int ExponentBits = 8,
    parameter int FractionBits = 23
) (
    input  logic                               clk, rst_n, flush,
    input  logic                               in_valid,
    output logic                               in_ready,
    input  logic                               is_root,
    input  logic [ExponentBits+FractionBits:0] a, b,
    input  logic [2:0]                         round,  // 0 rne, 1 rtz, 2 rdn, 3 rup, 4 rmm
    output logic                               out_valid,
    input  logic                               out_ready,
    output logic [ExponentBits+FractionBits:0] result,
    output logic [4:0]                         flags   // invalid, by zero, overflow, underflow, inexact
);
  localparam int Bits = ExponentBits + FractionBits + 1;
  localparam int Precision = FractionBits + 1;
  localparam int Steps = Precision + 2;
  localparam int Wide = $clog2((1 << ExponentBits) + Precision) + 2;  // an exponent with a sign
  localparam logic [Wide-1:0] Bias = (1 << (ExponentBits - 1)) - 1;
  localparam logic [Bits-2:0] Infinity = {{ExponentBits{1'b1}}, FractionBits'(0)};
  localparam logic [Bits-1:0] Nan = {1'b0, Infinity} | 1 << (FractionBits - 1);

  typedef struct packed {
    logic is_zero, is_infinite, is_nan, is_signalling;
    logic [Wide-1:0] exponent;
    logic [Precision-1:0] significand;
  } operand_t;

  function automatic operand_t unpacked(logic [Bits-2:0] magnitude);
    logic [ExponentBits-1:0] field;
    logic is_nan;
    field = magnitude[Bits-2:FractionBits];
    is_nan = magnitude > Infinity;
    unpacked = {magnitude == 0, magnitude == Infinity, is_nan, is_nan && !magnitude[FractionBits-1],
                field == 0 ? Wide'(1) : Wide'(field), field != 0, magnitude[FractionBits-1:0]};
  endfunction

  // A root's second operand is taken to be 1.
  operand_t x, y;
  assign x = unpacked(a[Bits-2:0]);
  assign y = unpacked(is_root ? {Bias[ExponentBits-1:0], FractionBits'(0)} : b[Bits-2:0]);

  wire sign = a[Bits-1] ^ (b[Bits-1] && !is_root);
  wire is_invalid = x.is_signalling || y.is_signalling || (x.is_zero && y.is_zero) ||
      (x.is_infinite && y.is_infinite) || (is_root && sign && !x.is_zero && !x.is_nan);
  wire gives_nan = is_invalid || x.is_nan || y.is_nan;
  wire gives_infinity = x.is_infinite || y.is_zero;
  wire is_special = gives_nan || gives_infinity || x.is_zero || y.is_infinite;

  typedef enum logic [2:0] {IDLE, NORMALISE, STEP, ROUND, DONE} state_t;
  state_t state_q;
  logic is_root_q, sign_q;
  logic [2:0] round_q;
  logic [Wide-1:0] exponent_q;
  logic [Precision-1:0] dividend_q, divisor_q;
  logic [$clog2(Steps)-1:0] place_q;  // of the next bit in the quotient
  logic [Steps-1:0] quotient_q;       // bit Steps - 1 stands for 1, here and in the remainder
  logic [Steps+1:0] remainder_q;

  wire shifts_dividend = !dividend_q[Precision-1], shifts_divisor = !divisor_q[Precision-1];
  wire is_odd_root = is_root_q && exponent_q[0];

  wire [Steps-1:0] next_bit = Steps'(1) << place_q;
  wire [Steps:0] subtrahend = is_root_q ? {quotient_q, 1'b0} | {1'b0, next_bit} : {1'b0, divisor_q, 2'b00};
  wire [Steps+2:0] difference = {1'b0, remainder_q} - {2'b00, subtrahend};
  wire fits = !difference[Steps+2];

  logic [Bits-1:0] number;
  logic [2:0] number_flags;
  divider_round #(ExponentBits, FractionBits, Wide) rounder (
      .sign(sign_q), .exponent(exponent_q), .quotient(quotient_q), .has_remainder(remainder_q != 0),
      .round(round_q), .result(number), .flags(number_flags));

  assign in_ready = state_q == IDLE;
  assign out_valid = state_q == DONE;

  always_ff @(posedge clk) begin
    case (state_q)
      IDLE: if (in_valid) begin
        state_q <= is_special ? DONE : NORMALISE;
        {is_root_q, sign_q, round_q} <= {is_root, sign, round};
        {dividend_q, divisor_q} <= {x.significand, y.significand};
        exponent_q <= x.exponent + Bias - (is_root ? '0 : y.exponent);
        result <= gives_nan ? Nan : {sign, gives_infinity ? Infinity : '0};
        flags <= {is_invalid, y.is_zero && !gives_nan && !x.is_infinite, 3'b000};
      end
      NORMALISE: if (shifts_dividend || shifts_divisor) begin
        if (shifts_dividend) dividend_q <= dividend_q << 1;
        if (shifts_divisor) divisor_q <= divisor_q << 1;
        exponent_q <= exponent_q - Wide'(shifts_dividend) + Wide'(shifts_divisor);
      end else begin
        state_q <= STEP;
        place_q <= $bits(place_q)'(Steps - 1);
        quotient_q <= '0;
        remainder_q <= {2'b00, dividend_q, 2'b00} << is_odd_root;
        if (is_root_q) exponent_q <= {exponent_q[Wide-1], exponent_q[Wide-1:1]};
      end
      STEP: begin
        if (place_q == 0) state_q <= ROUND;
        place_q <= place_q - 1'b1;
        if (fits) quotient_q <= quotient_q | next_bit;
        remainder_q <= (fits ? difference[Steps+1:0] : remainder_q) << 1;
      end
      ROUND: begin
        state_q <= DONE;
        {result, flags} <= {number, 2'b00, number_flags};
      end
      default: if (out_ready) state_q <= IDLE;
    endcase
    if (!rst_n || flush) state_q <= IDLE;
  end
endmodule
