#include "software/callee.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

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

size_t lay_out_run(call_memory *shared, const call_run *run, fpm_column *in, output_columns *out) {
    const signature *shape = signature_of(run->op);
    const size_t count = run->count;
    wide *more = shared->room + run->place;
    uint64_t *next = (uint64_t *)(more + count * (output_words(shape) - 1));
    for (unsigned i = 0; i < shape->words; i++, next += count << shape->is_wide)
        in[i] = (fpm_column){next, shape->is_wide ? next + count : NULL};
    uint8_t *status = (uint8_t *)(next + (count << (shape->out.bits > 64)));
    *out = (output_columns){next, next + count, status, more, count};
    return (size_t)(status + count - (uint8_t *)shared->room + sizeof(wide) - 1) / sizeof(wide);
}

static void answer_runs(const software *code) {
    for (size_t i = 0, count = memory->run_count; i < count; i++) {
        const call_run run = memory->runs[i];
        fpm_column in[MAX_INPUT_WORDS];
        output_columns out;
        lay_out_run(memory, &run, in, &out);
        memory->at = 0;
        memory->run = i;
        if (!call_on_columns(&code->calls[device_code(code->contract, run.op)].how,
                             operation_of(run.op)->spec.round, run.count, in, out, &memory->at,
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
    return request == ANSWER_RUNS;
}

static bool reply(int channel, int status) {
    return send(channel, &status, sizeof status, MSG_NOSIGNAL) == sizeof status;
}

static _Noreturn void serve(const software *code, int channel, pid_t keeper) {
    end_with(keeper);
    fesetenv(&code->environment);
    while (take_request(channel)) {
        answer_runs(code);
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
