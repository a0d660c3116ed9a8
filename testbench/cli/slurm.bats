#!/usr/bin/env bats
# Sweeps on a real Slurm of one node, which listens on loopback only.
load common

start() {
    "$@" >>daemons.log 2>&1 3>&- &
    echo $! >>pids
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    export PATH=$PATH:/usr/sbin SLURM_CONF=$PWD/slurm.conf
    # The daemons bind to whatever the host's name stands for.
    ADDRESS=$(getent ahostsv4 "$(uname -n)" | awk 'NR == 1 { print $1 }')
    export ADDRESS
    [[ $ADDRESS == 127.* ]] || return 0
    read -r controller node < <(python3 -c 'import socket
held = [socket.create_server(("127.0.0.1", 0)) for _ in range(2)]
print(*(one.getsockname()[1] for one in held))')
    cat >slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost($ADDRESS)
SlurmctldPort=$controller
SlurmdPort=$node
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$PWD/munge.socket
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
MaxArraySize=5
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
NodeName=localhost NodeAddr=$ADDRESS CPUs=4
PartitionName=only Nodes=localhost Default=YES State=UP
CONF
    mkdir state spool
    mungekey --create --keyfile munge.key
    start munged --foreground --force --key-file "$PWD/munge.key" --socket "$PWD/munge.socket" \
        --pid-file "$PWD/munge.pid" --seed-file "$PWD/munge.seed"
    start slurmctld -D -c
    start slurmd -D -N localhost
    for _ in {1..120}; do
        [ "$(sinfo --noheader --format %T 2>/dev/null)" = idle ] && return
        sleep 0.5
    done
    cat daemons.log
    false
}

teardown_file() {
    [ -e "$BATS_FILE_TMPDIR/pids" ] || return 0
    tac "$BATS_FILE_TMPDIR/pids" | while read -r pid; do
        kill "$pid" && timeout 30 tail --pid "$pid" -s 0.1 -f /dev/null
    done
}

setup() {
    [[ $ADDRESS == 127.* ]] || skip "this host's name is not a loopback address"
    cd "$BATS_TEST_TMPDIR" || return
}

@test "the daemons listen on loopback only" {
    run ss -Hltn "$(sed -n 's/^SlurmctldPort=/sport = /p; s/^SlurmdPort=/or sport = /p' "$SLURM_CONF" | xargs)"
    [ "${#lines[@]}" -eq 2 ]
    [[ ${lines[0]} == *" $ADDRESS:"* && ${lines[1]} == *" $ADDRESS:"* ]]
}

@test "one command submits and merges, and then runs only what was lost" {
    local folder="it's \$(here) 100%" job=(sweep arm f32_lt 0x0..0xFFFFF 1.0 --slurm 4)
    run "$FPCOSIM" "${job[@]}" --results "$folder" --sbatch partition=only
    said 0 "shards 1,2,3,4 of 4" "1048576 passed, 0 failed"
    rm "$folder/shard-3-of-4.json"
    run "$FPCOSIM" "${job[@]}" --results "$folder"
    said 0 "shards 3 of 4" "1048576 passed, 0 failed"
}

@test "a refused job is a failure, with Slurm's reason" {
    run "$FPCOSIM" sweep arm f32_class 0x0..0xFF --slurm 2 --sbatch partition=absent
    said 3 "partition"
    [[ $output != *" passed, "* ]]
}

@test "more shards than MaxArraySize allows run as several arrays" {
    run "$FPCOSIM" sweep arm f32_class 0x0..0xFFFF --slurm 6 --results 'back\slash %j'
    said 0 "shards 1,2,3,4 of 6" "shards 5,6 of 6" "65536 passed, 0 failed"
}

@test "what Slurm says of a task that it stopped is kept, and shown" {
    "$FPCOSIM" sweep arm f32_lt all 0x0..0xFFFFFF --slurm 1 --results '100%j' >said 2>&1 3>&- &
    for _ in {1..600}; do
        [ -e '100%j/shard-1-of-1.json' ] && break
        sleep 0.1
    done
    scancel --name fpcosim
    wait $! || [ $? -eq 3 ]
    run cat said
    said 0 unfinished "Slurm wrote in 100%j/slurm-" CANCELLED
}

# bats test_tags=long
@test "a proof's cases run as shards, and their claims are merged" {
    FPCOSIM_CACHE=$BUILD/check-cache run "$FPCOSIM" check "$ROOT"/examples/fused_unit/*.sv \
        --top fused_unit -G ExponentBits=3 -G FractionBits=4 --op 'riscv e3m4_mulAdd' \
        --tie negate_product=0 --tie negate_addend=0 --count 1000 --prove --no-netlist --slurm 2
    said 0 "shards 1,2 of 2" "e3m4_mulAdd rmm: proved for all inputs"
}
