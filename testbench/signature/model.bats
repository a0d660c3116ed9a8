#!/usr/bin/env bats
# How a user's model is compiled, loaded and guarded. No design is needed for that.
load ../check/designs

SIGNATURE='f x:ui32 -> y:bits8'

# BODY [FILE]
write_model() {
    printf '#include <stdint.h>\n#include <stdlib.h>\n#include <unistd.h>\n%s\n%s\n' \
        "${PRELUDE:-}" "void f(const uint64_t in[], uint64_t out[]) { $1 }" >"${2:-m.c}"
}

ask() {
    run "$FPCOSIM" eval --model "${MODEL:-m.c}" --function "$SIGNATURE" "$@" model f +7
}

@test "a model may be C, C++ or a library, and what it includes counts" {
    PRELUDE='#include "step.h"'
    echo '#define STEP 1' >step.h
    write_model 'out[0] = in[0] + STEP;'
    ask
    said 0 "model f 00000007 -> 08"
    echo '#define STEP MORE' >step.h
    ask --compiler=-DMORE=2
    said 0 "-> 09"
    cp m.c m.cpp
    MODEL=m.cpp ask --compiler=-DMORE=3
    said 0 "-> 0A"
    cc -shared -fPIC -DMORE=4 m.c -o m.so
    MODEL=m.so ask
    said 0 "-> 0B"
    run "$FPCOSIM" eval --model m.so --function 'abs x:i32 -> y:i32' model abs +7
    said 2 "the model has no function abs"
    ask --json step.h --compiler=-DMORE=2
    said 2 "step.h"
    grep -q STEP step.h
}

@test "a model that goes wrong ends the run, and the vector is named" {
    write_model 'out[0] = ;'
    ask
    said 2 "m.c does not compile" "m.c:5"
    PRELUDE='int deep(volatile int *n) { volatile int m = *n; return deep(&m) + m; }' write_model '
        switch (in[0]) {
        case 1: *(volatile int *)0 = 0; break;
        case 2: abort();
        case 3: exit(0);
        case 4: _exit(0);
        case 5: out[0] = 256; break;
        case 6: out[1] = 0; break;
        case 7: out[0] = deep(&(int){0}); break;
        case 8: out[-1] = 0;
        }'
    local deeds=('' crashes crashes 'ends the program' 'ends the program'
        'sets bits outside the 8 of y' 'reaches past' crashes 'writes before')
    for n in 1 2 3 4 5 6 7 8; do
        run "$FPCOSIM" eval --model m.c --function "$SIGNATURE" --json r.json model f "+$n"
        said 3 "the model's function f ${deeds[n]}" "model f 0000000$n"
        grep -q '"exit_status": 3' r.json
    done
}

@test "what a model prints stays out of the answers" {
    PRELUDE='#include <stdio.h>' write_model 'printf("chatter "); out[0] = in[0] + write(1, "!", 1);'
    run --separate-stderr "$FPCOSIM" eval --model m.c --function "$SIGNATURE" model f +7
    [ "$output" = "model f 00000007 -> 08" ]
    # shellcheck disable=SC2154  # bats sets it
    [[ $stderr == *'!chatter'* ]]
}

@test "a model that keeps state gets the blame, and the design does not" {
    write_model '{ static uint64_t calls; out[0] = ++calls; return; }'
    ask
    said 3 "must keep no state" "model f 00000007"
}

# bats test_tags=long
@test "a model that never returns ends the run" {
    write_model 'pause();'
    ask
    said 3 "has not returned after 10 seconds" "model f 00000007"
}

@test "a declaration that breaks a rule is refused" {
    write_model ''
    while IFS='|' read -r declared words; do
        run "$FPCOSIM" stimulus --model m.c --function "$declared" --count 1
        said 2 "$words"
    done <<'END'
f x:f16|'NAME FIELD:TYPE... -> FIELD:TYPE...'
f x -> y:f16|NAME:TYPE
f x:f17 -> y:f16|unknown format
f x:bits129 -> y:f16|1 to 128 bits
f x:f16[257] -> y:f16|1 to 256 elements
f x:f32[256] -> y:f32[256] z:bits1|limit of 16384 bits
f x:f16 -> x:f16|two fields
f r:round -> y:f16|needs an input
f x:f16 -> r:round y:f16|one mode among the inputs
f like riscv f16_foo|unknown operation
g x:f16 -> y:f16|no function g
END
}

@test "a function that is like an operation has its fields and its stimulus" {
    write_model 'out[0] = in[1]; out[1] = in[2];'
    "$FPCOSIM" stimulus --model m.c --function 'f like riscv f16_add rup' --count 5000 >own.vec
    diff <(cut -d' ' -f3-5 own.vec) <("$FPCOSIM" stimulus riscv f16_add rup --count 5000 | cut -d' ' -f3-5)
    awk '$5 != $7 || $8 != "03" { exit 1 }' own.vec
    run "$FPCOSIM" diff --model m.c --function 'f like riscv f16_add' - <<<'model f 1.0 2.0 -> 1.0 00'
    said 1 "expected 3C00 00, got 4000 00"
    run -1 sh -c "$(replay_command)"
}
