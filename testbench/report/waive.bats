#!/usr/bin/env bats
# A waiver lets one kind of failure go by, and hides nothing else.
load reports

# shellcheck disable=SC2034  # flawed() reads these in its arithmetic
NEG_QUIETS=1 ABS_QUIETS=2 RAISES=4 SPILLS=8 WITHDRAWS=16 RARE=32
KNOWN=(--for 'f16_neg: waive result (which NaN)')

# FAULTS OPTION...
flawed() {
    check "$BATS_TEST_DIRNAME/flawed.sv" --top flawed --tie "fault=$(($1))" --upper zero \
        --op 'riscv f16_neg' --tie absolute=0 --op 'riscv f16_abs' --tie absolute=1 "${@:2}"
}

@test "a waived kind is counted apart, in every report" {
    flawed NEG_QUIETS --count 20000 --keep-going --json r.json
    failed=$(python3 -c 'import json; print(json.load(open("r.json"))["failed"])')
    flawed NEG_QUIETS --count 20000 "${KNOWN[@]}" "${REPORTS[@]}"
    ended_with 0 "$((20000 - failed)) passed, 0 failed, $failed waived"
    said 0 "Waived: 'result (which NaN)' for f16_neg, $failed times"
    all_reports_have "result (which NaN)"
    reports_hold "r['waived'] == $failed > 0 and r['kinds'] == []" \
        "r['waivers'] == [{'kind': 'result (which NaN)', 'for': 'f16_neg', 'count': $failed}]" \
        "[op['waived'] for op in r['operations']] == [$failed, 0]" \
        "'$failed waived' in cases['riscv f16_neg'].findtext('system-out')"
}

# bats test_tags=long
@test "a waiver in a binding does the same, quoted or not" {
    printf '%s\n' 'for f16_neg: waive "result (which NaN)"' 'waive upper bits' >known.binding
    flawed 'NEG_QUIETS | SPILLS' --count 9000 --binding known.binding
    said 0 "'result (which NaN)' for f16_neg" "'upper bits' for every operation"
}

@test "a waiver hides no other operation, second fault or fault of the handshake" {
    for other in "$ABS_QUIETS:f16_abs: result (which NaN)" "$SPILLS:f16_neg: upper bits" \
        "$RAISES:f16_neg: result (which NaN), flags (invalid raised)" \
        "$WITHDRAWS:f16_neg: withdrawn in a stall"; do
        flawed "NEG_QUIETS | ${other%%:*}" --count 40000 --keep-going "${KNOWN[@]}" "${REPORTS[@]}"
        reports_hold "r['exit_status'] == 1" \
            "'${other#*:}' in [k['operation'][6:] + ': ' + k['differs'] for k in r['kinds']]" \
            "cases['riscv ' + '$other'.split(':')[1]].find('failure') is not None"
        run bash -c "$(replay_command)"
        said 1
    done
}

@test "a waiver that matches nothing is an error, unless something failed" {
    flawed 0 --count 2000 "${KNOWN[@]}"
    said 2 "no failure matches the waiver 'result (which NaN)' for f16_neg"
    flawed ABS_QUIETS --count 2000 "${KNOWN[@]}"
    said 1 "f16_neg, 0 times"
    flawed 0 --count 2000 "${KNOWN[@]}" --only f16_abs
    ended_with 0 "2000 passed, 0 failed"
}

@test "a mistyped kind, and a fault of the handshake, are refused" {
    flawed 0 --waive 'result (last plaice)'
    said 2 "'result (last plaice)' is no kind of failure; did you mean 'result (last place)'?"
    for part in 'which NaN' 'flags' 'flags (inexact)' 'result, '; do
        flawed 0 --waive "$part"
        said 2 "is no kind of failure"
    done
    echo 'waive lost result' >known.binding
    flawed 0 --binding known.binding
    said 2 "known.binding:1" "a fault of the handshake, which cannot be waived"
}

@test "a waiver excuses the design, and not a line that is wrong" {
    echo 'riscv f16_neg 7C01 -> FC01 00' >right.vec
    flawed NEG_QUIETS "${KNOWN[@]}" --vectors right.vec
    ended_with 0 "0 passed, 0 failed, 1 waived"
    echo 'riscv f16_neg 7C01 -> 1234 00' >wrong.vec
    flawed NEG_QUIETS "${KNOWN[@]}" --vectors wrong.vec
    ended_with 1 "0 passed, 1 failed, 0 waived"
    said 1 "The design's answer is not the model's"
}

@test "a waived lane hides no other lane" {
    echo "module pair (input [1:0][15:0] a, input second, output [1:0][15:0] result);
        assign result = {a[1] ^ {!(second && a[0] == 0), 15'b0}, a[0] ^ {15'h4000, a[0] == 0}}; endmodule" >pair.sv
    echo 'riscv f16x2_neg 0000,3C00' >one.vec
    local pair=(pair.sv --top pair --op 'riscv f16x2_neg' --vectors one.vec --keep-going
        --waive 'result (subnormal for zero)')
    check "${pair[@]}" --tie second=0
    said 0 "1 waived"
    check "${pair[@]}" --tie second=1
    said 1 "f16x2_neg: result (sign), 1 time"
    check "${pair[@]}" --tie second=1 --waive 'result (sign)'
    said 0 "'result (sign)' for every operation, 1 time" "1 waived"
}

# bats test_tags=long
@test "last place is one unit between finite numbers of one sign" {
    echo 'module fixed (input [15:0] a, b, said, output [15:0] result); assign result = said; endmodule' >fixed.sv
    while IFS='|' read -r operation operands given kind; do
        echo "riscv $operation $operands" >one.vec
        check fixed.sv --top fixed --op 'riscv f16_mul rne' --op 'riscv f16_to_{i16,ui16} rne' \
            --tie "said=0x$given" --vectors one.vec
        said 1 "$operation: result ($kind), 1 time"
    done <<'END'
f16_mul rne|7BFF 3C00|7BFE|last place
f16_mul rne|7BFF 3C00|7C00|infinity for the largest number
f16_mul rne|FBFF 4000|FBFF|the largest number for infinity
f16_mul rne|7BFF 4000|7BFE|normal for infinity
f16_to_i16 rne|7C00|8000|wrong end of the range
f16_to_ui16 rne|BC00|FFFF|wrong end of the range
f16_to_i16 rne|4000|0003|last place
END
}

# bats test_tags=long
@test "shards count their waivers, a resumed one too, and merge adds them up" {
    local sweep=(--only f16_neg --sweep all --results r "${KNOWN[@]}")
    for shard in 1 2 2 3 4; do
        flawed NEG_QUIETS "${sweep[@]}" --shard $shard/4
        said 0 "on its netlist" "0 failed, $((shard % 2 ? 0 : 511)) waived"
    done
    run "$FPCOSIM" merge r "${REPORTS[@]}"
    ended_with 0 "64514 passed, 0 failed, 1022 waived"
    all_reports_have "result (which NaN)"
    reports_hold "r['waived'] == r['waivers'][0]['count'] == 1022"

    flawed NEG_QUIETS --only f16_neg --sweep all --results r --shard 2/4
    said 2 "from another build"
    rm -r r
    for shard in 1 2; do
        flawed 0 "${sweep[@]}" --shard $shard/2
    done
    run "$FPCOSIM" merge r
    said 2 "no failure matches the waiver"
}

# bats test_tags=long
@test "on the gates too, a run goes on past waived failures and finds any other" {
    flawed 'NEG_QUIETS | RARE' --only f16_neg --sweep 8000..FFFF "${KNOWN[@]}"
    said 0 "511 waived"
    flawed 'NEG_QUIETS | RARE' --only f16_neg --sweep all "${KNOWN[@]}"
    said 1 "riscv f16_neg 2B5D"
    flawed NEG_QUIETS --dut gates --count 20000 "${KNOWN[@]}"
    said 0 "on its netlist"
    for other in RAISES SPILLS; do
        flawed "NEG_QUIETS | $other" --only f16_neg --dut gates --count 20000 "${KNOWN[@]}"
        said 1
    done
    flawed NEG_QUIETS --count 2000 --grade "${KNOWN[@]}"
    said 0 "The grade leaves out the vectors that were waived"
    [[ ${lines[-1]} == *" waived; "*" stuck-at faults undecided" ]]
    flawed RARE --count 20 --grade --for 'f16_neg: waive result (sign)'
    said 0 "solver: " "Waived: 'result (sign)'"
    flawed 'NEG_QUIETS | RARE' --count 2000 --grade "${KNOWN[@]}"
    said 1 "2B5D"
}

# bats test_tags=long
@test "an operation with a waived failure is never proved" {
    flawed NEG_QUIETS --count 2000 --prove "${KNOWN[@]}" "${REPORTS[@]}"
    said 0 "riscv f16_abs: proved" "riscv f16_neg: refuted, as it has waived failures"
    [[ $output != *"f16_neg: proved"* ]]
    reports_hold "statuses == ['refuted', 'proved', 'proved']" "x.get('failures') == '0'" \
        "'waived' in claims['riscv f16_neg']['reason']"
    flawed 'NEG_QUIETS | RARE' --count 2000 --prove "${KNOWN[@]}"
    said 1 "2B5D"

    # Only the proof meets this one, by running every input or by the solver.
    for method in '--prove 0' '--no-netlist 3'; do
        flawed RARE --count 20 --prove "${method% *}" --for 'f16_neg: waive result (sign)' "${REPORTS[@]}"
        [[ $output != *"f16_neg: proved"* ]]
        reports_hold "r['exit_status'] == ${method#* } and r['waived']" \
            "statuses == ['refuted', 'proved', 'proved']"
    done
    flawed 'NEG_QUIETS | RARE' --count 2000 --prove --no-netlist "${KNOWN[@]}"
    [ "$status" -ne 0 ]
    for shard in 1 2; do
        flawed NEG_QUIETS --count 2000 --prove "${KNOWN[@]}" --results r --shard $shard/2
    done
    run "$FPCOSIM" merge r "${REPORTS[@]}"
    reports_hold "r['exit_status'] == 0 and r['waived']" "statuses == ['refuted', 'proved', 'proved']"
}

# bats test_tags=long
@test "under --accrued, later results build on the flags of a waived one" {
    echo "module sticky (input clk, rst, in_valid, absolute, input [15:0] a, output logic out_valid,
            output logic [15:0] result, output logic [4:0] flags);
        always_ff @(posedge clk) begin
            {out_valid, result} <= {in_valid && !rst, !absolute && !a[15], a[14:0]};
            flags <= rst ? 0 : flags | {in_valid && !absolute && a == 0, 4'b0};
        end endmodule" >sticky.sv
    check sticky.sv --top sticky --op 'riscv f16_neg' --tie absolute=0 --op 'riscv f16_abs' \
        --tie absolute=1 --accrued --count 9000 --for 'f16_neg: waive flags (invalid raised)'
    said 0 waived
}

# bats test_tags=long
@test "the grade is of the design, and not of the binding's functions" {
    cat >moved.sv <<'END'
package offsets;
  function automatic logic [15:0] up(logic [15:0] x);
    return x + 16'd77;
  endfunction
  function automatic logic [15:0] down(logic [15:0] x);
    return x - 16'd77;
  endfunction
endpackage
module moved (input [15:0] i, output [15:0] o);
  assign o = (offsets::down(i) ^ 16'h8000) + 16'd77;
endmodule
END
    check moved.sv --top moved --op 'riscv f16_neg' --import offsets --count 1 --grade \
        --drive 'i=up(a)' --read 'result=down(o)' "${REPORTS[@]}"
    reports_hold "{at['line'] for at in r['grade']['missed_at']} == {'moved.sv:6', 'moved.sv:10'}"
}
