// Reads its operand and tag a clock late, so they must be held.
module queue (
    input logic clk, rst, in_valid,
    input logic [15:0] a,
    input logic [2:0] tag,
    output logic out_valid,
    output logic [15:0] result,
    output logic [2:0] out_tag
);
  logic started;
  always_ff @(posedge clk) begin
    {out_valid, started} <= rst ? 2'b00 : {started, in_valid};
    {out_tag, result} <= {tag, a ^ 16'h8000};
  end
endmodule
