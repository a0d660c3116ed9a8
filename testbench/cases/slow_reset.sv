// f16_neg. Only the first stage's valid bit is reset, so a reset must last until the others empty.
module slow_reset (input clk, rst, in_valid, input [15:0] a, output out_valid, output [15:0] result);
  reg [2:0] valid;
  reg [47:0] values;
  always @(posedge clk) {valid, values} <= {valid[1:0], in_valid && !rst, values[31:0], a ^ 16'h8000};
  assign {out_valid, result} = {valid[2], values[47:32]};
endmodule
