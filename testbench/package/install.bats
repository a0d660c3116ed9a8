#!/usr/bin/env bats
# An installed copy, used after its source tree is gone.
load ../cli/common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    make -s -C "$ROOT" BUILD="$PWD" dist
    tar -xzf fpcosim-*.tar.gz
    copy_build fpcosim-*/
    make -s -C fpcosim-*/ install BUILD=build DESTDIR="$PWD/staged" PREFIX="$PWD/my prefix" >&2
    mv "staged$PWD/my prefix" .
    rm -r fpcosim-*/ staged
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    prefix="$BATS_FILE_TMPDIR/my prefix" share=$prefix/share/fpcosim
    export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    unset LD_LIBRARY_PATH
}

@test "the tarball has every tracked file" {
    git -C "$ROOT" ls-files --error-unmatch Makefile || skip "this is not a git clone"
    tar -tzf "$BATS_FILE_TMPDIR"/fpcosim-*.tar.gz | cut -d/ -f2- >packed
    run -1 grep -vxFf packed <(git -C "$ROOT" ls-files)
}

@test "diff, run and check work" {
    fpcosim diff "$share/vectors/reported-bugs.vec"
    fpcosim run --count 20000
    FPCOSIM_CACHE=cache run fpcosim check "$share/examples/f32_to_i32.sv" --top f32_to_i32 \
        --op 'riscv f32_to_i32 rne' --prove
    said 0 "proved for all inputs"
    fpcosim-z80 --version
}

@test "a C or C++ program links through pkg-config, shared or static" {
    pkg-config --cflags --libs fpmodel | xargs cc "$share/examples/pi.c" -o shared
    [ "$(./shared)" = 02C90FDA ]
    readelf -d shared | grep -qF '[libfpmodel.so.0]'
    (cd "$prefix/include" && printf '#include <%s>\n' fpmodel/*.h) | cat - "$share/examples/pi.c" >all.cpp
    pkg-config --cflags --libs fpmodel | xargs c++ -Wall -Wextra -pedantic -Werror -static all.cpp -o static
    [ "$(./static)" = 02C90FDA ]
}

@test "the library builds with a C compiler alone, and exports only its own names" {
    cc -std=c11 -I "$ROOT/c-model/include" "$ROOT"/c-model/src/am9511/*.c "$ROOT/examples/pi.c" -o alone
    [ "$(./alone)" = 02C90FDA ]
    make -s -C "$ROOT" BUILD="$PWD/model" CFLAGS=-O0 CXX=false PYTHON=false VERILATOR=false YOSYS=false \
        install-model PREFIX="$PWD/only"
    run -1 grep -v ' fpm_' <(nm -D --defined-only only/lib/libfpmodel.so)
}

@test "the installed Z80 libraries link plain C, and the one-file model compiles" {
    sdcc -mz80 -I "$share/z80" --include apu.h -c "$share/examples/triangle.c"
    cp "$share"/z80/{cpm.rel,apufloat.lib} .
    sdcc -mz80 --no-std-crt0 --code-loc 0x100 --data-loc 0 cpm.rel triangle.rel apufloat.lib -o triangle.ihx
    run fpcosim-z80 triangle.ihx
    said 0 "side 5000, angle 36869" " 0 failed"
    [ -s "$share/z80/apu.lib" ]
    [ -s "$share/z80/aputest.com" ]
    cc -fsyntax-only "$share/am9511/am9511.c"
}

@test "every link of the installed manual leads somewhere" {
    python3 -B "$ROOT/testbench/docs/docs.py" "$prefix/share/doc/fpcosim" links
    [ -s "$share/environment.yml" ]
}

@test "the installed RTL is whole" {
    ln -s "$share/rtl" rtl
    for unit in compare:fp_compare convert:fp_convert arithmetic:fp_arithmetic apu:am9511a; do
        verilator --lint-only -Wall -F "rtl/${unit%:*}.f" --top-module "${unit#*:}"
    done
}

@test "the manual page and completion know each command's options" {
    run man --warnings -l "$prefix/share/man/man1/fpcosim.1"
    said 0 "FPCOSIM CHECK" "--latency"
    [[ $output != *troff:* ]]
    # shellcheck disable=SC1091
    source "$prefix/share/bash-completion/completions/fpcosim"
    COMP_WORDS=(fpcosim sw) COMP_CWORD=1
    _fpcosim fpcosim sw fpcosim
    [ "${COMPREPLY[*]}" = sweep ]
    COMP_WORDS=(fpcosim check --lat) COMP_CWORD=2
    _fpcosim fpcosim --lat check
    [ "${COMPREPLY[*]}" = --latency ]
}
