#!/usr/bin/env bats
# The Python package, installed outside the source tree.
load ../cli/common

ENV=$BUILD/python-env

# Unpacks the project into tree/. A build that reads a header of a system library fails.
unpack() {
    make -s -C "$ROOT" BUILD="$PWD" dist
    mkdir tree poisoned
    tar -xzf fpcosim-*.tar.gz -C tree --strip-components=1
    for header in Python jansson zlib gmp mpfr sha2 libserialport; do
        echo '#error' >"poisoned/$header.h"
    done
    export CPATH=$PWD/poisoned CFLAGS=-O0 PYTHONPATH=$PWD/site FPCOSIM
    cp "$ROOT/testbench/python/package_tests.py" .
}

install_package() {
    "$ENV/bin/pip" install --quiet --disable-pip-version-check --no-deps --no-cache-dir --target site "$@"
}

@test "the programs' Python imports nothing from PyPI" {
    PYTHONPATH=$ROOT/python python3 -BS -c 'import fpcosim; assert "apply" in dir(fpcosim)'
}

# bats test_tags=long
@test "a wheel made from the sdist passes its tests, and under cocotb tells a right design from a wrong one" {
    unpack
    "$ENV/bin/python" -m build --no-isolation --outdir dist tree >build.log
    cp -r tree/examples .
    rm -r tree
    install_package dist/fpcosim-*-py3-none-*.whl
    "$ENV/bin/python" -B package_tests.py
    [ -e site/fpcosim/py.typed ]

    # shellcheck disable=SC2016  # these backquotes are Markdown's
    sed -n '/^```pycon$/,/^```$/{s/^```.*//;p}' "$ROOT/docs/model/library.md" >manual.txt
    grep -q '>>> ' manual.txt
    "$ENV/bin/python" -m doctest manual.txt

    run "$ENV/bin/python" examples/cocotb/check_converter.py examples/f32_to_i32.sv
    said 0 "TESTS=1 PASS=1"
    sed 's/(sticky || fixed\[25\])/sticky/' examples/f32_to_i32.sv >no_ties.sv
    run "$ENV/bin/python" examples/cocotb/check_converter.py no_ties.sv
    said 1 "riscv f32_to_i32 rne " "but the design gave"
}

# bats test_tags=long
@test "the package installs from a git URL, and passes its tests" {
    unpack
    git -C tree init --quiet
    git -C tree add .
    git -C tree -c user.name=test -c user.email=test@example.invalid commit --quiet -m All
    install_package "git+file://$PWD/tree"
    rm -rf tree
    "$ENV/bin/python" -B package_tests.py

    # As on a machine that lacks MPFR.
    sed -i 's/libmpfr\.so/libnone.so/g' site/fpcosim/model/libbridge.so
    "$ENV/bin/python" -B package_tests.py Arrays
    run "$ENV/bin/python" -c 'import fpcosim; fpcosim.apply("riscv f16x2_exp", [0, 0])'
    said 1 "ValueError: f16x2_exp needs MPFR's shared library"
}
