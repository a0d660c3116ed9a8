#!/usr/bin/env bats
# --synthesis, and the traffic that follows a sweep.
# shellcheck disable=SC2016  # the backquotes are Verilog's
load designs

OFF='// synthesis translate_off'
ON='// synthesis translate_on'
NEGATE=(negate.sv --top negate --op 'riscv f16_neg' --count 1000)

# The lines may change the result.
negate() {
    printf '%s\n' 'module negate(input [15:0] a, output logic [15:0] result); always_comb begin' \
        "result = a ^ 16'h8000;" "$@" 'end endmodule' >negate.sv
}

@test "--synthesis fails what only a simulator gets right, and so does its replay" {
    negate 'result = a;' "$OFF" '`ifndef NEVER' 'result[15] = !a[15];' '`endif' "$ON"
    check "${NEGATE[@]}"
    said 0
    check "${NEGATE[@]}" --synthesis
    said 1
    run -1 sh -c "$(replay_command)"
}

# bats test_tags=long
@test "translate_off follows the preprocessor, or is refused" {
    echo 'result = 0;' >spoil.svh
    negate '`ifdef VERILATOR result = 0; `endif' '`ifndef SYNTHESIS result = 0; `endif' \
        '/* pragma translate_off */ result = 0; /* pragma translate_on */' \
        "$OFF" $'`define KEPT \\' 'result ^= 0;' '`include "spoil.svh"' "$ON" '`KEPT' \
        '`ifndef NEVER' "$OFF" 'result = 0;' '`endif' "$ON" \
        '`ifdef NEVER' "$OFF" '`else' 'result = ~result;' '`endif' 'result = ~result;' "$ON"
    check "${NEGATE[@]}" --synthesis
    said 0
    negate '`ifndef NEVER' "$OFF" '`endif' 'result = 0;' "$ON"
    check "${NEGATE[@]}" --synthesis
    said 2 "negate.sv:6 is under a translate_off"
}

@test "a sweep does not pass a queue that overflows, is never set, or waits for ready" {
    local queue=("$ROOT/testbench/board/deep_queue.sv" --top deep_queue --op 'riscv f16_neg'
        --sweep 0x0..0xFF)
    check "${queue[@]}" --tie fault=0
    ended_with 0 "256 passed, 0 failed"
    for fault in 1 2 3; do
        check "${queue[@]}" --tie fault=$fault
        said 1
        run -1 sh -c "$(replay_command)"
    done
}
