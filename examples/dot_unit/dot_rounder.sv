// Rounds magnitude * 2^unit, which is not zero, to an IEEE 754 format. Tininess is judged after
// rounding.
module dot_rounder #(
    parameter int E = 8, M = 23, Width = 46
) (
    input logic negative_i,
    input logic [Width-1:0] magnitude_i,
    input int unit_i,
    input logic [2:0] round_i,
    output logic [E+M:0] result_o,
    output logic overflow_o, underflow_o, inexact_o
);
  localparam int Bias = 2 ** (E - 1) - 1, Below = Width - M - 1;

  // `rest` is the bits that are cut off.
  function automatic logic rounds_up(logic [2:0] mode, logic negative, odd, logic [Below-1:0] rest);
    case (mode)
      1: return 0;
      2: return negative && rest != 0;
      3: return !negative && rest != 0;
      4: return rest[Below-1];
      default: return rest[Below-1] && (odd || rest[Below-2:0] != 0);
    endcase
  endfunction

  int top, field, shift;
  always_comb begin
    top = 0;
    for (int i = 0; i < Width; i++) if (magnitude_i[i]) top = i;
  end
  assign field = unit_i + top + Bias;
  assign shift = field < 1 ? 1 - field : 0;
  wire [Width-1:0] normalised = magnitude_i << Width - 1 - top;
  wire [Width-1:0] shifted = normalised >> shift;
  wire [Below-1:0] rest = {shifted[Below-1:1], shifted[0] || shifted << shift != normalised};

  wire [E+M-1:0] kept = {shifted[Width-1] ? E'(field) : E'(0), shifted[Below+:M]};
  wire [E+M-1:0] rounded = kept + (E + M)'(rounds_up(round_i, negative_i, kept[0], rest));
  wire reaches_normal = field == 0 && &normalised[Width-1:Below]
      && rounds_up(round_i, negative_i, 1, normalised[Below-1:0]);
  wire [E+M-1:0] infinity = {{E{1'b1}}, {M{1'b0}}}, largest = infinity - 1;
  wire [E+M-1:0] beyond = rounds_up(round_i, negative_i, 1, '1) ? infinity : largest;

  assign overflow_o = field > 2 * Bias || rounded == infinity;
  assign underflow_o = field < 1 && !reaches_normal && rest != 0;
  assign inexact_o = overflow_o || rest != 0;
  assign result_o = {negative_i, !overflow_o ? rounded : beyond};
endmodule
