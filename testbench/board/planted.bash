# planted.sv on a virtual board. One compiled board has all its faults.
# shellcheck disable=SC2034,SC2154  # shared with the tests, and with bats
load "$(dirname "${BASH_SOURCE[0]}")/../check/designs"

PLANTED=(--binding "$ROOT/testbench/board/planted.binding")
AROUND_RARE=0xB0000..0xBFFFF

# FAULT RANGE OPTION... BOARD holds any options of the board's own, from the colon on.
sweep_planted() {
    check "${PLANTED[@]}" --dut "virtual-board${BOARD:-}" --sweep "$2 0x5A5A5A0$1" "${@:3}"
}

# The report in r.json has a vector on 95% of the clocks, and under a byte for 100 vectors.
ran_at_full_rate() {
    python3 - <<'END'
import json
report = json.load(open("r.json"))
vectors, link = report["passed"], report["link"]
assert link["clocks"] > vectors >= 0.95 * link["clocks"] and 0 < link["bytes"] < vectors / 100, link
END
}
