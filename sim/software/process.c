#include "software/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOWHERE = -1 };

/* `streams` are its standard ones. A `group` of 0 makes a new one. Gives an error number. */
static int spawn_shell(pid_t *shell, const char *command, const int streams[3], pid_t group) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    for (int i = STDIN_FILENO; i <= STDERR_FILENO; i++)
        if (streams[i] == NOWHERE)
            posix_spawn_file_actions_addopen(&files, i, "/dev/null", O_RDWR, 0);
        else if (streams[i] != STDERR_FILENO)
            posix_spawn_file_actions_adddup2(&files, streams[i], i);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawnattr_setpgroup(&attributes, group);
    const int error = posix_spawn(shell, "/bin/sh", &files, &attributes,
                                  (char *[]){"sh", "-c", (char *)command, NULL}, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

/* A second shell leads the group, and ends it if we die in any way. We keep the input's other end
 * open too, so that writing to a command that has ended raises no SIGPIPE. */
bool start_process(process *child, const char *command, bool is_quiet, problem *why) {
    static const char watch[] = "trap '' TERM HUP; read -r line; kill -s KILL 0";
    int in[2] = {-1, -1}, out[2] = {-1, -1}, life[2] = {-1, -1};
    *child = (process){0};
    int error = pipe2(in, O_CLOEXEC) || pipe2(out, O_CLOEXEC) || pipe2(life, O_CLOEXEC) ? errno : 0;
    if (!error)
        error = spawn_shell(&child->group, watch, (int[]){life[0], NOWHERE, NOWHERE}, 0);
    if (!error)
        error =
            spawn_shell(&child->shell, command,
                        (int[]){in[0], out[1], is_quiet ? NOWHERE : STDERR_FILENO}, child->group);
    close(life[0]);
    close(out[1]);
    child->unread_input = in[0];
    child->input = in[1];
    child->output = out[0];
    child->lifeline = life[1];
    fcntl(child->input, F_SETFL, O_NONBLOCK);
    fcntl(child->output, F_SETFL, O_NONBLOCK);
    if (error)
        stop_process(child);
    return !error || tool_failed(why, "cannot start the command: %s", strerror(error));
}

void close_input(process *child) {
    close(child->input);
    child->input = -1;
}

bool has_ended(process *child) {
    if (child->shell && waitpid(child->shell, &child->status, WNOHANG) > 0)
        child->shell = 0;
    return !child->shell;
}

static void reap(pid_t one) {
    while (one && waitpid(one, NULL, 0) < 0 && errno == EINTR)
        continue;
}

/* SIGTERM comes first, for a command that has a container or another machine's job to end. */
void stop_process(process *child) {
    enum { GRACE_MILLISECONDS = 500 };
    if (!child->group)
        return;
    kill(-child->group, SIGTERM);
    for (int waited = 0; waited < GRACE_MILLISECONDS && !has_ended(child); waited++)
        usleep(1000);
    kill(-child->group, SIGKILL);
    if (child->shell)
        kill(child->shell, SIGKILL);
    reap(child->shell);
    reap(child->group);
    close_input(child);
    close(child->unread_input);
    close(child->output);
    close(child->lifeline);
    child->shell = child->group = 0;
}
