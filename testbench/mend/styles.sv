// Binary16 units for `init`, each in another style.

// Chisel's names. Two inputs pick the operation together, a sum is of the last two operands, the
// modes have other codes, and the flags are reversed and come a clock late.
module chisel (
    input  logic        clock, reset, io_inValid,
    input  logic [2:0]  io_in_bits_unit,
    input  logic [7:0]  io_in_bits_func,
    input  logic [1:0]  io_in_bits_how,
    input  logic [15:0] io_in_bits_p, io_in_bits_q, io_in_bits_r,
    output logic        io_inReady, io_outValid_add, io_outValid_mul,
    output logic [15:0] io_out,
    output logic [4:0]  io_sticky
);
  wire clk = clock;
  wire [2:0] round = {1'b0, ~io_in_bits_how};
  wire [3:0] fault = 0;
  wire adds = io_in_bits_unit == 2 && io_in_bits_func[6:0] == 7'h41;
  wire multiplies = io_in_bits_unit == 4 && io_in_bits_func == 8'h06;
  logic [15:0] sum, product;
  logic [4:0] sum_flags, product_flags, flags_q;
  float_add #(5, 10) adder (.a(io_in_bits_r), .b(io_in_bits_q ^ {io_in_bits_func[7], 15'b0}),
                            .result(sum), .flags(sum_flags), .*);
  float_mul #(5, 10) multiplier (.a(io_in_bits_p), .b(io_in_bits_q), .result(product),
                                 .flags(product_flags), .*);
  assign io_inReady = 1;
  always_ff @(posedge clock) begin
    {io_outValid_add, io_outValid_mul} <= io_inValid && !reset ? {adds, multiplies} : 0;
    {io_out, flags_q} <= adds ? {sum, sum_flags} : {product, product_flags};
    io_sticky <= {<<{flags_q}};
    if (io_inValid && !reset && io_in_bits_unit == 7) $stop;
  end
endmodule

// Bluespec's methods, each of which may be enabled only while it is ready.
module bluespec (
    input  logic        CLK, RST_N, EN_put, EN_get,
    input  logic [15:0] put_x, put_y,
    output logic        RDY_put, RDY_get,
    output logic [15:0] get
);
  logic [15:0] product;
  float_mul #(5, 10) multiplier (.clk(CLK), .a(put_x), .b(put_y), .round(3'd1), .fault(4'd0),
                                 .result(product), .flags());
  assign RDY_put = !RDY_get;
  always_ff @(posedge CLK) begin
    RDY_get <= RST_N && (EN_put || RDY_get && !EN_get);
    if (EN_put) get <= product;
  end
endmodule

// A strobe and an acknowledge for each operand, one after the other.
module strobes (
    input  logic        clk, rst, left_stb, right_stb, answer_ack,
    input  logic [15:0] left, right,
    output logic        left_ack, right_ack, answer_stb,
    output logic [15:0] answer
);
  logic [15:0] left_q, sum;
  float_add #(5, 10) adder (.clk, .a(left_q), .b(right), .round(3'd0), .fault(4'd0), .result(sum),
                            .flags());
  always_ff @(posedge clk)
    if (rst || answer_stb && answer_ack) {left_ack, right_ack, answer_stb} <= 3'b100;
    else if (left_ack && left_stb) {left_ack, right_ack, left_q} <= {2'b01, left};
    else if (right_ack && right_stb) {right_ack, answer_stb, answer} <= {2'b01, sum};
endmodule

module endless (input logic [15:0] a, output logic [15:0] result);
  always_comb for (result = 1; result != 0; result = result | a) $write("");
endmodule
