`default_nettype none

// Sends each finished reply from its slot, in order. HELLO and RESEND are answered with the board's
// identity, ahead of any further reply; RESEND also goes back to the reply that it names.
module link_sender #(
    parameter logic [ 7:0] Units = '0,
    parameter logic [95:0] About = '0  // the rest of the identity
) (
    input  wire logic        clk_i,
    input  wire logic        hello_i,
    input  wire logic        resend_i,
    input  wire logic [ 7:0] number_i,    // of that frame
    input  wire logic [ 7:0] expected_i,  // the next frame that the receiver will take
    input  wire logic [ 7:0] finished_i,  // the first frame that has no reply yet

    output      logic [11:0] address_o,
    input  wire logic [ 8:0] word_i,      // bit 8 marks the end of a reply

    output      logic        valid_o,
    input  wire logic        ready_i,
    output      logic [ 7:0] byte_o,
    output      logic        busy_o
);

  typedef enum logic [2:0] {Idle, Kind, Number, Payload, Check, Close} state_e;

  state_e state_q;
  logic [7:0] next_q, number_q, index_q, byte_q;
  logic owed_q, greeting_q, identity_q;
  logic full_q, flag_q, check_q, escaped_q;  // about byte_q
  initial begin
    state_q = Idle;
    {next_q, owed_q, greeting_q, full_q, escaped_q} = '0;
  end

  logic [127:0] identity;
  logic [8:0] word;
  assign identity = {8'd0, About, expected_i, Units, link_pkg::VERSION};
  assign word = identity_q ? {&index_q[3:0], identity[{index_q[3:0], 3'd0}+:8]} : word_i;
  assign address_o = {number_q[3:0], index_q};

  logic due, loading, adding, needs_escape;
  logic [7:0] kind, crc;
  logic [23:0] unused_crc;
  assign due = owed_q || next_q != finished_i;
  assign loading = !full_q && (state_q == Idle ? due : state_q != Payload || !word[8]);
  assign kind = !identity_q ? link_pkg::WORK : greeting_q ? link_pkg::HELLO : link_pkg::RESEND;

  // Feeding the CRC its own low byte just shifts the next one down.
  link_crc check (
      .clk_i,
      .clear_i(full_q && flag_q),
      .feed_i (loading),
      .byte_i (check_q ? ~byte_q : byte_q),
      .busy_o (adding),
      .crc_o  ({unused_crc, crc})
  );

  assign needs_escape = !flag_q && (byte_q == link_pkg::FLAG || byte_q == link_pkg::ESCAPE);
  assign valid_o = full_q && !adding;
  assign byte_o = escaped_q ? byte_q ^ link_pkg::TOGGLE : needs_escape ? link_pkg::ESCAPE : byte_q;
  assign busy_o = due || full_q || state_q != Idle;

  always @(posedge clk_i) begin
    if (valid_o && ready_i) begin
      escaped_q <= needs_escape && !escaped_q;
      full_q <= needs_escape && !escaped_q;
    end

    if (!full_q) begin
      full_q <= loading;
      flag_q <= state_q == Idle || state_q == Close;
      check_q <= state_q == Check;
      index_q <= state_q == Number || (state_q == Payload && word[8]) ? '0 : index_q + 8'd1;
      byte_q <= link_pkg::FLAG;
      case (state_q)
        Idle: begin
          identity_q <= owed_q;
          number_q <= next_q;
          owed_q <= 1'b0;
          if (due && !owed_q) next_q <= next_q + 8'd1;
          if (owed_q && greeting_q) next_q <= '0;
          if (due) state_q <= Kind;
        end
        Kind: begin
          byte_q <= kind | link_pkg::ANSWER;
          state_q <= Number;
        end
        Number: begin
          byte_q <= number_q;
          state_q <= Payload;
        end
        Payload: begin
          byte_q <= word[7:0];
          if (word[8]) state_q <= Check;
        end
        Check: begin
          byte_q <= ~crc;
          if (&index_q[1:0]) state_q <= Close;
        end
        default: state_q <= Idle;
      endcase
    end

    if (hello_i || resend_i) begin
      owed_q <= 1'b1;
      greeting_q <= hello_i;
      next_q <= number_i;
    end
    if (hello_i) state_q <= Idle;
  end

`ifdef FPCOSIM_ASSERT
  sender_state_is_named: assert property (@(posedge clk_i) state_q <= Close);
  offered_byte_waits: assert property (@(posedge clk_i)
      valid_o && !ready_i |=> valid_o && $stable(byte_o));
`endif

endmodule

`default_nettype wire
