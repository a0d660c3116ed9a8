// Negates a binary32 the long way, to be a large design: it enciphers the operand, and deciphers it.
// With `fault`, a register that has no initial value spoils a few results.
module long_way #(
    parameter int Rounds = 250
) (
    input  logic        clk,
    input  logic        fault,
    input  logic [31:0] a,
    output logic [31:0] result,
    output logic [31:0] same
);

  for (genvar i = 0; i < 2 * Rounds; i++) begin : g_round
    localparam logic [15:0] Key = 16'((i < Rounds ? i : 2 * Rounds - 1 - i) * 40503 + 1);
    logic [15:0] left, right, mixed, next;
    if (i == 0) begin : g_first
      assign {left, right} = a;
    end else if (i == Rounds) begin : g_turn
      assign {left, right} = {g_round[i-1].next, g_round[i-1].right};
    end else begin : g_later
      assign {left, right} = {g_round[i-1].right, g_round[i-1].next};
    end
    assign mixed = (right << 4 ^ right >> 5) + right ^ Key;
    assign next  = left ^ mixed;
  end

  logic [7:0] count_q;
  always_ff @(posedge clk) count_q <= count_q + 1;

  assign same   = {g_round[2*Rounds-1].next, g_round[2*Rounds-1].right};
  assign result = {!same[31], same[30:1], same[0] ^ (fault && count_q == a[7:0])};

endmodule
