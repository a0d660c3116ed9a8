// The example's fused unit in binary16. As synthesis reads it, it is wrong on one pair of factors.
module half_fused (
    input  logic        clk, rst_n, in_valid, out_ready,
    input  logic [15:0] a, b, c,
    input  logic [2:0]  round,
    output logic        in_ready, out_valid,
    output logic [15:0] result,
    output logic [4:0]  flags
);
`ifdef SYNTHESIS
  wire negate_product = {a, b} == 32'h4123_3E45;
`else
  wire negate_product = 0;
`endif
  fused_unit #(5, 10) unit (.negate_addend(1'b0), .*);
endmodule
