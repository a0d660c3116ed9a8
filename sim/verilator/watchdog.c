#include "verilator/watchdog.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <unistd.h>

#include "report/conclude.h"
#include "support/apart.h"
#include "vector/print.h"

enum { CPU_SECONDS_FOR_A_CYCLE = 5 };

static _Thread_local volatile design_cycle running;

static volatile design_cycle *running_cycle(void) {
    return &running;
}

static _Noreturn void end_run(const watchdog *watch, const problem *why) {
    static atomic_flag ending = ATOMIC_FLAG_INIT;
    if (is_apart())
        _exit(why->status);
    while (atomic_flag_test_and_set(&ending))
        pause();
    verdict_abandon(watch->result, why);
}

_Noreturn void end_on_inputs(const watchdog *watch, const pins_in *in, problem *why) {
    if (in) {
        wide words[MAX_INPUT_WORDS];
        for (unsigned i = 0; i < watch->contract->fields->words; i++)
            words[i] = operand_word(in, i);
        step line;
        gather_words(watch->contract, watch->contract->ops[in->control & PIN_CODE].op, words,
                     &line);
        problem_append(why, "\nOn its inputs: %s", print_step(line).chars);
    }
    if (running.from_random)
        problem_append(why, "\nRegisters with no initial value started from random ones. If they "
                            "start from zero in your hardware, give --initial zero.");
    end_run(watch, why);
}

static _Noreturn void end_in_cycle(problem *why) {
    end_on_inputs(running.watch, running.in, why);
}

static void design_stopped(const char *file, int line, const char *message) {
    problem why = {0};
    tool_failed(&why, "%s:%d: the design stopped the simulation: %s", file, line, message);
    end_in_cycle(&why);
}

static void file_missed(const char *path) {
    problem why = {0};
    bad_input(&why, "the design fills a memory from %s, which cannot be read%s", path,
              *path == '/' ? "" : "; a simulator looks for it from the working folder");
    end_run(running.watch, &why);
}

static void file_opened(const char *path) {
    if (running.watch->files_read)
        add_word(running.watch->files_read, "%s", path);
}

/* The timer counts CPU time, and signals the thread that is using it. */
static void check_progress(int number) {
    static _Thread_local uint64_t last_count, seconds;
    (void)number;
    seconds = running.in && running.count == last_count ? seconds + 1 : 0;
    last_count = running.count;
    if (seconds < CPU_SECONDS_FOR_A_CYCLE)
        return;
    problem why = {0};
    tool_failed(&why,
                "%s never answers: one cycle has run for %d seconds. Look for an endless loop",
                running.watch->result->device_name.chars, CPU_SECONDS_FOR_A_CYCLE);
    end_in_cycle(&why);
}

const design_hooks *start_watching(void) {
    static const design_hooks hooks = {design_stopped, file_missed, file_opened, running_cycle};
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = check_progress, .sa_flags = SA_RESTART},
              NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){{.tv_sec = 1}, {.tv_sec = 1}}, NULL);
    return &hooks;
}
