#!/usr/bin/env bats
# Estimates, IEEE 754's exponent operations, fixed point and their like, from recordings to proofs.
load ../check/designs

MORE=$VECTORS/more

# FAULT AT OPTION...
small() {
    check --binding "$BATS_TEST_DIRNAME/small_operations.binding" --tie "fault=$1" --tie "at=$2" \
        --count 1000000 "${@:3}"
}

@test "every recorded line passes" {
    run "$FPCOSIM" diff "$MORE"/*.vec.gz
    ended_with 0 "49659 passed, 0 failed"
}

@test "the recorded lines tell these operations from their neighbours" {
    for change in 's/negOfMulAdd/negMulSub/' 's/minimum/min/' 's/maxMag/max/' 's/_modular/ rtz/' \
        '/Estimate/s/^arm /arm+estimate=riscv /' '/Estimate/s/+ftz//' 's/i32q31/i32q30/'; do
        zcat "$MORE"/*.vec.gz | sed -n "${change}p" >changed.vec
        run "$FPCOSIM" diff --dut model changed.vec
        said 1
    done
}

@test "the specification gives the recorded answers, and the model's in other formats" {
    "$FPCOSIM" stimulus --count 6000 'x86 {i8q64,ui64q64}_to_{e2m5,f64} rdn' \
        '{arm+ftz,riscv+sat} {e2m5,bf16,f128}_{recipEstimate,scaleB,scaleB_i8,to_ui8q64,to_i64q3} rup' \
        'arm+daz {e2m5,bf16,f128}_{rsqrtEstimate,logB,nextUp,nextDown,maxMag,to_ui16_modular}' >other.vec
    "$BUILD/testbench/formal/describe" "$MORE"/*.vec.gz other.vec >vectors.json
    PYTHONPATH=$ROOT/python run -0 python3 -B "$ROOT/testbench/formal/check_spec.py" 11 <vectors.json
    [[ $output =~ ^[0-9]{4,}" agreed, 0 differed"$ ]]
}

@test "an estimate is refused without its tables, and fixed point outside a conversion" {
    run "$FPCOSIM" eval x86 f32_recipEstimate 3.0
    said 2 "x86 has no f32_recipEstimate" "+estimate=arm"
    run "$FPCOSIM" eval x86+estimate=arm f32_recipEstimate 3.0
    ended_with 0 "x86+estimate=arm f32_recipEstimate rne 40400000 -> 3EAA8000 00"
    for refusal in "i32q8_add 0 0:can only be converted" "i8q4_dot1_f32 0 0 0:no fixed point" \
        "i16q8_to_f32 128.0:outside the range of i16q8"; do
        # shellcheck disable=SC2086  # a line's words
        run "$FPCOSIM" eval arm ${refusal%:*}
        said 2 "${refusal#*:}"
    done
}

@test "they run in lanes, and are explained" {
    run "$FPCOSIM" eval arm f16x2_scaleB_i16 1.0,2.0 +1,-1
    ended_with 0 "arm f16x2_scaleB_i16 rne 3C00,4000 0001,FFFF -> 4000,3C00 00"
    run "$FPCOSIM" eval arm i16q8x2_to_f16 1.499,-0.25
    ended_with 0 "arm i16q8x2_to_f16 rne 0180,FFC0 -> 3E00,B400 00"
    run "$FPCOSIM" eval --explain arm f32_rsqrtEstimate 3.3
    said 0 "index   1010011" "Arm's table"
    run "$FPCOSIM" eval --explain arm f32_to_i16q8 1.7
    said 0 "kept    +1.10110011 * 2^0, with guard 0 and sticky 1" "result  1.69921875"
}

@test "DPI-C gives an estimate the profile's tables, and takes fixed point by its name" {
    cat >bench.c <<'END'
#include <stdio.h>
#include "fpmodel_dpi.c"
static void show(const char *profile, const char *kind, const char *to) {
    uint32_t three[4] = {0x40400000}, result[4];
    unsigned char status;
    const char *fault =
        fpm_dpi_apply(result, &status, profile, "f32", kind, 0, three, three, three, to, 0, 0, 0);
    printf(*fault ? "refused " : "%X ", result[0]);
}
int main(void) {
    show("arm", "recipEstimate", ""), show("riscv", "recipEstimate", "");
    show("x86", "recipEstimate", ""), show("arm", "to", "i32q16"), show("arm", "modular", "i8");
}
END
    cc -I "$ROOT/c-model/dpi" -I "$ROOT/c-model/include" bench.c "$BUILD/libfpmodel.a" -o bench
    [ "$(./bench)" = "3EAA8000 3EAA0000 refused 30000 3 " ]
}

@test "a name from elsewhere is explained, and only a slip of the hand gets a suggestion" {
    for name in minimumNumber:+minnum=number maxNumMag:+minnum=2008 minimumMagnitude:+minnum=nan \
        fmin:"differ on NaNs" minium:"differ on NaNs" fnmadd:"after rounding" fms:"mulSub is a*b-c" \
        nmsub:negOfMulSub scaleF:"an integer" ilogb:"as a float" mod:"no fmod" nge:unlt ult:f32_unlt \
        rsqrt14:--ulp nextafter:nextUp asin:list tan:list log10:list sqr:list to_i24:list lte:list; do
        run "$FPCOSIM" eval riscv "f32_${name%%:*}" 0
        said 2 "unknown operation" "${name#*:}"
        [[ $output != *"did you mean"* ]]
    done
    for slip in f32_sqtr:f32_sqrt f32_mul_add:f32_mulAdd f16x2_ad:f16x2_add fp32_add:f32_add \
        f32_to_u32:f32_to_ui32 f32_recipEstmate:f32_recipEstimate; do
        run "$FPCOSIM" eval riscv "${slip%:*}" 0
        said 2 "did you mean '${slip#*:}'?"
    done
}

# bats test_tags=long
@test "each planted fault is found, and the right twin passes" {
    for planted in "1 77 recipEstimate" "2 5 recipEstimate" "3 27 nextUp" "4 3 minMag" \
        "5 29 scaleB" "6 0 scaleB" "7 9 logB" "8 1 to_i32q16" "9 54 to_i32_modular"; do
        read -r fault at operation <<<"$planted"
        small "$fault" "$at"
        caught "riscv f32_$operation "
    done
    small 10 0
    said 1 "the design computes negMulSub"
    sed "s/^op riscv f32/op riscv+estimate=arm f32/; s|^source |&$BATS_TEST_DIRNAME/|; s|\.\./designs|$ROOT/testbench/designs|" \
        "$BATS_TEST_DIRNAME/small_operations.binding" >arm.binding
    check --binding arm.binding --tie fault=0 --tie at=0 --count 100000
    said 1 "Likely cause: the design follows"
    small 0 0
    ended_with 0 "1000000 passed, 0 failed"
}

# bats test_tags=long
@test "each is proved, and a fault that a few vectors miss is refuted" {
    small 0 0 --count 1000 --prove
    said 0
    [ "$(grep -c 'proved for all inputs' <<<"$output")" = 24 ]
    small 2 5 --count 24 --prove
    said 1 "riscv f32_recipEstimate rne: the proof found a counterexample"
}

# bats test_tags=long
@test "init finds them all, and tells a negation after rounding from one before" {
    echo 'module unit (input clk, input [31:0] a, b, c, input [2:0] op, rm, output [31:0] result,
            output [4:0] flags);
        small_operations inner (.kind(op), .round(rm), .fault(0), .at(0), .*); endmodule' >unit.sv
    run -0 --separate-stderr "$FPCOSIM" init unit.sv -I "$BATS_TEST_DIRNAME" \
        -I "$ROOT/testbench/designs" --top unit
    said 0 recipEstimate nextUp minMag scaleB logB to_i32q16 f16_negOfMulAdd
    [[ $output != *negMulSub* ]]
}
