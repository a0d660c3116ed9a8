// Adds two numbers, each magnitude * 2^unit. The last bit of the sum is sticky.
module dot_adder #(
    parameter int Width = 42
) (
    input logic [1:0] negative_i,
    input logic [Width-1:0] magnitude_i[2],
    input int unit_i[2],
    output logic negative_o,
    output logic [Width+3:0] magnitude_o,
    output int unit_o
);
  logic [Width+2:0] normalised[2];
  int unit[2];
  for (genvar n = 0; n < 2; n++) begin : normalise
    int zeros;
    always_comb begin
      zeros = Width;
      for (int i = 0; i < Width; i++) if (magnitude_i[n][i]) zeros = Width - 1 - i;
    end
    assign normalised[n] = {magnitude_i[n], 3'b0} << zeros;
    assign unit[n] = zeros == Width ? -10000 : unit_i[n] - zeros - 3;
  end

  wire larger = unit[1] > unit[0] || (unit[1] == unit[0] && normalised[1] > normalised[0]);
  int gap;
  assign gap = unit[larger] - unit[!larger];
  wire [Width+2:0] shifted = normalised[!larger] >> gap;
  wire sticky = shifted << gap != normalised[!larger];
  wire [Width+3:0] greater = {1'b0, normalised[larger]};
  wire [Width+3:0] lesser = {1'b0, shifted[Width+2:1], shifted[0] || sticky};

  assign negative_o = negative_i[larger];
  assign magnitude_o = ^negative_i ? greater - lesser : greater + lesser;
  assign unit_o = unit[larger];
endmodule
