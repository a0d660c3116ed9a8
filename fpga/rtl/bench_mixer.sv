`default_nettype none

// Sixteen rounds of the Simon cipher's Feistel function, with no round keys, in eight clocks. A bit of
// a round is one 4-input LUT.
module bench_mixer (
    input  wire logic        clk_i,
    input  wire logic [63:0] word_i,
    output      logic [63:0] word_o
);

  localparam int STAGES = 8;

  function automatic logic [31:0] feistel(input logic [31:0] x);
    feistel = ({x[30:0], x[31]} & {x[23:0], x[31:24]}) ^ {x[29:0], x[31:30]};
  endfunction

  for (genvar n = 0; n < STAGES; n++) begin : stage
    logic [63:0] word, word_q;
    logic [31:0] high;
    if (n == 0) begin : first
      assign word = word_i;
    end else begin : later
      assign word = stage[n-1].word_q;
    end
    assign high = word[63:32] ^ feistel(word[31:0]);
    always_ff @(posedge clk_i) word_q <= {high, word[31:0] ^ feistel(high)};
  end

  assign word_o = stage[STAGES-1].word_q;

endmodule

`default_nettype wire
