// The function `widest` of models.c, whose fields all but fill a signature. Each `fault` but 0
// plants one.
module widest (
    input  logic               clk, rst, in_valid, out_ready,
    input  logic [  1:0]       fault, op,
    input  logic [  2:0]       rm,
    input  logic [255:0][31:0] x,
    input  logic [ 99:0]       key,
    output logic               in_ready, out_valid,
    output logic [255:0][30:0] y,
    output logic [  4:0]       raised,
    output logic [ 99:0]       back
);
  assign in_ready = !out_valid || out_ready;

  always_ff @(posedge clk) begin
    if (in_ready) begin
      for (int i = 0; i < 256; i++) y[i] <= x[255-i][31:1] ^ 31'(op);
      if (fault == 1 && x[5] == '1) y[250] <= 0;
      {out_valid, raised, back} <= {in_valid, 5'(rm), key[99:64], ~key[63:0]};
    end else if (fault == 2) y[200][3] <= 0;
    if (rst) out_valid <= 0;
  end
endmodule
