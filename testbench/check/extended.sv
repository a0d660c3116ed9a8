// An x87's FCOMI (as less than) and FLD of a binary64. Fault 1 is common; the others act on one
// input each, which only a proof finds.
module extended (
    input logic [79:0] a, b,
    input logic compares,
    input logic [2:0] fault,
    output logic [79:0] result,
    output logic [4:0] flags
);
  function automatic logic is_unordered(logic [78:0] x, logic is_faulty);
    return (x[78:64] != 0 && !x[63] && !is_faulty) || (&x[78:64] && x[62:0] != 0);
  endfunction

  // A pseudo-denormal is the same number as with an exponent of 1.
  function automatic logic [78:0] size_of(logic [78:0] x, logic is_faulty);
    return x | {14'b0, x[78:64] == 0 && x[63] && !(is_faulty && x[62:0] == 63'h4A3C91D7), 64'b0};
  endfunction

  wire [78:0] x = size_of(a[78:0], fault == 2), y = size_of(b[78:0], fault == 2);
  wire unordered = is_unordered(a[78:0], fault == 1) || is_unordered(b[78:0], fault == 1);
  wire less = a[79] != b[79] ? a[79] && (x | y) != 0 : a[79] ? x > y : x < y;

  wire [10:0] exponent = a[62:52];
  wire [51:0] fraction = a[51:0];
  wire is_nan = &exponent && fraction != 0;
  logic [5:0] zeros;
  logic [79:0] loaded;
  always_comb begin
    zeros = 0;
    for (int i = 0; i < 52; i++) if (fraction[i]) zeros = 6'(51 - i);
    if (&exponent) loaded = {a[63], 15'h7FFF, 1'b1, fraction[51] | is_nan, fraction[50:0], 11'b0};
    else if (exponent != 0) loaded = {a[63], 15'(exponent) + 15'h3C00, 1'b1, fraction, 11'b0};
    else if (fraction != 0) loaded = {a[63], 15'h3C00 - 15'(zeros), {fraction, 12'b0} << zeros};
    else loaded = {a[63], 79'b0};
    if (fault == 3 && a[63:0] == 64'h7FF80000_4A3C91D7) loaded[63] = 0;  // a pseudo-NaN
    if (fault == 4 && a[63:0] == 64'h3FF00000_4A3C91D7) loaded[63] = 0;  // an unnormal
    if (fault == 5 && a[63:0] == 64'h3FF00000_00000000) loaded = 80'h3FFE_FFFFFFFF_FFFFFFFF;
    if (fault == 6 && a[63:0] == 64'h3FF00000_00000000) loaded = 80'h3FFF_7FFFFFFF_FFFFFFFF;
    if (fault == 7 && is_nan) loaded[63] = 0;
  end

  assign result = compares ? 80'(less && !unordered) : loaded;
  assign flags  = {compares ? unordered : is_nan && !fraction[51], 4'b0};
endmodule
