#!/usr/bin/env bats
# A design is checked against a function of the user's, by its fields alone.
load ../check/designs

HERE=$ROOT/testbench/signature
ONES=3C00,3C00,3C00,3C00,3C00,3C00,3C00,3C00,3C00,3C00,3C00

# BINDING FAULT OPTION...
own() {
    check --binding "$HERE/$1.binding" --tie "fault=$2" "${@:3}"
}

peak() {
    own peak "$@"
}

ask() {
    run "$FPCOSIM" eval --model "$HERE/models.c" --function 'peak values:f16[12] mask:bits12
        floor:f16 negate:bits1 base:i32 -> largest:f16 position:i32 flags:flags' "model peak $1"
}

@test "a line with an array and two outputs is answered by its reference" {
    ask "$ONES,-2.0 FFF 0.5 1 +100"
    said 0 "model peak $ONES,C000 FFF 3800 1 00000064 -> 4000 0000006F 00"
    ask "$ONES,-2.0 7FF 0.5 0 +100 -> * +100 *"
    said 0
    ask "$ONES,-2.0 7FF 0.5 0 +100 -> * +111 *"
    said 1 "signal position"
    ask "$ONES FFF 0.5 1 +100"
    said 2 "the field values has 12 elements, not 11"
}

@test "a right design passes generated vectors and a sweep of an element" {
    peak 0 --count 20000
    said 0 "20000 passed"
    peak 0 --sweep "1.0*11,all 800 1.0 0..1 +7"
    said 0 "131072 passed"
    peak 1 --sweep "$ONES,all 800 1.0 0..1 +7"
    said 1 "model peak $ONES,3C01 800 3C00 0 00000007"
}

@test "a mismatch names its output, and is shrunk to a line that replays" {
    peak 1 --count 20000 --html report.html --json report.json
    caught "model peak "
    said 1 "signal position" "VALUES is " "BASE is "
    said 1 "  model peak 0000,0000,0000,0000,0000,0000,0000,0000,0000,0000,0000,"
    run -1 sh -c "$(replay_command)"
    grep -q 'FLOOR is' report.html
    peak 2 --count 20000 --keep-going
    said 1 "model peak: largest (sign)"
}

@test "the bits above a field are arbitrary, and are set by its name" {
    peak 3 --count 20000
    said 1 $'Shrunk to 2 lines:\n  pipe set base=FF'
    run -1 sh -c "$(replay_command)"
    peak 3 --count 20000 --unused zero
    said 0
}

@test "a tolerance holds for each output alone" {
    peak 4 --count 20000
    said 1 "signal largest"
    peak 4 --count 20000 --ignore nan-payload
    said 0
    peak 1 --count 20000 --ignore nan-payload
    said 1 "signal position"
}

@test "the fields are the roles" {
    peak 0 --port a=floor
    said 2 "unknown role 'a'"
    peak 0 --op 'riscv f16_neg'
    said 2 "differ from those of the operations before it"
    peak 0 --read 'position=position[30:0]' --count 100
    said 2 "just as wide as its field"
    peak 0 --function 'turn clk:bits1 -> y:f16'
    said 2 "a field cannot be called clk"
}

@test "the widest signature goes through traffic, reports and waves" {
    own widest 0 --count 9000
    said 0 "9000 passed"
    own widest 1 --count 9000 --json report.json --html report.html
    said 1 "signal y[250]" "00000000,FFFFFFFF,00000000"
    grep -q 'fields.model_y\[7935:0]' fpcosim-mismatch.gtkw
    run -1 sh -c "$(replay_command)"
    own widest 2 --count 9000
    said 1 "the result changed while it waited" "y[200]"
}

@test "shards merge without the model, unless it has changed" {
    cp "$HERE"/{turn.*,models.c} .
    for shard in 1/2 2/2; do
        check --binding turn.binding --tie fault=2 --ulp 1 --sweep 'all*2 all' --no-netlist \
            --shard $shard --results results
        said 0
    done
    run "$FPCOSIM" merge results
    said 0 "262144 passed" "let pass: 1 ulp"
    echo '/* edited */' >>models.c
    check --binding turn.binding --tie fault=2 --ulp 1 --sweep 'all*2 all' --no-netlist \
        --shard 2/2 --results results
    said 2 "is from another build"
}

@test "every input is run as a proof, and a grade goes by each element's tolerance" {
    own turn 1 --count 100 --prove
    said 1 "model turn 99,96 3" "signal same"
    own turn 2 --ulp 1 --count 5000 --prove --grade --json report.json
    said 0 "model turn: proved" "176 seen"
    grep -q '"method": "exhaustive"' report.json
    own turn 2 --ulp 0 --skip nan --count 5000
    said 1 "signal y[1]"
}
