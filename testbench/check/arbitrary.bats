#!/usr/bin/env bats
# Whatever the contract does not fix is arbitrary, and a failure that fits another contract says so.
load designs

CASES=$ROOT/testbench/cases

shared_detector() {
    check "$CASES/unused_b.sv" --top unused_b --tie "fault=$1" --op 'riscv f16_eq' --tie convert=0 \
        --op 'riscv f16_to_f32 rne' --tie convert=1 --count 20000 "${@:2}"
}

unused() {
    check "$CASES/unused.sv" --top unused --tie "fault=$1" --op 'riscv f16_neg' --drive a=a "${@:2}"
}

@test "an unused operand is arbitrary, and a failure that needs it is replayed with it" {
    shared_detector 1
    said 1 $'Shrunk to 2 lines:\n  pipe set b=7' "--unused zero"
    run -1 sh -c "$(replay_command)"
    shared_detector 1 --unused zero
    said 0 "values on unused inputs (--unused zero) for f16_to_f32"
    shared_detector 0
    said 0
}

@test "so are the bits above a narrow operand, and the mode when nothing rounds" {
    local needs=("" a=FFFF round=3 c=200)
    for fault in 1 2 3; do
        unused $fault --count 5000
        said 1 "pipe set ${needs[fault]}" "a has 32 bits, and the widest operand a has 16"
        run -1 sh -c "$(replay_command)"
        unused $fault --count 5000 --for 'f16_*: unused zero'
        said 0
    done
    unused 0 --count 5000
    said 0
}

@test "pipe set fixes those for the next vector alone, and a bad one is named" {
    printf '%s\n' 'pipe set c=0 round=1' 'pipe set a=FFFE0000' 'riscv f16_neg 3C00' >set.vec
    for fault in 1 2 3; do
        unused $fault --vectors set.vec
        said 0
    done
    printf '%s\n' 'pipe set c=200' 'riscv f16_neg 3C00' 'pipe set c=0' 'riscv f16_neg 4000' >set.vec
    unused 3 --vectors set.vec --keep-going
    said 1 "1 passed, 1 failed"
    for line in 'd=1:role to set' 'round=5:too large' 'a:ROLE=HEX' 'a=1 a=2:twice' 'tag=10000:too large'; do
        run "$FPCOSIM" eval "pipe set ${line%:*}"
        said 2 "${line#*:}"
    done
}

@test "a tag that a failure needs is set for it" {
    printf '%s\n' 'pipe set tag=7C1' 'riscv f16_neg 3A5B' >tag.vec
    for fault in 0 1; do
        check "$CASES/tag_gates.sv" --top tag_gates --tie fault=$fault --op 'riscv f16_neg' --tags 12 \
            --vectors tag.vec
        said $fault
    done
    said 1 "pipe set tag=7C1"
}

@test "in_valid goes low between operations, though there is no out_valid" {
    for fault in 0 1; do
        check "$CASES/valid_tied.sv" --top valid_tied --tie fault=$fault --op 'riscv f16_eq' \
            --latency 2 --count 20000
        said $fault
    done
    said 1 "passes if in_valid stays high"
}

# bats test_tags=long
@test "a design that needs a wait after reset, or a longer reset, is told how much" {
    local waits=("$CASES/reset_sync.sv" --top reset_sync --op 'riscv f16_eq' --count 50000)
    check "${waits[@]}"
    said 1 "passes with --reset-wait 2."
    check "${waits[@]}" --reset-wait 2
    said 0
    local holds=("$CASES/slow_reset.sv" --top slow_reset --op 'riscv f16_neg' --count 50000)
    check "${holds[@]}"
    said 1 "This passes with --reset-"
    check "${holds[@]}" --reset-clocks 2
    said 1
    check "${holds[@]}" --reset-clocks 3
    said 0
}

# bats test_tags=long
@test "flags that build up pass with --accrued, and then none may be lost or missed" {
    local design=(--top accrued --op 'riscv f32_to_i32' --count 20000 "$CASES/accrued.sv")
    check "${RIGHT[0]}" "${design[@]}"
    said 1 "give --accrued"
    check "${RIGHT[0]}" "${design[@]}" --accrued
    said 0
    check "${RIGHT[0]}" "${design[@]}" --accrued -G BUG=1
    said 1 "Shrunk to 2 lines"
    # The second line's inexact is lost, behind the first's.
    sed "s/flags <= raised |/flags <= (a == 32'h40200000 ? 0 : raised) |/" "$CASES/accrued.sv" >lost.sv
    printf 'riscv f32_to_i32 rne %s\n' 3FC00000 40200000 >two.vec
    check "${RIGHT[0]}" lost.sv --top accrued --op 'riscv f32_to_i32' --accrued --vectors two.vec
    said 1 "1 passed, 1 failed"
    check "${RIGHT[@]}" --accrued
    said 2 "accrued needs"
}

@test "a mode that the port cannot carry is left out, and named" {
    for mode in 'round[1:0]' "round == 1 ? 2'b01 : round"; do
        unused 0 --op 'riscv f16_roundToInt' --only f16_neg --drive "round=$mode" --count 1000
        said 0 "rmm (the mode has 2 bits)"
    done
}

# bats test_tags=long
@test "an operand that an expression widens with zeros is said" {
    cat >roomy.sv <<'END'
typedef struct packed { logic [31:0] x; logic go; } request_t;
module roomy (input request_t request, output [15:0] result);
  assign result = request.x[15:0] ^ {request.go, 15'd0};
endmodule
END
    roomy() { check roomy.sv --top roomy --op 'riscv f16_neg' --count 1000 "$@"; }
    roomy --drive "request='{go: 1, x: a}"
    said 0 "bits above a in request (its \`drive\` fills them with zeros)"
    roomy --drive "request={a, 1'b1}"
    said 0 "bits above a in request"
    roomy --drive "request={16'hFFFF, a, 1'b1}"
    said 0
    [[ $output != *zeros* ]]
    roomy --tie request.go=1 --drive 'request.x=({a})'
    said 0 "The bits above it are unused inputs"
}
