#!/usr/bin/env bats
# Our own pipelines, through the bindings that are installed beside them.
load ../check/designs

# UNIT OPTION...
pipeline() {
    check --binding "$ROOT/rtl/$1/fp_$1.binding" "${@:2}"
}

@test "the comparator passes in every operation of its binding, and fails if one is miswired" {
    pipeline compare --count 500000
    said 0 "500000 passed, 0 failed"
    pipeline compare --count 10000 --only 'arm f32_*' --for '*_unlt_*: drive select_i = 4'
    caught "arm f32_unlt"
}

# bats test_tags=long
@test "the converter passes in every operation of its binding, and both are proved in some" {
    pipeline convert --count 500000
    said 0 "500000 passed, 0 failed"
    pipeline convert --count 10000 --only 'arm f32_to_i32' --prove
    said 0 "arm f32_to_i32 rmm: proved for all inputs"
    pipeline compare --count 10000 --only 'x86 f64_cmp' --prove
    said 0 "x86 f64_cmp: proved for all inputs"
}
