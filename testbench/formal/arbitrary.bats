#!/usr/bin/env bats
# Whatever the contract does not fix is free in a proof and in a sweep of the gates. One harmless
# vector stands in for the stimulus, so that each fault is left for them to find.
# bats file_tags=long
load ../check/designs

CASES=$ROOT/testbench/cases
PROVED="proved for all inputs"

# VECTOR OPTION...
prove_after() {
    echo "riscv $1" >one.vec
    check "${@:2}" --vectors one.vec --prove --json report.json
}

refuted_by() {
    said 1 "$@" refuted && [[ $output != *"$PROVED"* ]] && run -1 sh -c "$(replay_command)"
}

shared_detector() {
    prove_after 'f16_eq 0000 0000' "$CASES/unused_b.sv" --top unused_b --tie "fault=$1" \
        --op 'riscv f16_to_f32 rne' --tie convert=1 --op 'riscv f16_eq' --tie convert=0 "${@:2}"
}

@test "an unused operand is free, unless it is said to be zero, and then the claim says so" {
    shared_detector 1
    refuted_by "pipe set b=7"
    shared_detector 1 --unused zero
    said 0 "f16_to_f32 rne: $PROVED"
    grep -qF 'unused zero` applies' report.json
    shared_detector 0
    said 0 "f16_to_f32 rne: $PROVED"
    run ! grep -qF 'are zero' report.json
}

@test "a sweep of the gates finds the upper bits, the mode or the operand that matters" {
    local needs=("" a=FFFF round=3 c=200) design=("$CASES/unused.sv" --top unused --op 'riscv f16_neg' --drive a=a)
    for fault in 1 2 3; do
        check "${design[@]}" --tie fault=$fault --sweep all
        said 1 "counterexample" "pipe set ${needs[fault]}"
    done
    check "${design[@]}" --tie fault=3 --unused zero --sweep all
    said 0 "on its netlist" "65536 passed"
}

@test "a tag is free, on the gates and for the solver" {
    local design=("$CASES/tag_gates.sv" --top tag_gates --op 'riscv f16_neg' --tags 12)
    for route in --timeout=600 --no-netlist; do
        prove_after 'f16_neg 0000' "${design[@]}" --tie fault=1 $route
        refuted_by $'pipe set tag=7C1\n  riscv f16_neg 3A5B'
    done
    prove_after 'f16_neg 0000' "${design[@]}" --tie fault=0
    said 0 "every input" "$PROVED"
}

@test "an in_valid with no out_valid is free, and a fault that needs a neighbour gets one" {
    # The stimulus finds the usual fault 1 at once. This one needs a certain pair to follow.
    local rare="answer_q[1] \&\& {a, b} == 32'h3A5B41C7"
    sed "s/fault ? in_valid : valid_q/valid_q \&\& !(fault \&\& $rare \&\& in_valid)/" \
        "$CASES/valid_tied.sv" >followed.sv
    local design=(-I "$CASES" --top valid_tied --op 'riscv f16_eq' --latency 2)
    prove_after 'f16_eq 0000 0000' "$CASES/valid_tied.sv" "${design[@]}" --tie fault=0
    said 0 "$PROVED"
    check "$CASES/valid_tied.sv" "${design[@]}" --tie fault=1 --count 1000 --prove
    refuted_by
    prove_after 'f16_eq 0000 0000' followed.sv "${design[@]}" --tie fault=1
    refuted_by "riscv f16_eq 3A5B 41C7"
    sed -i 's/41C7 && in_valid/41C7 \&\& !in_valid/' followed.sv
    prove_after 'f16_eq 0000 0000' followed.sv "${design[@]}" --tie fault=1
    refuted_by "pipe set a=3A5B b=41C7" "pipe idle 1"
}

@test "a wait after reset is proved with it, and flags that build up are refused" {
    local waits=("$CASES/reset_sync.sv" --top reset_sync --op 'riscv f16_eq')
    prove_after 'f16_eq 0000 0000' "${waits[@]}" --reset-wait 2
    said 0 "$PROVED" "control: proved"
    prove_after 'f16_eq 0000 0000' "${waits[@]}" --reset-wait 1
    said 1 "control: refuted"
    local builds=("${RIGHT[0]}" "$CASES/accrued.sv" --top accrued --op 'riscv f32_to_i32 rne' --accrued -G BUG=1)
    prove_after 'f32_to_i32 rne 0.0' "${builds[@]/BUG=1/BUG=0}"
    said 2 "its flags build up"
    check "${builds[@]}" --sweep '0x3F7FFFF0..0x3F80000F'
    said 1 "runs under Verilator"
}

@test "a design whose inputs are held is swept on its gates, and proved" {
    cat >slow.sv <<'END'
module slow (input clk, rst, in_valid, input [15:0] a, output in_ready, out_valid, output logic [15:0] result);
  logic [2:0] step;
  assign {in_ready, out_valid} = {step == 0, step[2]};
  always_ff @(posedge clk) begin
    step <= rst ? 0 : {step[1:0], in_valid && in_ready};
    if (step[1]) result <= a ^ 16'h8000;
  end
endmodule
END
    check slow.sv --top slow --op 'riscv f16_neg' --hold --sweep all
    said 0 "on its netlist" "65536 passed"
    prove_after 'f16_neg 0000' slow.sv --top slow --op 'riscv f16_neg' --hold --no-netlist
    said 0 "$PROVED"
}
