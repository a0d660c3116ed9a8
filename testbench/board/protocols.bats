#!/usr/bin/env bats
# Every protocol and kind of signature on the virtual board, and the rarer faults.
# bats file_tags=long
# shellcheck disable=SC2016  # the backquotes are Verilog's
load planted
load board

passes() {
    check "$@" --dut virtual-board --count 30000
    said 0 "the board made 25904 of them itself" "30000 passed, 0 failed"
}

@test "tags out of order, hold, and a latency for each operation" {
    for name in tagged_queue held two_paths; do
        passes --binding "$DESIGNS/$name.binding" --tie fault=0
    done
}

@test "faults that the bench cannot provoke are found in simulation, and replay there" {
    local queue=("$ROOT/testbench/board/deep_queue.sv" --top deep_queue --op 'riscv f16_neg')
    passes "${queue[@]}" --tie fault=0
    said 0 "the RTL passes 30000 more"
    for fault in 1 2 3; do
        check "${queue[@]}" --tie fault=$fault --dut virtual-board --count 100000
        said 1 "100000 of 100000 vectors match on deep_queue on the virtual board" "simulated vector"
        run bash -c "$(replay_command)"
        said 1
    done
}

@test "a sweep on a board is followed by a simulation in traffic" {
    for fault in 1 2 3; do
        check "$ROOT/testbench/board/deep_queue.sv" --top deep_queue --op 'riscv f16_neg' \
            --tie fault=$fault --dut virtual-board --sweep all --results "kept$fault"
        said 1 "65536 of 65536 vectors match" "simulated vector"
    done
}

@test "the board, and the simulation beside it, read the text that synthesis sees" {
    sweep_planted E "$AROUND_RARE"
    said 1 "000BADC0 5A5A5A0E: expected" "It fails in simulation too"
    sed 's/fault == OverwritesWhenFull/`ifdef SYNTHESIS 1 `else 0 `endif/' \
        "$ROOT/testbench/board/deep_queue.sv" >queue.sv
    check queue.sv --top deep_queue --op 'riscv f16_neg' --tie fault=0 --dut virtual-board \
        --count 30000
    said 1 "30000 of 30000 vectors match" "simulated vector" "--synthesis"
    run bash -c "$(replay_command)"
    said 1
}

@test "a user's function of arrays, with no clock" {
    passes --binding "$ROOT/testbench/signature/turn.binding" --tie fault=0
    check --binding "$ROOT/testbench/signature/turn.binding" --tie fault=0 --dut virtual-board \
        --sweep 'all,0x3..0x7F/2 all'
    ended_with 0 "64512 passed, 0 failed"
}

@test "VHDL that has no netlist is refused" {
    check --binding "$ROOT/testbench/vhdl/queued.binding" --tie fault=0 --dut virtual-board
    said 2 "cannot build a board for queued"
}

@test "a fault that is only in the synthesised netlist is blamed on the hardware" {
    sweep_planted 9 "$AROUND_RARE"
    ended_with 0 "65536 passed, 0 failed"
    BOARD=:netlist sweep_planted 9 "$AROUND_RARE"
    said 1 "000BADC0 5A5A5A09: expected" "only the hardware is wrong"
}

@test "no regular fault cancels itself: one error in all, swapped results, or two alike" {
    for fault in 2 3 C; do
        sweep_planted "$fault" "$AROUND_RARE"
        said 1 "Shrunk to one line" "the RTL is wrong"
    done
}

@test "a fault that needs its neighbour is narrowed to a short block" {
    sweep_planted 4 "$AROUND_RARE"
    said 1 "000BAD80 5A5A5A04: in the block of 128" "it passes alone, but the RTL is wrong"
}

@test "a hang, a result too many, a change in a stall and one that outlives a flush" {
    sweep_planted 6 "$AROUND_RARE"
    said 1 "000BADC0 5A5A5A06: no result came"
    sweep_planted 7 "$AROUND_RARE"
    said 1 "000BADC0 5A5A5A07: a result came when none was due"
    sweep_planted 8 "$AROUND_RARE"
    said 1 "the result changed while it waited"
    printf 'riscv f32_copySign %08X 5A5A5A0A\n' {1..100} >flushed.vec
    check "${PLANTED[@]}" --dut virtual-board --vectors flushed.vec
    said 1 "a result came when none was due"
}

@test "when every vector fails, --keep-going searches a few blocks and counts the rest" {
    sweep_planted 2 0x0..0x3FFFF --keep-going
    said 1 "4 more blocks differed" "0 passed, 36 failed"
}

@test "any NaN passes in a checksum if the binding allows it, skips end blocks, and --ulp needs the line" {
    local nans=0x7F7FF000..0x7F80FFFF
    sweep_planted B "$nans"
    said 1 "7F800001 5A5A5A0B: expected"
    sweep_planted B "$nans" --ignore nan-payload
    said 0 "the board made 69632 of them itself"
    sweep_planted B "$nans" --skip nan
    said 0 "the board made 4097 of them itself" "left out 65535"
    sweep_planted 3 0x0..0xFF --ulp 1
    said 0 "went over the line" "256 passed, 0 failed"
}

@test "blocks pass on a line that damages one byte in a hundred" {
    BOARD=:flip=300,drop=300,repeat=300 sweep_planted 0 0x0..0xFFFFF
    said 0 "retries for damaged" "1048576 passed, 0 failed"
}

@test "Ctrl-C keeps what has passed" {
    local job=(check "${PLANTED[@]}" --sweep 'all 1.0' --results kept)
    env --default-signal=INT "$FPCOSIM" "${job[@]}" --dut virtual-board >log 2>&1 3>&- &
    local running=$! stopped=0
    until grep -qs '"passed": [1-9]' kept/*.json; do
        kill -0 "$running"
        sleep 0.1
    done
    kill -INT "$running"
    wait "$running" || stopped=$?
    [ "$stopped" = 130 ]
    local passed
    passed=$(sed -n 's/^ *"passed": \([0-9]*\).*/\1/p' kept/*.json)
    run "$FPCOSIM" "${job[@]}" --dut virtual-board:unplug=100
    said 3 "of which $passed passed in an earlier run"
}

@test "a bitstream serves its own binding with any --only, and no other design or binding" {
    cp "$ROOT"/testbench/board/planted.{sv,binding} .
    printf 'op riscv f32_abs\nfor *_abs: drive b = 0\n' >>planted.binding
    check --binding planted.binding --count 100
    # A cache of its own, to find the board's sources in.
    mkdir cache
    find "$FPCOSIM_CACHE" -mindepth 1 -maxdepth 1 ! -name 'run-*' -exec ln -s -t cache {} +
    FPCOSIM_CACHE=$PWD/cache check --binding planted.binding --dut virtual-board --count 100
    cat cache/run-0/board/*.sv >board.v
    local board=(--dut virtual-board:file=board.v --count 10000)
    mkdir moved
    cp planted.{sv,binding} moved
    check --binding moved/planted.binding "${board[@]}" --only f32_abs
    ended_with 0 "10000 passed, 0 failed"
    check --binding planted.binding "${board[@]}" --reset-wait 2
    said 3 "another design or binding"
    sed -i 's/RARE + 64/RARE + 65/' planted.sv
    check --binding planted.binding "${board[@]}"
    said 3 "another design or binding"
}

@test "our own units make their vectors on the same bench, which no user's design may claim" {
    plug_in ulx3s rtl --latency 0
    run "$FPCOSIM" run "$DUT" --count 20000 compare convert arithmetic
    said 0 "the board made 15904 of them itself" "60000 passed, 0 failed"
    run "$FPCOSIM" sweep "$DUT" --json r.json arm i32_to_f32 rne -50000..+50000
    said 0 "the board made 100001 of them itself"
    grep -q '"bytes": [0-9]\{3\}$' r.json
    run "$FPCOSIM" sweep "$DUT" format am9511_to_f32 -2.0..2.0/0x10001
    said 0 "the board made 16896 of them itself"
    check "${PLANTED[@]}" "$DUT"
    said 3 "it has fpcosim's own units"
}
