// The function `turn` of models.c, which has few enough inputs to run them all. Fault 1 shows in
// one of them, and fault 2 is in the last place of the second element.
module turn (
    input  logic [ 1:0] fault, by,
    input  logic [15:0] x,
    output logic [15:0] y,
    output logic        same
);
  wire [7:0] low = by[0] ? x[15:8] : x[7:0], high = by[0] ? x[7:0] : x[15:8];
  assign y = {high ^ {by[1], 6'b0, fault == 2 && high[6:2] == 9}, low ^ {by[1], 7'b0}};
  assign same = x[7:0] == x[15:8] || (fault == 1 && {x, by} == 18'h25A67);
endmodule
