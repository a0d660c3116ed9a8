`default_nettype none

// Some bytes of the bench's settings, from address First on. The host writes them one at a time, and
// step_i moves them all on.
module bench_register #(
    parameter int First = 0,
    parameter int Bytes = 1
) (
    input  wire logic               clk_i,
    input  wire logic               write_i,
    input  wire logic [       15:0] address_i,
    input  wire logic [        7:0] byte_i,
    input  wire logic               step_i,
    input  wire logic [8*Bytes-1:0] next_i,
    output      logic [8*Bytes-1:0] value_o
);

  initial value_o = '0;

  for (genvar n = 0; n < Bytes; n++) begin : each_byte
    always @(posedge clk_i) begin
      if (step_i) value_o[8*n+:8] <= next_i[8*n+:8];
      else if (write_i && address_i == 16'(First + n)) value_o[8*n+:8] <= byte_i;
    end
  end

endmodule

`default_nettype wire
