#!/usr/bin/env bats
# Packed iCEBreaker bitstreams, unpacked and simulated.
# bats file_tags=long
load board

@test "the bench bitstream passes vectors for its two units through its UART pins" {
    plug_in icebreaker bitstream --latency 0
    run "$FPCOSIM" diff "$DUT" "$ROOT/testbench/apu/commands.vec"
    said 0 " passed, 0 failed"
    run "$FPCOSIM" run "$DUT" --count 1000
    said 0 compare "43 of 43 opcodes" "2000 passed, 0 failed"
}

@test "the socket bitstream passes bus cycles on its pins, in both timings" {
    run -0 "$BUILD/fpga/icebreaker/socket.bitstream/bus_timing" fast 24 1500 1
    run -0 "$BUILD/fpga/icebreaker/socket.bitstream/bus_timing" original 24 1500 2
}

@test "a user's bitstream passes through its UART pins, but for the fault that only synthesis sees" {
    grep -q " 1 DSPs" "$BUILD/fpga/half_fused.txt"
    local check=("$FPCOSIM" check --binding "$ROOT/testbench/board/half_fused.binding")
    plug_in icebreaker file --latency 0
    run "${check[@]}" "$DUT" --count 30000
    said 0 "30000 passed, 0 failed"
    echo "riscv f16_mulAdd rne 4123 3E45 3C00" >rare.vec
    run -0 "${check[@]}" --vectors rare.vec
    run "${check[@]}" "$DUT" --vectors rare.vec
    said 1 "0 passed, 1 failed"
}
