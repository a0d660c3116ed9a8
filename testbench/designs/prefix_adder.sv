// x + y by Kogge and Stone's tree. Fault 10 loses a carry that has come more than half way.
module prefix_adder #(
    parameter int Width = 48
) (
    input  logic [Width-1:0] x, y,
    input  logic [3:0]       fault,
    output logic [Width-1:0] total
);
  always_comb begin
    logic [Width-1:0] makes, passes;
    {makes, passes} = {x & y, x ^ y};
    for (int span = 1; span < Width; span *= 2) begin
      if (fault != 10 || 2 * span < Width) makes |= passes & makes << span;
      passes &= passes << span;
    end
    total = x ^ y ^ makes << 1;
  end
endmodule
