// The skips and the tolerances, as hardware: whether a vector is checked, and whether a design's
// answer to it passes. sim/contract/tolerance.c says the same in C, and accept_ports.c gives each
// operation its values of the inputs from elements_i on. testbench/contract holds the two to each
// other.
module accept #(
    parameter int WIDTH = 32,  // of the result
    parameter int INPUTS = 2, OUTPUTS = 2, ELEMENT = 16,  // counts of elements, and their width
    parameter int LANES = 2
) (
    input logic [WIDTH-1:0] right_i, dut_result_i,
    input logic [4+2*LANES:0] right_flags_i,  // above the five, invalid and inexact of each lane
    input logic [4:0] dut_flags_i, accrued_i,

    // Those of the operands, of the right answer and of the design's. One that is not there is 0.
    input logic [(INPUTS+2*OUTPUTS)*ELEMENT-1:0] elements_i,

    // Masks for each element of the operands, and then of the result. Only a float has an exponent.
    // All of `special` is set in a NaN or an infinity. All of `extension` must be the same.
    // A format with no -0 has no `special`, but the one pattern `only_nan`.
    // A stored `integer_bit` is in neither field, and is canonically set just if the exponent is.
    input logic [(INPUTS+OUTPUTS)*ELEMENT-1:0] exponent_i, fraction_i, special_i, only_nan_i,
    input logic [(INPUTS+OUTPUTS)*ELEMENT-1:0] integer_bit_i, box_i, extension_i,
    input logic [OUTPUTS*ELEMENT-1:0] sign_i,
    input logic [OUTPUTS-1:0] lacks_nan_i,

    // Masks of the result: its own bits, and all that is looked at.
    input logic [WIDTH-1:0] result_bits_i, checked_bits_i,
    input logic ones_above_i, sign_above_i, has_lanes_i,

    input logic [7:0] skips_i,  // as in sim/stimulus/skip.h
    input logic [4:0] checked_flags_i,
    input logic any_nan_payload_i, any_invalid_result_i, has_ulp_i,
    input logic [ELEMENT-1:0] ulp_i,

    output logic skipped_o, accepted_o
);
  localparam int Known = INPUTS + OUTPUTS, All = Known + OUTPUTS;

  logic [All-1:0] boxed, odd, nan, infinite;
  logic [Known-1:0] is_skipped;
  for (genvar n = 0; n < All; n++) begin : classify
    localparam int Low = (n < Known ? n : n - OUTPUTS) * ELEMENT;
    wire [ELEMENT-1:0] value = elements_i[n*ELEMENT+:ELEMENT];
    wire [ELEMENT-1:0] exponent = exponent_i[Low+:ELEMENT], fraction = fraction_i[Low+:ELEMENT];
    wire [ELEMENT-1:0] special = special_i[Low+:ELEMENT], only_nan = only_nan_i[Low+:ELEMENT];
    wire is_special = special != 0 && (~value & special) == 0;
    wire has_fraction = (value & fraction) != 0;
    wire [ELEMENT-1:0] integer_bit = integer_bit_i[Low+:ELEMENT];
    assign odd[n] = integer_bit != 0 && ((value & integer_bit) != 0) != ((value & exponent) != 0);
    assign boxed[n] = (~value & box_i[Low+:ELEMENT]) == 0;
    assign nan[n] = (is_special && has_fraction)
        || (only_nan != 0 && (value & (only_nan | exponent | fraction)) == only_nan);
    assign infinite[n] = is_special && !has_fraction;
    if (n < Known) begin : skip
      wire [ELEMENT-1:0] extension = extension_i[Low+:ELEMENT];
      wire is_tiny = exponent != 0 && fraction != 0 && !nan[n] && (value & exponent) == 0;
      wire is_zero = is_tiny && !has_fraction && !odd[n];
      wire [4:0] classes =
          boxed[n] ? {odd[n], is_zero, is_tiny && !is_zero, infinite[n], nan[n]} : 1;
      wire is_no_operand = (value & extension) != 0 && (~value & extension) != 0;
      assign is_skipped[n] = (classes & skips_i[4:0]) != 0 || is_no_operand;
    end
  end
  wire [2:0] raised = {right_flags_i[1], right_flags_i[2], right_flags_i[4]};
  assign skipped_o = is_skipped != 0 || (raised & skips_i[7:5]) != 0;

  logic [OUTPUTS-1:0] passes;
  for (genvar n = 0; n < OUTPUTS; n++) begin : judge
    localparam int Right = INPUTS + n, Given = Known + n, Lane = n < LANES ? 5 + 2 * n : 0;
    wire invalid = has_lanes_i ? right_flags_i[Lane+1] : right_flags_i[4];
    wire inexact = has_lanes_i ? right_flags_i[Lane] : right_flags_i[0];

    // Each number's rank, with both zeros at one. Infinity counts as the step after the largest
    // number only where the right result was rounded.
    wire is_float = exponent_i[Right*ELEMENT+:ELEMENT] != 0;
    wire [ELEMENT-1:0] sign = sign_i[n*ELEMENT+:ELEMENT];
    wire [2*ELEMENT-1:0] values = {elements_i[Given*ELEMENT+:ELEMENT], elements_i[Right*ELEMENT+:ELEMENT]};
    wire [ELEMENT-1:0] fraction = fraction_i[Right*ELEMENT+:ELEMENT];
    wire has_integer_bit = integer_bit_i[Right*ELEMENT+:ELEMENT] != 0;
    logic [2*ELEMENT-1:0] ranks;
    for (genvar side = 0; side < 2; side++) begin : rank
      wire [ELEMENT-1:0] value = values[side*ELEMENT+:ELEMENT];
      wire [ELEMENT-1:0] exponent = value & exponent_i[Right*ELEMENT+:ELEMENT];
      wire [ELEMENT-1:0] magnitude = (exponent >> has_integer_bit) | (value & fraction);
      assign ranks[side*ELEMENT+:ELEMENT] =
          !is_float ? value ^ sign : (value & sign) != 0 ? sign - magnitude : sign | magnitude;
    end
    wire [ELEMENT-1:0] one = ranks[0+:ELEMENT], other = ranks[ELEMENT+:ELEMENT];
    wire is_near = (one > other ? one - other : other - one) <= ulp_i && !invalid
        && (is_float || lacks_nan_i[n]) && !nan[Right] && !nan[Given]
        && (inexact || !(infinite[Right] || infinite[Given]));

    wire is_excused = boxed[Given] && !odd[Given] && !odd[Right] && ((has_ulp_i && is_near)
        || (any_invalid_result_i && lacks_nan_i[n] && invalid)
        || (any_nan_payload_i && nan[Right] && nan[Given]));
    assign passes[n] = values[0+:ELEMENT] == values[ELEMENT+:ELEMENT] || is_excused;
  end

  wire forgives = has_ulp_i || any_invalid_result_i || any_nan_payload_i;
  wire [WIDTH-1:0] given = dut_result_i & result_bits_i;
  wire is_negative = (given & ~(result_bits_i >> 1)) != 0;
  wire [WIDTH-1:0] above = ones_above_i || (sign_above_i && is_negative) ? ~result_bits_i : 0;
  assign accepted_o = (given == right_i || (forgives && &passes))
      && ((dut_result_i ^ above) & checked_bits_i & ~result_bits_i) == 0
      && ((dut_flags_i ^ (right_flags_i[4:0] | accrued_i)) & checked_flags_i) == 0;
endmodule
