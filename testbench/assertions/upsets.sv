// Overwrites the state machines' registers with random bits between clock edges, as no right logic
// would. Each assertion in the RTL must then fail at least once.
module upsets (
    input logic clk_i
);

  // Only registers matter here, so the ports are left open.
  // verilator lint_off PINMISSING
  fp_handshake handshake (.clk_i, .rst_i(noise[0]));
  am9511a chip (.clk_i);
  bench_executor executor (.clk_i);
  bench_sequencer sequencer (.clk_i);
  link_sender sender (.clk_i);
  link_receiver receiver (.clk_i);
  uart_rx rx (.clk_i);
  uart_tx tx (.clk_i);
  // verilator lint_on PINMISSING

  logic [63:0] noise;

  always @(negedge clk_i) begin
    noise <= {$urandom, $urandom};
    handshake.valid_q <= noise[2:1];
    {chip.latch_q, chip.latch_full_q, chip.read_ready_q} <= noise[10:0];
    {chip.core.busy_q, chip.core.end_q, chip.core.step_q[0]} <= noise[13:11];
    chip.core.engine.sequencer.phase_q <= noise[18:14];
    chip.core.engine.sequencer.depth_q <= int'(noise[21:19]);
    {executor.state_q, executor.left_q, executor.finished_o[0]} <= noise[8:0];
    {sequencer.state_q, sequencer.flying_q} <= noise[6:0];
    {sender.state_q, sender.full_q} <= noise[3:0];
    {receiver.hello_o, receiver.damaged_o, receiver.greeted_q, receiver.expected_o} <= noise[10:0];
    {rx.left_q, tx.left_q, tx.inverted_q} <= noise[16:0];
  end

endmodule
