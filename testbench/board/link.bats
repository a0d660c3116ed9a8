#!/usr/bin/env bats
# --dut serial: on the virtual board, with faults on the wire.
# shellcheck disable=SC2154  # unplug sets `summary`
load board

# bats test_tags=quick
@test "diff, eval, run and sweep work on a board, in both timings" {
    plug_in icebreaker rtl
    passes_each_unit
    run "$FPCOSIM" eval "$DUT" --timing original --clocks apu SQRT 2.0
    [ "$output" = "$("$FPCOSIM" eval --timing original --clocks apu SQRT 2.0)" ]
    run "$FPCOSIM" sweep "$DUT" arm f32_to_i32 rup 1.0..2.0/4096
    ended_with 0 "2049 passed, 0 failed"
    unplug
    [[ $summary == *"LED is off." ]]
}

@test "a sweep's stored result stands for no other board, nor for one that has gone" {
    local job=(sweep arm f32_class 0x0..0xFF --results kept)
    plug_in icebreaker rtl
    ln -s "${DUT#*:}" other
    "$FPCOSIM" "${job[@]}" "$DUT"
    run "$FPCOSIM" "${job[@]}" --dut serial:other
    said 2 "another build"
    unplug
    run -3 "$FPCOSIM" "${job[@]}" "$DUT"
    [[ $output != *passed* ]]
}

@test "a wrong expected value is still a mismatch" {
    plug_in icebreaker rtl
    run "$FPCOSIM" diff "$DUT" - <<<"arm f32_lt 1.0 2.0 -> 0 00"
    ended_with 1 "0 passed, 1 failed"
}

# The APU's stack carries over, so a command that ran twice would be a mismatch.
# bats test_tags=long
@test "dropped, flipped and repeated bytes are made good, and no command runs twice" {
    for fault in drop flip repeat; do
        plug_in icebreaker rtl "--$fault" 3000
        run "$FPCOSIM" run "$DUT" --count 4000
        said 0 "retries for damaged or lost bytes" "12000 passed, 0 failed"
        unplug
    done
}

@test "a hopeless line is a link error" {
    plug_in icebreaker rtl --flip 40
    run "$FPCOSIM" run "$DUT" compare --count 4000
    said 3 "link error"
    [[ $output != *" passed, "* ]]
}

@test "a baud error of 2% either way costs no retry, and one of 20% is a link error" {
    for percent in 2 -2; do
        plug_in icebreaker rtl --baud-error="$percent"
        run "$FPCOSIM" run "$DUT" --count 2000
        ended_with 0 "6000 passed, 0 failed"
        [[ $output != *retries* ]]
        unplug
    done
    plug_in icebreaker rtl --baud-error 20
    run "$FPCOSIM" run "$DUT" --count 2000
    said 3 "link error"
}

@test "a disconnect in mid-run is a link error" {
    plug_in icebreaker rtl --unplug 30000
    run "$FPCOSIM" run "$DUT" apu
    said 3 "link error" "disconnected"
    [[ $output != *" passed, "* && $output != *Mismatch* ]]
}

@test "a silent port, an absent port and another build are refused" {
    plug_in icebreaker rtl --drop 1
    run "$FPCOSIM" run "$DUT"
    said 3 "the port is silent"
    unplug
    run "$FPCOSIM" run --dut "serial:$PWD/absent"
    said 3 absent
    plug_in icebreaker rtl
    run "$FPCOSIM" run "$DUT,build=00000001"
    said 3 "wrong bitstream"
}

@test "streaming keeps the link at least 80% busy" {
    plug_in icebreaker rtl
    "$FPCOSIM" run "$DUT" compare --count 40000
    unplug
    [[ $summary =~ busy\ ([0-9]+)%\ to ]]
    [ "${BASH_REMATCH[1]}" -ge 80 ]
}

@test "a real port opens with libserialport 0.1.1 and 0.1.2, and for one program at a time" {
    plug_in icebreaker rtl
    for locks in 0 1; do
        cc -shared -fPIC -DLOCKS=$locks "$ROOT/testbench/board/serialport.c" -o serialport.so
        local on_uart=(env LD_PRELOAD="$PWD/serialport.so" "$FPCOSIM" eval "$DUT")
        coproc "${on_uart[@]}" - 2>log 3>&-
        local holder=$COPROC_PID to_holder=${COPROC[1]}
        echo "arm f32_lt 1.0 2.0" >&"$to_holder"
        read -r -t 30 answer <&"${COPROC[0]}"
        [ "$answer" = "arm f32_lt 3F800000 40000000 -> 1 00" ]
        run "${on_uart[@]}" arm f32_lt 1.0 2.0
        said 3 "in use by another program"
        [[ $output != *sp_open* ]]
        exec {to_holder}>&-
        wait "$holder"
        grep -q sp_open log
    done
}
