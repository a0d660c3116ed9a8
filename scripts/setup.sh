#!/bin/sh
# Installs the missing packages for the given make goals; for all goals if none is given.
set -eu

scripts=$(dirname "$0")
case ${BOARD:-} in
*/*) board=$BOARD ;;
*) board=$scripts/../fpga/boards/${BOARD:-} ;;
esac
family='ice40|yowasp'
if [ -f "$board/board.toml" ]; then
    family=yowasp
    ! grep -q '^family.*ice40' "$board/board.toml" || family=ice40
fi

groups=build
[ $# -gt 0 ] || groups='.*'
for goal in "$@"; do
    case $goal in
    all | run | model | install-model | check-board) ;;
    install) groups="$groups|z80" ;;
    bitstream | bitstreams | flash | virtual-board) groups="$groups|loader|$family" ;;
    setup-yowasp) groups="$groups|yowasp" ;;
    *) groups='.*' ;;
    esac
done
wanted=$(sed -En "/^\[($groups)\]/,/^\$/{/^[a-z]/p;}" "$scripts/packages.txt" | xargs)
# Ubuntu has Chromium only as a snap, which cannot read the tests' folder.
if grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then
    wanted=$(echo "$wanted" | sed 's/ chromium//')
fi

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "Setup installs packages on Debian and its relatives only. Install your system's" >&2
    echo "equivalents of these, then run make again without 'setup':" >&2
    echo "$wanted" | fold -s -w 76 | sed 's/^/  /' >&2
    exit 1
fi

set --
for package in $wanted; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        set -- "$@" "$package"
done
if [ $# -eq 0 ]; then
    echo "Setup: every package is already installed."
    exit 0
fi

echo "Setup will install: $*"
as_root="env"
if [ "$(id -u)" -ne 0 ]; then
    as_root=sudo
    if ! command -v sudo >/dev/null; then
        echo "That needs root, and there is no sudo. As root, run: apt-get install $*" >&2
        exit 1
    fi
fi
"$as_root" apt-get update
"$as_root" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
