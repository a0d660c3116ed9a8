#!/usr/bin/env bats
# What the flow refuses, the choices that it makes, and how it judges its loader.
# bats file_tags=quick
load board

@test "a wrong board, design or unit is named, with the choices" {
    run make -s -C "$ROOT" bitstream BOARD=icestick
    said 2 icestick "colorlight-i5 hx8k icebreaker tangnano20k tangnano9k ulx3s"
    run make -s -C "$ROOT" bitstream BOARD=hx8k DESIGN=plug
    said 2 "bench socket"
    run make -s -C "$ROOT" bitstream BOARD=hx8k UNITS=divide
    said 2 "compare convert apu"
    run make -s -C "$ROOT" flash BOARD=icebreaker TO=sram
    said 2 "give one of flash"
}

@test "a baud rate that the host never tries, or that the board cannot do, is refused" {
    run make -s -C "$ROOT" bitstream BOARD=hx8k BAUD=115200
    said 2 "baud rate is '115200'" 1000000
    run make -s -C "$ROOT" bitstream BOARD=ulx3s BAUD=4000000
    said 2 "bridge, which stops at 3000000"
    run make -s -C "$ROOT" bitstream BOARD=hx8k BAUD=6000000
    said 2 "a third of hx8k's clock"
}

@test "the clock, the timing, the fit and the manual's header pins are worked out rightly" {
    PYTHONPATH=$BUILD/share/fpcosim/python run -0 python3 -B "$BATS_TEST_DIRNAME/flow_steps.py"
}

# OPTION...: a request that is refused before the design is read.
request() {
    run "$FPCOSIM" bitstream --binding "$ROOT/examples/fused_unit/fused_unit.binding" "$@"
}

@test "fpcosim bitstream names what is wrong with a request, and replaces only a bitstream" {
    request --board hx8k
    said 2 --output
    request -o x.bin
    said 2 "give one of colorlight-i5"
    request -o x.bin --board hx8k --clock 900
    said 2 "give auto, or a rate in MHz"
    request -o x.bin --board hx8k --chip 45k
    said 2 "give one of hx8k"
    echo "module mine; endmodule" >mine.sv
    request -o mine.sv --board hx8k
    said 2 "mine.sv is not a bitstream"
    request -o x.bin --simulation mine.sv --board hx8k
    said 2 "mine.sv is not one of our simulations"
    FPCOSIM_YOWASP=$PWD request -o x.bit --board ulx3s
    said 3 "make setup-yowasp" "get_tools.py --yowasp"
    cp -r "$ROOT/fpga/boards/hx8k" mine
    echo 'colour = "red"' >>mine/board.toml
    request -o x.bin --board ./mine
    said 2 mine/board.toml colour
}

ICE40='\x00\xff\x7e\xaa\x99\x7e'

# OUTPUT [STATUS]: a stand-in for the loader, that prints its arguments and then OUTPUT.
loader_says() {
    mkdir -p bin
    printf '#!/bin/sh\nprintf "[%%s]" "$@"\nprintf "\\n%s\\n"\nexit %s\n' "$1" "${2:-0}" >bin/openFPGALoader
    chmod +x bin/openFPGALoader
    PATH=$PWD/bin:$PATH
}

# load_here MEMORY OUTPUT [STATUS] loads $board with the folder here as the machine's /sys and /dev.
load_here() {
    loader_says "${@:2}"
    [ -e "my design.bin" ] || printf %b "\xff\x00$ICE40" >"my design.bin"
    run python3 -B "$ROOT/python/launch.py" board.flash "my design.bin" --root . \
        --board "${board:-hx8k}" --to "$1"
}

@test "flash takes the board from the bitstream, refuses another, and takes another cable" {
    loader_says "Wait for CDONE DONE"
    printf %b "\xff\x00fpcosim: bench for hx8k, 11 bytes\x00${ICE40}more" >"it's -mine"
    run "$FPCOSIM" flash "it's -mine" --cable ft232
    said 0 "[--cable][ft232]" "[$PWD/it's -mine]" "Loaded the bench into the hx8k's sram"
    run "$FPCOSIM" flash "it's -mine" --cable ft232 --board icebreaker
    said 2 "made for hx8k, and not for icebreaker"
    head -c -1 "./it's -mine" >short.bin
    run "$FPCOSIM" flash short.bin --cable ft232
    said 2 "short.bin is cut short"
    printf %b "\xff\x00$ICE40" >other.bin
    run "$FPCOSIM" flash other.bin --cable ft232
    said 2 "give --board"
    run "$FPCOSIM" flash other.bin --cable ft232 --board ulx3s
    said 2 "for the family ice40"
    run "$FPCOSIM" flash bin/openFPGALoader --cable ft232 --board hx8k
    said 2 "is not a bitstream"
}

plug_in_usb() {
    mkdir -p sys/bus/usb/devices/1-2 dev/bus/usb/001
    for fact in idVendor=0403 idProduct=6010 busnum=1 devnum=7; do
        echo "${fact#*=}" >"sys/bus/usb/devices/1-2/${fact%=*}"
    done
    touch dev/bus/usb/001/007
}

@test "flashing tells no board from no permission, and then calls the loader" {
    load_here sram ""
    said 3 "No hx8k is plugged in" 'ATTRS{idVendor}=="0403"'
    plug_in_usb
    rm dev/bus/usb/001/007
    load_here sram ""
    said 3 "No permission" "udev"
    plug_in_usb
    load_here sram "Wait for CDONE DONE"
    said 0 "[--board][ice40_generic][--file-type][bin][--write-sram][$PWD/my design.bin]"
}

@test "each family's line of success is accepted, from an old loader or a new one" {
    plug_in_usb
    for words in 'sram Wait for CDONE\nDone' 'flash Reset and Wait for CDONE:\nDone' \
        'sram SRAM Flash: Success' 'flash CRC check: Success' \
        'sram Disable configuration: DONE' 'flash Refresh: DONE'; do
        load_here "${words%% *}" "${words#* }"
        said 0
    done
}

@test "a load that fails, or never says that it worked, is a failure whatever its status" {
    plug_in_usb
    for words in 'sram Done\nWait for CDONE FAIL' 'sram Wait for CDONE\nFail' \
        'sram SRAM Flash: FAIL' 'flash CRC check : FAIL' 'sram erase SRAM FAIL\nSRAM Flash: Success' \
        'sram Parse file DONE\nDone' 'flash Disable configuration: DONE' \
        'flash Refresh: DONE\nFlash is blank'; do
        load_here "${words%% *}" "${words#* }"
        said 3 "could not load the hx8k"
    done
    load_here sram "Wait for CDONE DONE" 1
    said 3 "status 1"
}

@test "a board names its own cable, options and line of success" {
    plug_in_usb
    echo 1111111111111111 >"my design.bin"
    board=tangnano20k load_here sram 'Flash SRAM: [==] 100.00\nDone'
    said 0 "[--cable][ft2232][--file-type][fs][--write-sram]"
    board=tangnano20k load_here flash 'Writing: [==] 100.00\nDone'
    said 3 "[--write-flash][--verify]" "never said"
}
