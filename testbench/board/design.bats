#!/usr/bin/env bats
# A user's design on the virtual board: blocks, checksums, and faults of the design and of the wire.
load planted

@test "a right design passes on corners, and on random vectors that the board makes" {
    check "${PLANTED[@]}" --dut virtual-board --count 50000
    said 0 "the board made 45904 of them itself" "50000 passed, 0 failed"
}

@test "a sweep takes a vector a clock, across zero and with short laps" {
    check "${PLANTED[@]}" --dut virtual-board --json r.json --sweep '0x1..0x1000 -2.0..2.0/0x2000001'
    ended_with 0 "262144 passed, 0 failed"
    ran_at_full_rate
}

@test "one wrong vector in a million is found through damaged bytes, and the RTL is blamed" {
    BOARD=:flip=3000,repeat=3000 sweep_planted 1 0x0..0xFFFFF
    said 1 "vector 765377: riscv f32_copySign 000BADC0" "the RTL is wrong" "retries for damaged" \
        "765376 passed, 1 failed" "--dut=virtual-board"
}

@test "a block that differed is a failure, even if neither half repeats it" {
    sweep_planted 5 "$AROUND_RARE"
    said 1 "in the block of 65536" "Neither half repeats that" "0 passed, 1 failed"
}

@test "a sweep resumes after the board is unplugged, and then finds its fault" {
    BOARD=:unplug=1350 sweep_planted 1 0x0..0x1FFFFF --results kept
    said 3 "disconnected" "The same command resumes"
    sweep_planted 1 0x0..0x1FFFFF --results kept
    said 1 "passed in an earlier run" "000BADC0" "765376 passed, 1 failed"
}

@test "a block that differed stays a failure when the board goes in mid-search" {
    BOARD=:unplug=200 sweep_planted 2 "$AROUND_RARE" --json r.json
    [[ $status != 0 && $output == *"the checksum differs"* && $output == *disconnected* ]]
    grep -q '^  "failed": 1' r.json
}

@test "a board's name and options are checked before anything is built" {
    check "${PLANTED[@]}" --dut serial
    said 2 "write --dut serial:PORT"
    check "${PLANTED[@]}" --dut virtual-board:netlst
    said 2 netlist
    check "${PLANTED[@]}" --dut virtual-board:flip
    said 2 "flip=VALUE"
    check "${PLANTED[@]}" --dut virtual-board:clock=1000
    said 2 "three times"
}
