#!/usr/bin/env bats
# The project's own tools: make's output, the dependency rule and the test runner.
# bats file_tags=quick
load common

@test "make prints a line a step, the commands with V=1, and nothing with -s" {
    local object=$PWD/c-model/src/pins/pipeline.o
    run make -C "$ROOT" BUILD="$PWD" "$object"
    [ "$(grep -v ' directory ' <<<"$output")" = "CC $object" ]
    run make -B -C "$ROOT" BUILD="$PWD" "$object" V=1
    said 0 "-c c-model/src/pins/pipeline.c -o $object"
    run make -B -s -C "$ROOT" BUILD="$PWD" "$object"
    [ -z "$output" ]
}

# Each argument is FILE:LINE. Runs the dependency rule on those files alone.
dependencies_of() {
    cd "$(mktemp -d -p "$BATS_TEST_TMPDIR")" || return
    for entry in "$@"; do
        mkdir -p "$(dirname "${entry%%:*}")"
        echo "${entry#*:}" >"${entry%%:*}"
    done
    run python3 -B "$ROOT/scripts/check_dependencies.py" "${@%%:*}"
}

@test "includes and imports may point down, but neither up nor round in a circle" {
    dependencies_of 'sim/cli/a.c:#include "dut/b.h"' sim/dut/b.h: 'testbench/t.py:import p' python/p.py:
    said 0
    dependencies_of 'sim/dut/b.c:#include "../cli/a.h"' sim/cli/a.h:
    said 1 "sim/dut/b.c must not use sim/cli/a.h"
    dependencies_of 'sim/dut/a.c:#include "dut/b.h"' 'sim/dut/b.c:#include "a.h"' sim/dut/{a,b}.h:
    said 1 "a circle" "sim/dut/a uses sim/dut/b"
    dependencies_of 'python/a.py:import b' 'python/b.py:from a import x'
    said 1 "python/a uses python/b"
    dependencies_of 'python/p.py:import t' testbench/t.py:
    said 1 "python/p.py must not use testbench/t.py"
    dependencies_of 'testbench/x/a.py:import b' 'testbench/y/c.py:import d' testbench/{y/b,x/d}.py:
    said 1 "testbench/x uses testbench/y"
    dependencies_of sim/new/a.c:
    said 1 "sim/new has no place"
}

@test "the runner counts a crash, or a file that runs no test, as a failure" {
    printf '#!/bin/sh\necho "ok 1"\n%s\n' '' >passes
    printf '#!/bin/sh\necho "ok 1"\n%s\n' 'exit 9' >crashes
    printf '#!/bin/sh\n' >idles
    chmod +x passes crashes idles
    run python3 -B "$ROOT/scripts/run_tests.py" ./passes ./passes
    ended_with 0 "1 passed, 0 failed"
    run python3 -B "$ROOT/scripts/run_tests.py" ./passes ./crashes ./idles
    ended_with 1 "2 passed, 2 failed"
}

@test "each test is run either as a long one or as one of the others" {
    printf '%s\n' '# bats file_tags=long' '@test "a" {' true '}' >long.bats
    printf '%s\n' '# bats test_tags=long' '@test "b" {' true '}' '@test "c" {' true '}' >mixed.bats
    printf '#!/bin/sh\necho "ok 1 d"\n' >program
    chmod +x program
    for choice in 'long a b' '!long c d'; do
        run -0 env -i PATH="${PATH//$BATS_LIBEXEC:/}" python3 -B "$ROOT/scripts/run_tests.py" \
            --tag "${choice%% *}" long.bats mixed.bats ./program
        [ "$(sed -n 's/^ok 1 //p' <<<"$output" | sort | xargs)" = "${choice#* }" ]
    done
}
