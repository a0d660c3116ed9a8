#!/usr/bin/env bats
# Packed iCEBreaker bitstreams, unpacked and simulated.
# bats file_tags=long
load board

@test "the bench bitstream passes vectors for each unit through its UART pins" {
    plug_in icebreaker bitstream --latency 0
    passes_each_unit
}

@test "the socket bitstream passes bus cycles on its pins, in both timings" {
    run -0 "$BUILD/fpga/icebreaker/socket.bitstream/bus_timing" fast 24 1500 1
    run -0 "$BUILD/fpga/icebreaker/socket.bitstream/bus_timing" original 24 1500 2
}
