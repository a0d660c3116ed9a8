// Designs for riscv f16_neg, one for each way in which a proof must follow traffic. Each is right
// while `fault` is 0. A fault needs a rare operand, found by a sum so that no condition shows it.
`define PORTS \
    input clk, rst, flush, stall, in_valid, out_ready, input [3:0] fault, input [15:0] a, \
    output logic in_ready, out_valid, output logic [15:0] result

function automatic [15:0] rare(input [15:0] x);
  rare = 16'(({1'b0, x ^ ~16'h2B5D} + 17'd1) >> 16);
endfunction

// Two stages that move together.
//  1  a result is withdrawn while it waits     2  it changes while it waits
//  3  it changes in a freeze                   4  it outlives a flush
//  5  the first stage loads in a stall         6  out_ready reaches the first stage's data
module rigid (`PORTS);
  logic full, was_frozen;
  logic [15:0] x, y;
  assign in_ready = !out_valid || out_ready;
  assign result = y ^ (fault == 3 && stall && was_frozen ? rare(y) : 0);
  always_ff @(posedge clk) begin
    was_frozen <= stall;
    if (stall) begin
    end else if (in_ready) begin
      {full, out_valid} <= {in_valid, full};
      x <= a ^ (fault == 6 && !out_ready ? rare(a) : 0);
      y <= x ^ 16'h8000;
    end else begin
      if (fault == 1) out_valid <= !rare(result);
      if (fault == 2) y <= y ^ rare(y);
      if (fault == 5) x <= x ^ rare(a);
    end
    if (rst || flush) {full, out_valid} <= {1'b0, fault == 4 && !rst && full && rare(x)};
  end
endmodule

// A stage and a queue of two, with a register that a reset sets and a wait after the reset.
//  1  an operation behind a rare one in the queue is spoilt     2  the register is lost in a flush
module buffered (`PORTS);
  logic full, head, tail;
  logic [1:0] count;
  logic [2:0] waking;
  logic [15:0] x, mask, slots[2];
  wire push = full && count != 2, pop = out_valid && out_ready;
  assign in_ready = waking == 0 && (!full || push);
  assign out_valid = count != 0;
  assign result = slots[head];
  always_ff @(posedge clk) begin
    if (!stall) begin
      waking <= waking - 3'(waking != 0);
      if (in_ready) {full, x} <= {in_valid, a};
      if (push) slots[tail] <= x ^ mask ^ (fault == 1 && count == 1 && !pop ? rare(result) : 0);
      {head, tail, count} <= {head ^ pop, tail ^ push, count + 2'(push) - 2'(pop)};
    end
    if (rst || flush) {full, head, tail, count} <= 0;
    if (fault == 2 && flush && full) mask <= mask ^ rare(x);
    if (rst) {waking, mask} <= {3'd5, 16'h8000};
  end
endmodule

// Turns its operand round once, a nibble a clock, or answers at once if it is positive.
//  1  the offer that waits behind it spoils it     2  an operation is lost
//  3  out_valid waits for out_ready                4  one operand is wrong, even alone
module turning (`PORTS);
  logic busy;
  logic [2:0] left;
  assign in_ready = !busy;
  assign out_valid = busy && left == 0 && !(fault == 3 && !out_ready && rare(result));
  always_ff @(posedge clk) begin
    if (stall) begin
    end else if (!busy) begin
      busy <= in_valid && !(fault == 2 && rare(a));
      left <= a[15] ? 4 : 0;
      result <= a ^ 16'h8000 ^ (fault == 4 ? rare(a) : 0);
    end else if (left != 0) begin
      left <= left - 1;
      result <= {result[11:0], result[15:12]} ^ (fault == 1 && in_valid ? rare(a) : 0);
    end else if (out_ready) busy <= 0;
    if (rst || flush) {busy, left} <= 0;
  end
endmodule

// A negative operand takes a slow path, which others overtake.
//  1  two results have each other's tags
module overtaking (`PORTS, input [2:0] tag, output [2:0] out_tag);
  logic quick;
  logic [1:0] slow;
  logic [2:0] quick_tag, slow_tag;
  logic [15:0] quick_value, slow_value;
  assign in_ready = !quick && (!a[15] || slow == 0);
  assign out_valid = quick || slow[1];
  wire shows_slow = slow[1];
  assign {out_tag, result} = shows_slow ? {slow_tag, slow_value} : {quick_tag, quick_value};
  always_ff @(posedge clk) begin
    if (!stall) begin
      if (slow[0] && !quick) slow <= 2;
      if (out_ready && shows_slow) slow <= 0;
      if (out_ready && !shows_slow) quick <= 0;
      if (in_valid && in_ready && a[15]) {slow, slow_tag, slow_value} <= {2'd1, tag, a ^ 16'h8000};
      if (in_valid && in_ready && !a[15]) begin
        {quick, quick_tag, quick_value} <= {1'b1, tag, a ^ 16'h8000};
        if (fault == 1 && slow[0] && rare(a)) {quick_tag, slow_tag} <= {slow_tag, tag};
      end
    end
    if (rst || flush) {quick, slow} <= 0;
  end
endmodule
