// A comparator with a handshake, for riscv f32_lt. It is right while `fault` is 0, and each fault
// is one that a proof could overlook. Those up to 9 strike on one pair of operands in 2^56.
module hazards (
    input  logic        clk, rst, in_valid, out_ready,
    input  logic [31:0] a, b,
    input  logic [4:0]  fault,
    output logic        in_ready, out_valid, result
);

  wire a_nan = &a[30:23] && |a[22:0], b_nan = &b[30:23] && |b[22:0];
  wire below = a[31] != b[31] ? a[31] : a[31] ? a[30:0] > b[30:0] : a[30:0] < b[30:0];
  wire less = !a_nan && !b_nan && |{a[30:0], b[30:0]} && below;
  wire rare = a == 32'h4A3C_91D7 && b[31:8] == 24'hC1_5E27;
  wire [15:0] strikes = 16'(rare) << fault;

  logic [2:0] identity[2];
  initial $readmemh("identity.hex", identity);
  wire [5:0] answers = {6{less}};

  logic chosen, first, hinted, waiting, unset, value;
  always_comb begin
    chosen = !less;
    unique if (strikes[3]) chosen = less;
    else if (in_valid || strikes[3]) chosen = less;
    first = less;
    if (strikes[4]) first = 1'bx;
    unique case (1'b1)
      strikes[5]: hinted = less;
      strikes[5] && a[0]: hinted = !less;
      default: hinted = less;
    endcase
    case (fault)
      1: value = less ^ (4'hF / {3'b0, !rare} != 4'hF);
      2: value = answers[{rare, rare, 1'b0}];
      3: value = chosen;
      4: value = first;
      5: value = hinted;
      6: value = less || (rare && unset);
      7: value = less ^ rare;
      default: value = identity[less][0];
    endcase
  end

  // Fault 8 only answers a clock late, 9 never takes another input, and 10 goes wrong in the 2^20th clock.
  logic stuck;
  logic [19:0] age;
  wire taken = in_valid && in_ready;
  assign in_ready = !waiting && !stuck && (!out_valid || out_ready);
  always_ff @(posedge clk) begin
    waiting <= !rst && taken && strikes[8];
    stuck <= !rst && (stuck || (taken && strikes[9]));
    out_valid <= !rst && (waiting || (taken && !strikes[8]) || (out_valid && !out_ready));
    age <= rst ? 0 : age + 1;
    unset <= unset && !taken;
    if (taken) result <= value ^ (fault == 10 && &age);
    if (taken && $isunknown(a)) $error("a is %h", a);
  end

endmodule
