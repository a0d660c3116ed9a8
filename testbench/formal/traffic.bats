#!/usr/bin/env bats
# Proofs under stalls, freezes, flushes and resets. One harmless vector stands in for the stimulus,
# so that each fault is left for one step of the proof to find.
load ../check/designs

PROVED="riscv f16_neg: proved for all inputs"

# TOP FAULT OPTION...
prove() {
    echo 'riscv f16_neg 0000' >one.vec
    check "$BATS_TEST_DIRNAME/traffic_designs.sv" --top "$1" --op 'riscv f16_neg' --tie "fault=$2" \
        --vectors one.vec --prove "${@:3}"
}

# The proof found it, and its lines replay.
refuted() {
    said 1 "the proof found a counterexample" "Waveform:" "$@" && [[ $output != *"$PROVED"* ]] &&
        run -1 sh -c "$(replay_command)"
}

@test "a unit whose latency varies is proved, and an offer that spoils its result is found" {
    prove turning 0
    said 0 "every input" "$PROVED" "control: proved"
    prove turning 1 --no-netlist
    refuted "riscv f16_neg: refuted" "2B5D"
}

# bats test_tags=long
@test "a result that outlives a flush is found, unless flushes are assumed away" {
    prove rigid 4
    refuted "control: refuted" "pipe flush"
    prove rigid 4 --assume '!flush' --json report.json
    said 0 "$PROVED, assuming !flush"
    grep -qF 'On every clock, !flush.' report.json
    prove rigid 4 --assume '!flush' --count 100 --read 'result=0'
    said 1 "generated vectors do not heed --assume"
}

# bats test_tags=long
@test "a result that does not wait as it is, or comes only when it is wanted, is found" {
    prove rigid 1
    refuted "can go before out_ready" "pipe stall"
    prove rigid 2
    refuted "can change while it waits" "pipe stall"
    prove rigid 3
    refuted "while \`stall\` is high" "pipe freeze"
    prove turning 2
    refuted "control: refuted" "no result came"
    prove turning 3
    refuted "control: refuted"
}

# bats test_tags=long
@test "a pipeline that is right without back-pressure is not proved if that spoils it" {
    prove rigid 5
    refuted "riscv f16_neg: refuted" "pipe stall"
    prove rigid 6
    refuted "riscv f16_neg: refuted" "pipe stall"
}

# bats test_tags=long
@test "a queue behind a start-up counter and a setting is proved, and what history spoils is found" {
    prove buffered 0
    said 0 "$PROVED" "control: proved"
    prove buffered 1
    refuted "riscv f16_neg: refuted" "pipe stall"
    prove buffered 2
    refuted "riscv f16_neg: refuted" "pipe flush"
}

# bats test_tags=long
@test "results that overtake are proved by their tags, and two that swap tags are found" {
    prove overtaking 0 --tags 3
    said 0 "$PROVED" "control: proved"
    prove overtaking 1 --tags 3
    refuted "riscv f16_neg: refuted" "2B5D"
}

# bats test_tags=long
@test "an assumption about operands is heeded, and one that is vacuous or unreadable is refused" {
    prove turning 4
    said 1 "riscv f16_neg 2B5D"
    prove turning 4 --assume "a != 16'h2B5D"
    said 0 "$PROVED, assuming a != 16'h2B5D"
    prove turning 4 --assume "out_ready ? a != 16'h2B5D : 1"
    said 3 "only with other traffic round them"
    prove turning 4 --assume '!in_valid'
    said 2 "vacuous"
    prove turning 4 --assume '!busy'
    said 2 "no expression over the design's roles" "busy"
    prove turning 4 --assume 'a[16]'
    said 2 "may be undefined"
}
