#!/usr/bin/env bats
# Special functions, and the errors of a unit that approximates one.
load ../check/designs

reciprocal() {
    check "$ROOT/testbench/signature/reciprocal.sv" --top reciprocal --op 'riscv bf16x2_recip rne' \
        --skip nan,inf,zero,subnormal "$@"
}

@test "special functions are correctly rounded, with IEEE 754's special cases" {
    run "$FPCOSIM" diff "$ROOT/testbench/signature/special.vec"
    said 0 " 0 failed"
}

@test "a reciprocal is what the model's division gives" {
    "$FPCOSIM" stimulus 'riscv {e4m3,f16,f32,f128}_recip' --count 40000 |
        sed -E 's/_recip (...)/_div \1 1.0/' >quotients.vec
    run "$FPCOSIM" diff quotients.vec
    ended_with 0 "40000 passed, 0 failed"
}

@test "under --ulp the largest and the mean error are against the exact value" {
    reciprocal --ulp 1 --vectors - <<<'riscv bf16x2_recip rne 3.0,1.0'
    said 0 "in 2 finite results: mean 0.3333 ulp, largest 0.6667 ulp" "bf16_recip rne 4040 -> 3EAA"
    reciprocal --ulp 1 --count 20000 --html report.html --json report.json
    said 0 "largest 0.99"
    grep -q '<rect .* ulp</title>' report.html
    grep -q '"largest": 0.99' report.json
    reciprocal --ulp 0 --count 20000
    said 1 "signal result["
}

@test "shards keep their errors" {
    for shard in 1/2 2/2; do
        reciprocal --ulp 1 --sweep '3F80..4040/0xC0,3F80' --no-netlist --shard $shard --results results
        said 0
    done
    run "$FPCOSIM" merge results
    said 0 "in 4 finite results: mean 0.1667 ulp, largest 0.6667 ulp"
}
