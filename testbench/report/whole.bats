#!/usr/bin/env bats
# No report leaves out what was not checked, or shows what was not.
load reports

shard() {
    "$FPCOSIM" check "${NEG[@]}" --tie fault=1 --ulp 1 --skip nan --sweep all --results r "$@"
}

# TOOL PATTERN OPTION... Ctrl-C comes when the tool is run with arguments that match.
interrupt_in() {
    mkdir -p tools
    cat >"tools/$1" <<END
#!/bin/sh
case "\$*" in $2) kill -INT 0 ;; esac
exec $(command -v "$1") "\$@"
END
    chmod +x "tools/$1"
    PATH=$PWD/tools:$PATH run setsid --wait env --default-signal=INT "$FPCOSIM" check "${NEG[@]}" \
        --count 2000 "${REPORTS[@]}" "${@:3}"
    rm -r tools
    ended_with 130 "Interrupted."
    [[ $output != *fpcosim:* && $output != *"0 failed"* && $output != *"by signal"* ]]
    reports_hold "r['exit_status'] == 130 and r['error'] is None" "'vectors match' not in page" \
        "[e.get('message') for e in x.iter('error')][-1] == 'interrupted'" "'proved' not in statuses"
}

@test "a long list of what is ignored is whole" {
    check --binding "$CASES/long_ignored.binding" --count 20000 "${REPORTS[@]}"
    local end="errors of up to 16 ulp for e12m3_abs, vectors with nan, 1 output with no role: unread"
    said 0 "$end"
    all_reports_have "$end"
    check --binding "$CASES/long_ignored.binding" --count 20000 --for '*_neg: ulp 99'
    said 0 "99 ulp for f16_neg e6m9_neg e7m8_neg bf16_neg e9m6_neg e10m5_neg e11m4_neg e12m3_neg"
}

@test "a long message is whole" {
    echo "module many (input [15:0] a, $(printf 'input long_name_of_input_%s, ' {1..600}) output [15:0] result);
        assign result = a; endmodule" >many.sv
    check many.sv --top many --op 'riscv f16_neg' --tie absent=0 "${REPORTS[@]}"
    said 2 "long_name_of_input_599, long_name_of_input_600"
    all_reports_have long_name_of_input_600
}

@test "a long word is refused, and not cut to one that is known" {
    run "$FPCOSIM" diff --testfloat "riscv f32_lt $(printf '%600s' rubbish)" /dev/null
    said 2 rubbish
    run "$FPCOSIM" eval "riscv$(printf '+ftz%.0s' {1..150})x f32_lt 1.0 2.0"
    said 2 "unknown"
}

@test "merge keeps what its shards left unchecked" {
    shard --shard 1/2
    shard --shard 2/2
    run "$FPCOSIM" merge r "${REPORTS[@]}"
    said 0 "Ignored: flags (no such port), errors of up to 1 ulp, vectors with nan" \
        "timing is not checked" "--skip left out 2046" \
        $'1 ulp, in\n  riscv f16_neg 004F -> 804F 00  # got 804E'
    all_reports_have "errors of up to 1 ulp"
    all_reports_have "riscv f16_neg 004F"
    all_reports_have "timing is not checked"
    all_reports_have 2046
    reports_hold "len(r['record']['sources']) == 2"

    sed -i 's/"warnings": \[\]/"warnings": ["<mind> this"]/' r/shard-2-of-2.json
    run "$FPCOSIM" merge r "${REPORTS[@]}"
    said 0 "warning: <mind> this"
    reports_hold "r['warnings'] == ['<mind> this']"
    sed -i 's/"<mind> this"/7/' r/shard-2-of-2.json
    run "$FPCOSIM" merge r
    said 2 "shard-2-of-2.json is not a shard's result"
}

@test "a resumed sweep keeps what its earlier run let pass" {
    shard --shard 1/2
    run shard --shard 1/2 "${REPORTS[@]}"
    said 0 "passed in an earlier run" "let pass: 1 ulp"
    reports_hold "r['largest_error']['ulp'] == 1" "r['operations'][0]['skipped'] == 1023"
    grep -q 004F r/shard-1-of-2.json
}

@test "a design's shards of release 0.1.0 merge, and say what they do not record" {
    run "$FPCOSIM" merge "$BATS_TEST_DIRNAME/old_shards" "${REPORTS[@]}"
    said 0 "do not record what was ignored" "Ignored: not recorded" "65536 passed, 0 failed"
    all_reports_have "do not record what was ignored"
    run "$FPCOSIM" merge "$ROOT/testbench/release/shards/compare"
    [[ $status -eq 0 && $output != *record* ]]
}

# The names of the waveform's signals, and of those that its view opens.
traced() {
    fst2vcd fpcosim-mismatch.fst | awk '$1 == "$var" { print $5 }'
    sed -n 's/^+{\(.*\)} .*/\1/p' fpcosim-mismatch.gtkw
}

@test "no value is shown for an output that the design lacks" {
    check "${NEG[@]}" --tie fault=2 --count 2000 --keep-going "${REPORTS[@]}"
    said 1 "expected 7E00 *, got 0000 *" "# got 0000 *"
    run ! grep -E '^  (flags|trap) ' <<<"$output"
    reports_hold "r['mismatch']['got'] == r['kinds'][0]['got'] == '0000 *'" \
        "'<th>value' in page and '<th>flags' not in page and '<th>trap' not in page"
    traced >names
    [ "$(grep -cx device_result names)" -eq 2 ]
    run ! grep -E 'flags|status|trap|out_valid|in_ready|inexact|invalid' names
}

@test "of a design with some flags, only those are shown" {
    echo 'module one_flag (input [15:0] a, b, output [15:0] result, output bad);
        assign result = 1, bad = 1; endmodule' >one_flag.sv
    echo 'riscv f16_mul rne 7BFF 7BFF' >one.vec
    check one_flag.sv --top one_flag --op 'riscv f16_mul rne' --read invalid=bad --vectors one.vec "${REPORTS[@]}"
    said 1 "expected 7C00 00, got 0001 10 (flags: only invalid)"
    run ! grep -E '^  flags .*(inexact|overflow)' <<<"$output"
    reports_hold "r['mismatch']['got'] == r['kinds'][0]['got'] == '0001 10'"
    traced >names
    [ "$(grep -cx device_invalid names)" -eq 2 ]
    run ! grep -E 'flags|status|inexact' names

    # Any NaN is right here, so the result that the run keeps is the model's.
    sed -i 's/result = 1/result = 16'\''h7FFF/' one_flag.sv
    echo 'riscv f16_mul rne 7E00 0000' >one.vec
    check one_flag.sv --top one_flag --op 'riscv f16_mul rne' --read invalid=bad --vectors one.vec \
        --ignore nan-payload
    said 1 "got * 10"
}

@test "an interrupted run says only that, wherever Ctrl-C falls" {
    interrupt_in verilator '*--cc*' --tie fault=0 --prove
    [ "$output" = "Interrupted." ]
    reports_hold "statuses == ['undecided']"
    interrupt_in python3 '*prove_design*rare' --tie fault=0 --prove
    reports_hold "statuses == ['undecided']" "x.find('testcase/skipped') is not None"
    interrupt_in python3 '*netlist_export*' --tie fault=0 --grade
    interrupt_in python3 '*netlist_export*' --tie fault=0 --sweep all
    [[ $output != *"under Verilator"* && $output != *": 0 of 0"* ]]
}

@test "a failure that was found before Ctrl-C stays reported" {
    interrupt_in verilator '*-O0*' --tie fault=2 --prove
    said 130 "expected 7E00" "failed before the interrupt" "before it could be shrunk"
    reports_hold "statuses == ['refuted']" "r['mismatch'] and x.get('failures') == '2'"
}
