// c + sa * sb * (a[0] * b[0] + a[1] * b[1] + ...), rounded once, with RISC-V's NaNs and flags. It
// has two stages: one sums the products in fixed point, and the other adds c and rounds. Tie both
// scales to 127 for a plain dot product.
module dot_unit #(
    parameter int Terms = 32,
    parameter int E = 4, M = 3, Specials = 1,  // of a and b: see dot_operand
    parameter int ResultE = 8, ResultM = 23,
    parameter int Align = 0  // unless 0, terms keep this many bits below the greatest exponent
) (
    input logic clk, rst_n, in_valid,
    input logic [Terms-1:0][E+M:0] a, b,
    input logic [ResultE+ResultM:0] c,
    input logic [7:0] sa, sb,
    input logic [2:0] round,
    output logic out_valid,
    output logic [ResultE+ResultM:0] result,
    output logic [4:0] flags
);
  localparam int ProductBits = 2 * (M + 1) + 2 * (2 ** E - 2);
  localparam int SumBits = ProductBits + $clog2(Terms) + 1;
  localparam int Width = SumBits > ResultM ? SumBits : ResultM + 1;
  localparam int ProductUnit = 2 * (2 - 2 ** (E - 1) - M);

  // ---- The terms. c is the last.

  logic [Terms:0] negative, zero, infinite, nan, invalid;
  int exponent[Terms+1];
  logic [ProductBits-1:0] product[Terms];
  logic [ResultM:0] addend;
  for (genvar n = 0; n < Terms; n++) begin : lanes
    dot_lane #(.E(E), .M(M), .Specials(Specials), .Width(ProductBits)) lane (
        .a_i(a[n]), .b_i(b[n]), .negative_o(negative[n]), .zero_o(zero[n]),
        .infinite_o(infinite[n]), .nan_o(nan[n]), .invalid_o(invalid[n]),
        .exponent_o(exponent[n]), .magnitude_o(product[n])
    );
  end
  dot_operand #(.E(ResultE), .M(ResultM), .Specials(2)) operand (
      .bits_i(c), .negative_o(negative[Terms]), .zero_o(zero[Terms]),
      .infinite_o(infinite[Terms]), .nan_o(nan[Terms]), .signaling_o(invalid[Terms]),
      .exponent_o(exponent[Terms]), .significand_o(addend)
  );

  // ---- Stage 1: align and sum.

  int scale, greatest;
  assign scale = int'(sa) + int'(sb) - 254;
  always_comb begin
    greatest = zero[Terms] ? -10000 : exponent[Terms];
    for (int n = 0; n < Terms; n++)
      if (!zero[n] && exponent[n] + scale > greatest) greatest = exponent[n] + scale;
  end

  // The bits that survive alignment, of a term whose last bit is `depth` below the greatest
  // exponent.
  function automatic logic [Width-1:0] kept_bits(int depth);
    return Align != 0 && depth > Align ? '1 << depth - Align : '1;
  endfunction

  wire [Width-1:0] kept_of_products = kept_bits(greatest - ProductUnit - scale);
  wire [Width-1:0] kept_addend = Width'(addend) & kept_bits(greatest - exponent[Terms] + ResultM);
  logic [Width-1:0] sum, term;
  logic lost;
  always_comb begin
    sum = 0;
    lost = kept_addend != Width'(addend);
    for (int n = 0; n < Terms; n++) begin
      term = Width'(product[n]) & kept_of_products;
      lost |= term != Width'(product[n]);
      sum += negative[n] ? -term : term;
    end
  end

  wire any_nan = |nan || &sa || &sb;
  wire plus_infinity = |(infinite & ~negative), minus_infinity = |(infinite & negative);
  wire infinities_cancel = plus_infinity && minus_infinity && !any_nan;

  logic valid_q, nan_q, invalid_q, infinite_q, minus_infinity_q, minus_zero_q, lost_q;
  logic [2:0] round_q;
  logic [1:0] negative_q;
  logic [Width-1:0] magnitude_q[2];
  int unit_q[2];
  always_ff @(posedge clk) begin
    valid_q <= rst_n && in_valid;
    nan_q <= any_nan || infinities_cancel;
    invalid_q <= |invalid || infinities_cancel;
    infinite_q <= plus_infinity || minus_infinity;
    minus_infinity_q <= minus_infinity;
    minus_zero_q <= round == 2 ? |negative : &negative;
    lost_q <= lost;
    round_q <= round;
    negative_q <= {negative[Terms], sum[Width-1]};
    magnitude_q[0] <= sum[Width-1] ? -sum : sum;
    magnitude_q[1] <= kept_addend;
    unit_q[0] <= ProductUnit + scale;
    unit_q[1] <= exponent[Terms] - ResultM;
  end

  // ---- Stage 2: add c and round.

  logic total_negative, overflow, underflow, inexact;
  logic [Width+3:0] total;
  int total_unit;
  logic [ResultE+ResultM:0] rounded;
  dot_adder #(.Width(Width)) adder (
      .negative_i(negative_q), .magnitude_i(magnitude_q), .unit_i(unit_q),
      .negative_o(total_negative), .magnitude_o(total), .unit_o(total_unit)
  );
  dot_rounder #(.E(ResultE), .M(ResultM), .Width(Width + 4)) rounder (
      .negative_i(total_negative), .magnitude_i(total), .unit_i(total_unit), .round_i(round_q),
      .result_o(rounded), .overflow_o(overflow), .underflow_o(underflow), .inexact_o(inexact)
  );

  wire [ResultE-1:0] top_exponent = '1;
  always_ff @(posedge clk) begin
    out_valid <= rst_n && valid_q;
    if (nan_q) {result, flags} <= {1'b0, top_exponent, 1'b1, (ResultM - 1)'(0), invalid_q, 4'b0};
    else if (infinite_q) {result, flags} <= {minus_infinity_q, top_exponent, ResultM'(0), 5'b0};
    else if (total == 0) {result, flags} <= {minus_zero_q, (ResultE + ResultM)'(0), 4'b0, lost_q};
    else {result, flags} <= {rounded, 2'b0, overflow, underflow, inexact || lost_q};
  end
endmodule
