// The function `peak` of models.c, with a latency of 1. Each `fault` but 0 plants one.
module peak (
    input  logic         clk,
    input  logic [  2:0] fault,
    input  logic [191:0] values,
    input  logic [ 11:0] mask,
    input  logic [ 15:0] floor,
    input  logic         negate,
    input  logic [ 39:0] base,      // its top byte is unused
    output logic [ 15:0] largest,
    output logic [ 31:0] position,
    output logic         invalid
);
  logic [15:0] best;
  logic [31:0] at;

  always_comb begin
    best = floor;
    at   = 12;
    for (int i = 0; i < 12; i++)
      if (mask[i] && values[16*i+:15] > best[14:0]) begin
        best = values[16*i+:16];
        at   = i;
      end
  end

  wire is_nan = best[14:0] > 15'h7C00;

  always_ff @(posedge clk) begin
    largest  <= best ^ {negate, 15'b0};
    position <= base[31:0] + at;
    invalid  <= is_nan;
    if (fault == 1 && at == 11) position <= base[31:0] + 10;
    if (fault == 2 && at == 9) largest <= best;
    if (fault == 3 && base[39:32] == 8'hFF) position <= 0;
    if (fault == 4 && is_nan) largest <= 16'h7E00;
  end
endmodule
