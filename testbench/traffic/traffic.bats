#!/usr/bin/env bats
# Faults that only the right traffic shows, in designs whose arithmetic is right.
load ../check/designs

# FAULT DEPTH OPTION...
handshake() {
    check "$ROOT/testbench/cases/handshake.sv" "$ROOT/examples/f32_to_i32.sv" --top handshake \
        --op 'riscv f32_to_i32' --tie "fault=$1" --tie "depth=$2" "${@:3}"
}

# FAULT OPTION...
patient() {
    check "$BATS_TEST_DIRNAME/patient.sv" --top patient --op 'riscv f16_neg' --tie "fault=$1" "${@:2}"
}

# The last check failed, and so does the command that it printed.
fails_again() {
    [ "$status" -eq 1 ] || return
    run env PATH="$BUILD:$PATH" bash -c "$(replay_command)"
    [ "$status" -eq 1 ]
}

@test "a right queue passes at any depth, and may show valid during reset" {
    for depth in 1 2 8 64 255; do
        handshake 0 "$depth" --count 500000
        ended_with 0 "500000 passed, 0 failed"
    done
    handshake 20 2 --count 500000
    ended_with 0 "500000 passed, 0 failed"
    patient 0
    [ "$status" -eq 0 ]
}

@test "a stalled result must stay valid and unchanged, and valid must not wait for ready" {
    handshake 2 2
    said 1 "out_valid waited for out_ready"
    fails_again
    handshake 3 2
    said 1 "out_valid fell while the result waited for out_ready"
    fails_again
    handshake 4 2
    said 1 "the result changed while it waited for out_ready"
    fails_again
}

@test "--ignore stall leaves those open, says so, and still finds a lost result" {
    for fault in 2 3 4; do
        handshake "$fault" 2 --ignore stall --count 200000
        said 0 stall "200000 passed, 0 failed"
    done
    handshake 7 2 --ignore stall
    [ "$status" -eq 1 ]
}

@test "each fault of the queue is found, and its shrunk case replays" {
    for fault_and_depth in "1 64" "5 8" "6 2" "8 8" "9 2" "11 2" "12 2" "13 2" "14 2" "15 2" "16 2" \
        "17 8" "18 2" "21 8"; do
        read -r fault depth <<<"$fault_and_depth"
        echo "fault $fault"
        handshake "$fault" "$depth"
        fails_again
    done
}

@test "a cache that forgets the rounding mode is found on any seed" {
    for seed in 1 2 3 4 5 6 7 8; do
        handshake 10 2 --seed "$seed"
        said 1 "Shrunk to 2 lines"
    done
}

@test "a fault that needs 40,000 operations is found, shrunk and replayed" {
    patient 1
    said 1 "Shrunk to 40000 lines"
    fails_again
}

@test "long idle spells, long stalls and deep queues are shrunk to what they need" {
    patient 2
    said 1 "pipe idle 1000"$'\n'
    fails_again
    patient 3
    said 1 "pipe stall 100"
    fails_again
    patient 4
    said 1 "Shrunk to 30"
    fails_again
}

@test "a design that passes only from zero is told of --initial zero" {
    patient 5
    said 1 "--initial zero"
    fails_again
    patient 5 --initial zero --count 100000
    ended_with 0 "100000 passed, 0 failed"
}

@test "the verdict is the same on any number of threads" {
    patient 1 --keep-going --jobs 1 --json one.json
    patient 1 --keep-going --jobs 3 --json three.json
    [ "$status" -eq 1 ]
    diff <(grep -v 'seconds\|"replay"\|"date"\|"command"' one.json) <(grep -v 'seconds\|"replay"\|"date"\|"command"' three.json)
}
