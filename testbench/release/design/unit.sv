// Sloppy in each way that unit.binding allows for.
`include "fields.svh"
module unit #(parameter SIGN = 0) (
    input logic clock, fault, spare,
    input unit_pkg::request_t request,
    input logic [15:0] other,
    output logic [31:0] first, second,
    output logic nv
);
  wire [15:0] x = request.x;
  wire is_nan = x[`MAGNITUDE] > `INFINITY;
  always_ff @(posedge clock) begin
    case (request.op)
      unit_pkg::NEG: first <= {16'd0, x ^ 16'(1 << SIGN) ^ 16'(is_nan && x[9]) ^ 16'(fault || spare) << 1};
      unit_pkg::ABS: first <= {17'h1FFFE, x[`MAGNITUDE]};
      unit_pkg::COPY: first <= {16'd0, x | 16'(x[14:10] == `ROUGH)};
      default: first <= 32'(x == other);
    endcase
`ifdef LISTED
    second <= first;
`endif
  end
  assign nv = request.op == unit_pkg::EQUAL;
endmodule
