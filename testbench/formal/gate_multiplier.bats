#!/usr/bin/env bats
# `check --prove` on multipliers that are built from gates.
# bats file_tags=long
load ../check/designs

# FAULT OPTION...
booth() {
    echo 'riscv f32_mul rne 1.0 1.0' >one.vec
    check -I "$ROOT/testbench/designs" "$ROOT/testbench/designs/float_mul.sv" --top float_mul \
        --tie "fault=$1" --op 'riscv f32_mul' -D BOOTH=4 --prove --vectors one.vec "${@:2}"
}

@test "multipliers in many styles are proved, and none with a changed gate" {
    PYTHONPATH=$BUILD/share/fpcosim/python run python3 -B "$ROOT/testbench/formal/multipliers.py"
    ended_with 0 "8 styles lifted, and no changed gate taken for a multiplier"
}

@test "a binary32 Booth array with a prefix adder is proved" {
    booth 0 -D PREFIX
    said 0 "riscv f32_mul rmm: proved for all inputs"
}

@test "rare faults in its rows and its tree come back as operands" {
    for fault in 8 9; do
        booth $fault
        caught "riscv f32_mul"
        [[ $output != *"proved for all"* ]]
    done
}
