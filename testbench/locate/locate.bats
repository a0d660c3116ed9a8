#!/usr/bin/env bats
# --locate, and the merging of kinds into faults.
load ../cli/common

export FPCOSIM_CACHE=$BUILD/check-cache

# Whether each Python expression holds of the report `r`, and of `lines`, its first kind's suspects.
reported() {
    python3 -c 'import json, sys
r = json.load(open("r.json"))
lines = [(one["file"], one["line"]) for one in r["kinds"][0]["suspects"]]
for claim in sys.argv[1:]:
    assert eval(claim), (claim, lines, r["faults"])' "$@"
}

# FAULT OPTION...
larger() {
    [ -e larger.sv ] || cp "$ROOT/testbench/locate/larger.sv" .
    run "$FPCOSIM" check larger.sv --top larger --op 'riscv f16_{min,max}' --latency 2 \
        --tie "fault=$1" --tie is_max=0 --for '*_max: drive is_max = 1' --count 4000 \
        --keep-going --json r.json "${@:2}"
}

line_of() {
    grep -n "$1" "$2" | cut -d: -f1
}

@test "kinds that one rule explains are one fault, across operations" {
    larger 1
    said 1 "1 likely fault:" "Likely cause: the design follows the rule +min=2008."
    [[ $output == *"likely fault"*"kinds of failure"* ]]
    reported 'len(r["faults"]) == 1 and len(r["kinds"]) > 2 and not lines' \
        'r["faults"][0]["kinds"] == list(range(len(r["kinds"])))' \
        'r["faults"][0]["count"] == r["failed"]'
}

@test "a wrong constant in a pipeline is located, and the waveform opens on its signals" {
    larger 2
    counts=${lines[-1]}
    larger 2 --locate --html r.html
    ended_with 1 "$counts"
    grep -q '<mark>.*odd_nan' r.html
    wrong=$(line_of "7E01" larger.sv)
    said 1 "1 likely fault:" "larger.sv:$wrong: wire [15:0] odd_nan = 16'h7E01;"
    reported "('larger.sv', $wrong) in lines[:2]" '{file for file, _ in lines} == {"larger.sv"}' \
        '"yosys" in r["record"]["tools"]'

    run gtkwave_shows fpcosim-mismatch.fst fpcosim-mismatch.gtkw
    said 0 "odd_nan[15:0] = 7E01" "is_max = " "a[15:0] = "
    vector=$(python3 -c 'import json; print(json.load(open("r.json"))["mismatch"]["vector"])')
    [[ $output == *"b[15:0] = ${vector##* }"* ]]
}

@test "a failure that needs an earlier vector is said not to be located" {
    larger 3 --locate
    said 1 "Cannot locate riscv f16_m" "alone after a reset"
    reported 'not lines and "Cannot locate" in r["warnings"][0]'
    larger 0 --locate
    said 0
    [[ $output != *locate* ]]
}

@test "without Yosys, the failure is still reported" {
    FPCOSIM_PROVER_ENV='' YOSYS=$PWD/missing larger 2 --locate
    said 1 "Cannot locate failures in this design" "kinds of failure"
    reported 'r["error"] is None and not lines'
}

# bats test_tags=long
@test "a wrong step of an iterative divider is located" {
    cp "$ROOT"/examples/divider/* .
    sed -i 's/f32_/e4m5_/' divider.binding
    sed -i 's/if (fits) quotient_q/if (fits \&\& place_q != 3) quotient_q/' divider.sv
    run "$FPCOSIM" check --binding divider.binding -G ExponentBits=4 -G FractionBits=5 \
        --count 4000 --locate --json r.json
    said 1
    reported "('divider.sv', $(line_of 'place_q != 3' divider.sv)) in lines[:3]"
}

# bats test_tags=long
@test "the tutorial's lost sticky bit is located, with Yosys's own front end too" {
    cp "$ROOT"/examples/half_fpu/* .
    run "$FPCOSIM" check --binding half_fpu.binding --count 8000 --locate --json r.json
    said 1
    reported "('half_multiplier.sv', $(line_of 'sticky  =' half_multiplier.sv)) in lines[:5]"
    sed 's/same = operands/same[0] = a, same[1] = b/' "$ROOT/testbench/locate/larger.sv" >larger.sv
    FPCOSIM_PROVER_ENV='' larger 2 --locate
    reported "('larger.sv', $(line_of "7E01" larger.sv)) in lines[:2]"
}
