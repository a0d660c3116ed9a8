#!/usr/bin/env bats
# What a simulator could hide or cause: initial values, drivers, final blocks, its optimiser, a cache.
# shellcheck disable=SC2016  # the dollars and backquotes are Verilog's
load designs

habits() {
    check "$DESIGNS/habits.sv" --top habits --op 'riscv f128_neg' --count 20000 --tie "habit=$1" "${@:2}"
}

# FILE TOP OPTION... for a design round the example.
around_example() {
    check "$1" "${RIGHT[0]}" --top "$2" --op 'riscv f32_to_i32' --count 10000 "${@:3}"
}

@test "binary128 is checked to its top bits, and final blocks run" {
    habits 0
    said 0 "the final block ran" "20000 passed, 0 failed"
    habits 3
    caught "riscv f128_neg"
    habits 2 --verilator=--assert
    said 3 "habits.sv:" "a final block of the design failed"
}

@test "a design that passes only from zero fails, and is told of --initial zero" {
    habits 1
    said 1 "--initial zero"
    run -1 sh -c "$(replay_command)"
    habits 1 --initial zero
    said 0
    habits 3
    [[ $output != *"--initial zero"* ]]
}

@test "a design that only the optimised build gets wrong, or silences, passes on the other" {
    printf '%s\n' '#!/bin/sh' 'case " $* " in *" -O3 "*) set -- -DMISCOMPILED "$@" ;; esac' \
        "exec ${VERILATOR:-verilator} \"\$@\"" >optimiser
    chmod +x optimiser
    for habit in 4 5; do
        VERILATOR=$PWD/optimiser habits $habit
        said 0 "builds of habits differ" "20000 passed, 0 failed"
    done
}

@test "a design that never answers gets a waveform" {
    to_float 5
    said 3 "never answers" "gtkwave fpcosim-mismatch.fst"
    fst2vcd fpcosim-mismatch.fst | grep -q 'module to_float'
}

@test "two drivers on a net are an error, and one is not" {
    around_example "$ROOT/testbench/cases/twodrv.sv" twodrv
    said 2 "twodrv.sv:4: 'result' has two drivers" "twodrv.sv:3"
    sed /DEADBEEF/d "$ROOT/testbench/cases/twodrv.sv" >onedrv.sv
    around_example onedrv.sv twodrv
    said 0
}

# The drivers are looked at before the ports, so a module with none stops there and compiles nothing.
drivers_of() {
    echo "module inner (output [3:0] o); assign o = 1; endmodule
        module m (input clk, e, input [3:0] x, output logic [7:0] y); $1 endmodule" >m.sv
    check m.sv --top m --op 'riscv f32_neg'
}

@test "two drivers are found in any form, and parts of a net may have one each" {
    for body in 'assign y[4:0] = x; assign y[7:4] = x;' \
        'always @(posedge clk) y <= x; always @(posedge clk) if (e) y <= 0;' \
        'inner one (y[3:0]); always_comb y[2] = e;' \
        'for (genvar i = 0; i < 2; i++) assign y[i +: 2] = x[1:0];'; do
        drivers_of "$body"
        said 2 "m.sv:2: 'y' has two drivers"
    done
    for body in 'inner one (y[3:0]); always_comb for (int i = 4; i < 8; i++) y[i] = e;' \
        "wire [7:0] bus; assign bus = e ? x : 'z; assign bus = e ? 'z : 1; assign y = bus;"; do
        drivers_of "$body"
        said 2 "has the role 'a'"
    done
}

@test "outputs with no role are named, and are checked once they have one" {
    local roles=(--port out_valid=valid_o --port flags=fflags)
    around_example "$ROOT/testbench/cases/misnamed.sv" misnamed --latency 1 --json report.json
    said 0 "2 outputs with no role: valid_o fflags"
    grep -q "valid_o fflags" report.json
    sed "s/assign valid_o.*/always_ff @(posedge clk) {valid_o, fflags} <= {in_valid, f};/;
        s/\.flags()/.flags(f)/; s/wire \[31:0\] r;/& wire [4:0] f;/" \
        "$ROOT/testbench/cases/misnamed.sv" >named.sv
    around_example named.sv misnamed "${roles[@]}"
    said 0
    [[ $output != *Ignored* ]]
}

@test "a report replaces no file that the design reads, and never leaves an old pass" {
    cp "${RIGHT[0]}" design.txt
    echo '// nothing' >header.txt
    echo '`include "header.txt"' >includer.txt
    echo 'includer.txt design.txt' >inner.txt
    echo '-f inner.txt' >outer.txt
    for file in design header inner; do
        cp $file.txt before
        check -f outer.txt "${RIGHT[@]:1}" --count 1000 --junit $file.txt
        said 2 "$file.txt is an input"
        cmp before $file.txt
    done
    check -f outer.txt "${RIGHT[@]:1}" --count 1000 --json report.json
    said 0
    grep -q '"exit_status": 0' report.json
    check -f outer.txt --top absent --op 'riscv f32_neg' --json report.json --junit design.txt
    said 2 absent
    grep -q '"exit_status": 2' report.json
    cmp design.txt "${RIGHT[0]}"
}

# bats test_tags=long
@test "a damaged cache is rebuilt, and what is long unused goes" {
    check "${RIGHT[@]}" --count 1000
    said 0
    mkdir cache
    cp -a "$FPCOSIM_CACHE"/[0-9a-f]* cache # without the folders of runs, which other tests are using
    find cache -type f \( -name '*.so' -o -name ports -o -name 'Vdesign.cpp' -o -name unit.o \
        -o -name view.o \) -exec truncate -s 20 {} +
    for folder in cache/*/elaborated-*; do touch -d '31 days ago' "${folder%/*}/words-old"; done
    FPCOSIM_CACHE=cache check "${RIGHT[@]}" --count 1000
    ended_with 0 "1000 passed, 0 failed"
    [ "$(find cache -name words-old | wc -l)" -lt "$(find cache -name lock | wc -l)" ]
}

# bats test_tags=long
@test "a compiled design does not need the C++ library that fpcosim has loaded" {
    [[ $("${CXX:-g++}" -print-file-name=libstdc++.a) == /* ]] || skip "the compiler has no static one"
    FPCOSIM_CACHE=cache check "${RIGHT[@]}" --count 1000
    said 0
    run -0 readelf --dynamic cache/*/library-*/*.so
    [[ $output == *NEEDED* && $output != *libstdc++* ]]
}
