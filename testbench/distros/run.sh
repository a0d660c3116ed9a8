#!/usr/bin/env bash
# run.sh TARBALL FOLDER TEST_GOAL SUITE...: does what the README says, in a root of each suite.
set -uo pipefail

if [ "$(id -u)" -ne 0 ] || ! hash debootstrap rsync; then
    echo "make test-distros needs root, and debootstrap and rsync, which make setup installs" >&2
    exit 2
fi
mkdir -p -- "$2" || exit
tarball=$1 roots=$(realpath -- "$2") goal=$3
shift 3
# shellcheck source=testbench/distros/roots.bash
source "$(dirname "$0")/roots.bash"

sources=$(mktemp -d) || exit
trap 'rm -rf "$sources"' EXIT
trap 'exit 130' INT
tar -xzf "$tarball" -C "$sources" --strip-components=1 || exit
passed=0 failed=0

# step NAME COMMAND...
step() {
    local log=$roots/$suite-$1.log
    if "${@:2}" >"$log" 2>&1; then
        echo "ok    $suite: $1"
        passed=$((passed + 1))
    else
        echo "FAIL  $suite: $1; from $log:"
        { grep '^not ok' "$log"; tail -n 20 "$log"; } | sed 's/^/    /'
        failed=$((failed + 1))
        return 1
    fi
}

# Only a file whose contents changed gets a new time, so make rebuilds no more and no less.
prepare() {
    make_root "$suite" && rsync -rlp --checksum --delete --exclude=/build "$sources/" "$roots/$suite/src"
}

for suite in "$@"; do
    step root prepare || continue
    step run inside "$suite" 'make setup run' || continue
    step "$goal" inside "$suite" "make setup $goal"
    step setup-prover inside "$suite" "make setup-prover"
    for name in example vhdl proof pinned_proof; do
        step $name inside "$suite" "source testbench/distros/checks.bash; $name"
    done
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
