#!/usr/bin/env bats
# The generated vectors as a user meets them: on a design, in a file, skipped, and in bins.
load ../check/designs

ADD='riscv f16_add'

# FAULT EXPONENT BIT OPTION...
tie_break() {
    check "$ROOT/testbench/cases/tie_break.sv" --top tie_break --op 'riscv f64_to_f32' \
        --tie "fault=$1" --tie "e=$2" --tie "k=$3" "${@:4}"
}

# FAULT OPTION...
adder() {
    check "$ROOT"/testbench/designs/float_{add,finish,round,shift,unpack}.sv --top float_add \
        -G ExponentBits=5 -G FractionBits=10 --op "$ADD" --tie "fault=$1" "${@:2}"
}

# FAULT OPTION...
crossed() {
    check -I "$ROOT/testbench/designs" "$BATS_TEST_DIRNAME/float_crossed.sv" --top float_crossed \
        --tie "fault=$1" "${@:2}" --op 'riscv f32_add' --tie kind=0 --op 'riscv f32_mul' --tie kind=1 \
        --op 'riscv f32_mulAdd' --tie kind=2
}

# FILE EXPRESSION, over the report `r`
json_holds() {
    python3 -c "import json, sys; r = json.load(open('$1')); sys.exit(not ($2))"
}

@test "each lone sticky bit must break a tie, and the right twin passes" {
    for bit in 0 3 13 15 17 19 27; do
        tie_break 1 0 "$bit"
        caught "riscv f64_to_f32 rne"
    done
    tie_break 0 0 13
    ended_with 0 "5000000 passed, 0 failed"
}

@test "a rounding carry or a tie that is wrong at one exponent is found" {
    for fault_and_exponent in "2 950" "2 1101" "3 931" "3 1077"; do
        read -r fault exponent <<<"$fault_and_exponent"
        tie_break "$fault" "$exponent" 0
        caught "riscv f64_to_f32"
    done
}

@test "faults that need two rare things at once are found, and the right twin passes" {
    local fault=0
    for operation in 'mulAdd rdn' mulAdd mulAdd mul add add; do
        crossed $((++fault))
        caught "riscv f32_$operation "
    done
    crossed 0 --count 300000
    ended_with 0 "300000 passed, 0 failed"
}

@test "a vector is in a bin for each pair of its traits" {
    # A subnormal addend cancels the product.
    echo 'riscv f32_mulAdd rdn 1F400000 1F400000 80120000' >one.vec
    crossed 0 --vectors one.vec --coverage --json report.json
    group="[g for o in r['coverage']['operations'] for g in o['groups'] if g['name'] == 'crossings' and g['reached']]"
    json_holds report.json "[g['reached'] for g in $group] == [3]"
    json_holds report.json "'C subnormal, cancels to zero' not in ${group}[0]['missed']"
    json_holds report.json "'A subnormal, cancels to zero' in ${group}[0]['missed']"
}

@test "stimulus prints the count asked for, with answers that diff agrees with" {
    "$FPCOSIM" stimulus 'arm+ftz f{16,128}_{div,mulAdd}' 'riscv+box64 f32_to_i32 rtz' \
        'maverick i64_shift' --count 9000 >some.vec
    run "$FPCOSIM" diff some.vec
    ended_with 0 "9000 passed, 0 failed"
    [ "$(cut -d' ' -f2 some.vec | sort -u | wc -l)" -eq 6 ]
    [ "$(grep -o '^arm+ftz f16_div r..' some.vec | sort -u | wc -l)" -eq 5 ]
}

@test "a small count is spread over every operation and mode, or refused" {
    for count in 15 16 44 100 640 959 960; do
        "$FPCOSIM" stimulus 'riscv f32_{add,sqrt,mulAdd}' --skip nan --count "$count" >some.vec
        [ "$(wc -l <some.vec)" -eq "$count" ]
        [ "$(cut -d' ' -f2,3 some.vec | sort -u | wc -l)" -eq 15 ]
    done
    # More than one batch.
    "$FPCOSIM" stimulus 'riscv {f16,bf16,f32,f64,f128}_{add,sub,mul,div}' --count 5000 >some.vec
    [ "$(cut -d' ' -f2,3 some.vec | sort | uniq -c | grep -c '^ *50 ')" -eq 100 ]
    run "$FPCOSIM" stimulus "$ADD" --count 4
    said 2 "each of the 5 operations and modes" "--count 5 or more"
}

@test "a seed picks the vectors, and words need no quotes" {
    "$FPCOSIM" stimulus 'x86 f32_sqrt rup' --count 500 --seed 7 >one
    "$FPCOSIM" stimulus x86 f32_sqrt rup --count 500 --seed 7 | cmp - one
    "$FPCOSIM" stimulus x86 f32_sqrt rup --count 500 --seed 8 >other
    run ! cmp -s one other
}

@test "stimulus prints TestFloat's lines" {
    for exact in "" --exact; do
        "$FPCOSIM" stimulus 'x86 f64_to_i32 rdn' --testfloat $exact --count 3000 >"lines$exact"
        run "$FPCOSIM" diff --testfloat 'x86 f64_to_i32 rdn' $exact "lines$exact"
        ended_with 0 "3000 passed, 0 failed"
    done
    run ! grep -Evq '^[0-9A-F]{16} [0-9A-F]{8} [01]0$' lines
    grep -q ' 01$' lines--exact
}

@test "stimulus refuses what it cannot do, and says why" {
    run "$FPCOSIM" stimulus
    said 2 "name an operation"
    run "$FPCOSIM" stimulus 'riscv f32_ad'
    said 2 "f32_add"
    run "$FPCOSIM" stimulus "$ADD" --testfloat
    said 2 "name one of each"
    run "$FPCOSIM" stimulus "$ADD" --skip nans
    said 2 "unknown class to skip 'nans'"
    run bash -c "'$FPCOSIM' stimulus '$ADD' >/dev/full"
    [ "$status" -eq 3 ]
}

@test "check uses the vectors that stimulus prints, on any number of threads" {
    "$FPCOSIM" stimulus "$ADD" --count 30000 --seed 3 >printed.vec
    adder 8 --vectors printed.vec --keep-going --coverage --json file.json
    for jobs in 1 3; do
        adder 8 --count 30000 --seed 3 --keep-going --coverage --jobs "$jobs" --json run.json
        [ "$status" -eq 1 ]
        json_holds run.json "all(r[k] == json.load(open('file.json'))[k] for k in ('operations', 'coverage'))"
    done
}

@test "--skip hides a fault in what it leaves out, says so, and counts only what was checked" {
    adder 8 --count 50000 --skip zero
    said 0 "vectors with zero" "50000 passed, 0 failed"
    adder 8 --count 50000 --skip nan,inf
    [ "$status" -eq 1 ]
    printf '%s\n' "$ADD rdn 1.0 -1.0" "$ADD rdn 1.0 2.0" >two.vec
    adder 8 --vectors two.vec --skip zero
    said 0 "--skip left out 1 of the vectors given" "1 passed, 0 failed"
}

@test "--coverage judges a user's own file, in the summary, as JSON and on the page" {
    # 2049 + 2^-9: a tie but for one bit, 9 places below the guard.
    echo "$ADD rne 2048.0 1.001953125" >one.vec
    adder 0 --vectors one.vec --coverage --json report.json
    said 0 "Coverage: 9 of" "missed: 1 below guard 0"
    missed="{g['name']: g['missed'] for g in r['coverage']['operations'][0]['groups']}"
    json_holds report.json "'9 below guard 1' not in ${missed}['lone sticky bit']"
    json_holds report.json "'8 below guard 1' in ${missed}['lone sticky bit']"
    json_holds report.json "'adding B 11 places lower' not in ${missed}['alignment']"
    json_holds report.json "'subtracting B 11 places lower' in ${missed}['alignment']"

    adder 0 --vectors one.vec --html page.html
    [[ $output != *Coverage* ]]
    grep -q '<p>9 of [0-9]* bins reached' page.html
    grep -q '9 below guard 1 (rtz, rdn, rup, rmm)' page.html
}

@test "generated vectors reach every bin, of which --skip takes some away" {
    adder 0 --count 500000 --coverage --json all.json
    json_holds all.json "r['coverage']['reached'] == r['coverage']['bins'] > 1000"
    adder 0 --count 500000 --coverage --skip nan,subnormal --json some.json
    json_holds some.json "r['coverage']['reached'] == r['coverage']['bins'] < json.load(open('all.json'))['coverage']['bins']"
}

@test "lint refuses two random draws whose order is the compiler's choice" {
    lint_draws() {
        printf '#include "stimulus/random.h"\nint pair(int, int);\nint f(random_state *r) { %s; }\n' "$1" >draws.c
        run make -s -C "$ROOT" BUILD="$BUILD" lint-draws DRAWING_FILES="$PWD/draws.c"
    }
    lint_draws 'return one_in(r, 2) && one_in(r, random_below(r, 9))'
    said 0
    for both in 'pair(one_in(r, 2), one_in(r, 3))' 'one_in(r, 2) - one_in(r, 3)' \
        '(int[]){one_in(r, 2), one_in(r, 3)}[0]'; do
        lint_draws "return $both"
        said 2 "draws.c:3:" "binds here"
    done
}
