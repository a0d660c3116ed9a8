// f16_neg. Each fault adds an undefined value to the result of one operand, and a simulator that
// reads it as 0, or lets an index wrap, would add nothing. Fault 0 has them all, and uses none.
`define LOW 3:0
module undefined (input [4:0] fault, input [15:0] a, output [15:0] result);
  wire rare = a == 16'h7C00;
  wire [7:0] zeros = a[7:0] & {8{!rare}} & {8{a == 16'h1234}};
  wire [4:0] five = zeros[4:0];
  wire [3:0][1:0] pairs = zeros;
  wire [3:0] beyond = {rare, 3'd0} | a[2:0] & {3{!rare}};
  reg signed [3:0] words[4];
  always @* for (int i = 0; i < 4; i++) words[i] = a == 16'h1234 ? -4'sd1 : 4'sd0;

  wire never, from_open;
  wire [1:0] half;
  wire [99:0] wide;
  assign half[0] = 0;
  wire floats = rare ? 1'bz : 1'b0;
  pass_on open (.in(), .out(from_open));
  wire [3:0] window = zeros[3'd6 & {3{rare}} +: 4];
  wire signed [7:0] extended = words[beyond[3:1]];
  reg shifted;
  always @* begin
    shifted = 0;
    for (int i = 0; i < 1; i++) shifted |= zeros[i - 32'(rare)];
  end

  reg overrun;
  always @* begin
    overrun = 0;
    for (int i = 0; i <= 8; i++) overrun |= zeros[i];
  end
  wire [8:0] one_more = zeros[8:0];
  function automatic [1:0] low_bit(input [1:0] both);
    low_bit[0] = both[0];
  endfunction
  wire [1:0] lacks_a_bit = low_bit(zeros[1:0]);
  localparam DontCare = 1'bx;
  localparam [1:0] Odd = 2'bx1;

  // A write that is out of range has no effect.
  reg [7:0] marks;
  reg [1:0] counts[4];
  always @* begin
    marks = 0;
    counts = '{default: 0};
    if (a[4]) marks[{1'b1, a[2:0]}] = 1;
    else counts[{1'b1, a[1:0]}] += 1;
  end
  link inside_it ();
  assign inside_it.is_marked = marks != 0 || counts[a[1:0]] != 0;

  reg spoilt;
  always @*
    case (fault)
      1: spoilt = 1'bx;
      2: spoilt = never;
      3: spoilt = half[1];
      4: spoilt = wide[97];
      5: spoilt = floats;
      6: spoilt = from_open;
      7: spoilt = five[{rare, rare, 1'b0}];
      8: spoilt = a[`LOW] != 0 || zeros[beyond];
      9: spoilt = window[3];
      10: spoilt = pairs[beyond[3:1]][0];
      11: spoilt = extended[0];
      12: spoilt = shifted;
      13: spoilt = |(1'b1 / !rare);
      14: spoilt = !(1'bx);
      15: spoilt = one_more[8];
      16: spoilt = zeros[8];
      17: spoilt = words[4][0];
      18: spoilt = overrun;
      19: spoilt = lacks_a_bit[1];
      20: spoilt = DontCare;
      default:
        casex (a[1:0])
          Odd: spoilt = 1;
          default: spoilt = |window[1:0] || half[0] || one_more[7:0] != 0 || lacks_a_bit[0];
        endcase
    endcase

  // An element keeps its sign.
  wire is_extended = a != 16'h1234 || extended == -8'sd1;
  assign result = {!a[15], a[14:1], a[0] ^ (rare && spoilt) ^ !is_extended ^ inside_it.is_marked};
endmodule

interface link;
  logic is_marked;
endinterface

module pass_on (input in, output out);
  assign out = in;
endmodule
