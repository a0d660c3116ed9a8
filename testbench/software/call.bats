#!/usr/bin/env bats
# check --call: the design is a C function.

load software

setup_file() {
    cc -O1 -shared -fPIC "$BATS_TEST_DIRNAME/functions.c" -o "$BATS_FILE_TMPDIR/functions.so"
}

# NAME OPTION...
call() {
    check "$BATS_FILE_TMPDIR/functions.so" --call "$@"
}

@test "right functions pass: with globals on many threads, on lanes, and on wide operands" {
    call 'my_*' --op 'riscv {f16_neg,f16x3_neg,f128_copySign,ui32_to_f32}' --count 100000 --coverage
    said 0 "100000 passed, 0 failed" "bins"
    call my_ui32_to_f32 --op 'riscv ui32_to_f32' --sweep 01000000..0103FFFF --jobs 8
    ended_with 0 "1310720 passed, 0 failed"
}

@test "a wrong function gets kinds, a cause, reports and a replay that runs it" {
    call truncates --op 'riscv ui32_to_f32 rne' --count 9000 --keep-going --json r.json --html r.html --junit r.xml
    said 1 "Shrunk to one line" "result (last place)" "Likely cause" "rtz or rdn"
    [[ $output != *gtkwave* ]]
    grep -q '"dut": "truncates"' r.json
    grep -q functions.so r.json
    grep -q 'last place' r.html r.xml
    run -1 sh -c "$(replay_command)"
    call stuck_lane --op 'riscv f16x3_neg' --count 1000
    caught "riscv f16x3_neg 0000,"
    said 1 "result[1]"
}

@test "tolerances and waivers apply, and a skipped vector is never passed" {
    call truncates --op 'riscv ui32_to_f32 rne' --count 9000 --ulp 1
    said 0 "let pass: 1 ulp"
    call wrong_once "${NEG[@]}" --sweep all --waive 'result (last place)'
    ended_with 0 "65535 passed, 0 failed, 1 waived"
    call extends "${NEG[@]}" --count 1000
    said 1 "bits above the result" FFFFFFFFFFFF
    call extends "${NEG[@]}" --count 1000 --upper sign
    said 0
    printf '#include <assert.h>\nvoid f(const unsigned long *in, unsigned long *out) { %s }\n' \
        'assert(in[0] & 0x7FFF); out[0] = in[0] ^ SIGN;' >f.cpp
    check f.cpp -D SIGN=0x8000 --call f "${NEG[@]}" --sweep all --skip zero
    ended_with 0 "65534 passed, 0 failed"
}

@test "state that one call leaves for the next is found, on any number of threads" {
    call sticky --op 'riscv ui32_to_f32 rne' --count 9000
    said 1 "Shrunk to 2 lines" "keeps something"
    run -1 sh -c "$(replay_command)"
    for jobs in 1 4; do
        call sticky --op 'riscv ui32_to_f32 rne' --sweep 00FF8000..0101FFFF --keep-going --jobs $jobs
        echo "$output" >$jobs.txt
    done
    cmp 1.txt 4.txt
    call tires "${NEG[@]}" --count 30000
    said 1 "generated vector 20001:"
    run -1 sh -c "$(replay_command)"
    call collapses "${NEG[@]}" --count 30000
    said 3 "crashes (Aborted)" "not do so on that vector alone"
}

@test "a function that crashes, exits, hangs or writes astray is named with its vector" {
    while IFS='|' read -r name deed; do
        call "$name" "${NEG[@]}" --sweep all --timeout 1 --json r.json
        said 3 "the function $name $deed" $'on the vector\n  riscv f16_neg 1234'
        grep -q '"exit_status": 3' r.json
    done <<'END'
aborts|crashes (Aborted)
exits|exits with status 0
exits_at_once|exits with status 0
is_killed|crashes (Killed)
overflows|crashes
jumps|crashes
hangs|has not returned after 1 s
writes_after|reaches past
writes_before|writes before
raises_a_sixth_flag|sets bits outside the 5 of flags
END
    run -3 sh -c "$(replay_command)"
}

@test "in a long sweep, whose batches are called ahead, the first fault is the one reported" {
    echo '#include <stdlib.h>
    void f(const unsigned long *in, unsigned long *out) {
        if (in[0] == 0x2345) abort();
        out[0] = in[0] ^ 0x80000000 ^ (in[0] == WRONG);
    }' >f.c
    check f.c -D WRONG=0x1234 --call f --op 'x86 f32_neg' --sweep 00000000..00FFFFFF
    caught "x86 f32_neg 00001234"
    check f.c -D WRONG=0x3456 --call f --op 'x86 f32_neg' --sweep 00000000..00FFFFFF
    said 3 $'crashes (Aborted), on the vector\n  x86 f32_neg 00002345'
}

@test "what a function prints goes to standard error" {
    "$FPCOSIM" check "$BATS_FILE_TMPDIR/functions.so" --call chatters "${NEG[@]}" --count 9 >out 2>err
    [ "$(grep -cx chatter err)" = 9 ]
    run -1 grep -x chatter out
}

@test "no process outlives a check that is interrupted or killed" {
    signal_check INT "$BATS_FILE_TMPDIR/functions.so" --call hangs "${NEG[@]}" --sweep all
    [ "$status" = 130 ]
    signal_check KILL "$BATS_FILE_TMPDIR/functions.so" --call hangs "${NEG[@]}" --sweep all
}

@test "shards merge, and those of other code do not" {
    echo 'void f(const unsigned long *in, unsigned long *out) { out[0] = in[0] ^ 0x8000; }' >f.c
    for shard in 1/2 2/2; do
        check f.c --call f "${NEG[@]}" --sweep all --shard $shard --results r
    done
    run "$FPCOSIM" merge r
    ended_with 0 "65536 passed, 0 failed"
    check f.c --call f "${NEG[@]}" --sweep all --shard 1/2 --results r
    said 0 "32768 passed in an earlier run"
    sed -i s/8000/4000/ f.c
    check f.c --call f "${NEG[@]}" --sweep all --shard 1/2 --results r
    said 2 "build"
}

@test "a binding gives each operation its function, and the reference may be the user's too" {
    mkdir in
    cp "$BATS_FILE_TMPDIR/functions.so" in
    printf '%s\n' 'source functions.so' 'op riscv f16_{neg,abs}' 'call my_f16_neg' 'for *_abs: call my_f16_abs' >in/b
    check --binding in/b --vectors - <<<$'riscv f16_abs 8001 -> 0001 00\npipe idle 3\nriscv f16_neg 1.0'
    ended_with 0 "2 passed, 0 failed"
    check in/functions.so "${NEG[@]}" --call my_f16_neg --op 'riscv f16_abs' --call my_f16_abs --count 999
    said 0
    call wrong_once --model in/functions.so --function 'my_f16_neg x:f16 -> y:f16 f:flags' --sweep all
    caught "model my_f16_neg 1234 -> 9234"
    run -1 sh -c "$(replay_command)"
}

@test "what only hardware has is refused by name" {
    for option in --prove --grade --locate --no-netlist --wave=w.fst --top=t --latency=1 --tie=a=1 \
        --hold --accrued --unused=zero --ignore=stall --dut=gates --verilator=-O3; do
        call my_f16_neg "${NEG[@]}" "$option"
        said 2 "${option%%=*}" "--call"
    done
    call absent "${NEG[@]}"
    said 2 "the design has no function absent"
    call my_f16_neg --call my_f16_abs "${NEG[@]}"
    said 2 "--call my_f16_neg is left with no operation"
    check --call f "${NEG[@]}"
    said 2 "name the C or C++ sources"
    check "$ROOT/examples/f32_to_i32.sv" --call f "${NEG[@]}"
    said 2 "no C or C++ source"
}

@test "a sweep of code that opens files takes up no earlier results" {
    cat >table.c <<'END'
#include <stdint.h>
#include <stdio.h>
void f(const uint64_t in[], uint64_t out[]) {
    static unsigned sign;
    if (!sign && fscanf(fopen("sign.txt", "r"), "%x", &sign) != 1)
        return;
    out[0] = in[0] ^ sign;
}
END
    echo 8000 >sign.txt
    check table.c --call f "${NEG[@]}" --sweep all
    ended_with 0 "65536 passed, 0 failed"
    echo 4000 >sign.txt
    check table.c --call f "${NEG[@]}" --sweep all
    said 1
    check table.c --call f "${NEG[@]}" --sweep all --results kept
    said 2 "code that opens files"
    check table.c --call f "${NEG[@]}" --compiler=-fsanitize=undefined,address
    said 2 "works only in a program of its own"
}
