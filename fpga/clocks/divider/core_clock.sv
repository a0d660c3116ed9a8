`default_nettype none

// For a clock below the PLL's range.
module core_clock #(
    parameter int Divisor = 2,
    parameter int NeedsBuffer = 0  // on a Gowin, nextpnr would leave it on ordinary wires
) (
    input  wire logic board_clk_i,
    output      logic clk_o,
    output      logic locked_o
);

  localparam int BITS = $clog2(Divisor);
  logic [BITS-1:0] count_q;
  logic divided_q;
  initial {count_q, divided_q} = '0;

  always @(posedge board_clk_i) begin
    count_q <= count_q == BITS'(Divisor - 1) ? '0 : count_q + 1'b1;
    divided_q <= count_q < BITS'(Divisor / 2);
  end

  if (NeedsBuffer != 0) begin : g_buffer
    BUFG buffer (.I(divided_q), .O(clk_o));
  end else begin : g_wire
    assign clk_o = divided_q;
  end

  assign locked_o = 1'b1;

endmodule

`default_nettype wire
