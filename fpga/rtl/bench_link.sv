`default_nettype none

// The serial end of the bench. Its executor drives a bench_runner, and the APU if there is one.
//
//     rx -> receiver -> requests -> executor -> replies -> sender -> tx
module bench_link #(
    parameter int ClockHz = 12_000_000,
    parameter int Baud = 4_000_000,
    parameter int LedsActiveLow = 0,  // 1 alive, 2 busy, 4 error
    parameter int Units = 0,  // of our own: 1 compare, 2 convert, 4 apu, 8 arithmetic
    parameter logic [63:0] Design = '0,  // a digest of the sources
    parameter int Bytes = 4, ResultBits = 16, Levels = 2  // as the runner's
) (
    input  wire logic clk_i,
    input  wire logic rx_i,
    output      logic tx_o,
    output      logic alive_o,  // blinks
    output      logic busy_o,
    output      logic error_o,  // a damaged frame has come since the handshake

    output      logic        set_o,
    output      logic [15:0] address_o,
    output      logic [ 7:0] setting_o,
    output      logic        run_o,
    input  wire logic        done_i,
    input  wire logic [ 7:0] reply_i
);

  // Enough for every setting, and for the reply.
  localparam int ADDRESS_BITS = $clog2((Levels + 2) * Bytes + ResultBits / 8 + 40);

  logic received, sending, can_send;
  logic [7:0] received_byte, sent_byte;

  uart_rx #(.ClockHz(ClockHz), .Baud(Baud)) rx (
      .clk_i, .line_i(rx_i), .valid_o(received), .byte_o(received_byte)
  );

  uart_tx #(.ClockHz(ClockHz), .Baud(Baud)) tx (
      .clk_i, .valid_i(sending), .ready_o(can_send), .byte_i(sent_byte), .line_o(tx_o)
  );

  logic hello, resend, damaged, request_write, reply_write, executor_busy, sender_busy;
  logic [7:0] number, expected, finished, request_in, request_out;
  logic [8:0] reply_in, reply_out;
  logic [11:0] request_to, request_from, reply_to, reply_from;

  link_receiver receiver (
      .clk_i, .valid_i(received), .byte_i(received_byte),
      .write_o(request_write), .address_o(request_to), .byte_o(request_in),
      .hello_o(hello), .resend_o(resend), .damaged_o(damaged), .number_o(number), .expected_o(expected)
  );

  link_ram #(.Width(8)) requests (
      .clk_i, .write_i(request_write), .write_address_i(request_to), .word_i(request_in),
      .read_address_i(request_from), .word_o(request_out)
  );

  bench_executor #(.HasApu(Units[2]), .AddressBits(ADDRESS_BITS)) executor (
      .clk_i, .hello_i(hello), .expected_i(expected), .finished_o(finished), .busy_o(executor_busy),
      .read_address_o(request_from), .byte_i(request_out),
      .write_o(reply_write), .write_address_o(reply_to), .word_o(reply_in),
      .set_o, .address_o, .run_o, .done_i, .reply_i
  );
  assign setting_o = request_out;

  link_ram #(.Width(9)) replies (
      .clk_i, .write_i(reply_write), .write_address_i(reply_to), .word_i(reply_in),
      .read_address_i(reply_from), .word_o(reply_out)
  );

  link_sender #(
      .Units(8'(Units)), .About({8'($clog2(ClockHz)), 8'(Levels), 16'(ResultBits), Design})
  ) sender (
      .clk_i, .hello_i(hello), .resend_i(resend), .number_i(number),
      .expected_i(expected), .finished_i(finished),
      .address_o(reply_from), .word_i(reply_out),
      .valid_o(sending), .ready_i(can_send), .byte_o(sent_byte), .busy_o(sender_busy)
  );

  localparam int BLINK_BITS = $clog2(ClockHz);
  logic [BLINK_BITS-1:0] blink_q;
  logic error_q;
  initial {blink_q, error_q} = '0;

  always @(posedge clk_i) begin
    blink_q <= blink_q + 1'b1;
    error_q <= damaged || (error_q && !hello);
  end

  assign {error_o, busy_o, alive_o} =
      {error_q, executor_busy || sender_busy, blink_q[BLINK_BITS-1]} ^ 3'(LedsActiveLow);

endmodule

`default_nettype wire
