// Names a pipeline's pins for the waveform, the model's beside the device's. Nothing reads them.
`default_nettype none
/* verilator lint_off UNUSEDSIGNAL */
module pipeline_view (
    input wire        clk_i,
    input wire [31:0] control_i,
    input wire [63:0] a_i, b_i, c_i, a_high_i, b_high_i, c_high_i,
    input wire [63:0] result_i, model_result_i, device_high_i, model_high_i,
    input wire [ 7:0] status_i, model_status_i,
    input wire [15:0] tag_i, model_tag_i, device_tag_i
);

  wire        clk = clk_i;
  wire        in_valid = control_i[16];
  wire        out_ready = control_i[17];
  wire        reset = control_i[18];
  wire        flush = control_i[19];
  wire        stall = control_i[20];
  wire [15:0] tag = tag_i;
  wire [63:0] a = a_i, a_high = a_high_i;
  wire [63:0] b = b_i, b_high = b_high_i;
  wire [63:0] c = c_i, c_high = c_high_i;

  wire [63:0] model_result = model_result_i, device_result = result_i;
  wire [63:0] model_result_high = model_high_i, device_result_high = device_high_i;
  wire [15:0] model_out_tag = model_tag_i, device_out_tag = device_tag_i;
  wire [ 4:0] model_flags = model_status_i[4:0], device_flags = status_i[4:0];
  wire        model_inexact = model_status_i[0], device_inexact = status_i[0];
  wire        model_underflow = model_status_i[1], device_underflow = status_i[1];
  wire        model_overflow = model_status_i[2], device_overflow = status_i[2];
  wire        model_divide_by_zero = model_status_i[3], device_divide_by_zero = status_i[3];
  wire        model_invalid = model_status_i[4], device_invalid = status_i[4];
  wire        model_trap = model_status_i[5], device_trap = status_i[5];
  wire        model_out_valid = model_status_i[6], device_out_valid = status_i[6];
  wire        model_in_ready = model_status_i[7], device_in_ready = status_i[7];

endmodule
/* verilator lint_on UNUSEDSIGNAL */
`default_nettype wire
