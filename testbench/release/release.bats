#!/usr/bin/env bats
# Holds today's programs to the recordings of release 0.1.0 that README.md lists.
# bats file_tags=quick
load ../cli/common

HELD=$ROOT/testbench/release

without_answers() {
    gzip -dcf "$1" | sed 's/ *\(->\|#\).*//'
}

@test "a program compiled against the released headers runs with either library" {
    for name in program operations; do
        cc -std=c11 -I "$HELD/include" -c "$HELD/$name.c"
        cc $name.o "$BUILD/libfpmodel.a" -o static
        ./static | diff "$HELD/$name.txt" -
        cc $name.o -L "$BUILD" -lfpmodel -o shared
        readelf -d shared | grep -qF '[libfpmodel.so.0]'
        LD_LIBRARY_PATH=$BUILD ./shared | diff "$HELD/$name.txt" -
    done
}

@test "the same program compiles against today's headers" {
    for name in program operations; do
        cc -std=c11 -Wall -Wextra -Werror -I "$ROOT/c-model/include" "$HELD/$name.c" \
            "$BUILD/libfpmodel.a" -o today
        ./today | diff "$HELD/$name.txt" -
    done
}

@test "the library exports each released symbol" {
    nm -D --defined-only --just-symbols "$BUILD/libfpmodel.so" >exported
    run -1 grep -vxFf exported "$HELD/symbols.txt"
}

@test "the library exports nothing that no header declares" {
    printf '#include "%s"\n' "$ROOT"/c-model/include/fpmodel/*.h >uses.c
    nm -D --defined-only --just-symbols "$BUILD/libfpmodel.so" |
        sed 's/.*/char use_&[sizeof \&&];/' >>uses.c
    cc -fsyntax-only -I "$ROOT/c-model/include" uses.c
}

@test "each stored line passes, on each device" {
    for dut in rtl gates model; do
        run "$FPCOSIM" diff --dut $dut "$HELD"/lines/{operations,raw}.vec.gz
        ended_with 0 "14371 passed, 0 failed"
    done
    run "$FPCOSIM" diff "$HELD/lines/apu.vec"
    said 0 " passed, 0 failed"
}

@test "each stored line gets the same answer, in the same spelling" {
    for file in "$HELD"/lines/{{operations,raw,arithmetic}.vec.gz,apu.vec}; do
        without_answers "$file" | "$FPCOSIM" eval - >answers
        gzip -dcf "$file" | diff - answers
    done
    without_answers "$HELD/lines/apu-clocks.txt" | "$FPCOSIM" eval --timing original --clocks - >answers
    diff "$HELD/lines/apu-clocks.txt" answers
}

@test "each spelling of an operand keeps its meaning, also with CRLF and a byte-order mark" {
    "$FPCOSIM" eval "$HELD/lines/spellings.vec" >answers
    diff "$HELD/lines/spellings.txt" answers
    sed '1s/^/\xEF\xBB\xBF/; s/$/\r/' "$HELD/lines/spellings.vec" | "$FPCOSIM" eval - >answers
    diff "$HELD/lines/spellings.txt" answers
    grep '^mips ' "$HELD/lines/spellings.vec" | "$FPCOSIM" eval --nan 2008 - >answers
    diff "$HELD/lines/spellings-2008.txt" answers
}

@test "TestFloat's lines are read and written as before" {
    for file in "$HELD"/testfloat/*; do
        name=$(basename "${file%.*}")
        options=(--testfloat "${name//-/ }")
        [[ $file != *.exact ]] || options+=(--exact)
        "$FPCOSIM" diff "${options[@]}" "$file"
        sed 's/ [^ ]* [^ ]*$//' "$file" | "$FPCOSIM" eval "${options[@]}" >answers
        diff "$file" answers
    done
}

@test "a line that was refused is still refused, by its file and line" {
    while read -r line; do
        echo "$line" | tee one.vec
        status=0
        output=$("$FPCOSIM" diff --dut model one.vec 2>&1) || status=$?
        said 2 "one.vec:1: "
    done <"$HELD/lines/refused.txt"
}

@test "stored shards still merge" {
    for stored in compare:32768 convert:4096 format:2048 apu:65536 design:63488; do
        run "$FPCOSIM" merge "$HELD/shards/${stored%:*}"
        ended_with 0 "${stored#*:} passed, 0 failed"
    done
    run "$FPCOSIM" merge "$HELD/shards/failed"
    said 1 "expected 3F800000 00, got 3F800001 00" "4095 passed, 1 failed"
}

@test "a sweep writes the shard that it wrote before" {
    "$FPCOSIM" sweep riscv f32_lt 0x0..0xFFF -1.0..1.0/0x10000000 --shard 2/2 --results compare
    "$FPCOSIM" sweep x86 f64_to_f32 rup 1.0..2.0/0x10000000001 --dut rtl --shard 1/1 --results convert
    "$FPCOSIM" sweep format f32_to_am9511 -2.0..+2.0/0x100001 --shard 1/1 --results format
    for file in compare/shard-2-of-2.json {convert,format}/shard-1-of-1.json; do
        python3 "$HELD/holds.py" "$HELD/shards/$file" "$file"
    done
}

@test "JSON and JUnit reports lose and change nothing" {
    cp "$HELD"/reports/*.vec .
    for report in passed:0 failed:1 refused:2; do
        name=${report%:*}
        run "-${report#*:}" "$FPCOSIM" diff "$name.vec" --json "$name.json" --junit "$name.xml"
        python3 "$HELD/holds.py" "$HELD/reports/$name.json" "$name.json"
        python3 "$HELD/holds.py" "$HELD/reports/$name.xml" "$name.xml"
    done
    run python3 "$HELD/holds.py" "$HELD/reports/failed.json" passed.json
    said 1 "exit_status was 1, and is 0"
}

@test "the host says to a released board what it said before, and understands the replies" {
    for unit in compare convert apu; do
        run timeout 60 python3 "$HELD/link.py" "$HELD/link/$unit.txt" \
            "$FPCOSIM" diff "$HELD/link/$unit.vec"
        said 0 "an earlier release's RTL" "38 passed, 0 failed"
    done
    local replay=(timeout 60 python3 "$HELD/link.py" "$HELD/link/apu.txt" "$FPCOSIM")
    AFTER_PORT=',build={build:08X}' run "${replay[@]}" diff "$HELD/link/apu.vec"
    said 0 "38 passed, 0 failed"
}

@test "the RTL tops keep their ports, in order" {
    cd "$ROOT/rtl"
    yosys -q -p "read_verilog -sv -lib $(echo {common,compare,convert,arithmetic,apu}/*_pkg.sv) \
        compare/fp_compare.sv convert/fp_convert.sv apu/am9511a.sv apu/am9511a_core.sv \
        arithmetic/fp_arithmetic.sv; write_json" |
        python3 "$HELD/ports.py" fp_compare fp_convert am9511a am9511a_core fp_arithmetic |
        diff "$HELD/ports.txt" -
}

@test "each command takes the options that it took, and lists them" {
    mkdir folder
    touch file
    sed 's/$/ --help/' "$HELD/options.txt" | PATH=$BUILD:$PATH sh -ex >help
    grep -o -- ' --[a-z-]*' "$HELD/options.txt" | sort -u >options
    while read -r option; do
        grep -qw -- "$option" help
    done <options
    "$FPCOSIM" --version
    "$BUILD/fpcosim-z80" --version
}

@test "each make target that the manual showed is still there" {
    { make -C "$ROOT" --print-data-base --question help || true; } |
        sed -n '/^# Not a target/{n;d}; s/^\([a-z][a-z0-9_-]*\):.*/\1/p' >targets
    make -C "$ROOT" --dry-run setup | grep -q setup.sh
    run -1 grep -vxF -e setup -f targets "$HELD/targets.txt"
}
