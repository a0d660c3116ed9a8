#!/usr/bin/env bats
# fpcosim-z80 and its CP/M.
load z80

FOUR_PORTS=(--port 0x42 --port 0x62 --port 0xC2 --port 0xE2)

# Runs these lines of assembly.
run_source() {
    assemble_lines "org 100h" "${@:2}"
    run "$Z80" ${1:+"$1"} source.com </dev/null
}

wait_states() {
    sed -n 's/.* \([0-9]*\) of them wait states/\1/p' report
}

@test "polling and PAUSE give the same answer in both timings, and a record replays" {
    [[ $("$FPCOSIM" eval apu SQRT 02C90FDA) == *"$ROOT_OF_PI 00" ]]
    for program in polling pause; do
        assemble $program $program.com
        for timing in fast original; do
            [ "$("$Z80" --timing $timing --record bus.vec $program.com 2>report)" = "$ROOT_OF_PI" ]
            "$FPCOSIM" diff --timing $timing bus.vec
        done
    done
    # SQRT takes about 800 clocks of 2 MHz, which is twice as many T-states.
    (($(wait_states) > 1500 && $(wait_states) < 1900))
}

@test "in fast timing a read waits for CLK, as in the socket" {
    # Five edges of CLK and four core clocks are 1417 ns at 4 MHz, and three edges make it 917.
    for case in "42h::5" "43h::3" "42h:--clk-mhz=2:10" "42h:--cpu-mhz=8:11"; do
        IFS=: read -r port option waits <<<"$case"
        run_source "$option" "in a,($port)" ret
        said 0 " $waits of them wait states"
    done
    run "$Z80" --timing original --clk-mhz 2 source.com
    said 2 --apu-mhz
}

@test "four APUs work at once, and each is checked, acknowledged and recorded" {
    assemble four four.com
    results=$(printf 'apu %s 02C90FDA\n' LN EXP ATAN SQRT | "$FPCOSIM" eval - | cut -d' ' -f5 | tr -d '\n')
    for timing in fast original; do
        [ "$("$Z80" "${FOUR_PORTS[@]}" --timing $timing four.com)" = "00$results" ]
        "$Z80" "${FOUR_PORTS[@]}" --timing $timing --interrupt svreq --record bus.vec \
            --json verdict.json four.com >printed 2>report
        [ "$(cat printed)" = "04$results" ]
        [ "$(grep -c '^Port 0x..: 2 APU commands .* [1-9][0-9]* passed, 0 failed' report)" -eq 4 ]
        [ "$(grep -c '"name": "bus' verdict.json)" -eq 4 ]
        grep -q "write command 81" bus-E2.vec
        "$FPCOSIM" diff --timing $timing bus.vec bus-62.vec bus-C2.vec bus-E2.vec
    done
    run "$Z80" "${FOUR_PORTS[@]}" --port 0x10 four.com
    said 2 "up to 4 times"
    run "$Z80" --port 0x42 --port 0x43 four.com
    said 2 overlap
}

@test "a run that checks nothing says so, and gives no verdict" {
    run_source "" ret
    ended_with 0 "The program never used the APU, so nothing was checked."
    [[ $output != *passed* ]]
    run "$Z80" --junit verdict.xml source.com
    said 2 "nothing to check"
    grep -q 'errors="1"' verdict.xml
    "$Z80" --record bus.vec source.com
    run -2 "$FPCOSIM" diff bus.vec

    assemble pause pause.com
    run "$Z80" --dut model pause.com
    said 0 "$ROOT_OF_PI" "nothing was checked"
    run -2 "$Z80" --dut model --json verdict.json pause.com
    run "$Z80" --port 0x42 --port 0x62 pause.com
    ended_with 0 "Port 0x62: The program never used the APU, so nothing was checked."
}

@test "END and SVREQ interrupt in both timings, and a record replays" {
    assemble interrupt interrupt.com
    for pin in end svreq; do
        for timing in fast original; do
            [ "$("$Z80" interrupt.com --interrupt $pin --timing $timing --record bus.vec)" = "02$ROOT_OF_PI" ]
            "$FPCOSIM" diff --timing $timing bus.vec
        done
    done
    run "$Z80" interrupt.com
    said 2 "HALT" "--interrupt"
}

@test "a record holds the waits, so it fails in the other timing" {
    assemble polling polling.com
    "$Z80" --record bus.vec polling.com
    run -1 "$FPCOSIM" diff --timing original bus.vec
}

@test "skipping idle clocks changes nothing" {
    assemble polling polling.com
    [ "$("$Z80" polling.com 2>&1)" = "$("$Z80" --every-cycle polling.com 2>&1)" ]
}

@test "page zero and each console call work" {
    assemble console console.com
    printf 'abhello\nz' >keys
    [ "$("$Z80" console.com one -two <keys)" = $' ONE -TWOFD22000001a6162hello\r05z' ]
}

@test "functions 2 and 9 expand tabs, and function 6 does not" {
    assemble_lines "org 100h" "ld de,text" "ld c,9" "call 5" "ld e,9" "ld c,2" "call 5" \
        "ld e,9" "ld c,6" "jp 5" "text: db 'ab',9,'c',8,9,'d',13,10,9,'e\$'"
    [ "$("$Z80" source.com | tr ' ' .)" = $'ab......c\b........d\r\n........e.......\t' ]
}

@test "Intel HEX runs as it is saved, and damage is located" {
    assemble pause pause.hex --hex
    [ "$("$Z80" pause.hex)" = "$ROOT_OF_PI" ]
    { printf '\xEF\xBB\xBF'; tr -d '\r' <pause.hex | tr 'A-F' 'a-f'; printf '\x1A\x1A'; } >untidy.txt
    [ "$("$Z80" untidy.txt)" = "$ROOT_OF_PI" ]
    sed '2s/^:10/:11/' pause.hex >long.hex
    run "$Z80" long.hex
    said 2 "long.hex:2:"
    sed '1s/C3/C4/' pause.hex >flipped.hex
    run "$Z80" flipped.hex
    said 2 "flipped.hex:1:" checksum
    sed '$d' pause.hex >short.hex
    run "$Z80" short.hex
    said 2 "cut short"
}

@test "an unsupported call, an oversized file and a runaway program are named" {
    run_source "" "ld c,15" "jp 5"
    said 2 "BDOS function 15 (open file)"
    run_source "" "ld c,3" "jp 5"
    said 2 "BDOS function 3"
    run_source "" "ld c,48" "call 5" "or h" "ret z" halt
    said 0 "BDOS function 48 is not in CP/M 2.2"
    run_source "" "jp 8000h"
    said 2 runaway 8000
    run_source --max-cycles=100000 "nop" "jp 100h"
    said 2 "100000 T-states"
    run_source "" "ld c,1" "call 5" "jp 100h"
    said 2 "standard input has ended"
    head -c 65000 /dev/zero >big.com
    run "$Z80" big.com
    said 2 "too large"
}

@test "a program may poll for a key between APU accesses for as long as it likes" {
    run_source --max-cycles=80000000 "ld c,11" "call 5" "in a,(43h)" "jp 100h"
    said 2 "80000000 T-states"
    run_source --max-cycles=80000000 "ld c,11" "call 5" "jp 100h"
    said 2 "keeps polling"
}

@test "--hold-keys keeps piped keys from a program that throws them away as it works" {
    # It drops any key that 300 slow polls find, reads one, and polls hard for another.
    assemble_lines "org 100h" "ld hl,300" "work: push hl" "ld b,40" "djnz \$" "ld c,6" "ld e,0FFh" "call 5" \
        "pop hl" "dec hl" "ld a,h" "or l" "jr nz,work" "ld c,1" "call 5" \
        "wait: ld c,11" "call 5" "jr z,wait" "ld c,6" "ld e,0FFh" "call 5" "ld e,a" "ld c,2" "jp 5"
    [ "$("$Z80" --hold-keys source.com <<<ab)" = ab ]
    run "$Z80" source.com <<<ab
    said 2 "give --hold-keys"
}

@test "the report starts on a line of its own" {
    run_source "" "ld c,2" "ld e,'x'" "jp 5"
    [ "${lines[0]}" = x ]
}

# bats test_tags=long
@test "a bug in the RTL stops the program with a shrunk case and its address" {
    plant_bug buggy rtl/apu/am9511a_stack.sv "<= byte_i;" "<= byte_i | 8'(byte_i == 8'hE2);"
    make -s -C buggy BUILD=build build/fpcosim-z80 >&2
    assemble pause pause.com
    run buggy/build/fpcosim-z80 pause.com
    said 1 "Mismatch in apu" "The Z80 was at 01" "Shrunk to"
    # Only the last APU's result has that byte.
    assemble four four.com
    run buggy/build/fpcosim-z80 "${FOUR_PORTS[@]}" four.com
    said 1 "bus-E2:" "The Z80 was at 01"
    [ "$(grep -c '^Port .* 0 failed' <<<"$output")" -eq 3 ]
}

@test "only fpcosim-z80 links libz80ex" {
    ldd "$Z80" | grep -q z80ex
    run ldd "$FPCOSIM"
    [[ $output != *z80ex* ]]
}
