#!/usr/bin/env bats
# `check --prove` on fused forms: the cut, the cases, and their shards.
# bats file_tags=long
load ../check/designs

PROVED="proved for all inputs"
SMALL=(-G ExponentBits=3 -G FractionBits=4 --op 'riscv e3m4_negMulAdd')
SINGLE=(--op 'riscv f32_negMulAdd')
UNIT=(fused_{unit,operand,multiplier,rounder,stage}.sv --top fused_unit --count 1000 --prove
    --no-netlist --tie negate_product=1 --tie negate_addend=0)

# [SED-SCRIPT]: copies the example here, changed.
plant() {
    cp "$ROOT"/examples/fused_unit/*.sv .
    sed -i "${1-}" fused_unit.sv
}

# CONDITION: flips the product's last bit.
plant_in_product() {
    plant "s/terms_d.product = product;/terms_d.product = product ^ (2 * Precision)'($1);/"
}

unproved() {
    said "$@" && [[ $output != *"$PROVED"* ]]
}

steps() {
    PYTHONPATH=$BUILD/share/fpcosim/python run -0 python3 -B "$BATS_TEST_DIRNAME/fused_steps.py" \
        "$BUILD/testbench/formal/describe" "$1"
}

@test "cases with a gap, a time-out, a dead process or another design's records prove nothing" {
    steps Cases
}

@test "shards prove a fused form only all together, and only if they are of one design" {
    plant
    check "${UNIT[@]}" "${SMALL[@]}" --shard 1/2 --results kept --json report.json
    unproved 0 "negMulAdd rne: undecided" "Result in kept/shard-1-of-2.json"
    grep -q "merge. adds the shards up" report.json
    run "$FPCOSIM" merge kept
    unproved 2 "shard 2 of 2 is missing"
    check "${UNIT[@]}" "${SMALL[@]}" --shard 2/2 --results kept
    run "$FPCOSIM" merge kept
    said 0 "negMulAdd rne: $PROVED" "negMulAdd rmm: $PROVED" "control: proved"

    sed 's/"cases": "/&0/' kept/shard-2-of-2.json >other.json
    run "$FPCOSIM" merge kept/shard-1-of-2.json other.json
    unproved 2 "have other cases"
    sed 's/"of": 2/"of": 1/; s/"total": 2/"total": 1/' kept/shard-1-of-2.json >other.json
    run "$FPCOSIM" merge other.json
    unproved 2 "is not shard 1"

    plant "s/^endmodule/\`ifdef SYNTHESIS\nwire spare = a[0];\n\`endif\n&/"
    check "${UNIT[@]}" "${SMALL[@]}" --shard 2/2 --results kept
    unproved 2 "from another build"
}

@test "a fault at one alignment fails one shard, and so the merge" {
    plant "s/terms_d.product_sign = product_sign/& ^ (shift == 11 \&\& {a[3:0], b[3:0], c} == 16'h5B2D)/"
    local statuses=""
    for shard in 1 2; do
        check "${UNIT[@]}" "${SMALL[@]}" --shard $shard/2 --results kept
        statuses+=$status
    done
    [[ $statuses == 01 || $statuses == 10 ]]
    run "$FPCOSIM" merge kept
    unproved 1 ": refuted" " 2D"
}

@test "the specification gives the same however it normalises, and is SMT-LIB's" {
    steps Cuts
    PYTHONPATH=$ROOT/python run python3 -B "$BATS_TEST_DIRNAME/prove_spec.py" \
        "$BUILD/testbench/formal/describe" riscv{,+ftz}' e2m2_mulAdd'
    said 1 "riscv e2m2_mulAdd: proved" "1 proved, 1 differ"
}

@test "a fault on one factor, or on one product of 48 bits, comes back as real operands" {
    plant "s/.x(a_significand)/.x(a_significand ^ 24'(a == 32'h4A3C91D7))/"
    check "${UNIT[@]}" "${SINGLE[@]}"
    unproved 1 "the proof found a counterexample" " 4A3C91D7 "
    plant_in_product "product == 48'hB7E151 * 48'hEA09E7"
    check "${UNIT[@]}" "${SINGLE[@]}"
    unproved 1 "Shrunk to one line" # a quick machine may factor it among the rare conditions
}

@test "a fault on a product that no factors have is no counterexample" {
    plant_in_product "product == 521"
    check "${UNIT[@]}" "${SMALL[@]}"
    said 0 "$PROVED"
}

@test "an interrupted proof resumes, and proves each case once" {
    plant
    local job=("${UNIT[@]}" -G ExponentBits=5 -G FractionBits=6 --op 'riscv e5m6_negMulAdd' --jobs 1)
    "$FPCOSIM" check "${job[@]}" --shard 1/2 --results kept >said 2>&1 3>&- &
    for _ in {1..1200}; do
        grep -qs '^proved' kept/cases-1-of-2.txt && break
        sleep 0.05
    done
    kill $!
    wait $! || [ $? -eq 130 ]
    run cat said
    unproved 0 "resumes from kept/cases-1-of-2.txt"
    [ ! -e kept/shard-1-of-2.json ]
    check "${job[@]}" --shard 1/2 --results kept
    said 0 "Result in"
    [ -z "$(cut -d: -f2 kept/cases-1-of-2.txt | sort | uniq -d)" ]
}
