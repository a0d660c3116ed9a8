// The binary32 sum (`kind` 0), product (1) or fused form (2) of ../designs, by RISC-V's rules. It is
// right while `fault` is 0. Each fault flips the result's sign when rare things happen at once.
//
//   fault 1  fused: under rdn, a subnormal addend with 9 leading zeros cancels the product exactly
//   fault 2  fused: an addend at the least exponent cancels a subnormal factor's product exactly
//   fault 3  fused: a factor is the greatest power of two, and most bits cancel
//   fault 4  product: a significand of all ones is rounded when it is already beyond the range
//   fault 5  sum: a number at the greatest exponent meets a subnormal one with 6 leading zeros
//   fault 6  sum: a number at the least exponent cancels most of one that is all ones
module float_crossed (
    input  logic        clk,
    input  logic [31:0] a, b, c,
    input  logic [2:0]  round,
    input  logic [1:0]  kind,
    input  logic [2:0]  fault,
    output logic [31:0] result,
    output logic [4:0]  flags
);

  logic [2:0][31:0] results;
  logic [2:0][4:0] raised;
  float_add add (.clk, .a, .b, .round, .fault(4'd0), .result(results[0]), .flags(raised[0]));
  float_mul mul (.clk, .a, .b, .round, .fault(4'd0), .result(results[1]), .flags(raised[1]));
  float_fma fma (.clk, .a, .b, .c, .round, .fault(4'd0), .result(results[2]), .flags(raised[2]));

  wire [31:0] right = results[kind];
  wire [7:0] a_field = a[30:23], b_field = b[30:23], c_field = c[30:23], field = right[30:23];
  wire a_subnormal = a_field == 0 && a[22:0] != 0;
  wire cancels = right[30:0] == 0 && !flags[0];
  wire [47:0] product = {1'b1, a[22:0]} * {1'b1, b[22:0]};

  wire [7:0] triggers = {
    1'b0,
    a_field == 1 && &b[22:0] && b_field != 0 && right[30:11] == 0 && !cancels,
    a[30:16] == 1 && b_field == 254,
    flags[2] && 9'(a_field) + 9'(b_field) == 382 && product >> 22 == 48'h1FF_FFFF,
    a[30:0] == 31'h7F00_0000 && field != 0 && 9'(c_field) > 9'(field) + 9'd12,
    a_subnormal && c_field == 1 && cancels,
    c[30:13] == 1 && cancels && round == 2,
    1'b0
  };

  wire [1:0] faulty_kind = fault < 4 ? 2 : fault == 4 ? 1 : 0;

  assign flags = raised[kind];
  assign result = {right[31] ^ (kind == faulty_kind && triggers[fault]), right[30:0]};

endmodule
