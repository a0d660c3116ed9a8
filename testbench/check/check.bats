#!/usr/bin/env bats
# `check` as a command: its reports, other stimulus, proofs and messages.
# shellcheck disable=SC2016  # the dollars and backquotes are Verilog's
load designs

@test "the example's bug is found, replays, shows in GTKWave, and goes away when fixed" {
    check "${WRONG[@]}" --latency 2 --junit report.xml
    caught "riscv i32_to_f32 rne"
    check "${WRONG[@]}" --latency 2 --vectors - <<<"riscv i32_to_f32 rne 7FFFFFFF"
    caught "riscv i32_to_f32 rne 7FFFFFFF -> 4F000000 01"
    grep -q '<failure' report.xml
    run -1 sh -c "$(replay_command)"
    run gtkwave_shows fpcosim-mismatch.fst fpcosim-mismatch.gtkw
    said 0 "mismatch = 1" "model_result = 000000004F000000" "device_result = 000000004E800000"
    fst2vcd fpcosim-mismatch.fst | grep -q fraction_q

    cp "${WRONG[0]}" mine.sv
    check mine.sv "${WRONG[@]:1}" --latency 2
    said 1
    sed -i "s/exponent_q, fraction_q\[30:8\] + 23'(up)}/{exponent_q, fraction_q[30:8]} + 31'(up)}/" mine.sv
    check mine.sv "${WRONG[@]:1}" --latency 2 --prove
    said 0 "proved for all inputs"
}

@test "a proof finds the one input in 2^32 that stimulus misses" {
    sed "s/assign flags = {invalid,/assign flags = {invalid || a == 32'h4A5C_3E17,/" "${RIGHT[0]}" >rare.sv
    check rare.sv "${RIGHT[@]:1}"
    said 0
    check rare.sv "${RIGHT[@]:1}" --prove
    caught "riscv f32_to_i32 rne 4A5C3E17"
}

# bats test_tags=long
@test "a proof takes ties, includes, macros, parameters and what is ignored" {
    compare 0 32 --op 'x86 f32_lt' --tie question=1 --count 1000 --prove
    said 0 "x86 f32_lt: proved" "arm f32_cmp: proved"
    to_integer 4 64 0 1 --op 'x86 f64_to_i32 rtz' --ignore invalid-result --count 1000 --prove
    said 0 proved
}

@test "a proof refuses a parameter that only Verilator would see" {
    printf '\t-GWidth=64\n' >inner.f
    echo '-f inner.f' >outer.f
    for way in -fouter.f --verilator=-GWidth=64; do
        check "$way" "$DESIGNS/to_integer.sv" --top to_integer --tie fault=0 --tie is_unsigned=0 \
            --tie style=0 --op 'riscv f64_to_i32 rtz' --count 1000 --prove
        said 2 "give it with -G"
    done
}

# bats test_tags=long
@test "--top wins over a list's, and a list of Verilog-2005 is proved" {
    echo 'module right (input [31:0] a, output [31:0] result); assign result = a; endmodule
        module wrong (input [31:0] a, output [31:0] result); assign result = ~a; endmodule' >two.v
    echo '--top-module right --default-language 1364-2005 two.v' >two.f
    local job=(-f two.f --op 'format f32_swap_nan' --sweep 0x0..0xFF --verilator=--no-timing)
    check "${job[@]}" --top wrong
    said 1
    check "${job[@]}" --top right --prove
    said 1 "256 of 256" "the proof found a counterexample"
}

# bats test_tags=long
@test "each operation is proved at its own latency, and may ask for zeros in the bits that it does not use" {
    echo 'module slow (input clk, in_valid, wide, input [63:0] a, b,
            output in_ready, output reg out_valid, result);
        reg waiting;
        assign in_ready = !waiting;
        always @(posedge clk) begin
            {waiting, out_valid} <= waiting ? 1 : {in_valid && wide, in_valid && !wide};
            if (in_ready) result <= wide ? &a[62:52] || (a[62:52] == 0 && a[51:0] != 0)
                : &a[30:23] || (a[30:23] == 0 && a[22:0] != 0) || a[63:32] != 0 || b != 0;
        end endmodule' >slow.sv
    local design=(slow.sv --top slow --op 'ns32k f32_reserved' --tie wide=0
        --op 'ns32k f64_reserved' --tie wide=1 --count 100000 --prove)
    check "${design[@]}" --unused zero
    said 0 "f32_reserved: proved" "f64_reserved: proved"
    check "${design[@]}"
    said 1 "  pipe set "
}

# bats test_tags=long
@test "a module that is found in a folder is checked and proved too" {
    echo 'module wrapper (input [31:0] a, output [31:0] result);
        f32_to_i32 inner (.a, .round(3), .result, .flags()); endmodule' >wrapper.sv
    check wrapper.sv -I "$ROOT/examples" --top wrapper --op 'riscv f32_to_i32 rup' --prove
    said 0 "proved for all inputs" "Ignored: flags (no such port)"
}

@test "vector files, TestFloat lines and sweeps run on a design" {
    check "${RIGHT[@]}" --vectors "$VECTORS/riscv.vec.gz"
    said 0 "lines of other operations" " passed, 0 failed"
    check "${RIGHT[@]}" --vectors "$VECTORS/x86.vec.gz"
    said 2 "no vector lines of these operations"
    check "${RIGHT[@]}" --vectors "$VECTORS/x86.vec.gz" --vectors "$VECTORS/riscv.vec.gz"
    said 0
    check "${RIGHT[@]}" --testfloat 'riscv f32_to_i32 rup' <<<"3FC00000 00000002 00"
    ended_with 0 "1 passed, 0 failed"
    check "${RIGHT[@]}" --sweep 1.0..2.0/256
    ended_with 0 "163845 passed, 0 failed"
    check "${WRONG[@]}" --latency 2 --sweep +0..+33554432
    caught "riscv i32_to_f32 rne 01FFFFFF"
}

@test "a missing or wrong-width port and an undriven input say what to change" {
    check "$DESIGNS/compare.sv" -I "$DESIGNS/include" -D WIDTH=32 --top compare --op 'arm f32_cmp'
    said 2 "--port a=NAME" "left, right"
    check "${RIGHT[@]}" --port result=out
    said 2 "no output 'out'" "its outputs are"
    check "${RIGHT[@]:0:3}" --op 'riscv f64_to_i32'
    said 2 "'a' has 32 bits" "needs 64"
    check "$DESIGNS/narrow.sv" --top narrow --op 'riscv f64_to_f32'
    said 2 "nothing drives input 'fault'" "--tie fault=VALUE"
    narrow 16
    said 2 "does not fit"
    narrow 0 --tie fault=1 --tie fault=2
    said 2 "tied to two values"
    check "${RIGHT[@]}" --port resutl=x
    said 2 "'result'"
}

@test "a wrong latency says which fits" {
    compare 0 32 --latency 3
    said 2 "every result is right at latency 2" "--latency 2"
    check "${WRONG[@]}"
    said 2 "--latency 2"
    narrow 0 --latency 4
    said 2 "--latency 1"
}

# bats test_tags=long
@test "a design that never answers, or stops the simulation, is a failure" {
    to_float 5
    said 3 "never answers" "out_valid stays low"
    to_float 6
    said 3 "in_ready stays low"
    to_float 0 --port rst_n=rst
    said 3 "never answers" "rst_n active low"
    sed 's/^endmodule/always_comb if (a == 1) $finish;\n&/' "${RIGHT[0]}" >quits.sv
    check quits.sv "${RIGHT[@]:1}" --json report.json
    said 3 "stopped the simulation" "riscv f32_to_i32" 00000001
    grep -q "stopped the simulation" report.json
    echo 'module spins (input [31:0] a, output reg [31:0] result);
        always_comb for (result = a; !result[31];) result <<= 1; endmodule' >spins.sv
    run timeout -s KILL 300 "$FPCOSIM" check spins.sv --top spins --op 'riscv i32_to_f32'
    said 3 "never answers" "endless loop"
}

@test "a syntax error is located, and a lint warning is not fatal" {
    sed 's/wire        half = fixed\[24\];/wire half = fixed[24]/' "${RIGHT[0]}" >broken.sv
    check broken.sv "${RIGHT[@]:1}"
    said 2 "broken.sv:20" "syntax error"
    sed "s/57'(significand)/significand/; s/^endmodule/wire [3:0] unused = a;\n&/" "${RIGHT[0]}" >untidy.sv
    check untidy.sv "${RIGHT[@]:1}" --count 1000
    said 0
    check "${RIGHT[@]}" --top absent
    said 2 absent
}

# bats test_tags=long
@test "file lists work, a changed include is seen, and odd paths stay text" {
    local folder="it's \$(touch pwned); a & b"
    mkdir "$folder"
    cp "${RIGHT[0]}" "$folder/-my design.sv"
    FPCOSIM_CACHE="$folder/cache" check "$folder/-my design.sv" "${RIGHT[@]:1}" --count 1000 --prove
    said 0 proved
    [ -z "$(find . -name pwned)" ]

    mkdir include
    sed 's/exponent > 158/exponent > `LIMIT/; 1i `include "limit.svh"' "${RIGHT[0]}" >design.sv
    printf '// comment\r\n+incdir+include\r\ndesign.sv\r\n' >files.f
    echo '`define LIMIT 158' >include/limit.svh
    check -f files.f "${RIGHT[@]:1}" --count 10000
    said 0
    echo '`define LIMIT 157' >include/limit.svh
    check -f files.f "${RIGHT[@]:1}" --count 10000
    said 1

    mkdir earlier
    check design.sv +incdir+earlier +incdir+include "${RIGHT[@]:1}" --count 10000
    said 1
    echo '`define LIMIT 158' >earlier/limit.svh
    check design.sv +incdir+earlier +incdir+include "${RIGHT[@]:1}" --count 10000
    said 0
}

@test "a report cannot replace a source" {
    cp "${RIGHT[0]}" mine.sv
    check mine.sv "${RIGHT[@]:1}" --json mine.sv
    said 2 "is an input"
    cmp mine.sv "${RIGHT[0]}"
}
