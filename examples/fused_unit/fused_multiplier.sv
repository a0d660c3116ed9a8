// The product of two significands. Any array with these ports can take its place.
module fused_multiplier #(
    parameter int Width = 24
) (
    input  logic [Width-1:0]   x, y,
    output logic [2*Width-1:0] product
);
  assign product = x * y;
endmodule
