#!/usr/bin/env bats
# `check --prove` on users' designs: what tools read differently, handshakes and arithmetic.
load ../check/designs

CASES=$ROOT/testbench/cases
PROVED="proved for all inputs"

prove() {
    check "$@" --count 10000 --prove
}

# As `said`, and nothing was called proved.
unproved() {
    said "$@" && [[ $output != *"$PROVED"* ]]
}

# FILE TOP
around_example() {
    prove "$1" "$ROOT/examples/f32_to_i32.sv" --top "$2" --op 'riscv f32_to_i32 rne'
}

hazard() {
    prove hazards.sv --top hazards --op 'riscv f32_lt' --tie "fault=$1" "${@:2}"
}

# KIND FAULT OPERATION OPTION...
arithmetic() {
    prove -I "$ROOT/testbench/designs" "$ROOT/testbench/designs/float_$1.sv" --top "float_$1" \
        --tie "fault=$2" --op "$3" "${@:4}"
}

with_helpers() {
    PYTHONPATH=$ROOT/python FPCOSIM_PROVER_ENV=${FPCOSIM_PROVER_ENV-$BUILD/prover-env} python3 -B "$@"
}

# bats test_tags=long
@test "a division by zero and overlapping arms are refuted, and their right twins proved" {
    for design in by_zero overlap; do
        prove "$CASES/$design.sv" --top $design --op 'riscv f32_lt'
        unproved 1 "riscv f32_lt 4A3C91D7 C15E27"
        sed "s/wire rare = .*/wire rare = 1'b0;/" "$CASES/$design.sv" >twin.sv
        prove twin.sv --top $design --op 'riscv f32_lt'
        said 0 "$PROVED"
    done
}

# bats test_tags=long
@test "a result that comes twice is refuted, and its right twin proved" {
    around_example "$CASES/twice.sv" twice
    unproved 1 4B123456
    sed 's/(in_valid || again)/in_valid/' "$CASES/twice.sv" >once.sv
    around_example once.sv twice
    said 0 "$PROVED"
}

# bats test_tags=long
@test "the text that synthesis sees is proved too, unless that is ignored" {
    around_example "$CASES/synth.sv" synth
    unproved 3 "in the text that synthesis sees"
    sed 's/t = 0/t = r/' "$CASES/synth.sv" >same.sv
    around_example same.sv synth
    said 0 "$PROVED"
    local equal=(-I "$CASES" --top synth_only --op 'riscv f16_eq')
    prove "$CASES/synth_only.sv" "${equal[@]}"
    unproved 3 "in the text that synthesis sees"
    sed 's/ && a == b/ \&\& (a == b || a[14:0] == 0)/' "$CASES/synth_only.sv" >other.sv
    prove other.sv "${equal[@]}"
    said 0 "$PROVED"
    sed 's/assign result = answer.0. && a == b/vendor_cell one (result)/' "$CASES/synth_only.sv" >cell.sv
    prove cell.sv "${equal[@]}"
    unproved 2 "cell.sv:7" "--ignore synthesis"
    prove cell.sv "${equal[@]}" --ignore synthesis
    said 0 "$PROVED" "Ignored: the text that only synthesis sees"
}

# bats test_tags=long
@test "each hazard is refuted or named, in a design with a table and an \$error" {
    cp "$BATS_TEST_DIRNAME/hazards.sv" .
    printf '0\n1\n' >identity.hex
    hazard 0
    said 0 "$PROVED" "control: proved"
    for fault in 1 3 7; do
        hazard $fault
        unproved 1 "riscv f32_lt 4A3C91D7 C15E27"
    done
    for fault in 2 4; do
        hazard $fault
        unproved 1 "riscv f32_lt 4A3C91D7 C15E27" "depends on an undefined value"
    done
    hazard 5
    unproved 3 "where synthesis obeys unique"
    hazard 6
    unproved 1 "--initial zero"
    hazard 8
    said 0 "$PROVED" "control: proved"
    hazard 9
    unproved 1 "no result came"
    hazard 10 --timeout 3
    unproved 3 "right when it runs alone" "perhaps in a state that they never reach: hazards.age"
}

# BODY: of a module that should copy `a`.
copier() {
    printf 'module copier (input clk, input [15:0] a, output logic [15:0] result);\n%s\nendmodule\n' \
        "$1" >copier.sv
    prove copier.sv --top copier --op 'riscv f16_copy'
}

@test "code whose value depends on when it runs is refused, and its plain twin proved" {
    copier 'logic [15:0] kept; always_comb begin result = kept; kept = a; end'
    unproved 2 "copier.sv:2: this block reads 'kept' before"
    copier 'logic on; initial begin on <= 1; on = 0; end assign result = on ? 0 : a;'
    unproved 2 "copier.sv:2: this initial block gives 'on' values by both"
    copier 'function [15:0] f(input [15:0] x); reg [15:0] r = 0; r |= x; f = r; endfunction
        assign result = f(a);'
    [ "$status" -ne 0 ]
    copier 'function automatic [15:0] f(input [15:0] x); reg [15:0] r = 0; r |= x; f = r; endfunction
        function [15:0] g(input [15:0] x); localparam K = 0; reg [15:0] t; t = x; g = t + K; endfunction
        logic [15:0] any;
        always_comb for (int i = 0; i < 16; i++) any[i] = a[i] | (i == 0 ? 1 : any[(i + 15) % 16]);
        assign result = g(f(a));'
    said 0 "$PROVED"
}

@test "a proof names the overtaking that it leaves out" {
    prove --binding "$DESIGNS/two_paths.binding" --tie fault=0
    said 0 "$PROVED, with no overtaking"
}

@test "a binary32 adder is proved in five modes, and a fault on one pair is found" {
    arithmetic add 0 'riscv f32_add'
    said 0 "f32_add rne: $PROVED" "f32_add rmm: $PROVED"
    arithmetic add 7 'riscv f32_add'
    unproved 1 "3F9D3A5B 412341C7"
}

# bats test_tags=long
@test "a pipelined binary32 multiplier is proved, and the solver alone refutes each fault" {
    arithmetic mul 0 'riscv f32_mul' -G Latency=2 --latency 2
    said 0 "f32_mul rne: $PROVED" "f32_mul rmm: $PROVED"
    echo 'riscv f32_mul rne 1.0 1.0' >one.vec
    for fault in 1 2 3 4 5 6; do
        check -I "$ROOT/testbench/designs" "$ROOT/testbench/designs/float_mul.sv" --top float_mul \
            --tie "fault=$fault" --op 'riscv f32_mul' -G Latency=2 --latency 2 --vectors one.vec --prove
        unproved 1 "Shrunk to one line"
    done
}

# bats test_tags=long
@test "what is out of reach is refused before any vector runs, and a time-out is no pass" {
    arithmetic fma 0 'riscv f128_mulAdd' -G ExponentBits=15 -G FractionBits=112
    unproved 2 "cannot prove" "--grade"
    [[ $output != *"vectors match"* ]]
    arithmetic add 0 'riscv f64_add' -G ExponentBits=11 -G FractionBits=52 --timeout 1
    unproved 3 "no answer in 1 s"
}

@test "with no pinned tools, Debian's Yosys and z3 still prove and refute" {
    export FPCOSIM_PROVER_ENV=
    prove "${RIGHT[@]}"
    said 0 "$PROVED"
    prove "$CASES/by_zero.sv" --top by_zero --op 'riscv f32_lt'
    unproved 1 4A3C91D7
}

@test "the specification obeys each rule that a line can set" {
    python3 "$BATS_TEST_DIRNAME/ruled_lines.py" "$FPCOSIM" >ruled.vec
    python3 "$BATS_TEST_DIRNAME/extended_lines.py" >>ruled.vec
    "$BUILD/testbench/formal/describe" ruled.vec >vectors.json
    run -0 with_helpers "$BATS_TEST_DIRNAME/check_spec.py" <vectors.json
    [[ $output =~ ^[0-9]{4,}" agreed, 0 differed"$ ]]
}

@test "the specification gives the shipped vectors' answers" {
    "$BUILD/testbench/formal/describe" "$VECTORS"/*.vec.gz "$VECTORS"/arithmetic/* >vectors.json
    run -0 with_helpers "$BATS_TEST_DIRNAME/check_spec.py" 17 <vectors.json
    [[ $output =~ ^[0-9]{4,}" agreed, 0 differed"$ ]]
    sed -n '1s/"flags": [0-9]*/"flags": 31/p' vectors.json >wrong.json
    run -1 with_helpers "$BATS_TEST_DIRNAME/check_spec.py" <wrong.json
}

prove_spec() {
    run with_helpers "$BATS_TEST_DIRNAME/prove_spec.py" "$BUILD/testbench/formal/describe" "$@"
}

# bats test_tags=long
@test "the specification is SMT-LIB's floating-point theory in small formats, and a variant is not" {
    prove_spec 'riscv e3m3_'{add,mul,sqrt} 'riscv e3m4_div' 'riscv f16_'{lt,min,class,roundToIntExact,to_i32} {arm,riscv}' f32_to_f16'
    said 0 "11 proved, 0 differ"
    prove_spec 'riscv+ftz f32_to_f16' 'riscv+daz f16_lt' 'riscv+sat e3m3_mul'
    said 1 "0 proved, 3 differ"
}

# bats test_tags=long
@test "each front end reads awkward constructs as Verilator does, or takes them as undefined" {
    run -0 with_helpers "$BATS_TEST_DIRNAME/compare_readings.py" "$BATS_TEST_DIRNAME/constructs.sv"
}
