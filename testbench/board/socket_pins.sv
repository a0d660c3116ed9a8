// A `socket` design on a bus, with the ports of am9511a so that the same test drives both. The
// data bus goes through a level shifter that obeys the design, as docs/boards/socket.md wires it.
module socket_pins (
    input  logic       clk_i,
    input  logic       original_i,
    input  logic       chip_clk_i,
    input  logic       reset_i,
    input  logic       cs_ni,
    input  logic       cd_i,
    input  logic       rd_ni,
    input  logic       wr_ni,
    input  logic       eack_ni,
    input  logic       svack_ni,
    input  logic [7:0] db_i,
    output logic [7:0] db_o,
    output logic       db_enable_o,
    output logic       pause_no,
    output logic       end_no,
    output logic       svreq_o
);

  wire [7:0] db_io;
  wire end_line;
  logic shifter_dir_o, shifter_oe_no;

  pullup (end_line);
  assign end_no = end_line;
  assign db_io = !shifter_oe_no && !shifter_dir_o ? db_i : 'z;
  assign db_o = db_io;
  assign db_enable_o = !shifter_oe_no && shifter_dir_o;

  socket_top board (.original_ni(!original_i), .end_no(end_line), .*);

endmodule
