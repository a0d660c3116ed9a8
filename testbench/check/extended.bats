#!/usr/bin/env bats
# extF80 on 80-bit ports: odd operands are tried, and an odd result is never forgiven.
load designs

# OPERATION FAULT OPTION...
extended() {
    check "$DESIGNS/extended.sv" --top extended --count 10000 --only "$1" --tie "fault=$2" "${@:3}" \
        --op 'x87 extF80_lt' --tie compares=1 --op 'x87 f64_to_extF80 rne' --tie compares=0
}

compares() {
    extended extF80_lt "$@"
}

loads() {
    extended f64_to_extF80 "$@"
}

@test "a comparator that ignores the integer bit fails, unless such operands are skipped" {
    compares 0 --coverage
    said 0 "noncanonical operands"
    compares 1
    said 1 "Shrunk to one line"
    [[ $output =~ unnormal|pseudo-(zero|infinity) ]]
    compares 1 --skip noncanonical
    said 0 "10000 passed"
}

# bats test_tags=long
@test "a tolerance forgives no result that lacks its integer bit" {
    loads 5 --ulp 1 --sweep 1.0
    said 0
    loads 5 --sweep 1.0 --keep-going
    said 1 "result (last place)"
    loads 6 --ulp 4000000000 --sweep 1.0 --keep-going
    said 1 "result (not canonical)" "integer    1"
    loads 7 --ignore nan-payload --keep-going
    said 1 "result (not canonical)" "pseudo-NaN"
}

# bats test_tags=long
@test "a comparator is proved, and one wrong pseudo-denormal is refuted" {
    compares 0 --prove
    said 0 "proved for all inputs"
    compares 2 --prove
    said 1 "refuted" "0000800000004A3C91D7"
    compares 2 --prove --skip noncanonical
    said 0 "proved for all inputs"
}

# bats test_tags=long
@test "a proof's tolerances are the same: they cross a binade, and forgive no odd result" {
    loads 5 --prove --ulp 1
    said 0 "proved for all inputs"
    loads 3 --prove --ignore nan-payload
    said 1 "7FF800004A3C91D7" "pseudo-NaN"
    loads 4 --prove --ulp 1
    said 1 "3FF000004A3C91D7" "unnormal"
}

# bats test_tags=long
@test "init finds extF80" {
    run -0 "$FPCOSIM" init "$DESIGNS/extended.sv" --top extended
    said 0 "op x87 extF80_lt" f64_to_extF80
}
