#!/usr/bin/env bats
# What hardware gets wrong and a simulator might not, and right designs that Verilator stumbles on.
# shellcheck disable=SC2016  # the dollars and backquotes are Verilog's
load designs

CASES=$ROOT/testbench/cases
UNDEFINED="depends on an undefined value"

# NAME OPTION... for a binary16 comparator among the cases.
equal() {
    check "$CASES/$1".*v --top "$1" --op 'riscv f16_eq' --count 20000 "${@:2}"
}

undefined() {
    check "$CASES/undefined.sv" --top undefined --op 'riscv f16_neg' --tie "fault=$1" "${@:2}"
}

# bats test_tags=long
@test "each undefined value fails a vector that runs once, says so, and is replayed" {
    echo 'riscv f16_neg 7C00' >one.vec
    for fault in {1..20}; do
        undefined "$fault" --vectors one.vec --initial zero
        said 1 "$UNDEFINED"
    done
    run -1 sh -c "$(replay_command)"
    undefined 2 --vectors one.vec
    said 1 "$UNDEFINED"
    [[ $output != *"--initial zero"* ]]
    undefined 0 --sweep all --no-netlist
    said 0 "65536 passed"
    [[ $output != *warning* ]]
}

@test "a default of x or z fails, and its right twin passes" {
    equal x_default -G fault=2
    said 1 "$UNDEFINED"
    equal x_default
    said 0
}

# bats test_tags=long
@test "an x for a flag, or for an arm that is missing, fails" {
    for fault in 1 3; do
        equal x_default -G "fault=$fault"
        said 1 "$UNDEFINED"
    done
}

@test "a latch in place of a register fails" {
    equal latch_stage -G fault=1 --latency 1
    said 1 "look for a latch"
    equal latch_stage -G fault=1 --latency 0
    [ "$status" -ne 0 ]
    equal latch_stage --latency 1
    said 0
}

@test "a clock gate fails without its latch, and passes with it" {
    check "$CASES/clock_gate.sv" --top clock_gate --op 'riscv f16_neg' --count 20000 -G fault=1
    said 1
    check "$CASES/clock_gate.sv" --top clock_gate --op 'riscv f16_neg' --count 20000
    said 0
}

@test "a race is refused, and if it is ignored, a pass in one build alone is said" {
    for latency in 1 2; do
        equal race -G fault=1 --latency $latency
        said 2 "race.sv:6: another clocked block reads 'one'" "--ignore races"
        equal race -G fault=1 --latency $latency --ignore races
        [[ $status -ne 0 || $output == *"builds"*"differ"*"Ignored: races"* ]]
    done
    equal race --latency 2
    said 0
}

# Races are looked at before the roles, so a module with none stops there and compiles nothing.
races_of() {
    echo "module stage (input clk, d, output reg q); always @(posedge clk) q $2 d; endmodule
        module m (input clk, x, output logic y); logic t, u; $1 endmodule" >m.sv
    check m.sv --top m --op 'riscv f32_neg'
}

@test "a race is found through wires and ports, and code that only looks like one is let be" {
    races_of 'stage one (clk, x, t), two (clk, t, y);' '='
    said 2 "m.sv:1: another clocked block reads 'q'"
    races_of 'always @(posedge clk) t = x; assign u = !t; stage two (clk, u, y);' '<='
    said 2 "m.sv:2: another clocked block reads 't'"
    races_of 'always @(x) y = x & clk;' '<='
    said 2 "reads 'clk', which its @(...) lacks"
    for body in 'stage one (clk, x, y);' \
        'always @(posedge clk) begin t = x; y <= t; end' \
        'always @(posedge clk) t = x; always @(negedge clk) y <= t;' \
        'always @(posedge clk) t = !t; always @(posedge t) y <= x;' \
        'always @(posedge clk) y = x; always @(posedge clk) $display(y);'; do
        races_of "$body" '='
        said 2 "has the role 'a'"
    done
}

@test "the order of a block's statements is checked for each bit, through tasks and loops" {
    local pair='logic [1:0] p, q; assign p = {x, clk};'
    races_of "$pair"' always @(p[0]) y = ^p;' '<='
    said 2 "reads bits of 'p', which its @(...) lacks"
    races_of "$pair"' always @(x) begin q = 0; q[clk] = x; end' '<='
    said 2 "reads 'clk', which its @(...) lacks"
    for body in 'q[0] = x; y = ^q; q[1] = x;' 'for (int i = 0; i < 2; i++) q[i] = q[1] | x;'; do
        races_of "$pair always @* begin $body end" '<='
        said 2 "reads 'q' before it gives it a value"
    done
    for task in 'task set; t = x; endtask always @(posedge clk) set;' \
        'task set(output o); o = x; endtask always @(posedge clk) set(t);'; do
        races_of "$task stage two (clk, t, y);" '<='
        said 2 "another clocked block reads 't'"
    done
    for body in 'always @(p[0] or p[1]) y = ^p;' \
        'always @(x or t) begin t = x; y = t; end' \
        'always @* for (int i = 0; i < 2; i++) q[i] = i == 0 ? x : q[i-1];' \
        'always @* for (int i = 0; i < 2; i++) q[i] = x | (i != 0) & q[i-1];' \
        'function f(input [1:0] v); f = v[0]; endfunction always @* begin q[0] = x; q[1] = f(q); end'; do
        races_of "$pair $body" '<='
        said 2 "has the role 'a'"
        [[ $output != *warning* ]]
    done
}

@test "a static variable's declared value is refused, unless it is a constant" {
    for body in 'logic v = x; y <= v;' 'logic v = 0; v |= x; y <= v;'; do
        races_of "always @(posedge clk) begin $body end" '<='
        [[ $output == *"'v' is static"* || $output == *"'x' only once"* || $(verilator --version) != *5.006* ]]
    done
    for body in 'always_comb begin automatic logic v = x; y = v; end' \
        'always_comb begin logic v = 1; y = v ^ x; end' \
        'always_comb for (int i = 0; i < 1; i++) y = x;' \
        'function f(input v); reg m = 1; f = v ^ m; endfunction assign y = f(x);'; do
        races_of "$body" '<='
        said 2 "has the role 'a'"
    done
}

@test "a function that reads a signal by itself gets a warning, but not in always_comb" {
    races_of 'function f(input v); f = v ^ x; endfunction assign y = f(clk);' '<='
    said 2 "not its argument ('x' at m.sv:2)"
    races_of 'function f(input v); f = v ^ x; endfunction always_comb y = f(clk);' '<='
    [[ $output != *"not its argument"* ]]
}

@test "a port with a flag's name is that flag, with no binding" {
    check "$CASES/named_invalid.sv" --top named_invalid --op 'riscv f32_lt' --count 20000
    said 1 "invalid"
    check "$CASES/named_invalid.sv" --top named_invalid --op 'riscv f32_lt' --count 20000 \
        --ignore invalid
    said 0
}

# bats test_tags=long
@test "a net's delay is ignored, and Verilog-95 may use SystemVerilog's words as names" {
    equal delays
    said 0
    equal verilog95 --prove
    said 0 "proved for all inputs"
}

@test "a comment is no part of a macro" {
    check "$CASES/commented_define.v" --top neg --op 'riscv f32_neg' --count 1000 --prove
    said 0 "proved for all inputs"
}

@test "C and C++ behind a DPI import are linked, and again when they change" {
    equal dpi
    said 2 "DPI import 'eq_c'"
    equal dpi "$CASES/dpi.cpp"
    said 0
    mkdir c
    sed 's/extern "C"/#include "limit.h"\n/; s/0x7c00/LIMIT/g; s/an/new/g' "$CASES/dpi.cpp" >c/eq.c
    echo c/eq.c >sources.f
    for limit in 0x7c00 0x7bff; do
        echo "#define LIMIT $limit" >c/limit.h
        equal dpi -f sources.f
        said $((limit != 0x7c00))
    done
}

@test "what Verilator cannot read gets advice, and its age is blamed only where that may help" {
    equal sva
    [[ $status -eq 0 || ($status -eq 2 && $output == *'`ifndef VERILATOR'*) ]]
    [[ $output != *"too old"* ]]
    equal top_interface
    said 2 "Wrap the design in a module"
    [[ $output != *"too old"* ]]
    echo 'module m (input a) endmodule' >m.v
    check m.v --top m --op 'riscv f16_eq'
    said 2 "m.v:1" "syntax error"
    [[ $output != *"too old"* ]]
}
