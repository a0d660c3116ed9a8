#!/usr/bin/env bats
# bats file_tags=quick
# The rules that no vector file holds, with answers worked out from their definitions.
load ../cli/common

agree() {
    run "$FPCOSIM" diff -
    said 0 " 0 failed"
}

@test "the default NaN and that of an invalid operation have any sign and pattern" {
    agree <<'END'
riscv+default-nan=7FFFFFFF f64_sqrt rne BFF0000000000000 -> 7FFFFFFFFFFFFFFF 10
riscv+default-nan=7FC00001 f16_add rne 7E55 3C00 -> 7E01 00
riscv+default-nan=7FA00000+nan-sign=negative f128_sqrt rne -1.0 -> FFFF4000000000000000000000000000 10
arm+default-nan=7F800001 e5m2_sqrt rne BC -> 7D 10
riscv+invalid-nan=7FBFFFFF f32_sqrt rne BF800000 -> 7FBFFFFF 10
riscv+invalid-nan=7FBFFFFF f32_sqrt rne FF800001 -> 7FC00000 10
riscv+nan-sign=invalid f32_sqrt rne BF800000 -> FFC00000 10
riscv+nan-sign=invalid f32_sqrt rne FFC00001 -> 7FC00000 00
riscv+nan-sign=result f32_mul rne FF800000 00000000 -> FFC00000 10
riscv+nan-sign=result f32_div rne 80000000 80000000 -> 7FC00000 10
riscv+nan-sign=result f32_sub rne 7F800000 7F800000 -> 7FC00000 10
riscv+nan-sign=result f32_sub rdn 7F800000 7F800000 -> FFC00000 10
riscv+nan-sign=result f32_negMulAdd rne 7F800000 00000000 3F800000 -> FFC00000 10
END
    run "$FPCOSIM" eval riscv+default-nan=7FC12345 f32_sqrt rne 0
    said 2 "whose bits 17 to 1 are all alike"
}

@test "a NaN operand is found in any order, and may lose its payload or change its sign" {
    agree <<'END'
x86+nan-order=bac f32_add rne 7FC00001 7FC00002 -> 7FC00002 00
x86+nan-order=acb f32_mulAdd rne 3F800000 7FC00002 7FC00003 -> 7FC00003 00
x86+nan-order=bca f32_mulAdd rne 7FC00001 3F800000 7FC00003 -> 7FC00003 00
x86+nan-order=cba f32_mulAdd rne 7FC00001 7FC00002 3F800000 -> 7FC00002 00
x86+nan-order=bac f16_dot2_f32 rne 7E01,0000 0000,7E02 00000000 -> 7FC04000 00
x86+dn=signed f32_add rne 7F800001 FFC00002 -> 7FC00000 10
x86+nan-negate=all f32_sub rne 3F800000 7FC00002 -> FFC00002 00
x86+nan-negate=on f32_sub rne 3F800000 7FC00002 -> 7FC00002 00
arm+signed-nan=sign f32_to_i16 rne FFC00000 -> 8000 10
arm+unsigned-nan=sign f32_to_ui8 rne 7FC00000 -> FF 10
x86+ftz+flush=silent f32_mul rne 80800000 3F000000 -> 80000000 00
END
}

@test "conversions of 8 and 16 bits follow each profile's rule for 32" {
    agree <<'END'
x86 f32_to_i16 rne 47000000 -> 8000 10
x86 f32_to_ui8 rne BF800000 -> FF 10
powerpc f32_to_i8 rne 7FC00000 -> 80 10
powerpc f32_to_ui16 rne 7FC00000 -> 0000 10
powerpc f32_to_i8 rne 42FF0000 -> 7F 10
loongarch f32_to_i16 rne 7FC00000 -> 0000 10
mips-legacy f32_to_i8 rne C3010000 -> 7F 10
arm f32_to_ui8 rtz BF000000 -> 00 01
powerpc ui16_to_f16 rne FFFF -> 7C00 05
END
}

@test "powerpc's compare writes a field of the condition register" {
    agree <<'END'
powerpc f64_cmp 1.0 2.0 -> 1000 00
powerpc f64_cmp 2.0 1.0 -> 0100 00
powerpc f64_cmp 0.0 -0.0 -> 0010 00
powerpc f64_cmp_signaling nan 1.0 -> 0001 10
END
    run "$FPCOSIM" branch powerpc ge GE
    said 1 "holds on unordered" "Use GE and NU."
    run "$FPCOSIM" branch loongarch ge
    said 0 "fcmp.sle.s cd,b,a"
}
