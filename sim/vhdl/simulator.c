#include "vhdl/simulator.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/interrupt.h"
#include "support/long_text.h"
#include "support/progress.h"

enum { SECONDS_TO_START = 120, SECONDS_FOR_A_STEP = 10, LONGEST_LINE = 1 << 20, KEPT_BYTES = 2000 };
static const char mark[] = "fpcosim>";

struct simulator {
    pid_t process;
    int socket; /* its input, output and errors */
    bool has_answered;
    long_text queued;
    long_text said; /* its last lines since its last answer */
    size_t start, end;
    char received[LONGEST_LINE];
};

/* In a group of its own, it outlasts Ctrl-C, after which there is still a waveform to write. */
static _Noreturn void become_simulator(const char *script, int socket) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(socket, stream);
    execl("/bin/sh", "sh", script, NULL);
    _exit(EXIT_FAILURE);
}

simulator *start_simulator(const char *script, problem *why) {
    int ends[2];
    const pid_t process = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) ? -1 : fork();
    if (process < 0) {
        tool_failed(why, "cannot start GHDL's simulator: %s", strerror(errno));
        return NULL;
    }
    if (!process)
        become_simulator(script, ends[1]);
    close(ends[1]);
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 1},
               sizeof(struct timeval));
    simulator *ghdl = allocate(sizeof *ghdl);
    ghdl->process = process;
    ghdl->socket = ends[0];
    return ghdl;
}

void stop_simulator(simulator *ghdl) {
    if (!ghdl)
        return;
    kill(-ghdl->process, SIGKILL);
    kill(ghdl->process, SIGKILL); /* it may not have its group yet */
    waitpid(ghdl->process, NULL, 0);
    close(ghdl->socket);
    free_long_text(&ghdl->queued);
    free_long_text(&ghdl->said);
    free(ghdl);
}

void queue_inputs(simulator *ghdl, const char *bits) {
    long_text_add(&ghdl->queued, "%s\n", bits);
}

/* If it has ended, reading will say why. */
static void send_queued(simulator *ghdl) {
    for (size_t sent = 0; sent < ghdl->queued.length;) {
        const ssize_t more =
            send(ghdl->socket, ghdl->queued.chars + sent, ghdl->queued.length - sent, MSG_NOSIGNAL);
        if (more < 0 && errno != EINTR)
            break;
        sent += more > 0 ? (size_t)more : 0;
    }
    free_long_text(&ghdl->queued);
}

static bool receive(simulator *ghdl, double started, problem *why) {
    const int patience = ghdl->has_answered ? SECONDS_FOR_A_STEP : SECONDS_TO_START;
    memmove(ghdl->received, ghdl->received + ghdl->start, ghdl->end -= ghdl->start);
    ghdl->start = 0;
    if (ghdl->end == LONGEST_LINE)
        return tool_failed(why, "the design prints a line of more than %d bytes", LONGEST_LINE);
    const ssize_t more =
        recv(ghdl->socket, ghdl->received + ghdl->end, LONGEST_LINE - ghdl->end, 0);
    if (!more || (more < 0 && errno != EINTR && errno != EAGAIN))
        return tool_failed(why, "the design stopped GHDL's simulator:\n%s", chars_of(ghdl->said));
    ghdl->end += more > 0 ? (size_t)more : 0;
    const double waited = seconds_now() - started;
    if (waited < (interrupted() ? 2 : patience))
        return true;
    tool_failed(why,
                "the design never answers: one step has run for %d seconds on GHDL's "
                "simulator. Look for an endless loop",
                (int)waited);
    why->status = interrupted() ? EXIT_INTERRUPTED : why->status;
    return false;
}

/* Signals have no value at first, and registers none until the reset has worked. */
static bool hear(simulator *ghdl, const char *line, bool is_starting, problem *why) {
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    if (ghdl->said.length > KEPT_BYTES && !strstr(line, "error") && !strstr(line, "failure"))
        return true;
    if (ghdl->said.length > 2 * (size_t)KEPT_BYTES)
        free_long_text(&ghdl->said);
    list_add(&ghdl->said, "\n", "%s", line);
    if (!strstr(line, ":(assertion error)") && !strstr(line, ":(report error)"))
        return true;
    if (!is_starting && ghdl->has_answered)
        return tool_failed(why, "an assertion of the design failed in GHDL's simulator:\n%s", line);
    if (!atomic_flag_test_and_set(&has_warned))
        warn_user("ignored, as it came during power-on: %s", line);
    return true;
}

const char *next_outputs(simulator *ghdl, bool is_starting, problem *why) {
    const double started = seconds_now();
    send_queued(ghdl);
    for (;;) {
        char *line = ghdl->received + ghdl->start;
        char *end = memchr(line, '\n', ghdl->end - ghdl->start);
        if (!end && !receive(ghdl, started, why))
            return NULL;
        if (!end)
            continue;
        *end = '\0';
        ghdl->start += (size_t)(end - line) + 1;
        const char *marked = memmem(line, (size_t)(end - line), mark, strlen(mark));
        if (marked) {
            ghdl->has_answered = true;
            free_long_text(&ghdl->said);
            return marked + strlen(mark);
        }
        if (!hear(ghdl, line, is_starting, why))
            return NULL;
    }
}
