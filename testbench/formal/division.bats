#!/usr/bin/env bats
# `check --prove` on division and square root. --no-netlist keeps it from running every input.
load ../check/designs

PROVED="proved for all inputs"
SINGLE=(-G ExponentBits=8 -G FractionBits=23)

# OPERATION OPTION...
style() {
    check "$BATS_TEST_DIRNAME/dividers.sv" "$ROOT/examples/divider/divider_round.sv" \
        --top dividers --op "$1" "${@:2}" --count 1000 --prove --no-netlist
}

proved() {
    said 0 "rne: $PROVED" "rmm: $PROVED"
}

# By the proof, and not by the vectors before it.
refuted() {
    said 1 "the proof found a counterexample" "Shrunk to one line" && [[ $output != *"$PROVED"* ]]
}

steps() {
    PYTHONPATH=$BUILD/share/fpcosim/python run -0 python3 -B "$BATS_TEST_DIRNAME/division_steps.py" \
        "$BUILD/testbench/formal/describe" "$1"
}

@test "a false statement about the steps, or a gap between the cases, proves nothing" {
    steps Guards
}

# bats test_tags=long
@test "a step that fails gives operands, or else is undecided" {
    steps Faults
}

# bats test_tags=long
@test "a non-restoring square root is proved" {
    style 'riscv e5m16_sqrt' -G IsRoot=1 -G Restores=0
    proved
}

# bats test_tags=long
@test "a fault in a step of a division comes back as operands" {
    style 'riscv e5m16_div' -G Fault=1
    refuted
}

# bats test_tags=long
@test "divisions are proved in a pipeline, with / and %, and with no remainder kept" {
    style 'riscv e5m16_div' -G Restores=0 -G ShiftsSmaller=1 -G StepsPerClock=3 --latency 6
    proved
    style 'riscv e5m16_div' -G UsesOperators=1
    proved
    style 'riscv e5m16_div' -G MoreSteps=18 -G DropsRemainder=1
    proved
}

# bats test_tags=long
@test "faults in a digit, in the rounder and for special and subnormal operands come back as binary32 operands" {
    for fault in 2 3 4 5; do
        style 'riscv f32_div' "${SINGLE[@]}" -G Fault=$fault
        # On a quick machine, the search for rare conditions gets to some of these first.
        said 1 "generated: 1000 of 1000" "Shrunk to one line"
        [[ $output != *"$PROVED"* ]]
    done
}

# bats test_tags=long
@test "the example, whose clocks depend on its operands, is proved" {
    check "$ROOT"/examples/divider/*.sv --top divider -G ExponentBits=4 -G FractionBits=7 \
        --op 'riscv e4m7_div' --tie is_root=0 --count 1000 --prove --no-netlist
    proved
}
