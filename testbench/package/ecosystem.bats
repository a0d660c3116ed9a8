#!/usr/bin/env bats
# The DPI-C package and the FuseSoC cores, with the real tools.
load ../cli/common

# The first block in this language under a heading of docs/model/library.md.
recipe() {
    sed -n "/^## $1/,\$p" "$ROOT/docs/model/library.md" | sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/^\`\`\`\$/q;/^\`/!p}"
}

@test "the manual's C and DPI-C recipes run as written, under a private prefix" {
    export PREFIX=$PWD/private
    unset LD_LIBRARY_PATH PKG_CONFIG_PATH
    make -s -C "$ROOT" BUILD="$BUILD" install-model
    recipe Link sh >link.sh
    run bash -e link.sh
    said 0 02C90FDA

    {
        printf '#include <%s>\n' stdio.h stdlib.h fpmodel/prepared.h
        echo 'int main(void) {' && recipe 'Prepared calls' c && echo '}'
    } >prepared.c
    PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig pkg-config --cflags --libs fpmodel | xargs cc prepared.c -o prepared
    [ "$(./prepared)" = "3EAAAAAB 3EAAAAAA 01" ]

    recipe 'From SystemVerilog' sh >>link.sh
    run bash -e link.sh
    said 0 "x86: 80000000, flags 10" "riscv: 0, flags 10" "PUPI: 80" "exponent: 02"
    said 0 "in f16: 4700, flags 00" "in f128: 3fff6a09e667f3bcc908b2fb1366ea95, flags 01" \
        "saturating: 7e, flags 05" "an i32: the operation needs a float"
}

# bats test_tags=long
@test "FuseSoC lints each unit from its core file" {
    for core in fp_compare fp_convert fp_arithmetic am9511a; do
        XDG_CACHE_HOME=$PWD PATH=$BUILD/fusesoc-env/bin:$PATH \
            fusesoc --cores-root "$ROOT/rtl" run --target lint "fpcosim:rtl:$core"
    done
}
