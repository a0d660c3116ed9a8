#!/usr/bin/env bats
# What a user sees when the RTL is wrong.
load common

setup_file() {
    plant_bug "$BATS_FILE_TMPDIR/it's buggy" "${SUBNORMAL_BUG[@]}" "${STICKY_BUG[@]}" \
        rtl/arithmetic/fp_arithmetic_plan.sv '(shape_a_i.zero || loses_a)' 'shape_a_i.zero' \
        rtl/apu/am9511a_derived.micro 'load ONE                ; goto FLOAT_RESULT' \
        'load TWO                ; goto FLOAT_RESULT'
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    buggy="$BATS_FILE_TMPDIR/it's buggy/build/fpcosim"
}

mismatch() {
    python3 -c 'import json, sys
found = json.load(open("report.json"))["mismatch"][sys.argv[1]]
print(*found if isinstance(found, list) else [found], sep="\n")' "$1"
}

# The shrunk case fails on the buggy build, by the printed command, and passes on the real one.
replays() {
    run -1 sh -c "$(mismatch replay)"
    mismatch shrunk | "$FPCOSIM" diff -
}

@test "the smallest subnormal taken for zero shrinks to one line that replays" {
    run -1 "$buggy" run compare --json report.json
    said 1 "Mismatch in compare at cycle" "Shrunk to one line" "(subnormal)" "<-- differs"
    [[ $(mismatch shrunk) =~ ^[a-z0-9-]+\ f32_[a-z_]+\ .*[08]0000001 ]]
    replays
}

@test "GTKWave opens on the failing cycle, with both values and the operation" {
    printf 'arm f32_eq 1.0 2.0\n%.0s' {1..100} >some.vec
    echo 'arm f32_cmp 00000001 00000000' >>some.vec
    run -1 "$buggy" diff some.vec --wave bug.fst
    said 1 "at cycle 103, signal result (some.vec:101)" "arm f32_cmp 00000001 00000000 -> 0010 00"
    run gtkwave_shows bug.fst bug.gtkw
    said 0 "marker 1031" "cycle = 103" "mismatch = 1" "answered = arm f32_cmp" \
        "model_result = 0000000000000002" "device_result = 0000000000000006"
    [ "$(fst2vcd bug.fst | grep -m1 '^#')" = "#790" ]
}

@test "a sticky bit that ignores the lowest bit is found, whatever --jobs is" {
    run -1 "$buggy" run convert --jobs 1 --json report.json
    one_thread=$output
    said 1 "Shrunk to one line"
    run -1 "$buggy" run convert --jobs 5
    [ "$output" = "$one_thread" ]
    replays
}

@test "an erratum that is half built shrinks to one line, on rtl and on gates" {
    run -1 "$buggy" run arithmetic --dut gates --json report.json
    replays
    run -1 "$buggy" run arithmetic --json report.json
    [[ $(mismatch shrunk) =~ ^maverick\ f(32|64)_(neg|copy)\ [0-9A-F]+\ -\>\ 0+\ 00$ ]]
    run gtkwave_shows fpcosim-mismatch.fst fpcosim-mismatch.gtkw
    said 0 "mismatch = 1" "answered = maverick f" "model_result = 0000000000000000"
    replays
}

@test "a wrong microinstruction shrinks to one command, and the waveform names the step" {
    run -1 "$buggy" run apu --json report.json
    [[ $(mismatch shrunk) =~ ^apu\ (TAN|84)\ .*\ -\>\ 01800000\ 10$ ]]
    run gtkwave_shows fpcosim-mismatch.fst fpcosim-mismatch.gtkw
    said 0 "running = apu TAN" "step = IDLE" "model_data = 01" "device_data = 02"
    replays
}

@test "a bug in the netlist fails its shard and the merge" {
    run "$buggy" sweep arm f32_class 0x0..0xFFFF --shard 1/2 --results parts
    said 1 "arm f32_class 00000001 -> +subnormal 00"
    "$buggy" sweep arm f32_class 0x0..0xFFFF --shard 2/2 --results parts
    run "$FPCOSIM" merge parts
    said 1 "expected +subnormal 00, got +zero 00"
}

# bats test_tags=long
@test "a fault in the handshake shrinks to the shortest sequence" {
    plant_bug stalls rtl/compare/fp_compare.sv '    end else if (in_ready_o) begin' '    end else begin'
    run -1 stalls/build/fpcosim run compare --json report.json
    [ "$(mismatch shrunk | grep -c 'pipe stall')" -eq 1 ]
    [ "$(mismatch shrunk | wc -l)" -le 3 ]
    replays
}
