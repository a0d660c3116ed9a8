#!/usr/bin/env bats
# Mistakes in a binding: the lines that are printed must make the run pass.
# shellcheck disable=SC2016,SC2030,SC2031  # the dollars are Verilog's; helpers read their test's output
load ../check/designs

HERE=$ROOT/testbench/mend
LATE_FLAGS=1 LATE_RESULT=2 SWAPPED=4 RECODED=8 REVERSED=16 RARE=32
MISTAKE="mistake in the binding"

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    sed "s#quirky.sv#$HERE/&#; s#\.\./designs#$HERE/&#" "$HERE/quirky.binding" >my.binding
}

# QUIRKS FAULT OPTION...
quirky() {
    check --binding my.binding --tie "quirks=$1" --tie "fault=$2" --count 20000 "${@:3}"
}

mending_lines() {
    sed -n '/^If the design is meant/,/^That takes/{/^    /p}' <<<"$output"
}

# QUIRKS WORDS
pasting_mends() {
    quirky "$1" 0
    said 1 "$MISTAKE: $2."$'\n'
    mending_lines >>my.binding
    quirky "$1" 0
    ended_with 0 "20000 passed, 0 failed"
}

@test "each mistake is named alone, and the run still fails" {
    quirky $LATE_FLAGS 0 --json report.json
    said 1 "$MISTAKE: the flags are read a clock early." 'read result = $past(z, 1)'
    grep -q "$MISTAKE" report.json
    quirky $LATE_RESULT 0
    said 1 "$MISTAKE: the result is read a clock early." 'read flags = $past(raised, 1)'
    quirky $SWAPPED 0
    said 1 "$MISTAKE: the operands are in another order." "    drive x = b"
    quirky $RECODED 0
    said 1 "$MISTAKE: the rounding modes are coded otherwise."
    quirky $REVERSED 0
    said 1 "$MISTAKE: the flags are in another order." "read invalid = raised[0]"
}

# bats test_tags=long
@test "four mistakes at once are mended beside a rare fault, which is then all that fails" {
    local all=$((LATE_FLAGS | SWAPPED | RECODED | REVERSED))
    quirky $((all | RARE)) 0
    said 1 "$MISTAKE"
    mending_lines >>my.binding
    quirky $all 0
    ended_with 0 "20000 passed, 0 failed"
    quirky $((all | RARE)) 0
    [[ $status == 1 && $output != *"$MISTAKE"* ]]
}

@test "a real fault is not blamed on the binding" {
    for fault in 1 2 3 4 5 6 8; do
        quirky 0 $fault
        [[ $status == 1 && $output != *"$MISTAKE"* ]]
    done
}

# bats test_tags=long
@test "a needless delay is taken away" {
    echo 'read flags = $past(raised)' >>my.binding
    pasting_mends 0 "the flags are read a clock early"
    [ "$(tail -1 my.binding)" = "    read flags = raised" ]
}

# bats test_tags=long
@test "at a fixed latency, a late result moves the latency" {
    sed -i 's/^read out_valid.*/latency 1/' my.binding
    pasting_mends $LATE_RESULT "the result is read a clock early"
}

# bats test_tags=long
@test "one operation's operands, and a mode of two bits, are mended in their own lines" {
    printf '%s\n' 'for *_sub: drive x = b' 'for *_sub: drive y = a' \
        "drive mode = {1'b0, round[1:0]}" >>my.binding
    pasting_mends $RECODED "the operands are in another order; the rounding modes are coded otherwise"
}

# bats test_tags=long
@test "with no binding, the mends are options" {
    local options=("$HERE/quirky.sv" -I "$HERE/../designs" --top quirky --op 'riscv f16_sub' --port a=x
        --port b=y --port round=mode --port result=z --port flags=raised --tie start=1 --tie fault=0
        --tie multiply=0 --tie "quirks=$((LATE_FLAGS | SWAPPED | RECODED))" --latency 1 --count 20000)
    check "${options[@]}"
    said 1 "$MISTAKE" "--latency 2"
    eval "options+=($(mending_lines))"
    check "${options[@]}"
    ended_with 0 "20000 passed, 0 failed"
}
