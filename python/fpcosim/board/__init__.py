"""From a design to a loaded FPGA board. The boards themselves are data, in fpga/boards."""
