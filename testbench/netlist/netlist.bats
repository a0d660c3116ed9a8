#!/usr/bin/env bats
# A user's design as gates: sweeps, proofs by running every input, and --grade.
load ../check/designs

FP8=(-G ExponentBits=4 -G FractionBits=3)
HALF=(-G ExponentBits=5 -G FractionBits=10)

# KIND FAULT OPERATION OPTION...
arithmetic() {
    check -I "$ROOT/testbench/designs" "$ROOT/testbench/designs/float_$1.sv" --top "float_$1" \
        --tie "fault=$2" --op "$3" "${@:4}"
}

# FAULT OPTION...
half_product() {
    arithmetic mul "$1" 'riscv f16_mul rne' "${HALF[@]}" -G Latency=2 --latency 2 "${@:2}"
}

json() {
    python3 -c "import json; report = json.load(open('report.json')); print($1)"
}

@test "a sweep of a pipeline runs on its netlist at each vector width, and says so" {
    for simd in "" avx2 portable; do
        FPCOSIM_SIMD=$simd half_product 0 --sweep 'all 0x3C00..0x3C3F' --results "at-$simd"
        said 0 "on its netlist, where timing is not checked" "4194304 passed, 0 failed"
    done
}

@test "a sweep finds a fault on one pair, on the netlist as under Verilator" {
    half_product 7 --sweep 'all 0x41C0..0x41CF' --results gates
    caught "riscv f16_mul rne 3A5B 41C7 -> 4097 01"
    half_product 7 --sweep 'all 0x41C0..0x41CF' --results simulated --no-netlist
    caught "riscv f16_mul rne 3A5B 41C7 -> 4097 01"
}

@test "ranges that do not fit every operation are refused before any is swept" {
    check --binding "$ROOT/examples/half_fpu/half_fpu.binding" --sweep 'all all'
    said 2 "f16_class takes 1 operand"
    [[ $output != *Sweeping* ]]
}

@test "shards of a netlist's sweep add up" {
    for shard in 1 2; do
        half_product 0 --sweep 'all 0x0..0xF' --results parts --shard $shard/2
        said 0 "on its netlist"
    done
    run "$FPCOSIM" merge parts
    ended_with 0 "1048576 passed, 0 failed"
}

# bats test_tags=long
@test "a design that remembers is swept under Verilator, and its fault is found" {
    cat >remembers.sv <<'END'
module remembers (input clk, rst, input [15:0] a, output [15:0] result);
  logic [15:0] last;
  always_ff @(posedge clk) last <= rst ? 0 : a;
  assign result = last == 16'h4320 && a == 16'h4321 ? a : a ^ 16'h8000;
endmodule
END
    check remembers.sv --top remembers --op 'riscv f16_neg' --sweep all
    said 1 "runs under Verilator, and not on the netlist" "f16_neg 4321"
    sed -i "s/last == 16'h4320 && a == 16'h4321/last[7:0] == 8'h20 \&\& a[3:0] == 1/" remembers.sv
    echo 'riscv f16_neg 0000' >one.vec
    check remembers.sv --top remembers --op 'riscv f16_neg' --vectors one.vec --grade
    said 1 "sample:" "Shrunk to 2 lines"
}

# bats test_tags=long
@test "--prove runs every input of what no solver takes" {
    arithmetic fma 0 'riscv e4m3inf_mulAdd rdn' "${FP8[@]}" --count 10000 --prove
    said 0 "every input: 16777216 of 16777216" "proved for all inputs"
    echo 'riscv e4m3inf_mulAdd rdn 1.0 1.0 1.0' >one.vec
    arithmetic fma 8 'riscv e4m3inf_mulAdd rdn' "${FP8[@]}" --vectors one.vec --prove
    caught "riscv e4m3inf_mulAdd rdn"
}

@test "--prove finds a binary16 multiplier's fault on one pair" {
    half_product 7 --count 10000 --prove
    caught "riscv f16_mul rne 3A5B 41C7 -> 4097 01"
}

@test "--grade accounts for every fault, and the vectors that it saves see as many" {
    arithmetic add 0 'riscv f16_add' "${HALF[@]}" --count 200 --grade --save few.vec --json report.json
    said 0 "Grade: " " 0 undecided" "Missed by the run:" "float_round.sv:"
    [ "$(json 'sum(report["grade"][key] for key in ("seen", "no_effect")) - report["grade"]["faults"]')" = 0 ]
    seen=$(json 'report["grade"]["seen"]')
    [ "$(wc -l <few.vec)" -lt 300 ]

    arithmetic add 0 'riscv f16_add' "${HALF[@]}" --vectors few.vec --grade --json report.json
    said 0 "Grade: "
    [ "$(json 'report["grade"]["seen"], report["grade"]["missed"]')" = "$seen 0" ]
}

# bats test_tags=long
@test "--grade finds logic behind a 44-bit trigger, which the stimulus misses" {
    arithmetic fma 7 'riscv f32_mulAdd' --count 200000
    said 0 "200000 passed"
    arithmetic fma 7 'riscv f32_mulAdd' --count 200000 --grade
    said 1 "solver:" "Shrunk to one line"
}

# OPTION... Sets `seen` and `undecided`.
grade_example() {
    check "${RIGHT[@]:0:3}" --op 'riscv f32_to_i32 rne' --count 5000 --grade --json report.json "$@"
    said 0 "Grade: "
    read -r seen undecided < <(json 'report["grade"]["seen"], report["grade"]["undecided"]')
}

# bats test_tags=long
@test "--grade credits only the faults that a tolerance lets the check see" {
    grade_example
    local exactly=$seen
    grade_example --ulp 4294967295 --timeout 1
    ((seen > 0 && seen < exactly / 2))
    grade_example --skip invalid
    ((seen < exactly && undecided == 0))
    grade_example --skip invalid --ignore flags
    ((seen > exactly / 2 && undecided == 0))
}

@test "--grade refuses what it cannot do" {
    half_product 0 --save few.vec
    said 2 "--save goes with --grade"
    half_product 0 --grade --sweep 'all 1.0'
    said 2 "run --sweep apart"
}

# bats test_tags=long
@test "all 2^32 pairs of a binary16 multiplier prove it" {
    half_product 0 --count 10000 --prove
    said 0 "every input: 4294967296 of 4294967296" "proved for all inputs"
}

@test "--dut gates runs the generated vectors on the netlist, and the simulation reports a failure" {
    half_product 0 --dut gates --count 50000
    said 0 "that ran on its netlist, where timing" "50000 passed, 0 failed"
    half_product 1 --dut gates --count 50000
    caught "riscv f16_mul rne"
    half_product 0 --dut gates --no-netlist
    said 2 "--dut gates needs the netlist"
    half_product 0 --dut gate
    said 2 "gates"
}

@test "an unused input is free on the gates while it is held, in a sweep and in a proof" {
    sed "7s/= .*/= (\&a[5:3]) ^ ({a, b} == 14'd12972 \&\& c);/" "$ROOT/testbench/contract/units.sv" >units.sv
    local held=(units.sv --top hold --hold --tie fault=0 --op 'riscv e3m3_add rne' --tie compares=0)
    check "${held[@]}" --sweep '0x0 0x0'
    said 1 "counterexample" "pipe set c=1"
    check "${held[@]}" --count 10 --prove
    said 1 "pipe set c=1"
}
