// The skips and the tolerances, as hardware: whether a vector is checked, and whether a design's
// answer to it passes. sim/contract/tolerance.c says the same in C, and gives each operation its
// values of the inputs from exponent_i on. testbench/contract holds the two to each other.
module accept #(
    parameter int OPERANDS = 2, WIDTH = 16
) (
    input logic [OPERANDS*WIDTH-1:0] operands_i,
    input logic [WIDTH-1:0] right_i, dut_result_i,
    input logic [4:0] right_flags_i, dut_flags_i, accrued_i,

    // Masks for each operand, and then for the result. Only a float has an exponent. All of
    // `special` is set in a NaN or an infinity. All of `extension` must be the same.
    // A format with no -0 has no `special`, but the one pattern `only_nan`.
    input logic [(OPERANDS+1)*WIDTH-1:0] exponent_i, fraction_i, special_i, only_nan_i,
    input logic [(OPERANDS+1)*WIDTH-1:0] box_i, extension_i,

    // Masks of the result: its own bits, its sign if it has one, and all that is looked at.
    input logic [WIDTH-1:0] result_bits_i, sign_i, checked_bits_i,
    input logic lacks_nan_i, ones_above_i, sign_above_i,

    input logic [6:0] skips_i,  // as in sim/stimulus/skip.h
    input logic [4:0] checked_flags_i,
    input logic any_nan_payload_i, any_invalid_result_i, has_ulp_i,
    input logic [WIDTH-1:0] ulp_i,

    output logic skipped_o, accepted_o
);
  localparam int Right = OPERANDS, Given = OPERANDS + 1;
  wire invalid = right_flags_i[4], overflow = right_flags_i[2], underflow = right_flags_i[1];
  wire inexact = right_flags_i[0];
  wire [WIDTH-1:0] given = dut_result_i & result_bits_i;

  wire [(Given+1)*WIDTH-1:0] values = {given, right_i, operands_i};
  logic [Given:0] boxed, nan, infinite;
  logic [Right:0] is_skipped;
  for (genvar n = 0; n <= Given; n++) begin : classify
    localparam int Low = (n == Given ? Right : n) * WIDTH;
    wire [WIDTH-1:0] value = values[n*WIDTH+:WIDTH];
    wire is_float = exponent_i[Low+:WIDTH] != 0;
    wire is_special = special_i[Low+:WIDTH] != 0 && (~value & special_i[Low+:WIDTH]) == 0;
    wire has_fraction = (value & fraction_i[Low+:WIDTH]) != 0;
    assign boxed[n] = (~value & box_i[Low+:WIDTH]) == 0;
    wire [WIDTH-1:0] only_nan = only_nan_i[Low+:WIDTH];
    wire [WIDTH-1:0] own = value & (only_nan | exponent_i[Low+:WIDTH] | fraction_i[Low+:WIDTH]);
    assign nan[n] = (is_special && has_fraction) || (only_nan != 0 && own == only_nan);
    assign infinite[n] = is_special && !has_fraction;
    if (n <= Right) begin : skip
      wire is_tiny = is_float && fraction_i[Low+:WIDTH] != 0 && !nan[n]
          && (value & exponent_i[Low+:WIDTH]) == 0;
      wire [3:0] classes =
          boxed[n] ? {is_tiny && !has_fraction, is_tiny && has_fraction, infinite[n], nan[n]} : 1;
      wire is_no_operand =
          (value & extension_i[Low+:WIDTH]) != 0 && (~value & extension_i[Low+:WIDTH]) != 0;
      assign is_skipped[n] = (classes & skips_i[3:0]) != 0 || is_no_operand;
    end
  end
  assign skipped_o = is_skipped != 0 || ({underflow, overflow, invalid} & skips_i[6:4]) != 0;

  // Each number's rank, with both zeros at one. Infinity counts as the step after the largest
  // number only where the right result was rounded.
  wire gives_float = exponent_i[Right*WIDTH+:WIDTH] != 0;
  logic [2*WIDTH-1:0] ranks;
  for (genvar n = 0; n < 2; n++) begin : rank
    wire [WIDTH-1:0] value = values[(Right+n)*WIDTH+:WIDTH], magnitude = value & (sign_i - 1);
    assign ranks[n*WIDTH+:WIDTH] = !gives_float ? value ^ sign_i
        : (value & sign_i) != 0 ? sign_i - magnitude : sign_i | magnitude;
  end
  wire [WIDTH-1:0] one = ranks[0+:WIDTH], other = ranks[WIDTH+:WIDTH];
  wire is_near = (one > other ? one - other : other - one) <= ulp_i && !invalid
      && (gives_float || lacks_nan_i) && nan[Given:Right] == 0
      && (inexact || infinite[Given:Right] == 0);

  wire is_excused = boxed[Given] && ((has_ulp_i && is_near)
      || (any_invalid_result_i && lacks_nan_i && invalid)
      || (any_nan_payload_i && nan[Right] && nan[Given]));

  wire is_negative = (given & ~(result_bits_i >> 1)) != 0;
  wire [WIDTH-1:0] above = {WIDTH{ones_above_i || (sign_above_i && is_negative)}};
  assign accepted_o = (given == right_i || is_excused)
      && ((dut_result_i ^ above) & checked_bits_i & ~result_bits_i) == 0
      && ((dut_flags_i ^ (right_flags_i | accrued_i)) & checked_flags_i) == 0;
endmodule
