#!/usr/bin/env bats
# The model against recorded instructions and MPFR, and what its library shows to the outside.
load ../cli/common

@test "every recorded line of arithmetic passes" {
    run "$FPCOSIM" diff "$VECTORS"/arithmetic/*
    ended_with 0 "236767 passed, 0 failed"
}

@test "the recorded lines tell the profiles and modifiers apart" {
    for change in 's/^x86/arm/' 's/+ftz//' 's/+daz//' 's/^x86 /x86+tinybefore /'; do
        zcat "$VECTORS/arithmetic/x86.vec.gz" | grep ' f32_mul ' | sed "$change" >changed.vec
        run "$FPCOSIM" diff --dut model changed.vec
        said 1
    done
}

@test "a slice of the sweep against MPFR agrees" {
    sweep=$BUILD/testbench/model/mpfr_sweep
    for format in f16 bf16; do
        for kind in add mul div; do
            run "$sweep" $format $kind 2/8999
            ended_with 0 "${format}_$kind: 524288 inputs agree with MPFR in all 6 modes"
        done
    done
    run "$sweep" e4m3 mulAdd 1/31
    ended_with 0 "e4m3_mulAdd: 655360 inputs agree with MPFR in all 6 modes"
    run "$sweep" f16 add 0/4
    said 2 usage
}

@test "the library exports only what its headers declare, and has no writable data" {
    exported=$(nm -D --defined-only --format=just-symbols "$BUILD/libfpmodel.so")
    [[ $exported == *fpm_apply_batch* ]]
    for name in $exported; do
        grep -qw "$name" "$ROOT"/c-model/include/fpmodel/*.h
    done
    run -1 grep -E ' O \.(data|bss)\s' <(objdump -t "$BUILD/libfpmodel.a")
}

# bats test_tags=long
@test "clang builds the model too, with debugging information" {
    make -s -C "$ROOT" BUILD="$PWD/clang" CC=clang CFLAGS='-O3 -g' model
    [ -s clang/libfpmodel.a ]
}
