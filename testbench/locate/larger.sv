// Binary16 min and max by RISC-V's rules, in two clocks. It is right while `fault` is 0.
//
//   fault 1  gives a NaN if either operand signals     fault 2  gives another NaN
//   fault 3  flips the sign if the result before was an infinity
module larger (
    input  logic        clk, is_max,
    input  logic [1:0]  fault,
    input  logic [15:0] a, b,
    output logic [15:0] result,
    output logic [4:0]  flags
);
  wire a_nan = a[14:0] > 15'h7C00, b_nan = b[14:0] > 15'h7C00;
  wire signals = (a_nan && !a[9]) || (b_nan && !b[9]);
  wire a_is_less = a[15] != b[15] ? a[15] : (a[14:0] < b[14:0]) != a[15];
  wire [15:0] odd_nan = 16'h7E01;
  wire [15:0] nan = fault == 2 ? odd_nan : 16'h7E00;

  // An array, which has no ~, is assigned whole.
  logic [15:0] operands[2], same[2];
  assign operands[0] = a, operands[1] = b;
  assign same = operands;

  logic [15:0] chosen_q;
  logic invalid_q;
  always_ff @(posedge clk) begin
    if ((a_nan && b_nan) || (signals && fault == 1)) chosen_q <= nan;
    else chosen_q <= b_nan || (!a_nan && a_is_less != is_max) ? same[0] : same[1];
    invalid_q <= signals;
    result <= chosen_q ^ {fault == 3 && result == 16'h7C00, 15'b0};
    flags <= {invalid_q, 4'b0};
  end
endmodule
