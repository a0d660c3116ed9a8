// f16_neg, on ports that carry more than it needs. Each fault looks at something that is unused:
// 1 at the bits above a, 2 at the mode, 3 at one bit of c. The mode has 2 bits.
module unused (input [1:0] fault, round, input [31:0] a, c, output [15:0] result);
  wire spoilt = fault == 1 ? a[31:16] == 16'hFFFF : fault == 2 ? round == 3 : fault == 3 && c[9];
  assign result = {a[15] == spoilt, a[14:0]};
endmodule
