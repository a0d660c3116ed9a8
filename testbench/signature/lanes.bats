#!/usr/bin/env bats
# FxN_OP: each lane has its own operands.
load ../check/designs

lanes() {
    check "$ROOT/examples/f32_to_i32.sv" "$ROOT/testbench/signature/lanes.sv" --top lanes \
        --count 100000 --tie "fault=$1" "${@:2}"
}

converts() {
    lanes "$1" --tie signs=0 --tie b=0 --op 'riscv f32x8_to_i32' "${@:2}"
}

two_lanes() {
    check "$ROOT/examples/f32_to_i32.sv" "$ROOT/testbench/cases/two_lanes.sv" --top two_lanes \
        -G "BUG=$1" --op 'riscv f32x2_to_i32' --port a=x --port result=y --tie mask=3 --count 50000
}

@test "a line of lanes has an array for each field, and ORs their flags" {
    run "$FPCOSIM" eval riscv f16x2_add 1.0,2.0 1.0,2.0
    said 0 "riscv f16x2_add rne 3C00,4000 3C00,4000 -> 4000,4400 00"
    run "$FPCOSIM" eval arm f16x3_div rtz 1.0,1.0,0 3.0,0,0
    said 0 "-> 3555,7C00,7E00 19"
    run "$FPCOSIM" eval arm f128x2_cond GE 1.0,nan 1.0,1.0
    said 0 "arm f128x2_cond GE 3FFF" "-> 1,0 00"
    run "$FPCOSIM" eval riscv f16x2_add 1.0,2.0 1.0
    said 2 "the field b has 2 elements, not 1"
    run "$FPCOSIM" eval riscv f16x257_add 1.0 1.0
    said 2 "1 to 256 lanes"
    run "$FPCOSIM" eval riscv f32x256_add 1.0 1.0
    said 2 "limit of 16384 bits"
}

@test "each lane of generated vectors is what the scalar operation gives" {
    "$FPCOSIM" stimulus 'x86+ftz f32x3_mulAdd' --count 3000 >lanes.vec
    for lane in 1 2 3; do
        awk -v n=$lane '{ sub("x3", ""); for (i = 4; i <= 8; i++) if (split($i, e, ",") > 1) $i = e[n]
            $9 = "*"; print }' lanes.vec
    done >scalar.vec
    run "$FPCOSIM" diff scalar.vec
    ended_with 0 "9000 passed, 0 failed"
}

@test "a flag that one lane loses or adds is found, and the lane is named" {
    converts 0 --coverage
    said 0 "100000 passed" "riscv f32x8_to_i32, lane 7:"
    converts 1 --json report.json
    said 1 "In lane 5: riscv f32_to_i32 " "It needs the operands of lane 5."
    grep -q '"lane": 5' report.json
    converts 2
    caught "riscv f32x8_to_i32 "
    said 1 ",00000000,4EFFFFFF,00000000 ->" "It needs the operands of lane 6."
    run -1 sh -c "$(replay_command)"
}

@test "a tolerance goes by each lane's own flags" {
    converts 3 --ignore invalid-result
    said 0
    converts 4 --ignore invalid-result
    said 1 "signal result[6]"
}

@test "operations of different counts of lanes share the ports" {
    lanes 0 --tie signs=1 --op 'riscv f32{,x2,x8}_copySign'
    said 0 "100000 passed"
    lanes 0 --tie signs=1 --op 'riscv f32{x2,x8}_copySign' --upper zero
    said 1 "upper"
}

@test "lanes that wait for each other pass, unless a wire is crossed or a flush is missed" {
    two_lanes 0
    said 0
    two_lanes 3
    said 1 "signal result[1]" "In lane 1:"
    two_lanes 1
    said 1 "pipe flush"
}

@test "an unpacked array has a lane in each element" {
    cat >signs.sv <<'END'
module signs (input logic [7:0] a [3:0], output logic [7:0] result [4]);
  for (genvar i = 0; i < 4; i++) assign result[i] = a[i] ^ 8'h80;
endmodule
END
    check signs.sv --top signs --op 'riscv e5m2x4_neg' --count 5000
    said 0
}

# bats test_tags=long
@test "a solver proves a scalar on ports that lanes share, and refuses the lanes by name" {
    lanes 0 --tie signs=1 --op 'riscv f32{,x8}_copySign' --count 5000 --prove
    said 2 "riscv f32_copySign: proved" "riscv f32x8_copySign has no specification for a solver"
}
