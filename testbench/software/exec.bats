#!/usr/bin/env bats
# check --dut exec: the design is a command.

load software

EVAL="'$FPCOSIM' eval --dut model -"

# COMMAND OPTION...
command_on_neg() {
    check --dut "exec:$1" "${NEG[@]}" "${@:2}"
}

@test "a command may answer line by line, by the buffer, or only once its input has ended" {
    for command in "$EVAL" "$EVAL | cat | sed 's/\$/\r/'" "cat >all; $EVAL <all" "echo '# hello'; $EVAL | head -c -1" \
        "sleep 60 & $EVAL"; do
        command_on_neg "$command" --count 20000
        ended_with 0 "20000 passed, 0 failed"
    done
}

@test "one process answers a whole file, a whole sweep, and any shape of operation" {
    "$FPCOSIM" stimulus 'riscv f16_neg' --count 20000 >many.vec
    command_on_neg "echo >>starts; tac | tac | $EVAL" --vectors - --sweep all --skip nan <many.vec
    said 0 "63490 of 63490"
    [ "$(wc -l <starts)" = 2 ]
    command_on_neg "$EVAL" --sweep 7E00..7E0F --skip nan --count 1
    ended_with 0 "1 passed, 0 failed"
    check --dut "exec:$EVAL" --op 'arm {f16x3_div,f128_add,f32_class,f32_cmp,f16_exp}' \
        --op 'ampere f16_dot4_f32' --op 'ns32k f32_add' --count 400
    ended_with 0 "400 passed, 0 failed"
    local model=(--model "$ROOT/testbench/signature/models.c" --function 'turn x:e5m2[2] by:bits2 -> y:e5m2[2] same:bits1')
    check --dut "exec:$EVAL ${model[*]@Q}" "${model[@]}" --count 1000
    ended_with 0 "1000 passed, 0 failed"
}

@test "a wrong answer is the command's, and is shrunk and replayed through its buffers" {
    check --dut "exec:tac | tac | sed s/rne/rtz/ | $EVAL | sed s/rtz/rne/" --op 'arm f16_mul rne' --count 9000
    said 1 "Shrunk to one line" "rounds as in the mode rtz"
    run -1 sh -c "$(replay_command)"
    command_on_neg "$EVAL | sed 's/1234 -> 9234/1234 -> 9235/'" --sweep all
    said 1 "riscv f16_neg 1234: expected 9234 00, got 9235 00"
    command_on_neg "$EVAL | sed '7000s/00\$/01/'" --vectors - < <(yes 'riscv f16_neg 0' | head -8000)
    said 1 "<stdin>:7000:" "keeps something"
}

@test "a command that breaks the protocol is never a pass, and the vector is named" {
    while IFS='@' read -r command deed vector; do
        command_on_neg "${command/EVAL/$EVAL}" --sweep 0000..1FFF --timeout 1
        said 3 "the command $deed" $'the vector\n  riscv f16_neg '"$vector"
    done <<'END'
true@stops early@0000
no-such-program@exits with status 127@0000
EVAL | head -n 5000@stops early, after 5000 answers@1388
EVAL | head -c 4096@stops early@0088
EVAL | head -n 8191@stops early@1FFF
EVAL; exit 4@exits with status 4, after its last answer@1FFF
EVAL; exec sleep 60@hangs for 1 s@1FFF
EVAL; printf more@prints a line too many@1FFF
echo hello; EVAL@prints a line that is no answer@0000
EVAL | sed 17p@answers another line@0011
EVAL | sed 17d@answers another line@0010
EVAL | sed '17s/neg/abs/'@answers another line@0010
cat@must give each field@0000
EVAL | sed '17s/00$/*/'@must give each field@0010
EVAL | sed '17s/-> ..../-> */'@must give each field@0010
EVAL | sed '17s/ 00$//'@prints a line that is no answer@0010
EVAL | sed '17s/-> ..../-> -9.5367e-07/'@must answer with bit patterns@0010
cat /dev/zero@prints a NUL@0000
END
}

@test "a crash is traced to its vector, though the answers before it were lost" {
    command_on_neg "cat >all; grep -q 1234 all && kill -s SEGV \$\$; $EVAL <all" --sweep 0000..1FFF
    said 3 $'crashes (Segmentation fault), on the vector\n  riscv f16_neg 1234'
    run -3 sh -c "$(replay_command)"
}

# bats test_tags=long
@test "so is a hang, and comments without end are one too" {
    command_on_neg "cat >all; grep -q 0003 all && sleep 60; $EVAL <all" --sweep 0000..00FF --timeout 2
    said 3 $'hangs for 2 s (see --timeout), on the vector\n  riscv f16_neg 0003'
    command_on_neg "yes '#'" --count 1 --timeout 1
    said 3 hangs
}

@test "no process outlives a check that is interrupted or killed" {
    # shellcheck disable=SC2016  # for the command's own shell
    local stubborn='exec:trap "" INT TERM HUP; sleep 100 & echo $$ $! >&2; wait'
    signal_check INT --dut "$stubborn" "${NEG[@]}"
    [ "$status" = 130 ]
    signal_check KILL --dut "$stubborn" "${NEG[@]}"
}

@test "what a command cannot have is refused by name" {
    for option in --prove --top=t --upper=zero --call=f --define=X; do
        command_on_neg cat --sweep all "$option"
        said 2 "${option%%=*} has no meaning with --dut exec:"
    done
    command_on_neg cat --sweep all --shard=1/2
    said 2 "could not tell whether the command is still the same"
    command_on_neg ' '
    said 2 "write --dut exec:COMMAND"
    command_on_neg python3 mine.py
    said 2 "whole command in quotes"
    run "$FPCOSIM" diff --dut exec:cat -
    said 2 "is for \`fpcosim check\`"
}
