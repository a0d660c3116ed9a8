#include "support/apart.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/interrupt.h"

static bool is_copy;

bool is_apart(void) {
    return is_copy;
}

/* The alarm ends the copy even if its parent has been killed. */
static _Noreturn void work_apart(long_text (*work)(void *), void *context, unsigned seconds,
                                 int out) {
    is_copy = true;
    setpgid(0, 0);
    alarm(seconds + 1);
    const int nowhere = open("/dev/null", O_RDWR);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(nowhere, stream);
    _exit(dprintf(out, "%s", chars_of(work(context))) < 0);
}

/* False unless the writer closed its end in time. */
static bool read_in_time(int in, unsigned seconds, long_text *said) {
    enum { MILLISECONDS = 100 };
    for (const time_t end = time(NULL) + seconds; time(NULL) <= end && !interrupted();) {
        if (poll(&(struct pollfd){in, POLLIN, 0}, 1, MILLISECONDS) <= 0)
            continue;
        char chunk[BUFSIZ];
        const ssize_t length = read(in, chunk, sizeof chunk);
        if (length <= 0)
            return length == 0;
        long_text_add(said, "%.*s", (int)length, chunk);
    }
    return false;
}

long_text run_apart(long_text (*work)(void *context), void *context, unsigned seconds) {
    long_text said = {0};
    int ends[2], status = 1;
    if (pipe2(ends, O_CLOEXEC))
        return said;
    fflush(NULL);
    const pid_t copy = fork();
    if (!copy)
        work_apart(work, context, seconds, ends[1]);
    close(ends[1]);
    if (copy > 0) {
        setpgid(copy, copy); /* so that its compilers end with it */
        if (!read_in_time(ends[0], seconds, &said))
            kill(-copy, SIGKILL);
        waitpid(copy, &status, 0);
    }
    close(ends[0]);
    if (status)
        free_long_text(&said);
    return status ? (long_text){0} : said;
}
