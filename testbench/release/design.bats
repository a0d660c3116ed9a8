#!/usr/bin/env bats
# Holds `check` to the binding files, reports and shards of release 0.1.0.
load ../check/designs

HELD=$ROOT/testbench/release

setup() {
    cd "$BATS_TEST_TMPDIR" && cp -r "$HELD"/design/* .
}

# NAME STATUS OPTION...
reports_as_before() {
    check --binding unit.binding --vectors unit.vec --json "$1.json" --junit "$1.xml" "${@:3}"
    said "$2"
    for recorded in "$HELD/reports/$1".*; do
        python3 "$HELD/holds.py" "$recorded" "${recorded##*/}"
    done
}

@test "each kind of line in a binding keeps its meaning" {
    mkdir elsewhere
    cd elsewhere
    check --binding ../unit.binding --binding ../generated.binding
    ended_with 0 "4000 passed, 0 failed"
    check --binding ../queue.binding --binding ../generated.binding
    said 0 "inputs held, 3-bit tags" "4000 passed, 0 failed"
    check --binding ../queue.binding --vectors ../queue.vec
    ended_with 0 "5 passed, 0 failed"
}

@test "check's reports lose and change nothing" {
    reports_as_before check-passed 0 --coverage
    reports_as_before check-failed 1 --tie fault=1
    reports_as_before check-graded 0 --only f16_neg --grade
    sed -i 's/"no_effect"/"renamed"/' check-graded.json
    run python3 "$HELD/holds.py" "$HELD/reports/check-graded.json" check-graded.json
    said 1 "grade.no_effect is gone"
}

@test "a design's sweep writes the shard that it wrote before" {
    check --binding unit.binding --only f16_copy --sweep all --shard 2/2 --results results
    python3 "$HELD/holds.py" "$HELD/shards/design/shard-2-of-2.json" results/shard-2-of-2.json
}
