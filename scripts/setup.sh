#!/bin/sh
# Installs the missing packages for the given make goals; for all goals if none is given.
set -eu

last_line='/^\[everything else\]/'
[ $# -gt 0 ] || last_line='$'
for goal in "$@"; do
    case $goal in
    all | run | install | model | install-model) ;;
    *) last_line='$' ;;
    esac
done
wanted=$(sed -n "/^[a-z]/p; ${last_line}q" "$(dirname "$0")/packages.txt" | xargs)
# Installing also builds the Z80 libraries.
case "$last_line $* " in
/*" install "*) wanted="$wanted sdcc sdcc-libraries" ;;
esac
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
