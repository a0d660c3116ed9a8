#!/usr/bin/env bats
# bats file_tags=quick
load common

@test "TestFloat's lines without the option are recognised" {
    run "$FPCOSIM" diff - <<<"3FC00000 00000002 00"
    said 2 "give --testfloat"
}

@test "TestFloat's lines are read, from standard input unless a file is named" {
    run "$FPCOSIM" diff --testfloat 'x86 f32_lt' <<<$'3F800000 40000000 1 00\n7FC00000 00000000 0 10'
    ended_with 0 "2 passed, 0 failed"
    printf '3ff0000000000001 3F800001 01\r\n' >lines
    run "$FPCOSIM" diff lines --testfloat 'x86 f64_to_f32 rup'
    ended_with 0 "1 passed, 0 failed"
    run "$FPCOSIM" diff lines --testfloat 'x86 f64_to_f32 rne'
    said 1 "lines:1:"
}

@test "the fields may be joined by underscores, as Wally's are" {
    run "$FPCOSIM" diff --testfloat 'x86 f32_lt' <<<$'3F800000_40000000_1_00\r\n7FC0_0000 0000_0000 0 10'
    ended_with 0 "2 passed, 0 failed"
    run -1 "$FPCOSIM" diff --testfloat 'x86 f16_mulAdd' <<<3C00_4000_3C00_4201_00
    run -2 "$FPCOSIM" diff --testfloat 'x86 f16_mulAdd' <<<3C00_4000_4200_00
    [ "$("$FPCOSIM" eval --testfloat 'x86 f32_sqrt' <<<4080_0000)" = "40800000 40000000 00" ]
}

@test "float to integer raises inexact only with --exact, as in TestFloat" {
    local op=(--testfloat 'x86 f32_to_i32 rtz')
    [ "$("$FPCOSIM" eval "${op[@]}" <<<3FC00000)" = "3FC00000 00000001 00" ]
    [ "$("$FPCOSIM" eval "${op[@]}" --exact <<<3FC00000)" = "3FC00000 00000001 01" ]
    run -0 "$FPCOSIM" diff "${op[@]}" <<<"3FC00000 00000001 00"
    run -1 "$FPCOSIM" diff "${op[@]}" --exact <<<"3FC00000 00000001 00"
    run -1 "$FPCOSIM" diff "${op[@]}" <<<"3F800000 00000001 01"
    [ "$("$FPCOSIM" eval --testfloat 'x86 i32_to_f32' <<<01000001)" = "01000001 4B800000 01" ]
}

@test "lines of another function, and no lines, are refused" {
    run "$FPCOSIM" diff --testfloat 'x86 f32_lt' <<<"3F800000 00000001 00"
    said 2 "<stdin>:1:" "two operands"
    run "$FPCOSIM" diff --testfloat 'x86 f32_to_i32' <<<"3FF0000000000000 00000001 00"
    said 2 "8 hex digits"
    run -2 "$FPCOSIM" diff --testfloat 'x86 f32_lt' </dev/null
}
