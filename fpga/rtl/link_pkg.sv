`default_nettype none

// The numbers of the serial protocol. docs/boards/link.md describes it, and sim/link is its other end.
package link_pkg;

  localparam logic [7:0] VERSION = 8'd2;

  // FLAG lies between frames. Inside one, either byte goes as ESCAPE and itself with TOGGLE flipped.
  localparam logic [7:0] FLAG = 8'h7E;
  localparam logic [7:0] ESCAPE = 8'h7D;
  localparam logic [7:0] TOGGLE = 8'h20;

  // A frame's first byte. The board's answer has the same letter in lower case.
  localparam logic [7:0] HELLO = "H";
  localparam logic [7:0] RESEND = "R";
  localparam logic [7:0] WORK = "W";
  localparam logic [7:0] ANSWER = 8'h20;

  // Follows a frame's last item. So a Load brings at least one byte.
  localparam logic [7:0] END = 8'h00;

  // The top three bits of an item's first byte.
  typedef enum logic [2:0] {
    Load,
    Run,
    Read,
    Timing,
    Push,
    Pop,
    Access,
    Wait
  } item_e;

  // The top three bits of a run's first byte of reply.
  typedef enum logic [2:0] {NoFault, Undue, Withdrawn, Changed, Moved, Hung} fault_e;

endpackage

`default_nettype wire
