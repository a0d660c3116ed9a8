#!/usr/bin/env bats
# --rom, and its 6850.
load z80

# rom_prints INPUT HEX [OPTION...] runs source.com, which must end by itself.
rom_prints() {
    printf '%b' "$1" >keys
    "$Z80" --rom source.com "${@:3}" <keys >printed 2>report
    [ "$(od -An -v -tx1 printed | tr -d ' \n' | tr a-f A-F)" = "$2" ]
}

@test "each byte interrupts, and a line waits until the ROM is idle" {
    assemble rom source.com
    rom_prints 'ab\r\n!\ncd' "41422D${ROOT_OF_PI}4344"
    grep -q "waits for a key and the input has ended" report
    grep -q "2 APU commands .* 0 failed" report
}

@test "a ROM runs as Intel HEX too, and waits for slow input" {
    assemble rom rom.hex --hex
    [ "$({ printf a && sleep 0.3 && printf b; } | "$Z80" --rom rom.hex)" = AB ]
    run "$Z80" rom.hex
    said 2 "give --rom"
}

@test "a ROM may poll, at another port, and count while it waits" {
    assemble_lines "wait: inc de" "in a,(10h)" rrca "jr nc,wait" "in a,(11h)" "out (11h),a" "jr wait"
    rom_prints 'a\nb\n' 610D620D --acia 0x10
    run "$Z80" --rom source.com </dev/null
    said 2 "the 6850 at 0x80" "keeps reading port 0x1"
}

@test "a line is held for a limited time, or with --hold-keys for as long as the ROM works" {
    # At 10 kHz, the loop takes three minutes. Then it prints the status, and waits for a byte.
    assemble_lines "work: dec de" "ld a,d" "or e" "jr nz,work" "in a,(80h)" "out (81h),a" \
        "wait: in a,(80h)" rrca "jr nc,wait" "in a,(81h)" "out (81h),a" "ld de,0" "jr work"
    rom_prints '\nx' 030D037802 --cpu-mhz 0.01
    rom_prints '\nx' 020D027802 --cpu-mhz 0.01 --hold-keys
}

@test "the status follows reset, RTS, a received byte and both interrupts" {
    local status=("in a,(80h)" "ld (hl),a" "inc hl") wait=("ld b,0" "djnz \$")
    assemble_lines "ld hl,8000h" "first: in a,(80h)" rrca "jr nc,first" \
        "ld a,03h" "out (80h),a" "${wait[@]}" "${status[@]}" \
        "ld a,56h" "out (80h),a" "${wait[@]}" "${status[@]}" \
        "ld a,16h" "out (80h),a" "${status[@]}" \
        "ld a,96h" "out (80h),a" "${status[@]}" "in a,(81h)" "ld (hl),a" "inc hl" \
        "ld a,36h" "out (80h),a" "${status[@]}" \
        "ld hl,8000h" "ld bc,0681h" otir halt
    rom_prints xy 000203837982
    grep -q "takes no more input" report
}

@test "the image cannot be written, and the rest of memory can" {
    assemble_lines "ld a,55h" "ld (fixed),a" "ld (fixed+1),a" "ld hl,fixed" "ld bc,0281h" otir halt \
        "fixed: db 11h"
    rom_prints "" 1155
}

@test "BASIC's question of memory takes an address or an empty line, but never a program" {
    assemble_lines "ld hl,ask" "ld bc,0C81h" otir "wait: in a,(80h)" rrca "jr nc,wait" \
        "in a,(81h)" "out (81h),a" "jr wait" "ask: db 'Memory top? '"
    for case in '10 A=1\n:\r10 A=1\r' '\n10 A=1\n:\r10 A=1\r' '40000\nRUN\n:40000\rRUN\r' \
        '&HF000\n:&HF000\r' 'NEW\n:\rNEW\r'; do
        [ "$(printf '%b' "${case%:*}" | "$Z80" --rom source.com)" = "$(printf 'Memory top? %b' "${case#*:}")" ]
    done
}

@test "a ROM has no CP/M" {
    assemble_lines "ld a,76h" "ld (0FD06h),a" "ld c,2" "ld e,'x'" "jp 0FD06h"
    run "$Z80" --rom source.com </dev/null
    said 2 "stopped at FD06 without printing or using the APU" "A ROM for the 8085"
    for wrong in "--drive=.:--drive is for CP/M" "--printer=paper:--printer is for CP/M" \
        "word:takes no arguments" "--port=0x81:overlap"; do
        run "$Z80" --rom source.com "${wrong%%:*}"
        said 2 "${wrong#*:}"
    done
    run "$Z80" --acia 0x10 source.com
    said 2 "--acia goes with --rom"
    head -c 65537 /dev/zero >big.bin
    run "$Z80" --rom big.bin
    said 2 "up to 65536 bytes"
    assemble pause pause.hex --hex
    run "$Z80" --rom pause.hex
    said 2 "no data at 0000"
}
