#!/usr/bin/env bats
# The smallest formats, rules, dot products and MX blocks.
load ../cli/common

export FPCOSIM_CACHE=$BUILD/check-cache

refuses() {
    run "$FPCOSIM" eval "${@:2}"
    said 2 "$1"
}

# OPERATION OPTION...: the example, as four lanes of binary16 with no scales.
four_halves() {
    run "$FPCOSIM" check "$ROOT"/examples/dot_unit/*.sv --top dot_unit -G Terms=4 -G E=5 -G M=10 \
        -G Specials=2 -G Align=22 --tie sa=127 --tie sb=127 --count 20000 --op "$@"
}

@test "the lines that were derived from published rules pass" {
    run "$FPCOSIM" diff "$VECTORS/dot/low-precision.vec.gz"
    ended_with 0 "4000 passed, 0 failed"
}

@test "Arm's dot products give what QEMU's instructions gave" {
    run "$FPCOSIM" diff "$VECTORS/dot/arm.vec.gz"
    ended_with 0 "3400 passed, 0 failed"
}

@test "every measurement of a tensor core passes, and not with one more bit of alignment" {
    measured=$ROOT/../shared/vectors/tensor-cores.vec.gz
    [ -f "$measured" ] || skip "the measurements are not part of this project"
    run "$FPCOSIM" diff "$measured"
    ended_with 0 "14400 passed, 0 failed"
    zcat "$measured" | sed -n 's/^volta /volta+align=24 /p' >wider.vec
    run "$FPCOSIM" diff wider.vec
    said 1
}

@test "formats without infinities, NaNs, -0 or a sign, and narrow integers" {
    cat >lines.vec <<'END'
riscv e2m1_add 6.0 6.0 -> 6.0 05
riscv f32_to_e2m1 nan -> 6.0 10
riscv f32_to_e3m2 -inf -> -28.0 00
riscv e2m3_class 1F -> +normal 00
riscv f32_to_e4m3fnuz 240.0 -> 7F 00
riscv f32_to_e4m3fnuz -250.0 -> 80 05
riscv e5m2fnuz_neg 00 -> 00 00
riscv e5m2fnuz_abs 80 -> 80 00
riscv e5m2fnuz_mul 81 01 -> 00 03
riscv e8m0_to_f32 00 -> 0x1p-127 00
riscv e8m0_mul 80 81 -> 82 00
riscv f32_to_e8m0 1.5 -> 80 01
riscv f32_to_e8m0 0.0 -> 00 03
riscv f32_to_e8m0 -1.0 -> FF 10
riscv e5m2_class 7D -> qnan 00
riscv e5m2ieee_class 7D -> snan 00
riscv f32_to_tf32 1.0 -> 1FC00 00
riscv f32_to_i8 -200.0 -> 80 10
riscv ui16_to_f16 FFFF -> inf 05
END
    run "$FPCOSIM" diff lines.vec
    ended_with 0 "19 passed, 0 failed"
    refuses "e2m1 has no 'nan'" riscv e2m1_abs nan
    refuses "e8m0 has no sign" riscv e8m0_abs -2.0
    run "$FPCOSIM" show e8m0 80
    said 0 "MX scale E8M0" "exact        2"
}

@test "integer sums, scales, blocks and each rule of a dot product" {
    cat >lines.vec <<'END'
riscv ui8_i8_dot2_i16 FF,FF 7F,7F 0000 -> FD02 00
riscv+sat ui8_i8_dot2_i16 FF,FF 7F,7F 0000 -> 7FFF 00
riscv i8_mxdot1_f32 40 C0 0.0 80 81 -> -8.0 00
riscv e2m1_mxdot1_f32 2 2 0.0 FF 7F -> nan 00
riscv bf16_to_e2m1_mx3 1.0,-14.0,0.0 -> 1,F,0 80 05
riscv f32_to_i8_mx2 1.0,-0.5 -> 40,E0 7F 00
riscv f32_to_e4m3_mx2 1.0,nan -> 00,00 FF 00
riscv+specials=elements f32_to_e4m3_mx2 1.0,nan -> 78,7F 77 00
riscv f16_dot3_f16 2048.0,1.0,1.0 1.0,1.0,1.0 0.0 -> 2050.0 00
riscv+step=1 f16_dot3_f16 2048.0,1.0,1.0 1.0,1.0,1.0 0.0 -> 2048.0 01
riscv+step=1+order=reverse f16_dot3_f16 2048.0,1.0,1.0 1.0,1.0,1.0 0.0 -> 2050.0 00
riscv+align=2 f16_dot1_f16 4.0 1.0 -1.5 -> 3.0 01
riscv+align=2+cut=rdn f16_dot1_f16 4.0 1.0 -1.5 -> 2.0 01
riscv+align=2+cut=sticky f16_dot1_f16 rup 4.0 1.0 0.5 -> 4401 01
riscv+align=2+join=after f16_dot1_f16 4.0 1.0 -1.5 -> 2.5 00
riscv+align=2 f16_dot1_f16 1.5 1.5 0.25 -> 2.5 00
riscv+align=2+exponent=true f16_dot1_f16 1.5 1.5 0.25 -> 2.0 01
riscv+align=2+floor=-1 f16_dot1_f16 0.1875 1.0 0.0 -> 0.125 01
riscv+keep=1+round=rup f16_dot1_f16 1.0 1.0 0.125 -> 1.5 01
END
    run "$FPCOSIM" diff lines.vec
    ended_with 0 "19 passed, 0 failed"
}

@test "a rule is read in any order and letter case, and printed in the table's" {
    run "$FPCOSIM" eval riscv+NAN-sign=negative+min=NAN+daz f32_min nan 1.0
    ended_with 0 "riscv+daz+nan-sign=negative+min=nan f32_min FFC00000 3F800000 -> FFC00000 00"
    run "$FPCOSIM" list rules
    said 0 "+min=number|2008|nan|ternary" "+align=exact|1..120" "+floor=none|-254..-1"
    run "$FPCOSIM" eval riscv+compare=x86 f32_cond BE 1.0 2.0
    said 0 "-> 1 00"
}

@test "rules and arrays that make no sense are refused" {
    refuses "did you mean 'align'" riscv+algin=3 f16_dot1_f32 0 0 0
    refuses "write +align=exact|1..120" riscv+align=121 f16_dot1_f32 0 0 0
    refuses "needs a value" riscv+step f16_dot1_f32 0 0 0
    refuses "set twice" riscv+step=1+step=2 f16_dot1_f32 0 0 0
    refuses "for dot products alone" riscv+step=2 f32_add 0 0
    refuses "only dot products" hopper f32_add 0 0
    refuses "do not take these operands" volta bf16_dot1_f32 0 0 0
    refuses "takes no rounding mode" volta f16_dot1_f32 rne 0 0 0
    refuses "1 to 256 elements" riscv f16_dot257_f32 0 0 0
    refuses "at most 11 exponent" riscv f128_dot1_f128 0 0 0
    refuses "16384" riscv f64_dot200_f64 0 0 0
}

@test "an explanation shows each term as it was aligned" {
    run "$FPCOSIM" eval --explain volta f16_dot5_f32 1.0,0x0401,0,0,2.0 1.0,1.0,0,0,1.0 0.0
    said 0 "Sum 1 cuts each term to a multiple of 2^-23" "= +1.0000000001 * 2^-14, cut to +1 * 2^-14" \
        "2 products are zero" "Sum 2 cuts each term to a multiple of 2^-22"
}

# bats test_tags=long
@test "the example passes, and has bins" {
    run "$FPCOSIM" check --binding "$ROOT/examples/dot_unit/dot_unit.binding" --count 50000 --coverage
    said 0 "50000 passed, 0 failed" "lone sticky term"
}

@test "a design that aligns its terms is told by which rules, and then passes" {
    four_halves 'riscv f16_dot4_f32'
    said 1 "Likely cause: the design follows the rule" "--op 'riscv+align=22 f16_dot4_f32"
    four_halves 'riscv+align=22 f16_dot4_f32'
    ended_with 0 "20000 passed, 0 failed"
    four_halves 'riscv+daz+step=2+align=30+cut=rne+join=after f16_dot4_f32'
    said 1 "Likely cause: the design follows the rule" "--op 'riscv+align=22 f16_dot4_f32"
}

# bats test_tags=long
@test "no rules are blamed for a fault" {
    four_halves 'riscv+align=22 f16_dot4_f32' --drive 'c=c ^ (c[30:23] == 130)'
    said 1
    [[ $output != *"Likely cause"* ]]
}
