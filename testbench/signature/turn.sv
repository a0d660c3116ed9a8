// The function `turn` of models.c, which has few enough inputs to run them all. Fault 1 shows in
// one of them, and fault 2 is in the last place of the second element.
module turn (
    input  logic [1:0]      fault, by,
    input  logic [1:0][7:0] x,
    output logic [1:0][7:0] y,
    output logic            same
);
  assign y[0] = x[by[0]] ^ {by[1], 7'b0};
  assign y[1] = x[!by[0]] ^ {by[1], 6'b0, fault == 2 && x[!by[0]][6:2] == 9};
  assign same = x[0] == x[1] || (fault == 1 && {x, by} == 18'h25A67);
endmodule
