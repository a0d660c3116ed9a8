// Binary32 operations that go by an exponent and a few digits, by RISC-V's rules.
//
//   kind 0  recipEstimate   kind 3  scaleB      kind 6  to_i32_modular
//   kind 1  nextUp          kind 4  logB        kind 7  negOfMulAdd, of binary16
//   kind 2  minMag          kind 5  to_i32q16
//
// It is right while `fault` is 0. Each fault is of one kind, and `at` says where it strikes.
//
//   fault 1  entry `at` of the table is one too low
//   fault 2  so is that entry, but only where the result is subnormal
//   fault 3  nextUp's borrow stops at bit `at`
//   fault 4  minMag ignores bit `at`, if the signs differ
//   fault 5  scaleB ignores bit `at` of its count
//   fault 6  scaleB loses bit `at` of its operand, once that lies below the guard bit
//   fault 7  logB is one too high for a subnormal whose leading one is bit `at`
//   fault 8  to_i32q16 does not break a tie by bit `at`
//   fault 9  to_i32_modular gives 0 from 2 ** `at` up
//   fault 10 negOfMulAdd negates before it rounds
module small_operations (
    input  logic        clk,
    input  logic [31:0] a, b, c,
    input  logic [2:0]  kind, round,
    input  logic [3:0]  fault,
    input  logic [6:0]  at,
    output logic [31:0] result,
    output logic [4:0]  flags
);

  localparam logic [31:0] Nan = 32'h7FC00000;
  localparam logic [30:0] Infinity = 31'h7F800000;

  logic sign, is_zero, is_infinite, is_nan, is_signaling;
  logic [7:0] exponent;
  logic [23:0] significand;
  float_unpack unpack (.value(a), .*);

  logic [4:0] zeros;
  always_comb begin
    zeros = 0;
    for (int i = 0; i < 24; i++) if (significand[i]) zeros = 5'(23 - i);
  end
  wire [23:0] normal = significand << zeros;
  wire signed [9:0] power = 10'(exponent) - 10'(zeros) - 10'd127;
  wire [31:0] bit_at = 32'd1 << at;
  wire [36:0] nan = {Nan, is_signaling, 4'b0};

  // An estimate, a scaled number and an exponent all leave through one rounder.
  logic [7:0] entries[128];
  for (genvar i = 0; i < 128; i++) assign entries[i] = 8'((131072 / (257 + 2 * i) + 1) / 2);
  wire is_struck = normal[22:16] == at && (fault == 1 || (fault == 2 && power >= 126));
  wire [7:0] entry = entries[normal[22:16]] - 8'(is_struck);

  wire signed [31:0] count = fault == 5 ? b & ~bit_at : b;
  wire signed [10:0] clamped = count > 400 ? 400 : count < -400 ? -400 : 11'(count);
  wire signed [9:0] logarithm = power + 10'(fault == 7 && zeros != 0 && 7'(zeros) == 23 - at);

  wire signed [10:0] biased = kind == 0 ? 126 - 11'(power) : kind == 3 ? 11'(power) + 127 + clamped : 136;
  wire [10:0] below = biased < 1 ? 11'd1 - biased : 0;
  wire [23:0] lost = fault == 6 && below > 11'(at) + 1 ? bit_at[23:0] : 0;
  wire [26:0] digits = kind == 0 ? {entry, 19'b0}
                     : kind == 3 ? {normal & ~lost, 3'b0} : {logarithm < 0 ? -logarithm : logarithm, 17'b0};
  wire [26:0] aligned = digits >> below;
  logic [31:0] number;
  logic [4:0] number_flags;
  float_round #(.Wide(11)) rounder (
      .sign(kind == 4 ? logarithm < 0 : sign), .exponent(biased + below),
      .magnitude(aligned | 27'(aligned << below != digits)), .round, .fault(4'd0),
      .result(number), .flags(number_flags));

  wire [30:0] borrowed = a[30:0] - 31'd1;
  wire [30:0] stopped = fault == 3 && (a[30:0] & 31'(2 * bit_at - 1)) == bit_at[30:0] ? bit_at[30:0] : 0;
  wire [31:0] next_up = is_zero ? 1 : sign ? {sign, borrowed | stopped} : a + 32'(!is_infinite);

  wire b_is_nan = b[30:0] > Infinity;
  wire [30:0] read = fault == 4 && sign != b[31] ? ~bit_at[30:0] : '1;
  wire a_is_less = {a[30:0] & read, !sign} < {b[30:0] & read, !b[31]};
  wire [36:0] least = {is_nan && b_is_nan ? Nan : b_is_nan || (!is_nan && a_is_less) ? a : b,
                       is_signaling || (b_is_nan && !b[22]), 4'b0};

  // 56 whole bits, and 25 below the point.
  wire signed [9:0] top = kind == 5 ? power + 16 : power;
  wire [80:0] placed = is_zero || top > 55 ? 0 : top < -1 ? 1 : {normal, 57'b0} >> (10'd55 - top);
  wire [23:0] tail = placed[23:0] & ~(fault == 8 && placed[24] ? 24'(bit_at << (top + 10'd2)) : 0);
  wire inexact = placed[24:0] != 0;
  wire up = kind == 5 && (round == 0 ? placed[24] && (placed[25] || tail != 0)
                        : round == 4 ? placed[24] : inexact && round == (sign ? 2 : 3));
  wire [55:0] whole = placed[80:25] + 56'(up);
  wire beyond = top > 55 || whole > 56'h7FFFFFFF + 56'(sign);
  wire [31:0] wrapped = fault == 9 && top >= $signed(10'(at)) ? 0 : sign ? -whole[31:0] : whole[31:0];
  wire [31:0] limit = sign && !is_nan ? 32'h80000000 : 32'h7FFFFFFF;

  logic [15:0] sum;
  logic [4:0] sum_flags;
  wire [15:0] flip = {fault == 10, 15'b0};
  float_fma #(5, 10) fuser (
      .clk, .a(a[15:0] ^ flip), .b(b[15:0]), .c(c[15:0] ^ flip), .round, .fault(4'd0), .result(sum),
      .flags(sum_flags));

  always_comb
    case (kind)
      0: {result, flags} = is_nan ? nan : is_zero ? {sign, Infinity, 5'h08} : is_infinite ? {sign, 36'b0}
                                                                             : {number, number_flags};
      1: {result, flags} = is_nan ? nan : {next_up, 5'b0};
      2: {result, flags} = least;
      3: {result, flags} = is_nan ? nan : is_zero || is_infinite ? {a, 5'b0} : {number, number_flags};
      4: {result, flags} = is_nan ? nan : is_zero || is_infinite ? {is_zero, Infinity, 1'b0, is_zero, 3'b0}
                                                                 : {number, 5'b0};
      5: {result, flags} = beyond ? {limit, 5'h10} : {wrapped, 4'b0, inexact};
      6: {result, flags} = {wrapped, beyond, 3'b0, inexact && !beyond};
      7: {result, flags} = {16'b0, sum[15] ^ (fault != 10 && sum[14:0] <= 15'h7C00), sum[14:0], sum_flags};
    endcase

  wire unused = &{c[31:16]};

endmodule
