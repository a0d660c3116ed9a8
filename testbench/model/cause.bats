#!/usr/bin/env bats
# The likely cause of a design's failures.
load ../cli/common

export FPCOSIM_CACHE=$BUILD/check-cache

# HABIT FAULT OPERATION OPTION...
planted() {
    local fused=0 count=(--count 60000)
    [[ $* != *--count* ]] || count=()
    [[ $3 != *mulAdd* ]] || fused=1
    run "$FPCOSIM" check "$ROOT/testbench/model/planted.sv" "$ROOT"/testbench/designs/float_*.sv \
        --top planted --latency 0 --tie "habit=$1" --tie "fault=$2" --tie fused=$fused --op "$3" \
        "${count[@]}" "${@:4}"
}

# Whether a Python expression holds of `first` and `kinds`, the causes in report.json.
reported() {
    python3 -c 'import json, sys
report = json.load(open("report.json"))
first, kinds = report["mismatch"]["cause"], {k["differs"]: k["cause"] for k in report["kinds"]}
assert eval(sys.argv[1]), (first, kinds)' "$1"
}

# CAUSE [HEADING]
blamed() {
    said 1 && [ "$(grep -E '^(Likely|Possible) cause' <<<"$output")" = "${2:-Likely cause}: $1." ]
}

blamed_nothing() {
    said 1 && [[ $output != *"Likely cause"* && $output != *"Possible cause"* ]]
}

@test "a right design has no cause" {
    planted 0 0 'riscv f16_mulAdd'
    said 0
    [[ $output != *"Likely cause"* ]]
}

@test "another rounding mode is named" {
    planted 3 0 'riscv f16_mul'
    blamed "where it fails, the design rounds as in the mode rtz"
    planted 5 0 'riscv f16_mulAdd' --keep-going
    blamed "where it fails, the design rounds as in the mode rne"
    planted 4 0 'riscv f16_mul' --keep-going
    blamed "the design has the modes rdn and rup swapped"
}

@test "tininess judged the other way is named" {
    planted 0 3 'riscv f16_mul'
    blamed "the design judges tininess before rounding, as +tinybefore does"
    planted 0 3 'riscv+tinybefore f16_mul'
    said 0
    planted 0 0 'arm+dn f16_mul'
    blamed "the design judges tininess after rounding, as +tinyafter does"
}

@test "flushing, or its lack, is named" {
    planted 1 0 'riscv f16_mulAdd'
    blamed "the design reads subnormal operands as zero, as +daz does"
    planted 6 0 'riscv f16_mul' --keep-going
    blamed "the design flushes tiny results to zero, as +ftz does"
    planted 0 0 'riscv+daz+ftz f16_mul' --keep-going
    blamed "the design flushes nothing, though +daz+ftz asks it to"
}

@test "another profile is named" {
    planted 0 0 'x86 f16_mul' --keep-going
    blamed "the design follows the profile riscv"
}

@test "a product rounded before the sum is named, in JSON and HTML too" {
    planted 2 0 'riscv f16_mulAdd' --json report.json --html report.html
    cause="the design rounds the product before it adds, so it is not fused"
    blamed "$cause"
    reported "{first, *kinds.values()} == {'$cause.'}"
    grep -q "$cause" report.html
}

# Faults 2 and 4 fail only as rtz and rne would, but the vectors that pass rule those modes out.
@test "a plain fault is blamed on no rule" {
    for fault in 1 2 4 6; do
        planted 0 $fault 'riscv f16_mul' --keep-going --json report.json
        blamed_nothing
        reported 'first is None'
    done
}

@test "beside a plain fault, only the kind that a rule explains has a cause" {
    planted 5 6 'riscv f16_mul' --keep-going --json report.json
    said 1 "      Likely cause: where it fails, the design rounds as in the mode rne."
    reported 'first is None'
    reported 'kinds["flags (invalid missing)"] is None'
}

@test "lines of a file give a cause, unless only the file is wrong" {
    printf 'riscv f16_mul rne %s\n' '3C01 3E01' 'BC01 3E01' >lines.vec
    planted 3 0 'riscv f16_mul' --vectors lines.vec --count 1
    blamed "where it fails, the design rounds as in the mode rtz" "Possible cause, from only 2 failures"
    head -1 lines.vec >one.vec
    planted 3 0 'riscv f16_mul' --vectors one.vec --count 1
    blamed "where it fails, the design rounds as in the mode rtz or rdn" "Possible cause, from only 1 failure"
    echo 'riscv f16_mul rne 3C01 3E01 -> 3E02 01' >wrong.vec
    planted 0 0 'riscv f16_mul' --vectors wrong.vec --count 1
    blamed_nothing
}

# SED-SCRIPT AFTER-SCRIPT OPTION...: the model as a device, with its lines edited before and after.
edited() {
    run "$FPCOSIM" check --count 8000 --json report.json "${@:3}" \
        --dut "exec:sed '$1' | '$FPCOSIM' eval - | sed 's/^[^ ]*/riscv/; $2'"
}

@test "a profile of several changed rules is found, and then passes" {
    run -0 python3 "$ROOT/testbench/model/hidden_profiles.py" "$FPCOSIM" 1 1
}

# bats test_tags=long
@test "many such profiles are found" {
    run -0 python3 "$ROOT/testbench/model/hidden_profiles.py" "$FPCOSIM" 2 8
}

@test "beside a fault, the closest profile is given, with an answer that it leaves" {
    edited 's/^riscv/x86+daz/' 's/-> 7BFF 05/-> 7C00 05/' --op 'riscv f16_{add,mul} {rne,rtz}' --keep-going \
        --html page.html
    grep -q 'x86+daz {f16_add,f16_mul}' page.html
    said 1 "No profile fits." "  --op 'x86+daz {f16_add,f16_mul} {rne,rtz}'" \
        "IEEE 754 does not allow +daz=on" "-> 7BFF 05  # got 7C00 05"
    reported 'first is None and kinds["result (infinity for the largest number)"] is None'
    reported '0 < report["profiles"][0]["wrong"] < report["profiles"][0]["wrong_as_stated"]'
}

@test "a profile that no architecture has is pointed out, and current ones are preferred" {
    edited 's/^riscv/x86+signed-low=max/' '' --op 'riscv f16_to_i8 rtz'
    said 1 "x86+signed-low=max" "no built-in profile"
    edited 's/^riscv/loongarch/' '' --op 'riscv f16_{add,mul} rne'
    said 1 "this profile gives all"
    [[ $output != *ns32k* && $output != *maverick* && $output != *"no built-in"* ]]
}

@test "a fault that is like a rule in some answers makes no profile" {
    edited '/ rdn /s/^riscv/riscv+nan-sign=negative/' '' --op 'riscv f16_mul'
    blamed_nothing
    reported 'not report["profiles"]'
}

@test "a rule that one operation follows is a cause, but makes no profile" {
    edited '/_mul /s/^riscv/riscv+daz/' '' --op 'riscv f16_{add,mul} rne'
    blamed "the design reads subnormal operands as zero, as +daz does"
    reported 'not report["profiles"]'
}
