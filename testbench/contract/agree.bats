#!/usr/bin/env bats
# harness.sv and accept.sv against the C loop, clock by clock. SEED=N tries other traffic and tolerances.
load ../cli/common

AGREE=$BUILD/testbench/contract/agree
SOURCES=$ROOT

# CONTRACT CLOCKS
compare() {
    "$AGREE" "$1" "${SEED:-1}" >job.json
    PYTHONPATH=$SOURCES/python FPCOSIM_PROVER_ENV='' python3 -B "$BATS_TEST_DIRNAME/gates.py" .
    run "$AGREE" "$1" "${SEED:-1}" gates.aag "$2"
}

# As `said`, where each word must have been counted at least once.
agreed() {
    said 0 "They agree" && for word in "$@"; do [[ $output =~ [1-9][0-9]*" $word" ]] || return; done
}

@test "they agree on every skip and tolerance" {
    compare tolerances 12000
    agreed exact excused skipped result
}

@test "they agree on fixed latencies, with and without in_valid" {
    for contract in latencies no_valid; do
        compare $contract 12000
        agreed exact result moved
    done
}

@test "they agree on a handshake, in order and with tags" {
    for contract in handshake tags; do
        compare $contract 12000
        agreed exact result lost extra withdrawn changed moved
    done
}

@test "they agree on one operation at a time" {
    compare hold 12000
    agreed exact result lost extra moved
}

# bats test_tags=long
@test "a mistake in either module is found" {
    mkdir -p copy/sim
    cp -r "$ROOT/python" copy
    SOURCES=copy
    while IFS='|' read -r contract mistake; do
        cp -r "$ROOT/sim/wrapper" copy/sim
        sed -i "$mistake" copy/sim/wrapper/*.sv
        compare "$contract" 12000
        said 1 "They disagree"
    done <<'END'
tolerances|s/<= ulp_i/< ulp_i/
handshake|s/RESET_CLOCKS - 1 + RESET_WAIT/RESET_CLOCKS + RESET_WAIT/
tags|s/dut_flags_i & dropped_flags_q/dropped_flags_q/
hold|s/at_rest && is_pulse_q/at_rest/
END
}
