// f16_neg and f16_abs behind a handshake. Each bit of `fault` adds one. All but RARE strike only a
// signalling NaN, so they fall on the vectors that a waiver of "result (which NaN)" lets go by.
module flawed (
    input clk, rst, in_valid, out_ready,
    input [5:0] fault,
    input absolute,
    input [15:0] a,
    output in_ready,
    output logic out_valid,
    output logic [31:0] result,
    output logic [4:0] flags
);
  localparam NEG_QUIETS = 0, ABS_QUIETS = 1, RAISES = 2, SPILLS = 3, WITHDRAWS = 4, RARE = 5;
  wire signals = &a[14:10] && !a[9] && a[8:0] != 0;
  wire quiets = signals && fault[absolute ? ABS_QUIETS : NEG_QUIETS];
  // 1 for the operand 2B5D. It has no condition, so it is left to the proof to find.
  wire rare = 1'(({1'b0, a ^ ~16'h2B5D} + 17'd1) >> 16) && fault[RARE];
  logic signalled;
  assign in_ready = !out_valid || out_ready;
  always_ff @(posedge clk) begin
    if (in_ready) begin
      {out_valid, signalled} <= {in_valid, signals};
      result <= {15'b0, signals && fault[SPILLS], !absolute && a[15] == rare, a[14:10], a[9] || quiets, a[8:0]};
      flags <= {signals && fault[RAISES] && a[0], 4'b0};
    end
    if (rst || (fault[WITHDRAWS] && signalled && !in_ready)) out_valid <= 0;
  end
endmodule
