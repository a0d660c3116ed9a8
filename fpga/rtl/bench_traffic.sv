`default_nettype none

// The bench's wishes for gaps, back-pressure and freezes, and bits for whatever a contract leaves
// open. They follow from the seed, so a vector that runs again meets the same.
module bench_traffic (
    input  wire logic        clk_i,
    input  wire logic        running_i,  // else it takes the seed, and wishes for nothing
    input  wire logic [31:0] seed_i,
    input  wire logic [ 1:0] style_i,
    output      logic        gap_o,
    output      logic        back_pressure_o,
    output      logic        freeze_o,
    output      logic [31:0] random_o
);

  localparam logic [1:0] CALM = 2'd0, PRESSED = 2'd1, SPARSE = 2'd2;

  logic [31:0] once, twice, r;
  logic burst_q;
  initial {gap_o, back_pressure_o, freeze_o, burst_q} = '0;
  assign r = random_o;
  assign once = r ^ (r << 13);
  assign twice = once ^ (once >> 17);

  always @(posedge clk_i) begin
    random_o <= running_i ? twice ^ (twice << 5) : seed_i ^ 32'h9E3779B9;
    burst_q <= running_i && burst_q != &r[4:0];
    case (style_i)
      CALM: {gap_o, back_pressure_o, freeze_o} <= {&r[9:0], &r[19:10], &r[29:20]};
      PRESSED: {gap_o, back_pressure_o, freeze_o} <= {&r[2:0], r[8], &r[18:16]};
      SPARSE: {gap_o, back_pressure_o, freeze_o} <= {r[0], &r[9:8], &r[17:16]};
      default: {gap_o, back_pressure_o, freeze_o} <= {1'b0, burst_q, &r[19:16]};
    endcase
    if (!running_i) {gap_o, back_pressure_o, freeze_o} <= '0;
  end

endmodule

`default_nettype wire
