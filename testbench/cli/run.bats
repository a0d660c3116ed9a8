#!/usr/bin/env bats
load common

# bats test_tags=quick
@test "the default run passes, on every unit" {
    run "$FPCOSIM" run
    said 0 "43 of 43 opcodes and 5 of 5 error codes"
    ended_with 0 "15100000 passed, 0 failed"
}

# bats test_tags=quick
@test "a count is exact" {
    run "$FPCOSIM" run convert compare --count 4097 --seed 9
    ended_with 0 "8194 passed, 0 failed"
}

# bats test_tags=quick
@test "bad usage is exit 2, with a hint" {
    run "$FPCOSIM" rnu
    said 2 "did you mean 'run'"
    run "$FPCOSIM" run covert
    said 2 "did you mean 'convert'"
    run "$FPCOSIM" run --cuont 5
    said 2 "did you mean '--count'"
    run "$FPCOSIM" run --count 0
    said 2 "from 1 to"
}

@test "every command's help has examples" {
    for command in $("$FPCOSIM" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
        run "$FPCOSIM" "$command" --help
        said 0 "Usage: fpcosim $command" "Examples:"
    done
    [ -n "$command" ]
}

@test "Ctrl-C says only that, and leaves a trace that GTKWave reads" {
    run timeout --preserve-status -s INT 2 "$FPCOSIM" run convert --count 100000000000
    ended_with 130 "Interrupted."
    [[ $output != *passed* && $output != *match* ]]
    gtkwave_shows fpcosim-interrupted.fst fpcosim-interrupted.gtkw | grep -x 'device_out_valid = 1'
}

@test "Ctrl-C leaves a trace wherever in a batch it comes" {
    local begun=0
    for _ in {1..40}; do
        run timeout -s INT 0.1 "$FPCOSIM" run compare --count 100000000000 --jobs 1 --json cut.json
        grep -q '"passed": [1-9]' cut.json || continue
        [[ $output == *"Waveform of the last"* ]]
        begun=$((begun + 1))
    done
    [ "$begun" -gt 0 ]
}

@test "progress goes to a terminal only" {
    long_run=(timeout -s INT 2 "$FPCOSIM" run compare --count 100000000000)
    run python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "${long_run[@]}"
    said 0 "left, "
    run "${long_run[@]}"
    [[ $output != *left* ]]
}

@test "an unknown option suggests only one that is like it" {
    for word in --frobnicate --verbose --output --quiet; do
        run "$FPCOSIM" check $word
        said 2 "unknown option '$word'"
        [[ $output != *"did you mean"* ]]
    done
    for pair in --proof:--prove --cov:--coverage --seeds:--seed --latancy:--latency; do
        run "$FPCOSIM" check "${pair%:*}"
        said 2 "did you mean '${pair#*:}'"
    done
}

@test "list with no topic gives an overview, and each help names its own devices" {
    run "$FPCOSIM" list
    said 0 riscv bf16 rne "fpcosim list rules"
    run "$FPCOSIM" sweep --help
    [[ $output == *"gates (the default)"* && $output != *"rtl (the default)"* ]]
    run "$BUILD/fpcosim-z80" --help
    [[ $output == *--dut* && $output != *gates* ]]
}

@test "the help leads with check, whose options each stand once in a group" {
    [[ $("$FPCOSIM" --help | grep -A1 '^Commands:') == *"  check "* ]]
    "$FPCOSIM" check --help >help.txt
    [ "$(sed -n '/^Other:/,/^$/p' help.txt | grep -o -- '--[a-z]*' | xargs)" = "--jobs --help" ]
    [ -z "$(sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p' help.txt | sort | uniq -d)" ]
    [ "$(wc -L <help.txt)" -le 80 ]
}
