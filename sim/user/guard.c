#include "user/guard.h"

#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "support/array.h"
#include "support/suggest.h"
#include "support/text.h"
#include "unit/words.h"

enum { SECONDS_FOR_A_CALL = 10, SIGNAL_STACK_BYTES = 1 << 20 };

/* Room for the most outputs, each of one bit, and then as much that cannot be touched. */
enum { ROOM_WORDS = 2 * MAX_SIGNATURE_BITS };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* held while the code runs */
static const user_work *_Atomic running;
static atomic_ulong calls;
static atomic_bool has_failed;
static _Thread_local bool is_inside, is_reporting;
static uint64_t *end_of_room;
static int host_mode;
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

void blame_user_code(const char *deed) {
    while (atomic_exchange(&has_failed, true))
        pause();
    const user_work *work = running;
    problem why = {0};
    is_inside = false;
    is_reporting = true;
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
    const uintptr_t beyond = (uintptr_t)about->si_addr - (uintptr_t)end_of_room;
    text deed = {0};
    if (number == SIGSEGV && beyond < ROOM_WORDS * sizeof *end_of_room)
        text_addf(&deed, "reaches past the last word of `out`");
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

/* It counts time that passes, as the code may be waiting. A crash may also leave a lock held that
 * its report needs. */
static void *watch_for_hangs(void *unused) {
    static const char stuck[] = "fpcosim: the model has crashed, and left no way to say more\n";
    for (unsigned seconds = 0; seconds < SECONDS_FOR_A_CALL;) {
        const unsigned long last = calls;
        sleep(1);
        seconds = running && calls == last ? seconds + 1 : 0;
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
    const size_t room = ROOM_WORDS * sizeof *end_of_room;
    char *pages = mmap(NULL, 2 * room, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require_memory(pages == MAP_FAILED || mprotect(pages, room, PROT_READ | PROT_WRITE) ? NULL
                                                                                        : pages);
    end_of_room = (uint64_t *)(pages + room);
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
    calls++;
    running = work;
    is_inside = true;
    return true;
}

void leave_user_code(void) {
    is_inside = false;
    wait_if_failed();
    running = NULL;
    if (fegetround() != host_mode)
        fesetround(host_mode);
    pthread_mutex_unlock(&lock);
}

const uint64_t *call_user_function(user_function *function, const uint64_t *in, size_t count) {
    uint64_t *out = memset(end_of_room - count, 0, count * sizeof *out);
    atomic_store_explicit(&calls, calls + 1, memory_order_relaxed);
    function(in, out);
    wait_if_failed();
    return out;
}
