`default_nettype none

// One tick a bit. The clock need not be a multiple of the baud rate, but must be three times it.
module uart_timer #(
    parameter int ClockHz = 12_000_000,
    parameter int Baud = 4_000_000
) (
    input  wire logic clk_i,
    input  wire logic centre_i,  // a start bit may just have begun: put the next tick in its middle
    output      logic tick_o
);

  function automatic int common_divisor(input int first, input int second);
    int other, rest;
    common_divisor = first;
    other = second;
    while (other != 0) begin
      rest = common_divisor % other;
      common_divisor = other;
      other = rest;
    end
  endfunction

  // A ratio that needs more than ten bits below the point is rounded to those.
  localparam int DIVISOR = common_divisor(ClockHz, Baud);
  localparam int STEP = Baud / DIVISOR < 1024 ? Baud / DIVISOR : 1024;
  localparam int PERIOD = 32'(64'(ClockHz) * 64'(STEP) / 64'(Baud));
  localparam int BITS = $clog2(PERIOD);

  logic [BITS-1:0] phase_q;
  initial phase_q = '0;

  assign tick_o = phase_q >= BITS'(PERIOD - STEP);

  always @(posedge clk_i) begin
    if (centre_i) phase_q <= BITS'(PERIOD / 2 + STEP);
    else phase_q <= phase_q + (tick_o ? BITS'(STEP - PERIOD) : BITS'(STEP));
  end

endmodule

`default_nettype wire
