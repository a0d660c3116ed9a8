#!/usr/bin/env bats
# bats file_tags=quick
load common

@test "every shipped vector passes on the RTL and on the model" {
    for device in rtl model; do
        run "$FPCOSIM" diff --dut "$device" "$VECTORS"/*.vec*
        ended_with 0 "71383 passed, 0 failed"
    done
}

@test "a wrong expected value fails, with its place and the field that differs" {
    printf '# first\narm f64_to_f32 1.5 -> 3FC00001 00\narm f32_eq 1.0 1.0 -> 1 00\n' >wrong.vec
    run "$FPCOSIM" diff wrong.vec
    said 1 "wrong.vec:2: " "only the file's expected value differs" "the first is the file's answer" \
        "check --dut exec:"
    grep -E 'fraction +400001 +400000 +<-- differs' <<<"$output"
    ended_with 1 "1 passed, 1 failed"
}

@test "an untidy file reads the same as a clean one" {
    zcat "$VECTORS/x86.vec.gz" | grep -v '^#' | awk 'NF && NR % 40 == 0' >clean.vec
    {
        printf '\xEF\xBB\xBF'
        sed 's/^/ /; s/ /\t  /2; y/ABCDEFfrx/abcdefFRX/; s/$/ # note\r\n\r/' clean.vec | head -c -3
    } >untidy.vec
    "$FPCOSIM" eval untidy.vec | cmp - clean.vec
    "$FPCOSIM" eval - <untidy.vec | cmp - clean.vec
}

@test "bad input names the file, the line and the nearest name" {
    printf 'arm f32_eq 1.0 1.0\n\narm f32_to_i23 1.0\n' >typo.vec
    run "$FPCOSIM" diff typo.vec
    ended_with 2 "typo.vec:3: unknown operation 'f32_to_i23'; did you mean 'f32_to_i32'?"
}

@test "nothing to check is an error" {
    echo '# only a comment' >comment.vec
    for file in comment.vec /dev/null; do
        run "$FPCOSIM" diff "$file"
        said 2 "nothing to check"
    done
    run "$FPCOSIM" diff missing.vec
    said 2 "cannot read missing.vec"
}

@test "a long line, UTF-16 and a cut gzip file are refused" {
    printf '#%70000s\n' '' >long.vec
    echo 'arm f32_eq 1.0 1.0' | iconv -t UTF-16 >wide.vec
    head -c 5000 "$VECTORS/arm.vec.gz" >cut.vec.gz
    run "$FPCOSIM" diff long.vec
    said 2 "long.vec:1: " 65536
    run "$FPCOSIM" diff wide.vec
    said 2 "save it as UTF-8"
    run "$FPCOSIM" diff cut.vec.gz
    said 2 "cut short"
}

@test "bubbles, back-pressure and reset lose no vector" {
    run "$FPCOSIM" diff - <<'EOF'
arm f32_to_i32 rtz 1.5 -> +1 01
pipe stall 9
arm f32_lt 1.0 2.0 -> 1 00
arm f32_to_i32 rup 1.5 -> +2 01
pipe reset
pipe idle 3
arm f32_lt 2.0 1.0 -> 0 00
EOF
    ended_with 0 "4 passed, 0 failed"
}

@test "JSON and JUnit keep an awkward file name as text" {
    name=$'a "b" <c> & \'d\'.vec'
    echo 'arm f32_eq 1.0 1.0 -> 0 00' >"$name"
    run -1 "$FPCOSIM" diff "$name" --json out.json --junit out.xml
    python3 - "$name" <<'EOF'
import json, sys, xml.etree.ElementTree as tree
report = json.load(open("out.json"))
assert (report["failed"], report["suites"][0]["name"]) == (1, sys.argv[1])
case = tree.parse("out.xml").find(".//testcase")
assert case.get("name") == sys.argv[1] and case.find("failure") is not None
EOF
}

@test "an output cannot replace an input, and a failed write is exit 3" {
    echo 'arm f32_eq 1.0 1.0' >mine.txt
    run "$FPCOSIM" diff mine.txt --json ./mine.txt
    said 2 "is an input"
    [ -s mine.txt ]
    run "$FPCOSIM" diff mine.txt --junit /dev/full
    said 3 "cannot write /dev/full"
}

@test "arm rtz is exactly Java's f2i, f2l, d2i and d2l" {
    java "$ROOT/testbench/cli/JavaCasts.java" >java.vec
    run "$FPCOSIM" diff java.vec
    ended_with 0 "$(wc -l <java.vec) passed, 0 failed"
    [ "$(wc -l <java.vec)" -gt 100000 ]
    sed 's/^arm/riscv/' java.vec >other.vec
    run -1 "$FPCOSIM" diff other.vec
}
