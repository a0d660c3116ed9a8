// A pipeline register with its valid bit, or only wires.
module fused_stage #(
    parameter int Width = 1,
    parameter bit Pipelined = 1
) (
    input  logic             clk, rst_n, advance,
    input  logic             valid_d,
    input  logic [Width-1:0] d,
    output logic             valid_q,
    output logic [Width-1:0] q
);
  if (Pipelined) begin : g_register
    always_ff @(posedge clk) begin
      if (!rst_n) valid_q <= 0;
      else if (advance) valid_q <= valid_d;
      if (advance) q <= d;
    end
  end else begin : g_wires
    assign {valid_q, q} = {valid_d, d};
    wire unused = &{clk, rst_n, advance};
  end
endmodule
