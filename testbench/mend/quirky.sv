// Subtracts or multiplies binary16 numbers in one clock. Each bit of `quirks` changes how it must be
// wired, and `fault` plants a real fault: see float_add and float_round.
module quirky (
    input  logic        clk, rst, start, multiply,
    input  logic [5:0]  quirks,
    input  logic [3:0]  fault,
    input  logic [15:0] x, y,
    input  logic [2:0]  mode,
    output logic        done,
    output logic [15:0] z,
    output logic [4:0]  raised
);
  localparam int LateFlags = 0, LateResult = 1, Swapped = 2, Recoded = 3, Reversed = 4, Rare = 5;

  wire [15:0] a = quirks[Swapped] ? y : x, b = quirks[Swapped] ? x : y;
  wire [2:0] round = quirks[Recoded] && mode[2:1] == 1 ? mode ^ 3'd1 : mode;
  logic [15:0] difference, product, z_q, z_qq;
  logic [4:0] difference_flags, product_flags, flags_q, flags_qq;
  float_add #(5, 10) adder (.b(b ^ 16'h8000), .result(difference), .flags(difference_flags), .*);
  float_mul #(5, 10) multiplier (.result(product), .flags(product_flags), .*);

  always_ff @(posedge clk) begin
    done <= start && !rst;
    z_q <= (multiply ? product : difference) ^ 16'(quirks[Rare] && a[5:0] == 21);
    flags_q <= multiply ? product_flags : difference_flags;
    {z_qq, flags_qq} <= {z_q, flags_q};
  end
  wire [4:0] flags = quirks[LateFlags] ? flags_qq : flags_q;
  assign z = quirks[LateResult] ? z_qq : z_q;
  assign raised = quirks[Reversed] ? {<<{flags}} : flags;
endmodule
