`default_nettype none

// Runs the items of each received frame, and writes its reply. It moves on every other clock, which
// hides the RAM's delay and gives the APU its clock. Every wait has a limit, so a broken unit gives a
// wrong answer and not a hang.
module bench_executor #(
    parameter bit HasApu = 1'b0,
    parameter int AddressBits = 8
) (
    input  wire logic        clk_i,
    input  wire logic        hello_i,      // drop all work
    input  wire logic [ 7:0] expected_i,   // the first frame that has not come yet
    output      logic [ 7:0] finished_o,   // the first frame that has no reply yet
    output      logic        busy_o,

    output      logic [11:0] read_address_o,
    input  wire logic [ 7:0] byte_i,

    output      logic        write_o,
    output      logic [11:0] write_address_o,
    output      logic [ 8:0] word_o,       // bit 8 marks the end of a reply

    // To bench_runner, which takes its settings from byte_i.
    output      logic        set_o,
    output      logic [15:0] address_o,
    output      logic        run_o,
    input  wire logic        done_i,
    input  wire logic [ 7:0] reply_i
);

  localparam logic [7:0] FIRST_ITEM = 8'd2;
  localparam logic [5:0] READ = 6'b01, WRITE = 6'b10;

  typedef enum logic [2:0] {Idle, Fetch, Load, Act, Reply, Finish} state_e;

  state_e state_q;
  logic step_q, dropping_q;
  logic [2:0] item_q;
  logic [4:0] left_q;
  logic [1:0] index_q;
  logic [7:0] read_q, written_q;
  logic [15:0] count_q, operands_q;
  logic [AddressBits-1:0] address_q, reply_address_q;
  initial begin
    state_q = Idle;
    {step_q, dropping_q, finished_o, address_q, run_o} = '0;
  end

  logic is_setting, is_run, is_read, is_push, is_pop, is_access, is_wait, until_idle, reports, acting;
  assign is_setting = item_q <= link_pkg::Run;
  assign is_run = item_q == link_pkg::Run;
  assign is_read = item_q == link_pkg::Read;
  assign is_push = item_q == link_pkg::Push;
  assign is_pop = item_q == link_pkg::Pop;
  assign is_access = item_q == link_pkg::Access;
  assign is_wait = item_q == link_pkg::Wait;
  assign until_idle = is_wait && !index_q[1];  // it brought no count
  assign reports = is_read || is_pop || until_idle || (is_access && operands_q[15]);
  assign acting = state_q == Act;

  logic waited, lining_up, paused, apu_busy;
  logic [7:0] seen;
  assign waited = is_wait && !until_idle && count_q == operands_q[15:0];

  if (HasApu) begin : with_apu
    bench_apu apu (
        .clk_i,
        .step_i     (step_q),
        .restart_i  (acting && item_q == link_pkg::Timing),
        .original_i (operands_q[0]),
        .run_i      (acting && (is_push || is_pop || is_access || is_wait)),
        .if_busy_i  (until_idle),
        .hold_i     (waited),
        .raw_i      (is_access && operands_q[14]),
        .pins_i     (is_push ? WRITE : is_pop ? READ : is_access ? operands_q[13:8] : '0),
        .data_i     (operands_q[7:0]),
        .lining_up_o(lining_up),
        .paused_o   (paused),
        .busy_o     (apu_busy),
        .seen_o     (seen)
    );
  end else begin : without_apu
    logic unused_operands;
    assign unused_operands = ^operands_q;
    assign {lining_up, paused, apu_busy, seen} = '0;
  end

  logic acted, replied;
  always_comb begin
    if (is_run) acted = done_i;
    else if (item_q <= link_pkg::Timing || !HasApu) acted = 1'b1;
    else if (lining_up) acted = 1'b0;
    else acted = count_q[15] || (until_idle ? !apu_busy : is_wait ? waited : !paused);

    replied = index_q[0] || !is_wait;

    word_o[8] = state_q == Finish;
    if (is_read || !HasApu) word_o[7:0] = reply_i;
    else if (is_wait) word_o[7:0] = index_q[0] ? count_q[15:8] : count_q[7:0];
    else word_o[7:0] = seen;
  end

  assign set_o = step_q && state_q == Load && is_setting;
  assign address_o = is_read ? 16'(reply_address_q) : 16'(address_q);
  assign busy_o = finished_o != expected_i;
  assign read_address_o = {finished_o[3:0], read_q};
  assign write_address_o = {finished_o[3:0], written_q};
  assign write_o = step_q && (state_q == Reply || state_q == Finish);

  always @(posedge clk_i) begin
    step_q <= !step_q;
    dropping_q <= hello_i || (dropping_q && !step_q);

    run_o <= acting && is_run && !dropping_q;

    if (step_q && state_q == Load) operands_q[{index_q[0], 3'd0}+:8] <= byte_i;

    // Settings are written, and then a reply is read, each from its start.
    if (set_o) address_q <= address_q + 1'b1;
    if (step_q && state_q == Reply) reply_address_q <= reply_address_q + 1'b1;
    if (dropping_q || (acting && is_run)) {address_q, reply_address_q} <= '0;

    if (step_q) begin
      case (state_q)
        Idle: begin
          read_q <= FIRST_ITEM;
          written_q <= '0;
          if (busy_o) state_q <= Fetch;
        end
        Fetch: begin
          {item_q, left_q} <= byte_i;
          read_q <= read_q + 8'd1;
          index_q <= '0;
          count_q <= '0;
          if (byte_i == link_pkg::END) state_q <= Finish;
          else state_q <= byte_i[4:0] == '0 || byte_i[7:5] == link_pkg::Pop || byte_i[7:5] == link_pkg::Read ? Act : Load;
        end
        Load: begin
          read_q <= read_q + 8'd1;
          left_q <= left_q - 5'd1;
          if (!is_push) index_q <= index_q + 2'd1;
          if (is_push || left_q == 5'd1) state_q <= Act;
        end
        Act: begin
          if (acted) begin
            index_q <= '0;
            if (is_pop || is_read) left_q <= left_q - 5'd1;
            state_q <= reports ? Reply : is_push && left_q != '0 ? Load : Fetch;
          end else if (!lining_up) begin
            count_q <= count_q + 16'd1;
          end
        end
        Reply: begin
          written_q <= written_q + 8'd1;
          index_q <= index_q + 2'd1;
          if (replied) state_q <= (is_pop || is_read) && left_q != '0 ? Act : Fetch;
        end
        default: begin
          finished_o <= finished_o + 8'd1;
          state_q <= Idle;
        end
      endcase
      if (dropping_q) state_q <= Idle;
    end
    if (hello_i || dropping_q) finished_o <= '0;
  end

`ifdef FPCOSIM_ASSERT
  executor_state_is_named: assert property (@(posedge clk_i) state_q <= Finish);
  load_has_bytes_left: assert property (@(posedge clk_i) state_q == Load |-> left_q != '0);
  runs_only_frames_that_came: assert property (@(posedge clk_i)
      state_q != Idle && !dropping_q |-> busy_o);
`endif

endmodule

`default_nettype wire
