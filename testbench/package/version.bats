#!/usr/bin/env bats
# bats file_tags=quick
load ../cli/common

built_version() {
    make -s -C "$1" BUILD=build build/sim/support/version.o
    grep -aoE '[0-9.]+\+[0-9a-f]{12}' "$1/build/sim/support/version.o" | head -n 1
}

@test "a tarball has its checkout's version, until a source is changed or deleted" {
    make -s -C "$ROOT" BUILD="$PWD" dist
    mkdir copy
    tar -xzf fpcosim-*.tar.gz -C copy --strip-components=1
    first=$(built_version copy)
    [ "$("$FPCOSIM" --version)" = "fpcosim $first" ]
    [ "$("$BUILD/fpcosim-z80" --version)" = "fpcosim-z80 $first" ]
    touch copy/sim/cli/main.c~ copy/sim/cli/.main.c.swp
    [ "$(built_version copy)" = "$first" ]
    echo >>copy/python/fpcosim/tools.py
    changed=$(built_version copy)
    [ "$changed" != "$first" ]
    rm copy/python/fpcosim/tools.py
    [ "$(built_version copy)" != "$changed" ]
}

@test "the changelog and the FuseSoC cores name this release" {
    release=$("$FPCOSIM" --version | sed 's/.* //; s/+.*//')
    [ "$(grep -m 1 '^## ' "$ROOT/CHANGELOG.md")" = "## $release" ]
    [ "$(sed -n 's/^name: .*://p' "$ROOT"/rtl/*/*.core | sort -u)" = "$release" ]
}
