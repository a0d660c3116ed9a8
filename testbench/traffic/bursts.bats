#!/usr/bin/env bats
# Faults that need several upsets within one slow operation.
load ../check/designs

# BUG OPTION...
slow_unit() {
    check "$ROOT/examples/f32_to_i32.sv" "$ROOT/testbench/cases/slow_unit.sv" --top slow_unit \
        -G "BUG=$1" --op 'riscv f32_to_i32' "${@:2}"
}

# WATCHED KINDS GAPS LEAST STEPS AT OFFER OPTION... The first upset's kind and gap are the last digit.
bursty() {
    check "$BATS_TEST_DIRNAME/bursty.sv" --top bursty --op 'riscv f16_neg' --tags 3 \
        --tie "watched=$1" --tie "kinds=0x$2" --tie "gaps=0x$3" --tie "least=$4" --tie "steps=$5" \
        --tie "at=$6" --tie "offer=$7" "${@:8}"
}

# The last check failed with a short case, and so does the command that it printed.
fails_again_briefly() {
    [ "$status" -eq 1 ] && [[ $output =~ Shrunk\ to\ ([0-9]+)\ lines ]] || return
    ((BASH_REMATCH[1] <= 16)) || return
    run env PATH="$BUILD:$PATH" bash -c "$(replay_command)"
    [ "$status" -eq 1 ]
}

@test "a long freeze, a free clock and a freeze are found on any seed, and the right unit passes" {
    for seed in 1 2 3 4; do
        slow_unit 4 --seed "$seed"
        fails_again_briefly
    done
    slow_unit 0 --count 300000
    ended_with 0 "300000 passed, 0 failed"
}

# bats test_tags=long
@test "the slow unit's other faults are found" {
    for bug in 1 2 3 5; do
        slow_unit "$bug"
        fails_again_briefly
    done
}

@test "upsets come in any order, with any gap, with and without an offer" {
    local fault
    while read -r -a fault; do
        echo "${fault[*]}"
        bursty "${fault[@]}"
        fails_again_briefly
    done <<'END'
2 00 10 300 12 255 2
2 21 00 100 12 255 1
2 22 30 1 12 255 0
2 11 50 500 12 255 1
2 13 20 1 12 255 2
3 101 210 20 20 255 2
END
    bursty 0 0 0 0 12 255 2 --count 200000
    ended_with 0 "200000 passed, 0 failed"
}

# bats test_tags=long
@test "a burst meets each step of a long operation" {
    bursty 2 11 10 100 100 63 2
    fails_again_briefly
    bursty 2 10 20 40 30 17 2
    fails_again_briefly
}

@test "pipe after times its upsets to the clock, while the next vector is offered" {
    printf '%s\n' 'riscv f16_neg 1.0' 'pipe after 3' 'pipe stall 9' 'pipe after 2' 'pipe freeze 4' \
        'pipe flush' 'riscv f16_neg 2.0' >burst.vec
    # A stall does not stop the steps, and a freeze does.
    bursty 3 210 020 9 30 14 1 --vectors burst.vec
    said 1 "1 passed, 1 failed"
    for miss in "030 9 30 14 1" "120 9 30 14 1" "020 10 30 14 1" "020 9 30 15 1" "020 9 30 14 0"; do
        # shellcheck disable=SC2086
        bursty 3 210 $miss --vectors burst.vec
        ended_with 0 "2 passed, 0 failed"
    done
}

@test "our own units take a schedule too" {
    {
        printf '%s\n' 'pipe after 2' 'pipe stall 3' 'pipe reset' 'pipe after 1' 'pipe reset' 'pipe after 20000'
        "$FPCOSIM" stimulus 'riscv f32_add rne' --count 8
    } >own.vec
    run "$FPCOSIM" diff own.vec
    said 0 "8 passed, 0 failed"
}
