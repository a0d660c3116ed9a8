#!/usr/bin/env bats
# Kinds of failure, the table and the page, for a design of several operations.
load ../check/designs

# FAULTY OPTION...
sloppy() {
    check "${SOURCE:-$BATS_TEST_DIRNAME/sloppy.sv}" --top sloppy --tie "faulty=$1" --count 30000 \
        --op 'riscv f16_neg' --tie which=0 --op 'riscv f16_abs' --tie which=1 \
        --op 'riscv f16_to_e5m2 rtz' --tie which=2 "${@:2}"
}

# The page as a real browser builds it, with no network. PAGE OPTION...
browse() {
    timeout 120 chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
        --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$BATS_TEST_TMPDIR/browser" \
        "${@:2}" "file://$PWD/$1" 2>/dev/null
}

@test "a right design ends in a table with no failure" {
    sloppy 0 --json right.json
    said 0 "by operation and mode" "riscv f16_to_e5m2" "30000 passed, 0 failed"
    [[ $output != *FAILED* ]]
    python3 - <<'END'
import json
report = json.load(open("right.json"))
assert report["kinds"] == [] and sum(op["passed"] for op in report["operations"]) == 30000
END
}

@test "--keep-going gives each kind its count and a line that shows it" {
    sloppy 1 --keep-going --json wrong.json
    said 1 "3 kinds of failure" "riscv f16_neg: result (which NaN)" \
        "riscv f16_abs: result (zero for subnormal)" "flags (underflow missing)"
    python3 - >kinds.vec <<'END'
import json
report = json.load(open("wrong.json"))
assert sum(kind["count"] for kind in report["kinds"]) == report["failed"]
print(*(kind["vector"] for kind in report["kinds"]), sep="\n")
END
    check "$BATS_TEST_DIRNAME/sloppy.sv" --top sloppy --tie faulty=1 --vectors kinds.vec \
        --op 'riscv f16_neg' --tie which=0 --op 'riscv f16_abs' --tie which=1 \
        --op 'riscv f16_to_e5m2 rtz' --tie which=2
    ended_with 1 "0 passed, 3 failed"
}

@test "a browser shows the page whole, and the user's names stay text" {
    ! grep -qE '^ID(_LIKE)?=.*ubuntu' /etc/os-release || skip "Ubuntu has Chromium only as a snap"
    SOURCE='<script>x&y.sv'
    cp "$BATS_TEST_DIRNAME/sloppy.sv" "$SOURCE"
    sloppy 1 --keep-going --html page.html
    [ "$status" -eq 1 ]
    browse page.html --dump-dom >dom.html
    [ "$(grep -c '<section id="kind' dom.html)" -eq 3 ]
    grep -q '<table id="results">' dom.html
    grep -qi 'coverage' dom.html
    grep -qF '&lt;script&gt;x&amp;' dom.html
    grep -qF '&lt;b&gt;odd&amp;name' dom.html
    [ "$(grep -oE '<(table id="summary"|div id="record"|h2>Assumptions|div id="faults")' dom.html | cut -c2-4 | xargs -d'\n')" = "tab div h2> div" ]

    # The page has no script, and allows none. A copy gets one, which presses each filter.
    sed '/Content-Security-Policy/d' page.html - >pressed.html <<'END'
<script>
const shown = () => [...document.querySelectorAll(".kind")].filter(kind => kind.offsetHeight).length;
document.title = [...document.querySelectorAll("label")].map(label => {
    document.getElementById("operation").click();
    label.click();
    return label.textContent + " " + shown();
}).sort().join();
</script>
END
    browse pressed.html --dump-dom |
        grep -F '<title>all 3,all 3,flags 1,riscv f16_abs 1,riscv f16_neg 1,riscv f16_to_e5m2 1,value 2<'
    run ! grep -E '<script|<b>odd|<link|src=|url\(' dom.html
}
