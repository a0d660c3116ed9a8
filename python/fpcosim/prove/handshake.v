// Watches fpcosim_top from power-on, under any traffic in which out_ready is high. No output may
// ever rise. handshake.py defines the macros; each table has a byte for each operation.
module handshake (
    input clk,
    input wants,
    input [11:0] new_op,
    input [127:0] new_a, new_b, new_c,
    input [15:0] new_tag,
    output spurious,  // a result comes with no operation in flight
    output mistimed,  // a result comes early, or not when it is due
    output crowded,   // an operation is taken whose result cannot come at its own latency
    output starved    // an offer is not taken within `PATIENCE clocks
);
  localparam SLOTS = `LONGEST + 1;

  function [7:0] entry(input [8*`OPERATIONS-1:0] bytes, input [11:0] index);
    entry = bytes >> 8 * index;
  endfunction

  reg [`RESET_CLOCKS-1:0] resets = ~0;
  always @(posedge clk) resets <= resets >> 1;
  wire rst = resets[0];

  // Slot n is for the result that is due in n clocks.
  reg [SLOTS-1:0] due = 0;
  wire holding = `HOLDS && due;

  // An offer stays as it is until it is taken, or with `HOLDS until it is answered.
  wire in_valid, in_ready, out_valid;
  wire [11:0] op;
  wire [127:0] a, b, c;
  wire [15:0] tag;
  reg waiting = 0;
  reg [411:0] offer;
  wire [11:0] known_op = new_op < `OPERATIONS ? new_op : 0;
  assign {op, a, b, c, tag} = waiting || holding ? offer : {known_op, new_a, new_b, new_c, new_tag};
  assign in_valid = !rst && !holding && (waiting || wants);
  always @(posedge clk) {waiting, offer} <= {in_valid && !in_ready, op, a, b, c, tag};

  reg [12*SLOTS-1:0] due_ops;
  wire [7:0] latency = entry(`LATENCIES, op);
  wire [SLOTS-1:0] slot = in_valid && in_ready ? 1'b1 << latency : 1'b0;
  wire [SLOTS-1:0] now_due = due | slot;
  reg [12*SLOTS-1:0] now_ops;
  reg [11:0] shown_op;
  integer n;
  always @* for (n = 0; n < SLOTS; n = n + 1) now_ops[12*n+:12] = slot[n] ? op : due_ops[12*n+:12];
  integer m;
  always @* begin
    shown_op = op;
    for (m = SLOTS - 1; m >= 0; m = m - 1) if (due[m]) shown_op = due_ops[12*m+:12];
  end
  always @(posedge clk) {due, due_ops} <= {now_due >> 1, now_ops >> 12};

  // How long a design takes to wake after reset is its own affair.
  reg awake = 0;
  reg [`PATIENCE-1:0] waited = 0;
  always @(posedge clk) begin
    awake <= !rst && (awake || in_ready);
    waited <= awake && in_valid && !in_ready ? {waited, 1'b1} : 1'b0;
  end

  top wrapper (
      .clk, .rst, .op, .shown_op, .in_valid, .in_ready, .out_valid, .tag,
      .a(a & ~(~128'b0 << entry(`A_BITS, op))),
      .b(b & ~(~128'b0 << entry(`B_BITS, op))),
      .c(c & ~(~128'b0 << entry(`C_BITS, op))),
      .out_ready(1'b1), .flush(1'b0), .stall(1'b0));

  // With `HOLDS, out_valid counts only while an operation is in flight. Until then it may be a level,
  // such as "not busy", but it may not rise.
  reg was_valid = 1;
  always @(posedge clk) was_valid <= out_valid || rst;
  assign spurious = !rst && out_valid && !now_due && !(`HOLDS && was_valid);
  assign mistimed = !rst && (`HOLDS ? due : now_due) && out_valid != now_due[0];
  assign crowded = slot && (`IN_ORDER ? due >= slot : |(due & slot));
  assign starved = waited[`PATIENCE-1];
endmodule
