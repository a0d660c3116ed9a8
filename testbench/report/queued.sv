// f16_neg and f16_abs behind a handshake. Fault 1: one result of f16_abs is wrong. 2: a result is
// withdrawn while it waits for out_ready.
module queued (
    input clk, rst, in_valid, out_ready, flush,
    input [1:0] fault,
    input absolute,
    input [15:0] a,
    output in_ready,
    output logic out_valid,
    output logic [15:0] result
);
  // 1 for the operand 2B5D. It has no condition, so it is left to the proof to find.
  wire [15:0] hidden = 16'(({1'b0, a ^ ~16'h2B5D} + 17'd1) >> 16);
  assign in_ready = !out_valid || out_ready;
  always_ff @(posedge clk) begin
    if (in_ready) begin
      out_valid <= in_valid;
      result <= {!absolute && !a[15], a[14:0]} ^ (fault == 1 && absolute ? hidden : 0);
    end
    if (rst || flush || (fault == 2 && !in_ready)) out_valid <= 0;
  end
endmodule
