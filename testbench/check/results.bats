#!/usr/bin/env bats
# How results are read and judged: boxing, flags, class masks, upper bits, --ulp and --skip.
load designs

@test "a boxed design passes, with a class mask and a flag from the clock before" {
    bound boxed 0 --for '*_eq: upper zero'
    said 0 "riscv+box64 f32_class" "100000 passed, 0 failed"
}

@test "faults in boxing, a single flag and the class mask are caught" {
    bound boxed 1 --only '*_copySign'
    caught "riscv+box64 f32_copySign"
    bound boxed 2
    caught "riscv+box64 f32_copySign"
    bound boxed 3
    said 1 "invalid missing"
    for fault in 4 5; do
        bound boxed $fault
        caught "riscv+box64 f32_class"
    done
}

@test "bits above a result are named while they are open, and checked with --upper" {
    bound boxed 6
    said 0 "bits above the result (--upper any) for f32_eq"
    bound boxed 6 --upper zero
    caught "riscv+box64 f32_eq"
    for rule in ones sign; do
        bound boxed 0 --upper $rule --only f32_eq
        caught "riscv+box64 f32_eq"
    done
}

@test "--only and --skip leave out what fails, and no more" {
    bound boxed 3 --only '*_class' --only '*Sign'
    said 0 f32_class f32_copySign
    bound boxed 3 --skip nan
    said 0 "vectors with nan"
    bound boxed 3 --skip inf,subnormal
    said 1
    bound boxed 3 --only f64_eq
    said 2 "'f64_eq' matches none"
}

# Writes the table of looked_up.sv.
write_answers() {
    printf 'riscv e3m1_mulAdd %s\n' {rtz,rod}\ {0,1}{{0..9},{A..F}}\ {0,1}{{0..9},{A..F}}\ {0,1}{{0..9},{A..F}} |
        "$FPCOSIM" eval - | sed 's/.*-> \(..\) \(..\).*/\1\2/' >answers.hex
}

looked_up() {
    check "$DESIGNS/looked_up.sv" --top looked_up --tie "error=$1" "${@:2}"
}

# bats test_tags=long
@test "three operands, a small format, rounding to odd and --ulp" {
    local job=(--op 'riscv e3m1_mulAdd {rtz,rod}' --count 100000)
    write_answers
    looked_up 0 "${job[@]}"
    said 0 "e3m1_mulAdd rod"
    looked_up 2 "${job[@]}" --ulp 1
    said 1
    looked_up 2 "${job[@]}" --ulp 2
    said 0 "errors of up to 2 ulp" "argest error"
}

@test "a file that the design reads is missed, spared by reports, and noticed by a resumed sweep" {
    local job=(--op 'riscv e3m1_mulAdd rtz' --sweep 'all all all' --results finished --no-netlist)
    looked_up 0 "${job[@]}"
    said 2 "answers.hex, which cannot be read"
    write_answers
    ln answers.hex table.txt
    looked_up 0 "${job[@]}" --json table.txt
    said 2 "table.txt is an input"
    looked_up 0 "${job[@]}"
    ended_with 0 "32768 passed, 0 failed"
    sed -i '1s/.*/0100/' answers.hex
    looked_up 0 "${job[@]}"
    [ "$status" -ne 0 ]
}

@test "of many kinds of failure, each is named, with its vector" {
    echo 'module zero (input [13:0] a, output [13:0] result); assign result = 0; endmodule' >zero.sv
    check zero.sv --top zero --op 'riscv e{5,6,7,8}m{2,3,4,5}_{neg,abs}' --count 50000 --keep-going
    said 1 "  #41 riscv" "  #96 riscv"
    [ "$(grep -c "# got" <<<"$output")" -eq "$(grep -c "^  #" <<<"$output")" ]
}
