#!/usr/bin/env bats
# The cache of a design's forms: what it saves, and that it is never stale.
load designs

# Verilator and the compiler note their words in the file `calls`, and Yosys its script.
spy_on_tools() {
    mkdir tools
    printf '#!/bin/sh\necho "verilator $*" >>"%s/calls"\nexec verilator "$@"\n' "$PWD" >tools/verilator
    printf '#!/bin/sh\n{ cat; echo; } | tee -a "%s/calls" | yosys "$@"\n' "$PWD" >tools/yosys
    printf '#!/bin/sh\necho "c++ $*" >>"%s/calls"\nexec %s "$@"\n' "$PWD" "${CXX:-g++}" >tools/c++
    chmod +x tools/*
    export VERILATOR=$PWD/tools/verilator YOSYS=$PWD/tools/yosys FPCOSIM_PROVER_ENV=
}

called() {
    [ "$(grep -cE -- "$2" calls)" -eq "$1" ]
}

# A design that is right if the macro SIGN is 1. Each test has the same two, which are compiled once.
negator() {
    mkdir -p early late
    echo '`include "sign.vh"
        module m (input [31:0] a, output [31:0] result);
        assign result = a ^ {`SIGN, 31'\''b0}; endmodule' >m.sv
    sign late 1
}

sign() {
    echo "\`define SIGN 1'b$2" >"$1/sign.vh"
}

negates() {
    check --top m --op 'riscv f32_neg' --count 100 "${@:2}"
    said "$1"
}

@test "a changed include is noticed, and so is a new one earlier on the path" {
    negator
    negates 0 m.sv -I early -I late
    sign early 0
    negates 1 m.sv -I early -I late
    rm early/sign.vh
    negates 0 m.sv -I early -I late
    touch -r late/sign.vh stamp
    sign late 0
    touch -r stamp late/sign.vh
    negates 1 m.sv -I early -I late
}

@test "a changed list is noticed, and so is a variable in one" {
    negator
    sign early 0
    # shellcheck disable=SC2016  # for Verilator to expand
    echo '+incdir+${HEADERS} m.sv' >list.f
    HEADERS=late negates 0 -f list.f
    HEADERS=early negates 1 -f list.f
    echo '+incdir+late m.sv' >list.f
    HEADERS=early negates 0 -f list.f
}

@test "a change is noticed in a file whose name Verilator's record garbles" {
    negator
    mv late 'a" "b'
    negates 0 m.sv -I 'a" "b'
    sign 'a" "b' 0
    negates 1 m.sv -I 'a" "b'
}

# bats test_tags=long
@test "a proof reads a memory's file anew" {
    # shellcheck disable=SC2016  # Verilog
    echo 'module m (input [31:0] a, output [31:0] result); reg [31:0] rom[0:1];
        initial $readmemh("rom.hex", rom);
        assign result = a ^ {1'\''b1, 31'\''b0} ^ (a * 32'\''d2654435761 == 12345 ? rom[a[9]] : 0);
        endmodule' >m.sv
    echo 0 0 >rom.hex
    negates 0 m.sv --prove
    echo 1 1 >rom.hex
    negates 1 m.sv --prove
}

# bats test_tags=long
@test "a run makes each form once, and the next makes none, unless a tool has changed" {
    negator
    spy_on_tools
    negates 0 m.sv -I late --prove --grade
    called 1 '^verilator .* --cc .*fpcosim_top'
    called 1 '^verilator .* -E .* -Wno-REDEFMACRO --pipe'
    called 1 'write_json design.json'
    called 1 'write_json gates.json'

    : >calls
    exec {held}>"$FPCOSIM_CACHE/run-0.lock" # so that it works in another folder
    flock --nonblock "$held" || true
    negates 0 m.sv -I late --prove --grade
    called 1 '^verilator .*-only '
    called 0 '^verilator .* --cc |-Wno-REDEFMACRO --pipe|write_json'

    echo '# another version' >>tools/yosys
    negates 0 m.sv -I late --prove --grade
    called 1 'write_json design.json'
}

# bats test_tags=long
@test "two designs are open in one process, even if they share a library" {
    echo 'module m (input [31:0] a, input fault, output [31:0] y);
        assign y = {~a[31], a[30:1], a[0] | fault}; endmodule' >m.sv
    for fault in 0 1; do
        printf '%s\n' 'source m.sv' 'top m' 'op riscv f32_neg' "tie fault=$fault" 'drive a = a' \
            'read result = y' >$fault.binding
    done
    printf '%s\n' "source ${RIGHT[0]}" 'top f32_to_i32' 'op riscv f32_to_i32' 'drive a = a' \
        'drive round = round' 'read result = result' >other.binding
    run "$BUILD/testbench/two_designs" 0.binding other.binding 1.binding
    said 0 "0.binding after turn 2: 10000 passed, 0 failed" \
        "other.binding after turn 2: 10000 passed, 0 failed"
    [[ ${lines[-1]} == "1.binding after turn 2: "* && ${lines[-1]} != *" 0 failed" ]]
}

# bats test_tags=long
@test "a large design starts unoptimised, gives the same once optimised, and outlasts a new read" {
    spy_on_tools
    export CXX=$PWD/tools/c++ FPCOSIM_CACHE=$PWD/cache
    large() {
        : >calls
        check "$DESIGNS/long_way.sv" --top long_way --op 'riscv f32_neg' \
            --verilator=--unroll-count --verilator=1000 "$@"
    }
    large --tie fault=0 --count 1000
    said 0
    called 0 ' -O2 '
    local parts
    parts=$(grep -c unit.cpp calls)

    large --tie fault=0 --count 1000 --read "result=same ^ 32'h80000000"
    said 0
    grep -q unit0-O0/unit.cpp calls
    [ "$(grep -c unit.cpp calls)" -le $((parts / 2)) ]

    large --tie fault=1 --count 300000 --keep-going --jobs 2
    said 1
    grep -q ' -O2 unit1' calls
    local on_both=$output
    large --tie fault=1 --count 300000 --keep-going --jobs 1
    [ "$output" = "$on_both" ]
}
