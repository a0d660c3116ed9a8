# shellcheck disable=SC2034,SC2154  # shared with the tests, and with bats
load ../check/designs

NEG=(--op 'riscv f16_neg')

# PID... None of them is still running, once the kernel has had time to end them.
are_gone() {
    for pid in "$@"; do
        timeout 10 sh -c "while ps -o stat= -p $pid | grep -qv Z; do sleep 0.05; done" || return
    done
}

# SIGNAL OPTION... Sends it to a check whose design has printed its process's number.
signal_check() {
    mkfifo errors
    "$FPCOSIM" check "${@:2}" >output 2>errors 3>&- &
    local checker=$! pids
    read -ra pids <errors
    kill -s "$1" "$checker"
    status=0
    wait "$checker" || status=$?
    rm errors
    are_gone "${pids[@]}"
}
