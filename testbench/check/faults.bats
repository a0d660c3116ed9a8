#!/usr/bin/env bats
# `check` passes right designs of each structure, and generated stimulus alone catches each kind of
# fault in reported-bugs.vec.
load designs

@test "a combinational design passes" {
    check "${RIGHT[@]}"
    said 0 "combinational" "riscv f32_to_i32 rmm" "5000000 passed, 0 failed"
    to_integer 0 64 1 0 --op 'riscv f64_to_ui32'
    said 0
    to_integer 0 32 0 1 --op 'x86 f32_to_i32'
    said 0
    to_integer 0 64 0 2 --op 'mips-2008 f64_to_i32'
    said 0
}

@test "a pipeline passes, with several operations" {
    compare 0 32 --op 'mips-2008 f32_eq' --tie question=0 --op 'x86 f32_lt' --tie question=1
    said 0 "of latency 2" "5000000 passed, 0 failed"
    compare 0 64 --op 'riscv f64_eq' --tie question=0
    said 0
}

@test "designs with a handshake pass" {
    to_float 0 --op 'riscv ui32_to_f32' --unused zero
    said 0 "with a handshake" "400000 passed, 0 failed"
    narrow 0
    said 0
}

@test "faults in float to integer are caught" {
    to_integer 1 32 0 0 --op 'riscv f32_to_i32 rne'
    caught "riscv f32_to_i32 rne CF000000"
    to_integer 2 64 1 0 --op 'riscv f64_to_ui32 rne'
    caught "riscv f64_to_ui32 rne C1EFFFFFFFF"
    to_integer 3 32 1 0 --op 'riscv f32_to_ui32 rtz'
    caught "riscv f32_to_ui32 rtz 80000000"
    to_integer 4 32 0 1 --op 'x86 f32_to_i32 rtz'
    caught "x86 f32_to_i32 rtz"
    to_integer 5 64 0 2 --op 'mips-2008 f64_to_i32 rup'
    caught "mips-2008 f64_to_i32 rup"
}

# bats test_tags=long
@test "faults in comparison are caught" {
    compare 1 32 --op 'riscv f32_lt' --tie question=1
    caught ""
    compare 2 64 --op 'riscv f64_eq' --tie question=0
    said 1 "(subnormal)"
    compare 3 64
    said 1 "expected 0011" "got 1101"
    compare 4 32 --op 'x86 f32_lt' --tie question=1
    said 1 "expected 0 10, got 0 00"
    compare 5 32 --op 'mips-2008 f32_eq' --tie question=0
    said 1 "signal flags"
}

@test "faults in conversion to float are caught" {
    narrow 1
    said 1 "expected 7FC00000"
    to_float 1 --op 'riscv ui32_to_f32 rtz' --unused zero
    caught ""
    to_float 2
    caught "x86 ui64_to_f32 rne"
}

@test "a result that is lost under back-pressure or comes twice is caught, and replays" {
    to_float 3
    said 1 "pipe stall"
    run -1 sh -c "$(replay_command)"
    to_float 4
    caught "x86 ui64_to_f32 "
}

# bats test_tags=long
@test "a design that compares and converts gets both in one stream, in proofs too" {
    both 0 --count 200000 --prove
    said 0 "compare and convert: 200000 of" "f32_class: proved for all inputs"
    both 1
    said 1 "Shrunk to 2 lines" f32_class f32_to_i32
    run -1 sh -c "$(replay_command)"
    both 1 --count 1 --prove
    said 1 "Shrunk to 2 lines" f32_class f32_to_i32
}

@test "a waiting result that the idle bus overwrites is caught" {
    for fault in 2 3; do
        both $fault
        said 1 "pipe stall" "pipe idle"
    done
}

@test "what is ignored passes, is named, and hides nothing else" {
    narrow 1 --ignore nan-payload --json report.json
    said 0 "Ignored: nan-payload"
    grep -q '"ignored": "nan-payload"' report.json
    narrow 2 --ignore nan-payload,inexact
    said 1 "signal flags"
    narrow 2 --ignore underflow
    said 0 "Ignored: underflow"
    to_integer 4 32 0 1 --op 'x86 f32_to_i32' --ignore invalid-result
    said 0 "Ignored: invalid-result"
    to_integer 1 32 0 0 --op 'riscv f32_to_i32' --ignore invalid-result
    said 1
}
