#!/usr/bin/env bats
# A few of the faults of `make test-faults`.
# bats file_tags=long
load ../check/designs

@test "no engine contradicts another, or the truth, on three planted faults" {
    run python3 -B "$BATS_TEST_DIRNAME/plant.py" "$FPCOSIM" --faults 3 --seed 4
    said 0 "3 faults (" " refuted" "0 with a contradiction"
}
