#!/usr/bin/env bats
# An operation that is not in the model's table goes through check by its signature alone.
load ../check/designs

FPCOSIM=$BUILD/with_function
ONES=3C00,3C00,3C00,3C00,3C00,3C00,3C00,3C00,3C00,3C00,3C00

peak() {
    check --binding "$ROOT/testbench/signature/peak.binding" --tie "fault=$1" "${@:2}"
}

@test "a line with an array and two outputs is answered by its reference" {
    run "$FPCOSIM" eval "model peak $ONES,-2.0 FFF 0.5 1 +100"
    said 0 "model peak $ONES,C000 FFF 3800 1 00000064 -> 4000 0000006F 00"
    run "$FPCOSIM" eval "model peak $ONES,-2.0 7FF 0.5 0 +100 -> * +100 *"
    said 0
    run "$FPCOSIM" eval "model peak $ONES,-2.0 7FF 0.5 0 +100 -> * +111 *"
    said 1 "signal position"
    run "$FPCOSIM" eval "model peak $ONES FFF 0.5 1 +100"
    said 2 "the field values has 12 elements, not 11"
}

@test "a right design passes generated vectors and a sweep of an element" {
    peak 0 --count 20000
    said 0 "20000 passed"
    peak 0 --sweep "$ONES,all 800 1.0 0..1 +7"
    said 0 "131072 passed"
    peak 1 --sweep "$ONES,all 800 1.0 0..1 +7"
    said 1 "model peak $ONES,3C01 800 3C00 0 00000007"
}

@test "a mismatch names its output, and is shrunk to a line that replays" {
    peak 1 --count 20000 --html report.html --json report.json
    caught "model peak "
    said 1 "signal position" "VALUES is " "BASE is "
    run -1 sh -c "$(replay_command)"
    grep -q 'FLOOR is' report.html
    peak 2 --count 20000 --keep-going
    said 1 "model peak: largest (sign)"
}

@test "the bits above a field are arbitrary, and are set by its name" {
    peak 3 --count 20000
    said 1 $'Shrunk to 2 lines:\n  pipe set base=FF'
    run -1 sh -c "$(replay_command)"
    peak 3 --count 20000 --unused zero
    said 0
}

@test "a tolerance holds for each output alone" {
    peak 4 --count 20000
    said 1 "signal largest"
    peak 4 --count 20000 --ignore nan-payload
    said 0
    peak 1 --count 20000 --ignore nan-payload
    said 1 "signal position"
}

@test "the fields are the roles, and what cannot be done for them is refused" {
    peak 0 --port a=floor
    said 2 "unknown role 'a'"
    peak 0 --op 'riscv f16_neg'
    said 2 "differ from those of the operations before it"
    peak 0 --read 'position=position[30:0]' --count 100
    said 2 "just as wide as its field"
    peak 0 --prove
    said 2 "it has no proof or grade"
}
