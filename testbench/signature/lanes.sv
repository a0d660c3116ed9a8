// Eight lanes of f32_to_i32, or of copySign if `signs` is high. Each `fault` but 0 plants one.
module lanes (
    input  logic [2:0]       fault, round,
    input  logic             signs,
    input  logic [7:0][31:0] a, b,
    output logic [7:0][31:0] result,
    output logic [4:0]       flags
);
  logic [7:0][31:0] whole;
  logic [7:0][ 4:0] raised;
  for (genvar i = 0; i < 8; i++) begin : lane
    f32_to_i32 core (.a(a[i]), .round, .result(whole[i]), .flags(raised[i]));
  end

  always_comb begin
    flags = 0;
    for (int i = 0; i < 8; i++) begin
      result[i] = signs ? {b[i][31], a[i][30:0]} : whole[i];
      if (!signs) flags |= raised[i] & {4'hF, !(fault == 1 && i == 5)};
    end
    if (fault == 2 && a[6] == 32'h4EFFFFFF) flags[2] = 1;
    if (fault == 3 && raised[7][4]) result[7] = 0;
    if (fault == 4 && raised[7][4]) result[6] = 0;
  end
endmodule
