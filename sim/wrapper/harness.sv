// The protocols, as hardware. It turns any wishes into legal traffic for a design's wrapper, follows
// each transaction, and raises an output for each way in which a design can break its protocol.
// sim/contract/protocol.c and sim/lockstep/monitor.c say the same in C, and testbench/contract holds
// them to it. Only simulation offers an input during a reset.
//
// python/fpcosim/read/yosys/contract.py joins each X_i to the X_o of the wrapper (dut_X), of
// accept.sv, or of the tables that it makes from sim/formal/job.c.
module harness #(
    parameter int TIMED = 0, HOLD = 0,  // at most one; with none it is the plain handshake
    parameter int OPS = 2, OPERANDS = 2, WIDTH = 16, RESULT_WIDTH = 16, TAG_BITS = 2,
    parameter int SLOTS = 3,  // more than the longest latency
    parameter int POWER_ON_CLOCKS = 8, RESET_CLOCKS = 1, RESET_WAIT = 0, PATIENCE = 32,
    parameter int HAS_IN_VALID = 1, CAN_RESET = 1, CAN_STALL = 1, CAN_FLUSH = 1, CAN_FREEZE = 1,
    parameter int IN_ORDER = 0,  // results with tags must keep their order, which is easier to prove
    parameter int ACCRUES = 1
) (
    input logic clk_i,

    // These three stay as they are for a whole run.
    input logic any_state_i,   // it starts at any time after power-on, and not at power-on
    input logic timed_i,       // each result is due at its latency, not counting clocks that one waits
    input logic any_unused_i,  // what an operation leaves open is as wished, and not zero

    // The wishes. offer_flags_i are the right flags of what is offered.
    input logic reset_i, flush_i, stall_i, out_ready_i, offer_i,
    input logic [11:0] offer_op_i,
    input logic [OPERANDS*WIDTH-1:0] offer_operands_i,
    input logic [2:0] offer_round_i,
    input logic [15:0] offer_tag_i,
    input logic [4:0] offer_flags_i,

    output logic dut_rst_o, dut_flush_o, dut_stall_o, dut_out_ready_o, dut_in_valid_o,
    output logic [11:0] dut_op_o, dut_shown_op_o,
    output logic [OPERANDS*WIDTH-1:0] dut_operands_o,
    output logic [2:0] dut_any_round_o,
    output logic [15:0] dut_tag_o,
    input logic dut_in_ready_i, dut_out_valid_i,
    input logic [RESULT_WIDTH-1:0] dut_result_i,
    input logic [4:0] dut_flags_i,
    input logic [15:0] dut_out_tag_i,

    // About the operation dut_op_o.
    input logic [7:0] latency_i,
    input logic [OPERANDS*WIDTH-1:0] own_bits_i, open_bits_i,

    // About the operation whose result stands on the outputs.
    output logic [11:0] judged_op_o,
    input logic [RESULT_WIDTH-1:0] checked_bits_i,
    input logic [4:0] checked_flags_i,
    input logic open_stall_i,
    output logic [4:0] accrued_o,  // the flags that it must have besides its own

    output logic running_o,  // neither in a reset nor in the wait after one
    output logic must_reset_o,  // in the reset at power-on, or in one that is not yet long enough
    output logic taken_o, answered_o,
    output logic valid_o,  // a result stands on the outputs
    output logic stays_o,  // one must stand there on the next clock that is not frozen

    // The faults.
    output logic undue_o,      // a result answers nothing that is in flight
    output logic mistimed_o,   // under timed_i, a result comes early, or not when it is due
    output logic crowded_o,    // there is no slot for what is taken
    output logic starved_o,    // nothing has been taken or answered for PATIENCE clocks
    output logic withdrawn_o, changed_o,  // a result does not wait for out_ready
    output logic moved_o       // the outputs change in a freeze
);
  localparam logic Timed = TIMED != 0, Hold = HOLD != 0, Tagged = TAG_BITS != 0;
  localparam logic [11:0] OpMask = 12'((1 << $clog2(OPS)) - 1);
  localparam logic [15:0] TagMask = 16'((1 << TAG_BITS) - 1);
  localparam int Entry = 5 + 16 + 12, Offer = OPERANDS * WIDTH + 3 + Entry;
  localparam logic [Entry-1:0] EntryMask = {5'h1F, TagMask, OpMask};  // so that synthesis drops the rest
  localparam int Shown = 16 + 5 + RESULT_WIDTH;
  localparam int Count = $clog2(POWER_ON_CLOCKS + RESET_WAIT + 1);

  // ---- Reset. `rest` counts down the clocks of a reset and of the wait after it.
  logic fresh_q = 1, was_out_q = 0;
  logic [Count-1:0] rest_q = 0;
  wire [Count-1:0] rest = !fresh_q ? rest_q : any_state_i ? 0 : Count'(POWER_ON_CLOCKS + RESET_WAIT);
  wire resets = reset_i && (CAN_RESET != 0 || !was_out_q);
  wire must_reset = rest > Count'(RESET_WAIT);
  assign must_reset_o = must_reset;
  assign dut_rst_o = resets || must_reset;
  assign running_o = !resets && rest == 0;
  always_ff @(posedge clk_i) begin
    fresh_q <= 0;
    was_out_q <= !dut_rst_o;
    rest_q <= resets && was_out_q ? Count'(RESET_CLOCKS - 1 + RESET_WAIT)
        : resets && !must_reset ? Count'(RESET_WAIT) : rest - Count'(rest != 0);
  end

  assign dut_flush_o = CAN_FLUSH != 0 && flush_i;
  wire abandons = !running_o || dut_flush_o;
  assign dut_stall_o = CAN_FREEZE != 0 && stall_i && !abandons;
  assign dut_out_ready_o = CAN_STALL == 0 || out_ready_i;
  wire moves = !abandons && !dut_stall_o;
  wire timed = Timed || timed_i;

  // ---- What is in flight. If `timed`, slot n is due in n clocks. Else slot 0 is the oldest.
  // Each slot has statements of its own, which lets an unroller see those that are constant.
  logic [SLOTS-1:0] busy_q = 0;
  logic [SLOTS*Entry-1:0] entries_q = 0;

  // ---- The offer stays until it is taken, or with Hold until it is answered. From any state the
  // first rule is dropped, so that an offer which has waited can be taken for a new one.
  logic waiting_q = 0;
  logic [Offer-1:0] offer_q = 0;
  logic holding;
  always_comb begin
    holding = 0;
    for (int n = 0; n < SLOTS; n++) holding = holding || (Hold && busy_q[n]);
  end
  wire [11:0] known_op = {1'b0, offer_op_i & OpMask} < 13'(OPS) ? offer_op_i & OpMask : 0;
  wire [Offer-1:0] offer = waiting_q || holding ? {offer_q[Offer-1:Entry], offer_q[Entry-1:0] & EntryMask}
      : {offer_operands_i, offer_round_i, offer_flags_i, offer_tag_i & TagMask, known_op};
  assign {dut_any_round_o, dut_tag_o, dut_op_o} = {offer[Entry+:3], offer[27:0]};
  for (genvar n = 0; n < OPERANDS; n++) begin : each_operand
    assign dut_operands_o[n*WIDTH+:WIDTH] = offer[Entry+3+n*WIDTH+:WIDTH]
        & (own_bits_i[n*WIDTH+:WIDTH] | (any_unused_i ? open_bits_i[n*WIDTH+:WIDTH] : 0));
  end

  logic tag_in_use;
  always_comb begin
    tag_in_use = 0;
    dut_shown_op_o = dut_op_o;
    for (int n = SLOTS - 1; n >= 0; n--) begin
      tag_in_use = tag_in_use || (Tagged && busy_q[n] && entries_q[n*Entry+12+:16] == dut_tag_o);
      if (busy_q[n]) dut_shown_op_o = entries_q[n*Entry+:12];
    end
  end

  // With no in_valid a design starts an operation on every clock, and none may be overtaken.
  logic [SLOTS-1:0] started_q = 0;
  wire [SLOTS-1:0] due_slot = SLOTS'(1) << latency_i;
  wire overtakes = Timed && !dut_flush_o && (started_q & ~(due_slot - 1)) != 0;
  assign dut_in_valid_o =
      running_o && !holding && (waiting_q || (offer_i && !tag_in_use && !overtakes));
  assign taken_o = moves && dut_in_valid_o && (Timed || dut_in_ready_i);
  always_ff @(posedge clk_i) begin
    {waiting_q, offer_q} <= {dut_in_valid_o && !taken_o && !abandons && !any_state_i, offer};
    if (!dut_stall_o)
      started_q <= (started_q | (dut_in_valid_o || HAS_IN_VALID == 0 ? due_slot : 0)) >> 1;
  end

  // ---- With Hold, an idle out_valid may be a level, such as "not busy". Once it has shown itself to
  // be a pulse, a pulse with nothing in flight is a result too many.
  logic is_pulse_q = 0, just_answered_q = 0, was_valid_q = 0;
  wire at_rest = !holding && !dut_in_valid_o && !abandons;
  wire stray = at_rest && is_pulse_q && !was_valid_q;
  always_ff @(posedge clk_i)
    if (!dut_stall_o) begin
      is_pulse_q <= is_pulse_q || (at_rest && just_answered_q && !dut_out_valid_i);
      {just_answered_q, was_valid_q} <= {holding && dut_out_valid_i && !abandons, dut_out_valid_i};
    end

  // ---- Which transaction a result answers. It may be the one that is taken on this clock.
  wire [SLOTS-1:0] slot = timed ? due_slot : ~busy_q & (busy_q << 1 | 1);
  logic [SLOTS-1:0] busy;
  always_comb for (int n = 0; n < SLOTS; n++) busy[n] = busy_q[n] || (taken_o && slot[n]);
  wire valid = Timed ? busy[0] : dut_out_valid_i && (!Hold || holding || stray);
  logic [SLOTS*Entry-1:0] entries;
  logic [SLOTS-1:0] shown;
  logic [4:0] own_flags;
  always_comb begin
    for (int n = 0; n < SLOTS; n++)
      entries[n*Entry+:Entry] = busy_q[n] ? entries_q[n*Entry+:Entry] : offer[Entry-1:0];
    {own_flags, judged_op_o} = {entries[28+:5], entries[11:0]};
    for (int n = 0; n < SLOTS; n++) begin
      shown[n] = valid && busy[n] && (n == 0 || (Tagged && !timed && IN_ORDER == 0))
          && (!Tagged || IN_ORDER != 0 || entries[n*Entry+12+:16] == dut_out_tag_i);
      if (n != 0 && shown[n]) {own_flags, judged_op_o} = {entries[n*Entry+28+:5], entries[n*Entry+:12]};
    end
  end
  assign answered_o = moves && shown != 0 && dut_out_ready_o;
  assign valid_o = valid;

  wire advances = moves && (dut_out_ready_o || !valid);
  wire [SLOTS-1:0] shifts = timed ? {SLOTS{advances}} : answered_o ? ~(shown - 1) : 0;
  wire [SLOTS*Entry-1:0] entries_above = entries >> Entry;
  wire [SLOTS-1:0] busy_above = busy >> 1;
  always_ff @(posedge clk_i)
    for (int n = 0; n < SLOTS; n++) begin
      busy_q[n] <= !abandons && (shifts[n] ? busy_above[n] : busy[n]);
      entries_q[n*Entry+:Entry] <= EntryMask
          & (shifts[n] ? entries_above[n*Entry+:Entry] : entries[n*Entry+:Entry]);
    end

  wire is_out_of_order = IN_ORDER != 0 && entries[12+:16] != dut_out_tag_i;
  assign undue_o = moves && valid && ((dut_out_ready_o && shown == 0) || (busy[0] && is_out_of_order));
  assign mistimed_o = timed && moves && busy != 0 && valid != busy[0];
  assign crowded_o = taken_o && (slot == 0 || (busy_q & (Tagged ? slot : ~(slot - 1))) != 0);

  // ---- A design may take 4,096 clocks to wake after a reset, and then PATIENCE for each step.
  // Only clocks in which nothing holds it up count. A result must not wait for out_ready to show.
  logic awake_q = 0;
  logic [12:0] asleep_q = 0;
  logic [PATIENCE-1:0] waited_q = 0;
  wire is_owed = (awake_q && dut_in_valid_o) || (!timed && busy_q != 0);
  wire counts = advances && (dut_out_ready_o || (!timed && busy_q != 0 && !open_stall_i));
  always_ff @(posedge clk_i) begin
    awake_q <= running_o && (awake_q || dut_in_ready_i);
    asleep_q <= abandons || awake_q || dut_in_ready_i ? 0 : asleep_q + 13'(dut_in_valid_o && counts);
    if (!is_owed || taken_o || abandons || (!timed && answered_o)) waited_q <= 0;
    else if (counts) waited_q <= waited_q << 1 | 1;
  end
  assign starved_o = waited_q[PATIENCE-1] || asleep_q[12];

  // ---- A result must wait for out_ready, and in a freeze the same inputs give the same outputs.
  wire [Shown-1:0] outputs = {dut_out_tag_i, dut_flags_i, dut_result_i};
  wire [Shown-1:0] checked = {{16{Tagged}}, checked_flags_i, checked_bits_i};
  logic must_stay_q = 0, was_frozen_q = 0, frozen_valid_q = 0;
  logic [Shown-1:0] staying_q = 0, staying_checked_q = 0, frozen_q = 0;
  wire [OPERANDS*WIDTH+32:0] inputs =
      {dut_in_valid_o, dut_out_ready_o, dut_op_o, dut_any_round_o, dut_tag_o, dut_operands_o};
  logic [OPERANDS*WIDTH+32:0] inputs_q = 0;
  assign stays_o = dut_stall_o ? must_stay_q : moves && valid && !dut_out_ready_o && !open_stall_i;
  always_ff @(posedge clk_i) begin
    must_stay_q <= stays_o;
    if (!dut_stall_o) {staying_q, staying_checked_q} <= {outputs, checked};
    {was_frozen_q, frozen_valid_q, frozen_q, inputs_q} <= {dut_stall_o, valid, outputs, inputs};
  end
  assign withdrawn_o = moves && must_stay_q && !valid;
  assign changed_o = moves && must_stay_q && valid && ((outputs ^ staying_q) & staying_checked_q) != 0;
  assign moved_o = dut_stall_o && was_frozen_q && inputs == inputs_q
      && (valid != frozen_valid_q || (valid && ((outputs ^ frozen_q) & checked) != 0));

  // ---- Flags that build up until a reset. What a flush drops may have raised its own first.
  logic [4:0] accrued_q = 0, taken_flags_q = 0, dropped_flags_q = 0;
  assign accrued_o = ACCRUES != 0 ? accrued_q | (dut_flags_i & dropped_flags_q) : 0;
  always_ff @(posedge clk_i)
    if (!running_o) {accrued_q, taken_flags_q, dropped_flags_q} <= 0;
    else begin
      if (answered_o) accrued_q <= accrued_o | own_flags;
      if (taken_o) taken_flags_q <= taken_flags_q | offer[28+:5];
      if (dut_flush_o) dropped_flags_q <= taken_flags_q;
    end
endmodule
