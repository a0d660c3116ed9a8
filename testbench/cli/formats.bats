#!/usr/bin/env bats
# bats file_tags=quick
# Formats, modifiers and operations that are rows of a table, in each command.
load common

# WORDS ANSWER
gives() {
    # shellcheck disable=SC2086  # the words of a line
    run "$FPCOSIM" eval $1
    ended_with 0 "$2"
}

# MESSAGE WORD...
refuses() {
    run "$FPCOSIM" eval "${@:2}"
    said 2 "$1"
}

@test "eval takes any format, and prints modifiers in one order" {
    gives 'riscv f16_lt 1.0 2.0' 'riscv f16_lt 3C00 4000 -> 1 00'
    gives 'x86 f128_to_bf16 rod 1.001' 'x86 f128_to_bf16 rod 3FFF004189374BC6A7EF9DB22D0E5604 -> 3F81 01'
    gives 'ARM+Sat+ftz+DAZ f32_to_e4m3 1000.0' 'arm+daz+ftz+sat f32_to_e4m3 rne 447A0000 -> 7E 05'
    gives 'riscv e6m9_class 0x1' 'riscv e6m9_class 0001 -> +subnormal 00'
    gives 'riscv+box64 f32_neg 1.0' 'riscv+box64 f32_neg FFFFFFFF3F800000 -> FFFFFFFFBF800000 00'
}

@test "an operand may be written as C and Verilog write it" {
    for one in 3F80_0000 "32'h3F800000" 1.0f 0x3f800000; do
        gives "arm f32_add $one 0" 'arm f32_add rne 3F800000 00000000 -> 3F800000 00'
    done
    gives 'arm f32_class qnan' 'arm f32_class 7FC00000 -> qnan 00'
    refuses 'wrong size' arm f32_class "16'h3C00"
    refuses 'ambiguous' arm f64_class 0.1f
}

@test "what makes no sense is refused with the cause" {
    refuses "2 to 15 exponent bits" arm e1m2_add 0 0
    refuses "2 to 15 exponent bits" arm e16m3_add 0 0
    refuses "cannot both hold" arm+tinybefore+tinyafter f32_add 0 0
    refuses "takes no rounding mode" arm f32_min rne 0 0
    refuses "there is no f32_mul_f16" arm f32_mul_f16 0 0
    refuses "has no 'inf'" arm e4m3_class inf
    refuses "-32 (right) to +31 (left)" maverick i64_shift +1 +32
    refuses "f32_mulAdd" arm f32_muladdd 0 0 0
}

@test "a line that the RTL lacks runs on the model alone, unless --dut rtl is given" {
    printf '%s\n' 'arm f32_lt 1.0 2.0 -> 1 00' 'arm f16_sqrt 4.0 -> 4000 00' >two.vec
    run "$FPCOSIM" diff two.vec
    said 0 "1 on the model alone" "2 passed, 0 failed"
    run "$FPCOSIM" diff --dut rtl two.vec
    said 2 "two.vec:2" "has no arm f16_sqrt"
}

@test "a wrong expectation in a wide format is decoded" {
    run "$FPCOSIM" diff - <<<'x86 f128_add 1.0 1.0 -> 40000000000000000000000000000001 00'
    said 1 "40000000000000000000000000000000" "0 passed, 1 failed"
}

@test "sweep takes narrow, wide and three-operand operations" {
    run "$FPCOSIM" sweep riscv f16_to_e5m2 rod all
    ended_with 0 "65536 passed, 0 failed"
    run "$FPCOSIM" sweep arm e4m3_mulAdd all 0x0..0xF 0x70..0x7F
    ended_with 0 "65536 passed, 0 failed"
    run "$FPCOSIM" sweep x86 f128_to_f64 0x3FFF0000000000000FFFFFFFFFFFFF00..0x3FFF00000000000010000000000000FF
    ended_with 0 "512 passed, 0 failed"
}

@test "show takes any format" {
    run "$FPCOSIM" show bf16 3.14159
    said 0 4049 3.140625
    run "$FPCOSIM" show e4m3 7E
    said 0 448
}

@test "every operation that list names is one that stimulus, eval and diff take" {
    mapfile -t names < <("$FPCOSIM" list operations f16 | grep -v '_cond$\|_reserved$\|_swap_nan$')
    [ "${#names[@]}" -gt 60 ]
    "$FPCOSIM" stimulus --count 20000 "${names[@]/#/arm }" >all.vec
    [ "$(grep '^arm' all.vec | cut -d' ' -f2 | sort -u | wc -l)" -eq "${#names[@]}" ]
    run "$FPCOSIM" diff all.vec
    ended_with 0 "20000 passed, 0 failed"
    diff <("$FPCOSIM" eval all.vec | grep '^arm') <(grep '^arm' all.vec)
}
