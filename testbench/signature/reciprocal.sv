// Two lanes of 1/x in bfloat16, cut off and not rounded. It knows only normal numbers.
module reciprocal (
    input  logic [1:0][15:0] a,
    output logic [1:0][15:0] result
);
  for (genvar i = 0; i < 2; i++) begin : lane
    wire [15:0] quotient = 16'h8000 / {9'b1, a[i][6:0]};
    wire [ 7:0] exponent = 8'd253 - a[i][14:7] + 8'(quotient[8]);
    assign result[i] = {a[i][15], exponent, quotient[6:0]};
  end
endmodule
