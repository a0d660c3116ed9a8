#!/usr/bin/env bats
# Nothing checked is never a pass.
# bats file_tags=quick
load common

REPORTS=(--json out.json --junit=out.xml --html out.html)

leave_green_reports() {
    echo 'arm f32_eq 1.0 1.0 -> 1 00' >good.txt
    "$FPCOSIM" diff good.txt "${REPORTS[@]}"
    [ "$(green_reports)" = "out.json out.xml out.html" ]
}

green_reports() {
    {
        grep -l '"exit_status": 0' out.json
        grep -l 'failures="0" errors="0"' out.xml
        grep -l 'verdict good' out.html
    } | xargs
}

@test "no mistake in a command leaves an older green report" {
    while read -r -a words; do
        leave_green_reports
        run -2 "$FPCOSIM" "${words[@]}" "${REPORTS[@]}"
        [ -z "$(green_reports)" ]
    done <<'EOF'
dif good.txt
diff --wrong good.txt
diff good.txt --dut
diff
diff absent.vec
diff good.txt --wave good.txt
diff good.txt --wave out.json
eval arm f32_nothing 1.0
run --count none
run divide
sweep arm f64_to_f32 all
merge --wrong
merge absent
check --op nothing
EOF
    leave_green_reports
    run -2 "$BUILD/fpcosim-z80" --port 999 absent.com "${REPORTS[@]}"
    [ -z "$(green_reports)" ]
}

@test "no signal leaves an older green report" {
    mkfifo lines
    for signal in TERM HUP KILL; do
        leave_green_reports
        env --default-signal=HUP "$FPCOSIM" diff lines "${REPORTS[@]}" 3>&- &
        exec {feed}>lines
        cat good.txt >&"$feed"
        kill -"$signal" $!
        exec {feed}>&-
        wait $! && false
        [ -z "$(green_reports)" ]
    done
}

@test "a refused command empties no file but a report" {
    leave_green_reports
    "$FPCOSIM" sweep arm f32_class 0x0..0xFF --results .
    cp shard-1-of-1.json renamed.json
    run -2 "$FPCOSIM" diff --json good.txt
    run -2 "$FPCOSIM" merge --json shard-1-of-1.json
    run -2 "$FPCOSIM" merge renamed.json --json ./renamed.json
    [[ -s good.txt && -s shard-1-of-1.json && -s renamed.json ]]
}

@test "a line that meets neither a device nor an expected value is not a pass" {
    for line in 'arm f32_eq 1.0 1.0' 'arm f32_eq 1.0 1.0 -> * *' 'apu SQRT 2.0' 'bus read status' \
        'raw convert 0282 0x1' 'x86 f128_sqrt 2.0'; do
        run "$FPCOSIM" diff --dut model - <<<"$line"$'\narm f32_eq 1.0 1.0 -> 1 00'
        said 2 "1 line is unchecked"
        [[ $output != *" passed, "* ]]
    done
    run "$FPCOSIM" diff --dut model - <<<'bus write command 1A'
    said 2 "nothing to check"
    run "$FPCOSIM" diff --dut model - <<<$'arm f32_eq 1.0 1.0\narm f32_eq 1.0 1.0 -> 0 00'
    said 1 "0 passed, 1 failed"
}

@test "a second value cannot replace what was to be checked" {
    while read -r command option one other; do
        run "$FPCOSIM" "$command" "$option" "$one" "$option=$other"
        said 2 "$option is given twice"
    done <<'EOF'
check --sweep all 1.0
check --top one other
diff --dut rtl model
diff --timing fast original
diff --nan legacy 2008
diff --testfloat one other
diff --junit one.xml other.xml
run --seed 1 2
sweep --shard 1/2 2/2
EOF
    run "$FPCOSIM" run compare --dut rtl --dut rtl --count 5 --count 7
    ended_with 0 "7 passed, 0 failed"
}

@test "all that follows a gzip stream is read or refused" {
    gzip <<<'arm f32_eq 1.0 1.0 -> 1 00' >one.gz
    { cat one.gz && printf '\n\0\0' && cat one.gz && echo; } >padded.gz
    run "$FPCOSIM" diff padded.gz
    ended_with 0 "2 passed, 0 failed"
    for more in 'arm f32_eq 1.0 1.0 -> 0 00\n' '\0\0x' '\x1F' '\x1Ftext'; do
        { cat "$VECTORS/x86.vec.gz" && printf %b "$more"; } >more.gz
        run "$FPCOSIM" diff more.gz
        said 2 "cannot read more.gz" "gzip data"
        run -2 "$FPCOSIM" diff - <more.gz
    done
}

@test "merge holds a shard's counts against its job" {
    "$FPCOSIM" sweep arm f32_lt -1.0..1.0/0x4000000 0x0..0x9 --shard 1/2 --results .
    while IFS='|' read -r change words; do
        sed -E "$change" shard-1-of-2.json >changed.json
        run "$FPCOSIM" merge changed.json
        said 2 changed.json "$words"
    done <<'EOF'
s/"total": 320/"total": 160/; s/"of": 2/"of": 1/|its job has 320
s/"of": 2/"of": 1/|other vectors
s/ 160/ 320/|other vectors
s/00000009/00000019/|its job has 832
s/f32_lt/f32_nothing/|no sweep
s/"failure": ""/"failure": "wrong"/|do not add up
EOF
}

@test "merge knows the size of each kind of job" {
    while read -r -a job; do
        whole=$("$FPCOSIM" sweep "${job[@]}" --results kept | tail -n 1)
        run "$FPCOSIM" merge kept
        ended_with 0 "$whole"
        rm -r kept
    done <<'EOF'
apu FADD -2.0..2.0/0x4000001 0.0..1.0/0x4000000 --timing original
apu SMUL -5..+5 0x0..0x3
mips i64_to_f32 rup -300..+300/7
riscv+box64 f16_mulAdd -1.0..1.0/0x1000 nan -inf..inf/0x2000
x86 f128_mulAdd 1.0..2.0/0x4000000000000000000000000000 -1.0..-0.5/0x4000000000000000000000000000 1.0
format c80_to_am9511 -1.0..1.0/0x1000000
arm e4m3_add all 0x0
x86 f32_cond NP 1.0 0x0..0x9
EOF
}

@test "a bit pattern that looks like a value keeps its meaning, with a warning" {
    for line in 'apu SQRT 1e10' 'apu FLTD 1000' 'apu SADD 0001 20e3' 'arm bf16_sqrt 1e10'; do
        run --separate-stderr "$FPCOSIM" eval "$line"
        # shellcheck disable=SC2154  # bats sets it
        [[ $stderr == *"warning: '${line##* }' is read as a 16-bit pattern"*"+${line##* }"* ]]
        said 0 " $(tr e E <<<"${line##* }") -> "
    done
    for line in 'apu SQRT +1e10' 'apu SQRT 0280 0000' 'apu SADD 1000 1E10' 'arm bf16_sqrt 1E10' \
        'arm f16_sqrt 7e00' 'arm bf16_sqrt 7e01' 'arm f16_sqrt 3e12'; do
        run --separate-stderr -0 "$FPCOSIM" eval "$line"
        [ -z "$stderr" ]
    done
}
