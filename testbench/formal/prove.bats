#!/usr/bin/env bats
# The quick proofs, and that a proof can fail.
# bats file_tags=long
load ../cli/common

setup_file() {
    export FPCOSIM_PROVER_ENV=${FPCOSIM_PROVER_ENV-$BUILD/prover-env}
    plant_bug "$BATS_FILE_TMPDIR/buggy" "${SUBNORMAL_BUG[@]}" "${STICKY_BUG[@]}"
}

# The proof with these words in its name fails, with a line that only the buggy build gets wrong.
refutes() {
    local buggy=$BATS_FILE_TMPDIR/buggy
    run make -s -C "$buggy" BUILD=build prove ONLY="$1"
    said 2 FAILED "replay: fpcosim diff"
    run -1 "$buggy/build/fpcosim" diff "$buggy/build/prove/counterexample-1.vec"
    "$FPCOSIM" diff "$buggy/build/prove/counterexample-1.vec"
}

@test "the quick proofs hold" {
    run make -s -C "$ROOT" BUILD="$BUILD" prove QUICK=1
    said 0 "compare" "convert" "arithmetic" "apu" " proved, 0 failed"
}

@test "the smallest subnormal taken for zero is refuted" {
    refutes "compare f32"
}

@test "a sticky bit that ignores the lowest bit is refuted" {
    refutes "convert i64_to_f32"
}

@test "a time-out is a failure" {
    run make -s -C "$BATS_FILE_TMPDIR/buggy" BUILD=build prove ONLY="convert f64_to_f32" \
        PROVE_TIMEOUT=0.001
    said 2 UNDECIDED "0 proved"
}

@test "a term means the same as gates, to CaDiCaL and to ABC" {
    PYTHONPATH=$BUILD/share/fpcosim/python run python3 -B "$ROOT/testbench/formal/gates_agree.py"
    ended_with 0 "384 samples agree"
}
