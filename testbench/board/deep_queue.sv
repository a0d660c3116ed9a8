// Negates, through a queue of 16. Its faults are beyond a board's bench.
module deep_queue (
    input  logic        clk, rst,
    input  logic [1:0]  fault,
    input  logic        in_valid,
    output logic        in_ready,
    input  logic [15:0] a,
    output logic        out_valid,
    input  logic        out_ready,
    output logic [15:0] result
);
  localparam logic [1:0] OverwritesWhenFull = 1, IsNeverSet = 2, WaitsForReady = 3;

  logic [15:0] value_q[16];
  logic [4:0] head_q, tail_q;
  logic inverts_q;

  assign in_ready = tail_q - head_q != 5'd16 || fault == OverwritesWhenFull;
  assign out_valid = head_q != tail_q && (out_ready || fault != WaitsForReady);
  assign result = value_q[head_q[3:0]];

  always_ff @(posedge clk) begin
    if (in_valid && in_ready) begin
      value_q[tail_q[3:0]] <= a ^ {1'b1, 14'd0, inverts_q};
      tail_q <= tail_q + 5'd1;
    end
    if (out_valid && out_ready) head_q <= head_q + 5'd1;
    if (rst) {head_q, tail_q} <= 0;
    if (rst && fault != IsNeverSet) inverts_q <= 0;
  end
endmodule
