#!/usr/bin/env bats
# setup.sh against stand-ins for the package tools.
# bats file_tags=quick
load common

stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"tools/$1"
    chmod +x "tools/$1"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir tools
    for tool in sed xargs dirname grep fold env echo; do
        ln -s "$(type -P "$tool")" tools/
    done
}

on_debian_as_user() {
    stand_in id "echo $1"
    stand_in apt-get 'echo "apt-get $*"'
    stand_in dpkg-query 'case $* in *verilator | *bats) ;; *) echo installed ;; esac'
}

@test "setup says what it will install, and installs only that" {
    on_debian_as_user 0
    run env PATH="$PWD/tools" "$ROOT/scripts/setup.sh" run
    said 0 "Setup will install: verilator"
    ended_with 0 "apt-get install -y --no-install-recommends verilator"
    run env PATH="$PWD/tools" "$ROOT/scripts/setup.sh" test
    said 0 "Setup will install: verilator bats"
}

@test "a board gets only the build's packages, the loader, and its own family's tools" {
    on_debian_as_user 0
    stand_in dpkg-query 'case $* in *-dev | *make | *gcc | *g++ | *python3) echo installed ;; esac'
    local install="apt-get install -y --no-install-recommends verilator yosys"
    run env PATH="$PWD/tools" BOARD=hx8k "$ROOT/scripts/setup.sh" bitstream
    ended_with 0 "$install openfpgaloader nextpnr-ice40 fpga-icestorm fpga-icestorm-chipdb"
    run env PATH="$PWD/tools" BOARD=ulx3s "$ROOT/scripts/setup.sh" flash check-board
    ended_with 0 "$install openfpgaloader python3-venv"
    run env PATH="$PWD/tools" "$ROOT/scripts/setup.sh" check-board
    ended_with 0 "$install"
}

@test "setup goes through sudo, or says that it needs root" {
    on_debian_as_user 1000
    run env PATH="$PWD/tools" "$ROOT/scripts/setup.sh" run
    said 1 "As root, run: apt-get install verilator"
    stand_in sudo 'echo "sudo $*"'
    run env PATH="$PWD/tools" "$ROOT/scripts/setup.sh" run
    said 0 "sudo apt-get update"
}

@test "on another system, setup lists the tools" {
    run env PATH="$PWD/tools" "$ROOT/scripts/setup.sh" run
    said 1 equivalents verilator yosys
}
