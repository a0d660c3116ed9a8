#!/usr/bin/env bats
# VHDL: the verdict is of the source, whatever GHDL's synthesis makes of it.
# shellcheck disable=SC2030,SC2031  # helpers read the output of their own test
load ../check/designs

HERE=$ROOT/testbench/vhdl
CASES=$ROOT/testbench/cases
ON_SOURCE="The verdict is from GHDL's simulator"
RARE='riscv f32_neg 1357ACE0'

# NAME GENERIC OP OPTION...
case_of() {
    check "$CASES/$1.vhd" --top "$1" -G "$2" --op "riscv $3" "${@:4}"
}

# Which constructs GHDL gets wrong depends on its version.
proved_unless_it_differs() {
    said 0 "proved for all inputs" ||
        said 2 "cannot prove" "differs from the source: for riscv" " vectors match on"
    [[ $output != *Mismatch* ]]
}

queued() {
    check --binding "$HERE/queued.binding" --tie "fault=$1" --count 2000 "${@:2}"
}

two_faced() {
    check "$HERE/two_faced.vhd" --top two_faced --op 'riscv f32_neg' --tie "fault=$1" "${@:2}"
}

without_gates() {
    FPCOSIM_PROVER_ENV='' YOSYS=false "$@"
}

# bats test_tags=long
@test "a constant that GHDL 2.0 splits wrongly" {
    case_of split_constant fault=1 'bf16_to_f32 rne' --prove
    said 1 "got FF800000"
    case_of split_constant fault=0 'bf16_to_f32 rne' --count 5000
    ended_with 0 "5000 passed, 0 failed"
}

# bats test_tags=long
@test "a slice that moves" {
    case_of moving_slice style=1 'f16_to_f32 rne' --prove
    caught "riscv f16_to_f32 rne"
    case_of moving_slice style=2 'f16_to_f32 rne' --count 5000
    ended_with 0 "5000 passed, 0 failed"
}

# bats test_tags=long
@test "a comparison of std_logic_unsigned" {
    case_of slv_compare fault=1 f16_eq --prove
    caught "riscv f16_eq"
}

# bats test_tags=long
@test "their right twins are proved, unless the netlist differs" {
    case_of slv_compare fault=0 f16_eq --count 5000 --prove
    said 0 "proved for all inputs"
    case_of moving_slice style=0 'f16_to_f32 rne' --count 5000 --prove
    said 0 "proved for all inputs" "each of its 65536 inputs"
    case_of moving_slice style=2 'f16_to_f32 rne' --count 5000 --prove
    proved_unless_it_differs
    case_of split_constant fault=0 'bf16_to_f32 rne' --count 5000 --prove
    proved_unless_it_differs
}

@test "an attribute is no obstacle" {
    run "$FPCOSIM" init "$CASES/attribute.vhd" --top t --timeout 0
    said 0 "top t" "result"
    run -0 python3 -B "$ROOT/python/launch.py" read.vhdl.read_vhdl "$PWD" t -- "$CASES/attribute.vhd"
    [ -s netlist.sv ]
}

# bats test_tags=long
@test "a proof says that it is of the netlist, and how that was compared" {
    two_faced 0 --count 1000 --prove --json report.json
    said 0 "proved for all inputs" "without the code that $HERE/two_faced.vhd turns off"
    grep -q "of GHDL's netlist.*agree on [0-9]* corners and random vectors.*every gate" report.json
}

@test "vectors for each gate find a source that is wrong in a rare branch" {
    two_faced 1 --count 1000
    said 1 "for $RARE, the source gives 9357ACE1" "the netlist 9357ACE0" "$ON_SOURCE"
    caught "$RARE"
}

# bats test_tags=long
@test "a right source passes with a wrong netlist, which is not proved" {
    two_faced 2 --count 1000
    said 0 "$ON_SOURCE" "1000 passed, 0 failed"
    two_faced 2 --count 1000 --prove --json report.json
    said 2 "cannot prove two_faced" "for $RARE, the source gives 9357ACE0"
    grep -q '"status": *"refused"' report.json
}

# bats test_tags=long
@test "nor is it swept or graded, and the default count is smaller" {
    two_faced 2 --sweep 0x0..0xFF
    said 2 "cannot sweep two_faced" "$RARE"
    two_faced 2 --grade
    said 2 "cannot grade two_faced" "$RARE" "100000 of 100000 vectors match"
}

# bats test_tags=long
@test "without gates it says so, and each mismatch and each line of a file still meets the source" {
    without_gates two_faced 2 --vectors - <<<"$RARE"
    said 0 "No vectors were made to exercise each gate" "$ON_SOURCE" "1 passed, 0 failed"
    without_gates two_faced 1 --vectors - <<<"$RARE"
    said 1 "$ON_SOURCE" "got 9357ACE1"
    without_gates two_faced 3 --vectors - <<<"$RARE"
    said 1 "got 9357ACE1"
    [[ $output != *"$ON_SOURCE"* ]]
}

# bats test_tags=long
@test "a mismatch that only the netlist has, late in a run, moves the run to the source" {
    without_gates two_faced 6
    said 0 "They agree on" "differs from the source: for riscv f32_neg" "100000 passed, 0 failed"
}

@test "what GHDL cannot synthesise is simulated, with its handshake, records and generics" {
    queued 0
    said 0 "GHDL cannot synthesise it" "$ON_SOURCE" "2000 passed, 0 failed"
    [[ $output != *metavalue* ]]
    queued 0 --prove
    said 2 "cannot prove queued: GHDL cannot synthesise it"
}

# bats test_tags=long
@test "the netlist has the same ports, laid out in the same way" {
    sed '/pointer_t\|unsynthesisable\|when [567] =>/d; s/is_x(held) or //' "$HERE/queued.vhd" >queued.vhd
    cp "$HERE/queued.binding" .
    check --binding queued.binding --tie fault=0 --count 2000
    said 0 "netlist stands in for the source" "2000 passed, 0 failed"
}

# bats test_tags=long
@test "a failure on GHDL's simulator is shrunk, has a waveform, and replays" {
    queued 1
    caught "riscv f32_neg"
    [ -s fpcosim-mismatch.fst ]
    run sh -c "$(replay_command)"
    said 1 "F800001"
}

# bats test_tags=long
@test "traffic reaches GHDL's simulator" {
    queued 8 --count 20000
    said 1 "pipe stall"
}

# bats test_tags=long
@test "an undefined output passes only if it is not checked" {
    queued 2
    said 1 "neither 0 nor 1" "F800001"
    queued 3
    said 1 "neither 0 nor 1"
    queued 3 --ignore inexact
    said 0 "2000 passed, 0 failed"
    queued 9
    said 1 "neither 0 nor 1"
}

@test "an assertion, a range error or an early end is no pass, and names the vector" {
    local on_infinity='On its inputs: riscv f32_neg [7F]F800000'
    queued 4
    said 3 "queued.vhd:" "no infinities, please"
    [[ $output =~ $on_infinity ]]
    queued 5
    said 3 "bound check failure" "queued.vhd:"
    [[ $output =~ $on_infinity ]]
    queued 6
    said 3 "stopped GHDL's simulator"
    [[ $output =~ $on_infinity ]]
}

# bats test_tags=long
@test "nor is an endless loop, or an assertion on a generic" {
    queued 7
    said 3 "never answers" "F800000"
    sed 's/WIDTH = 5/WIDTH = 6/' "$HERE/queued.vhd" >queued.vhd
    cp "$HERE/queued.binding" .
    check --binding queued.binding --tie fault=0
    [ "$status" -ge 2 ]
    [[ $output == *"there are five flags"* ]]
}

@test "mixed languages, a missing entity and a wrong generic are refused" {
    two_faced 0 "$ROOT/examples/f32_to_i32.sv"
    said 2 "mixed languages are not supported" f32_to_i32.sv
    run "$FPCOSIM" init "$HERE/two_faced.vhd" --top one_faced
    said 2 "no entity one_faced"
    two_faced 0 -G WIDTH=3
    said 2 "has no generic width"
    run "$FPCOSIM" init "$HERE/queued.vhd" --top queued
    said 2 "the generic SIGN has no value"
}

# bats test_tags=long
@test "numeric_std is synthesised as GHDL 2.0 simulates it" {
    [[ $(ghdl --version) == "GHDL 2."* ]] || skip "only GHDL 2.0 gets our numeric_std"
    run -0 python3 -B "$HERE/numeric_std.py" "$ROOT/python/launch.py"
    said 0 "0 of 301 differ, on 500 inputs"
}

# bats test_tags=long
@test "random constructs get the verdicts that GHDL's simulator gives" {
    run -0 python3 -B "$HERE/random_vhdl.py" "$FPCOSIM" --seeds 1 --constructs 12
    said 0 "12 constructs, and all " " verdicts agree"
}
