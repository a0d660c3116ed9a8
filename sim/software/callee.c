#include "software/callee.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "operation/model.h"

static call_memory *memory;

static void note_crash(int number, siginfo_t *about, void *unused) {
    (void)unused;
    if (is_past_out(about))
        text_add(&memory->deed, reaches_past_out);
    raise(number);
}

/* The other handlers are the parent's, and so are the buffers of every file but this. */
static void exit_at_once(int status, void *unused) {
    (void)unused;
    fflush(stdout);
    _exit(status);
}

static void answer_batch(const software *code) {
    const batch *steps = &memory->steps;
    start_answers(&memory->given);
    for (size_t at = 0, end; at < steps->count; at = end) {
        end = end_of_run(steps, at);
        const uint32_t op = steps->op[at];
        if (!is_vector(op))
            continue;
        fpm_column in[MAX_INPUT_WORDS];
        const output_columns out = columns_of_run(steps, at, in, &memory->given);
        memory->at = 0;
        memory->first = at;
        if (!call_on_columns(&code->calls[device_code(code->contract, op)].how,
                             operation_of(op)->spec.round, end - at, in, out, &memory->at,
                             &memory->deed))
            exit_at_once(EXIT_FAILURE, NULL);
    }
    fflush(stdout);
}

static void end_with(pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
}

static bool take_request(int channel) {
    char request = END_CALLEE;
    while (recv(channel, &request, 1, 0) < 0 && errno == EINTR)
        continue;
    return request == ANSWER_BATCH;
}

static bool reply(int channel, int status) {
    return send(channel, &status, sizeof status, MSG_NOSIGNAL) == sizeof status;
}

static _Noreturn void serve(const software *code, int channel, pid_t keeper) {
    end_with(keeper);
    fesetenv(&code->environment);
    while (take_request(channel)) {
        answer_batch(code);
        reply(channel, ANSWERED);
    }
    _exit(EXIT_SUCCESS);
}

/* In a group of their own they miss Ctrl-C, and can be ended together. */
void keep_callees(const software *code, call_memory *shared, int channel, pid_t parent) {
    memory = shared;
    setpgid(0, 0);
    end_with(parent);
    __fpurge(stdout);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    on_exit(exit_at_once, NULL);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGTTOU, SIG_IGN);
    sigaction(
        SIGSEGV,
        &(struct sigaction){.sa_sigaction = note_crash, .sa_flags = SA_SIGINFO | SA_RESETHAND},
        NULL);
    for (const pid_t keeper = getpid();;) {
        int status;
        const pid_t callee = fork();
        if (!callee)
            serve(code, channel, keeper);
        if (callee < 0 || waitpid(callee, &status, 0) < 0 || !reply(channel, status))
            _exit(EXIT_FAILURE);
    }
}
