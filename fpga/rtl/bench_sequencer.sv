`default_nettype none

// Takes one run from start to end. A run may open with an upset: vectors whose results do not count,
// cut short by a flush or a reset. A fault ends it at once, and the next then starts with a long reset.
module bench_sequencer #(
    parameter int Slots = 8  // the most vectors in flight
) (
    input  wire logic       clk_i,
    input  wire logic       run_i,      // high until done_o is seen; if it falls sooner, the run is dropped
    input  wire logic       flushes_i,
    input  wire logic       resets_i,
    input  wire logic       chance_i,   // ends an upset
    input  wire logic       has_more_i, // vectors to offer

    input  wire logic       taken_i,
    input  wire logic       answered_i,
    input  wire logic [3:0] faults_i,   // {moved, changed, withdrawn, undue}

    output      logic       idle_o,
    output      logic       active_o,   // vectors may be offered
    output      logic       counts_o,   // and they are not an upset's
    output      logic       has_room_o,
    output      logic       flush_o,
    output      logic       reset_o,
    output      logic       done_o,
    output      logic [2:0] fault_o     // link_pkg::fault_e, with done_o
);

  // Of the timer. A design may take 10,000 clocks, and up to a quarter of ours are frozen.
  localparam int LINGER_BIT = 4, RECOVERY_BIT = 7, PATIENCE_BIT = 15;
  localparam int COUNT_BITS = $clog2(Slots + 2);

  typedef enum logic [2:0] {Idle, Recover, Upset, Cut, Run, Linger, Done} state_e;

  state_e state_q;
  logic dirty_q, moved_q, answered_q;
  logic [3:0] faults_q;
  logic [PATIENCE_BIT:0] timer_q;
  logic [COUNT_BITS-1:0] flying_q;  // it hears of an answer a clock late
  initial begin
    state_q = Idle;
    dirty_q = 1'b1;
    {moved_q, answered_q, faults_q, timer_q, flying_q, fault_o} = '0;
  end

  assign idle_o = state_q == Idle;
  assign active_o = state_q == Upset || state_q == Cut || state_q == Run;
  assign counts_o = state_q == Run;
  assign has_room_o = flying_q < COUNT_BITS'(Slots);
  assign flush_o = state_q == Cut && flushes_i;
  assign reset_o = (state_q == Cut && resets_i) || state_q == Recover;
  assign done_o = state_q == Done;

  state_e state;
  always_comb begin
    state = state_q;
    case (state_q)
      Idle: state = dirty_q ? Recover : flushes_i || resets_i ? Upset : Run;
      Recover: if (timer_q[RECOVERY_BIT]) state = Idle;
      Upset: if (chance_i) state = Cut;
      Cut: state = Run;
      Run: if (!has_more_i && flying_q == '0) state = Linger;
      Linger: if (timer_q[LINGER_BIT]) state = Done;
      default: ;
    endcase
    if (fault_o != link_pkg::NoFault && !dirty_q) state = Done;
    if (!run_i) state = Idle;
  end

  always @(posedge clk_i) begin
    state_q <= state;
    {moved_q, answered_q, faults_q} <= {taken_i || answered_i, answered_i, done_o ? faults_q | faults_i : faults_i};
    timer_q <= idle_o || state != state_q || (moved_q && counts_o) ? '0 : timer_q + 1'b1;
    if (state_q == Cut || state_q == Recover) flying_q <= '0;
    else if (taken_i != answered_q) flying_q <= taken_i ? flying_q + 1'b1 : flying_q - 1'b1;
    if (state_q == Cut) answered_q <= 1'b0;

    // A fault between runs is the next one's.
    if (state_q == Recover) {dirty_q, fault_o} <= {!timer_q[RECOVERY_BIT], link_pkg::NoFault};
    else if (!run_i && !idle_o && (!done_o || fault_o != link_pkg::NoFault)) dirty_q <= 1'b1;
    else if (fault_o == link_pkg::NoFault && !done_o)
      fault_o <= faults_q[0] ? link_pkg::Undue
          : faults_q[1] ? link_pkg::Withdrawn
          : faults_q[2] ? link_pkg::Changed
          : faults_q[3] ? link_pkg::Moved
          : timer_q[PATIENCE_BIT] && counts_o ? link_pkg::Hung : link_pkg::NoFault;
  end

`ifdef FPCOSIM_ASSERT
  sequencer_state_is_named: assert property (@(posedge clk_i) state_q <= Done);
  no_more_fly_than_fit: assert property (@(posedge clk_i) counts_o |-> flying_q <= COUNT_BITS'(Slots));
`endif

endmodule

`default_nettype wire
