// A binary16 negation that takes `steps` clocks, for one operation at a time, and hands on its tag.
// It is right unless `watched` is 1, 2, 3 or 4. Then it spoils the operation that is running when
// that many upsets come in a row:
//
//   - upset i is of the kind kinds[i]: 0 a stall, 1 a freeze, 2 a flush, 3 a reset
//   - the first lasts for `least` clocks or more
//   - gaps[i] free clocks come before upset i
//   - the last starts at the step `at`, unless that is 255
//   - in_valid is then low if `offer` is 0, high if it is 1, or either if it is 2
//
// If the last is a flush or a reset, it is the next operation that is spoilt.
module bursty (
    input  logic            clk, rst, flush, stall, in_valid, out_ready,
    input  logic [15:0]     a,
    input  logic [2:0]      tag,
    input  logic [2:0]      watched,
    input  logic [3:0][3:0] kinds, gaps,
    input  logic [9:0]      least,
    input  logic [7:0]      steps, at,
    input  logic [1:0]      offer,
    output logic            in_ready, out_valid,
    output logic [15:0]     result,
    output logic [2:0]      out_tag
);

  localparam logic [3:0] Stall = 0, Freeze = 1, Flush = 2, Reset = 3, Free = 4;

  typedef struct packed {
    logic [3:0] kind;
    logic [9:0] length, gap;
  } upset_t;

  logic running, spoilt = 0;
  logic [7:0] step;
  logic [15:0] operand;
  logic [2:0] kept_tag;
  logic [3:0] previous = Free;
  logic [9:0] free_clocks = 0;
  upset_t [2:0] past = '1;  // the latest first
  upset_t [3:0] upsets;
  upset_t one;

  wire [3:0] now = rst ? Reset : flush ? Flush : stall ? Freeze : !out_ready ? Stall : Free;
  wire starts = now != Free && (now != previous || now >= Flush);
  assign upsets = {past, now, 10'd1, free_clocks};

  logic spoils;
  always_comb begin
    spoils = watched != 0 && starts && (running || now >= Flush) && (at == 255 || step == at) &&
             (offer == 2 || offer[0] == in_valid);
    for (int i = 0; i < 4; i++) begin
      one = upsets[2'(32'(watched) - 1 - i)];
      if (i < watched)
        spoils &= one.kind == kinds[i] && (i == 0 ? one.length >= least : one.gap == 10'(gaps[i]));
    end
  end

  always_ff @(posedge clk) begin
    previous <= now;
    free_clocks <= now != Free ? 0 : free_clocks + 10'(free_clocks != '1);
    if (starts) past <= upsets[2:0];
    else if (now != Free && past[0].length != '1) past[0].length <= past[0].length + 1;
  end

  assign in_ready = !running;
  always_ff @(posedge clk) begin
    if (rst || flush) begin
      {running, out_valid} <= 0;
    end else if (!stall) begin
      if (out_ready) out_valid <= 0;
      if (in_valid && in_ready) {running, step, operand, kept_tag} <= {1'b1, 8'd0, a, tag};
      else if (running && step != steps) step <= step + 1;
      else if (running && !out_valid) begin
        {running, spoilt, out_valid, out_tag} <= {3'b001, kept_tag};
        result <= {!operand[15], operand[14:1], operand[0] ^ spoilt};
      end
    end
    if (spoils) spoilt <= 1;
  end

endmodule
