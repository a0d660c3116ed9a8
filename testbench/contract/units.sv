// One small right datapath, for riscv e3m3_add and e3m3_lt, behind each protocol. plant.py makes a
// mistake in a line that starts `wire` or has `<=`, and selects it by `fault`.
module datapath (
    input [7:0] fault, input compares, input [6:0] a, b, input c, input [2:0] round,
    output [11:0] answer
);
  wire a_top = &a[5:3];
  wire b_top = &b[5:3];
  wire a_nan = a_top && a[2:0] != 0;
  wire b_nan = b_top && b[2:0] != 0;
  wire any_nan = a_nan || b_nan;
  wire signals = (a_nan && !a[2]) || (b_nan && !b[2]);
  wire [10:0] a_size = a[5:3] == 0 ? 11'(a[2:0]) : 11'({1'b1, a[2:0]}) << (a[5:3] - 3'd1);
  wire [10:0] b_size = b[5:3] == 0 ? 11'(b[2:0]) : 11'({1'b1, b[2:0]}) << (b[5:3] - 3'd1);
  wire opposed = a[6] != b[6];
  wire swaps = a_size < b_size;
  wire [10:0] size = !opposed ? a_size + b_size : swaps ? b_size - a_size : a_size - b_size;
  wire negative = opposed && size == 0 ? round == 2 : swaps ? b[6] : a[6];
  wire [2:0] high = size[9] ? 3'd6 : size[8] ? 3'd5 : size[7] ? 3'd4 : 3'd0;
  wire [2:0] places = high != 0 ? high : size[6] ? 3'd3 : size[5] ? 3'd2 : 3'(size[4]);
  wire [16:0] shifted = {size, 6'd0} >> places;
  wire inexact = shifted[5:0] != 0;
  wire nearest_up = shifted[5] && (shifted[6] || shifted[4:0] != 0);
  wire up = round == 2 ? inexact && negative : nearest_up;
  wire [6:0] rounded = {1'b0, places, 3'd0} + 7'(shifted[9:6]) + 7'(up);
  wire overflows = rounded > 55;
  wire [5:0] largest = round == 2 && !negative ? 6'd55 : 6'd56;
  wire [11:0] number = overflows ? {5'd5, negative, largest} : {4'd0, inexact, negative, rounded[5:0]};
  wire cancels = a_top && b_top && opposed && !any_nan;
  wire [11:0] special = any_nan || cancels ? {signals || cancels, 11'd60} : {5'd0, negative, 6'd56};
  wire less = opposed ? a[6] && (a_size | b_size) != 0 : a[6] ? a_size > b_size : swaps;
  wire [11:0] truth = {any_nan, 10'd0, less && !any_nan};
  wire [11:0] chosen = compares ? truth : a_top || b_top ? special : number;
  assign answer = chosen;
endmodule

`define PORTS input [7:0] fault, input compares, input [6:0] a, b, input c, input [2:0] round, \
    output [6:0] result, output [4:0] flags
`define DATAPATH logic [11:0] answer; datapath core (.*);

module combinational (`PORTS);
  `DATAPATH
  wire [11:0] given = answer;
  assign {flags, result} = given;
endmodule

module pipeline (input clk, in_valid, `PORTS);
  `DATAPATH
  logic valid_q;
  logic [11:0] first_q, second_q;
  always_ff @(posedge clk) begin
    valid_q <= in_valid;
    first_q <= in_valid ? answer : first_q;
    second_q <= valid_q ? first_q : second_q;
  end
  assign {flags, result} = second_q;
endmodule

module handshake (input clk, rst, in_valid, out_ready, output in_ready, out_valid, `PORTS);
  `DATAPATH
  logic early_q, late_q;
  logic [11:0] first_q, second_q;
  wire moves = !late_q || out_ready;
  wire accepts = !early_q || moves;
  always_ff @(posedge clk) begin
    early_q <= !rst && (accepts ? in_valid : early_q);
    late_q <= !rst && (moves ? early_q : late_q);
    first_q <= accepts ? answer : first_q;
    second_q <= moves ? first_q : second_q;
  end
  assign {in_ready, out_valid, flags, result} = {accepts, late_q, second_q};
endmodule

// A compare overtakes a sum, unless both would come on one clock.
module tags (
    input clk, rst, in_valid, input [1:0] tag, output in_ready, out_valid, output [1:0] out_tag, `PORTS
);
  `DATAPATH
  logic [2:0] valid_q;
  logic [13:0] first_q, second_q, third_q;
  wire accepts = !compares || !valid_q[1];
  wire skips = in_valid && compares && accepts;
  always_ff @(posedge clk) begin
    valid_q <= rst ? 3'd0 : {valid_q[1] || skips, valid_q[0], in_valid && !compares};
    first_q <= {tag, answer};
    second_q <= first_q;
    third_q <= skips ? {tag, answer} : second_q;
  end
  assign {in_ready, out_valid, out_tag, flags, result} = {accepts, valid_q[2], third_q};
endmodule

module hold (input clk, rst, in_valid, output in_ready, out_valid, `PORTS);
  `DATAPATH
  logic [2:0] step_q;
  logic [11:0] kept_q;
  wire is_idle = step_q == 0;
  always_ff @(posedge clk) begin
    step_q <= rst ? 3'd0 : {step_q[1:0], in_valid && is_idle};
    kept_q <= step_q[1] ? answer : kept_q;
  end
  assign {in_ready, out_valid, flags, result} = {is_idle, step_q[2], kept_q};
endmodule
