#!/usr/bin/env bats
# These are slow to build, and most need `make setup-yowasp`, so `make test-boards` runs them.
load ../board

@test "the HX8K's bitstreams pass, unpacked again" {
    plug_in hx8k bitstream --latency 0
    passes_each_unit
    run -0 "$BUILD/fpga/hx8k/socket.bitstream/bus_timing" fast 24 1500 1
}

@test "the ULX3S's netlist passes vectors for each unit" {
    plug_in ulx3s netlist --latency 0
    passes_each_unit arithmetic
}

@test "the Colorlight i5's netlist passes vectors for each unit" {
    plug_in colorlight-i5 netlist --latency 0
    passes_each_unit arithmetic
}

@test "the Tang Nano 9K's netlist passes vectors for each unit" {
    plug_in tangnano9k netlist --latency 0
    passes_each_unit
}

@test "the Tang Nano 20K's netlist passes vectors for each unit" {
    plug_in tangnano20k netlist --latency 0
    passes_each_unit
}
