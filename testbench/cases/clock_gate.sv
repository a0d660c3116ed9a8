// f16_neg, through two buffers on a gated clock. fault 1: the gate has no latch, so in_valid can
// make an edge of its own while the clock is high.
module clock_gate #(parameter fault = 0) (input clk, rst, in_valid, input [15:0] a,
    output reg out_valid, output [15:0] result);
  reg enabled, filling, showing;
  always_latch if (!clk) enabled = in_valid;
  wire gated = clk & (fault ? in_valid : enabled);
  reg [15:0] buffers[2];
  always @(posedge gated) buffers[filling] <= a;
  always @(posedge gated or posedge rst) filling <= !rst && !filling;
  always @(posedge clk) {out_valid, showing} <= rst ? 0 : {in_valid, showing ^ out_valid};
  assign result = buffers[showing] ^ 16'h8000;
endmodule
