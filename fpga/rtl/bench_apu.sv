`default_nettype none

// The APU on a clock of its own that moves only when asked. The link's pauses do not show, so a
// program takes exactly the cycles that it takes in simulation.
//
// A step is two clocks. Inputs change only at an edge with step_i high. The APU's clock rises at the
// edge between, which also samples its outputs: each side has a whole clock of set-up and hold.
module bench_apu (
    input  wire logic       clk_i,
    input  wire logic       step_i,
    input  wire logic       restart_i,     // take original_i, and make the next cycle a tick
    input  wire logic       original_i,

    input  wire logic       run_i,         // a cycle with these pins...
    input  wire logic       if_busy_i,     // ...only if the chip is busy
    input  wire logic       hold_i,        // ...or none at all, but line up as if for one
    input  wire logic       raw_i,         // ...just once, on a tick or not, paused or not
    input  wire logic [5:0] pins_i,        // {reset, svack, eack, command, write, read}
    input  wire logic [7:0] data_i,

    output      logic       lining_up_o,   // this step went on the second half of a chip clock instead
    output      logic       paused_o,
    output      logic       busy_o,
    output      logic [7:0] seen_o         // the byte read, or with no read {svreq, end}
);

  // On a Gowin, nextpnr would leave this clock on ordinary wires, whose skew breaks hold times.
  (* CLOCK = "BUFG" *) logic apu_clk;
  logic original_q, tick_q, cycled_q, was_raw_q, was_paused_q;
  initial {apu_clk, original_q, tick_q, cycled_q, was_raw_q, was_paused_q} = '0;

  // In original timing a chip clock is a tick and the cycle after it.
  assign lining_up_o = original_q && !tick_q && !was_paused_q && !(raw_i && was_raw_q);

  logic [5:0] pins;
  logic [7:0] data;
  logic cycle, pause, busy, ended, svreq;
  assign pins = lining_up_o ? '0 : pins_i;
  assign cycle = run_i && (lining_up_o || (!hold_i && (busy || !if_busy_i)));

  am9511a_core core (
      .clk_i     (apu_clk),
      .rst_i     (pins[5]),
      .original_i(original_q),
      .tick_i    (tick_q),
      .read_i    (pins[0]),
      .write_i   (pins[1]),
      .command_i (pins[2]),
      .data_i,
      .eack_i    (pins[3]),
      .svack_i   (pins[4]),
      .data_o    (data),
      .pause_o   (pause),
      .busy_o    (busy),
      .end_o     (ended),
      .svreq_o   (svreq)
  );

  always @(posedge clk_i) begin
    apu_clk <= !step_i && cycle;
    if (!step_i) begin
      cycled_q <= cycle;
      paused_o <= pause && !raw_i;
      busy_o <= busy;
      if (run_i) seen_o <= pins[0] ? data : {6'd0, svreq, ended};
    end else if (restart_i) begin
      {original_q, tick_q, was_paused_q} <= {original_i, 2'b10};
    end else if (run_i) begin
      {tick_q, was_raw_q, was_paused_q} <= {tick_q ^ cycled_q, raw_i, paused_o};
    end
  end

endmodule

`default_nettype wire
