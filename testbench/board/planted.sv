// Copies b's sign to a, in two stages. A `b` of 5A5A5A0N plants fault N, so one board has them all.
module planted (
    input  logic        clk, rst, flush, stall,
    input  logic        in_valid,
    output logic        in_ready,
    input  logic [31:0] a, b,
    output logic        out_valid,
    input  logic        out_ready,
    output logic [31:0] result
);
  localparam logic [3:0] OneInAMillion = 1, SameErrorInAll = 2, SwapsNeighbours = 3, AfterItsNeighbour = 4,
      JustOnce = 5, Hangs = 6, AnswersTwice = 7, ChangesInAStall = 8, OnlyInTheNetlist = 9,
      SurvivesFlush = 10, OtherNan = 11, TwoAlike = 12, AlwaysHangs = 13, HiddenBySimulation = 14;
  localparam logic [31:0] RARE = 32'h000BADC0;

  wire [3:0] fault = b[31:4] == 28'h5A5A5A0 ? b[3:0] : 0;
  wire is_rare = a == RARE;

  logic valid_q, twice_q, wobbles_q, survives_q, has_struck_q = 0;
  logic [31:0] value_q, last_a_q = 0, value;

  always_comb begin
    value = {b[31], a[30:0]};
    if (fault == HiddenBySimulation && is_rare) value[4] = !a[4];
    // synthesis translate_off
    value = {b[31], a[30:0]};
    // synthesis translate_on
    (* parallel_case *)
    case (1'b1)
      fault == OnlyInTheNetlist: value[4] = a[4];
      fault == OnlyInTheNetlist && is_rare: value[4] = !a[4];
      default: ;
    endcase
    if (fault == OneInAMillion && is_rare) value[4] = !a[4];
    if (fault == SameErrorInAll) value[20] = !a[20];
    if (fault == SwapsNeighbours) value[0] = !a[0];
    if (fault == AfterItsNeighbour && is_rare && last_a_q == RARE - 1) value[4] = !a[4];
    if (fault == JustOnce && is_rare && !has_struck_q) value[4] = !a[4];
    if (fault == OtherNan && &a[30:23] && a[22:0] != 0) value = 32'hFFC12345;
    if (fault == TwoAlike && (is_rare || a == RARE + 64)) value[4] = !a[4];
  end

  wire moves = !stall && (!out_valid || out_ready);
  assign in_ready = (!out_valid || out_ready) && !twice_q;
  wire takes = in_valid && in_ready;

  always_ff @(posedge clk) begin
    if (moves) begin
      {out_valid, result} <= {valid_q, value_q};
      if (!twice_q) begin
        valid_q <= takes && !(fault == Hangs && is_rare) && fault != AlwaysHangs;
        {value_q, wobbles_q, survives_q} <= {value, fault == ChangesInAStall, fault == SurvivesFlush};
      end
      twice_q <= takes && fault == AnswersTwice && is_rare;
      if (takes) {last_a_q, has_struck_q} <= {a, has_struck_q || is_rare};
    end else if (!stall && wobbles_q) begin
      result[0] <= !result[0];
    end
    if (rst || flush) {out_valid, twice_q} <= 0;
    if (rst || (flush && !survives_q)) valid_q <= 0;
  end
endmodule
