`default_nettype none

// The `socket` design: the APU with the Am9511A's pins, and control of a level shifter on its data
// bus. No pin may see 5 V. docs/boards/socket.md has the wiring.
module socket_top (
    input  wire logic       clk_i,        // the board's oscillator
    input  wire logic       original_ni,  // strap: open for fast timing, low for the real chip's
    input  wire logic       chip_clk_i,
    input  wire logic       reset_i,
    input  wire logic       cs_ni,
    input  wire logic       cd_i,
    input  wire logic       rd_ni,
    input  wire logic       wr_ni,
    input  wire logic       eack_ni,
    input  wire logic       svack_ni,
    inout  wire       [7:0] db_io,
    output      logic       pause_no,
    output wire             end_no,       // open drain
    output      logic       svreq_o,
    output      logic       shifter_dir_o,  // high: from the FPGA to the host
    output      logic       shifter_oe_no
);

  logic clk, locked, driving, was_driving_q, end_n;
  logic [7:0] data;

  core_clock clock (.board_clk_i(clk_i), .clk_o(clk), .locked_o(locked));

  am9511a apu (
      .clk_i      (clk),
      .original_i (!original_ni),
      .chip_clk_i,
      .reset_i    (reset_i || !locked),
      .cs_ni,
      .cd_i,
      .rd_ni,
      .wr_ni,
      .eack_ni,
      .svack_ni,
      .db_i       (db_io),
      .db_o       (data),
      .db_enable_o(driving),
      .pause_no,
      .end_no     (end_n),
      .svreq_o
  );

  assign db_io = driving ? data : 'z;
  assign end_no = end_n ? 1'bz : 1'b0;

  // The shifter turns before a read enables it, and turns back a clock after it is disabled.
  initial was_driving_q = 1'b0;
  always @(posedge clk) was_driving_q <= driving;
  assign shifter_dir_o = (!cs_ni && !rd_ni) || driving || was_driving_q;
  assign shifter_oe_no = !driving && !(!cs_ni && !wr_ni && !shifter_dir_o);

endmodule

`default_nettype wire
