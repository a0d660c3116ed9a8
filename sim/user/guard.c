#include "user/guard.h"

#include <fcntl.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "support/array.h"
#include "support/suggest.h"
#include "support/text.h"
#include "user/call.h"

enum { SIGNAL_STACK_BYTES = 1 << 20 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* held while the code runs */
static pthread_mutex_t watch_lock = PTHREAD_MUTEX_INITIALIZER;
static const user_work *_Atomic running;
static atomic_ulong entries;
static atomic_bool has_failed;
static _Thread_local bool is_inside, is_reporting;
static int host_mode, own_output;
static pid_t process;

static void (*end_run)(void *context, const problem *why);
static void *end_context;

void hand_faults_to(void (*end)(void *context, const problem *why), void *context) {
    end_run = end;
    end_context = context;
}

static void wait_if_failed(void) {
    while (has_failed)
        pause();
}

static void send_output_to(int descriptor) {
    fflush(stdout);
    if (own_output >= 0)
        dup2(descriptor, STDOUT_FILENO);
}

void blame_user_code(const char *deed) {
    while (atomic_exchange(&has_failed, true))
        pause();
    const user_work *work = running;
    problem why = {0};
    is_inside = false;
    is_reporting = true;
    send_output_to(own_output);
    tool_failed(&why, "%s %s", work->who, deed);
    if (work->explain)
        work->explain(work->context, &why);
    if (end_run)
        end_run(end_context, &why);
    fflush(stdout);
    _Exit(problem_report(&why));
}

static void catch_crash(int number, siginfo_t *about, void *unused) {
    (void)unused;
    if (!is_inside) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    text deed = {0};
    if (is_past_out(about))
        text_add(&deed, reaches_past_out);
    else
        text_addf(&deed, "crashes (%s)", strsignal(number));
    blame_user_code(deed.chars);
}

static void catch_exit(void) {
    if (is_inside && getpid() == process)
        blame_user_code("ends the program");
}

/* These run no handlers, and a status of 0 must not pass for ours. So they replace the C library's.
 */
void _exit(int status) {
    catch_exit();
    for (;;)
        syscall(SYS_exit_group, status);
}

void _Exit(int status) {
    _exit(status);
}

/* `running` lasts only while `watch_lock` is held. */
static bool is_in_same_call(unsigned long *entry, size_t *call) {
    const unsigned long entry_before = *entry;
    const size_t call_before = *call;
    pthread_mutex_lock(&watch_lock);
    const user_work *work = running;
    *entry = entries;
    *call = work && work->call ? *work->call : 0;
    pthread_mutex_unlock(&watch_lock);
    return work && *entry == entry_before && *call == call_before;
}

/* It counts time that passes, as the code may be waiting. A crash may also leave a lock held that
 * its report needs. */
static void *watch_for_hangs(void *unused) {
    static const char stuck[] = "fpcosim: the model has crashed, and left no way to say more\n";
    unsigned long entry = 0;
    size_t call = 0;
    for (unsigned seconds = 0; seconds < SECONDS_FOR_A_CALL;) {
        sleep(1);
        seconds = is_in_same_call(&entry, &call) ? seconds + 1 : 0;
    }
    if (has_failed && write(STDERR_FILENO, stuck, strlen(stuck)))
        _Exit(EXIT_TOOL_FAILED);
    text deed = {0};
    text_addf(&deed, "has not returned after %d seconds", SECONDS_FOR_A_CALL);
    blame_user_code(deed.chars);
    return unused;
}

static void start_guarding(void) {
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS};
    own_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    process = getpid();
    const struct sigaction action = {.sa_sigaction = catch_crash,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        sigaction(crashes[i], &action, NULL);
    atexit(catch_exit);
    at_quick_exit(catch_exit);

    sigset_t all, before;
    pthread_t watcher;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&watcher, NULL, watch_for_hangs, NULL))
        abort();
    pthread_detach(watcher);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/* For a stack that has overflowed. Threads can share it, as only one is in the code. */
static void use_signal_stack(void) {
    static char stack[SIGNAL_STACK_BYTES];
    static _Thread_local bool is_in_use;
    if (!is_in_use)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    is_in_use = true;
}

bool enter_user_code(const user_work *work) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (is_reporting)
        return false;
    pthread_once(&once, start_guarding);
    use_signal_stack();
    pthread_mutex_lock(&lock);
    host_mode = fegetround();
    send_output_to(STDERR_FILENO);
    entries++;
    running = work;
    is_inside = true;
    return true;
}

void leave_user_code(void) {
    is_inside = false;
    wait_if_failed();
    pthread_mutex_lock(&watch_lock);
    running = NULL;
    pthread_mutex_unlock(&watch_lock);
    send_output_to(own_output);
    if (fegetround() != host_mode)
        fesetround(host_mode);
    pthread_mutex_unlock(&lock);
}

pid_t fork_outside_user_code(void) {
    pthread_mutex_lock(&lock);
    const pid_t child = fork();
    pthread_mutex_unlock(&lock);
    return child;
}
