#include "software/call_device.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "operation/model.h"
#include "software/callee.h"
#include "support/interrupt.h"
#include "user/guard.h"

typedef struct {
    const software *code;
    call_memory *shared;
    pid_t keeper; /* 0 if there is none */
    int channel;
    bool is_fresh;                   /* its callee has not been called */
    step_feed foreseen, feed;        /* for the next power-on, and since the last */
    uint64_t answered, shared_steps; /* since power-on */

    /* The last request. The function may write anywhere, so what is shared is not trusted. */
    int reply;
    size_t runs_done, runs_taken, run_count;
    call_run runs[MOST_RUNS];
} caller;

static void stop(caller *device) {
    if (!device->keeper)
        return;
    kill(-device->keeper, SIGKILL);
    while (waitpid(device->keeper, NULL, 0) < 0 && errno == EINTR)
        continue;
    close(device->channel);
    device->keeper = 0;
}

static bool start(caller *device, problem *why) {
    const struct timeval wait = {.tv_usec = WAIT_MILLISECONDS * 1000L};
    const pid_t parent = getpid();
    int ends[2] = {-1, -1};
    const pid_t keeper =
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) ? -1 : fork_outside_user_code();
    if (!keeper)
        keep_callees(device->code, device->shared, ends[1], parent);
    if (keeper < 0)
        tool_failed(why, "cannot start a process for the design: %s; give fewer --jobs",
                    strerror(errno));
    close(ends[1]);
    if (keeper < 0) {
        close(ends[0]);
        return false;
    }
    setpgid(keeper, keeper);
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &wait, sizeof wait);
    device->keeper = keeper;
    device->channel = ends[0];
    device->shared->deed = (text){0};
    return true;
}

static void *open_caller(const device_choice *choice, unit which, problem *why) {
    (void)which, (void)why;
    void *shared = mmap(NULL, sizeof(call_memory), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    caller *device = allocate(sizeof *device);
    device->code = software_of(choice);
    device->shared = require_memory(shared == MAP_FAILED ? NULL : shared);
    return device;
}

static void close_caller(void *handle) {
    caller *device = handle;
    stop(device);
    munmap(device->shared, sizeof(call_memory));
    free(device);
}

enum { HUNG = ANSWERED - 1 };

static uint64_t patience_of(const software *code) {
    return code->seconds ? code->seconds : SECONDS_FOR_A_CALL;
}

/* Gives the reply, or HUNG, as it also does after an interrupt. Only a later step counts as
 * progress, since longjmp() can go back to an earlier one. */
static int ask(const caller *device, char request) {
    const call_memory *shared = device->shared;
    int reply;
    send(device->channel, &request, 1, MSG_NOSIGNAL);
    for (uint64_t waited = 0, furthest = 0; waited <= patience_of(device->code) * 1000;) {
        const ssize_t length = recv(device->channel, &reply, sizeof reply, 0);
        if (length == sizeof reply)
            return reply;
        if (length >= 0 || (errno != EAGAIN && errno != EINTR))
            return W_EXITCODE(0, SIGKILL);
        if (interrupted())
            break;
        const size_t in_hand = shared->run * BATCH_CAPACITY + shared->at;
        waited = in_hand > furthest ? 0 : waited + WAIT_MILLISECONDS;
        furthest = in_hand > furthest ? in_hand : furthest;
    }
    return HUNG;
}

static void foresee(void *handle, step_feed steps) {
    ((caller *)handle)->foreseen = steps;
}

static bool power_on(void *handle, uint32_t state, problem *why) {
    (void)state;
    caller *device = handle;
    if (device->keeper && !device->is_fresh && ask(device, END_CALLEE) != 0)
        stop(device);
    device->is_fresh = true;
    device->feed = device->foreseen;
    device->foreseen = (step_feed){0};
    device->answered = device->shared_steps = device->runs_taken = device->run_count = 0;
    return device->keeper || start(device, why);
}

static bool is_asked_at(const software *code, const batch *steps, size_t index) {
    step line;
    read_step(steps, index, &line);
    return is_asked(code, &line);
}

/* Gives the place after it. */
static size_t share_run(caller *device, const batch *steps, size_t at, size_t end, size_t place) {
    const call_run run = {steps->op[at], (uint32_t)(end - at), device->shared_steps + at, place};
    fpm_column in[MAX_INPUT_WORDS];
    place = lay_out_run(device->shared, &run, in, &(output_columns){0});
    for (unsigned i = 0; i < signature_of(run.op)->words; i++) {
        memcpy((void *)in[i].low, steps->low[i] + at, run.count * sizeof(uint64_t));
        if (in[i].high)
            memcpy((void *)in[i].high, steps->high[i] + at, run.count * sizeof(uint64_t));
    }
    device->shared->runs[device->run_count] = device->runs[device->run_count] = run;
    device->shared->run_count = ++device->run_count;
    return place;
}

static size_t share_batch(caller *device, const batch *steps, size_t place) {
    for (size_t at = 0, end; at < steps->count; at = end) {
        end = end_of_run(steps, at);
        if (!is_vector(steps->op[at]))
            continue;
        const bool may_skip = find_checked_op(device->code->contract, steps->op[at])->skipped;
        for (size_t stop; at < end; at = stop + 1) {
            for (stop = may_skip ? at : end; stop < end && is_asked_at(device->code, steps, stop);)
                stop++;
            if (stop > at)
                place = share_run(device, steps, at, stop, place);
        }
    }
    device->shared_steps += steps->count;
    return place;
}

/* Changing processes costs as much as a thousand quick calls, so later batches go along. */
static void make_request(caller *device, const batch *steps) {
    enum { MOST_BATCHES = 16 };
    const step_feed *feed = &device->feed;
    device->runs_taken = device->run_count = device->shared->run = device->shared->at = 0;
    size_t place = share_batch(device, steps, 0);
    for (int batches = 1; batches < MOST_BATCHES && feed->batch_at && place < USUAL_ROOM &&
                          device->run_count < BATCH_CAPACITY && device->shared_steps < feed->count;
         batches++)
        place = share_batch(device, feed->batch_at(feed->context, device->shared_steps), place);
    device->is_fresh &= !device->run_count;
    device->reply = device->run_count ? ask(device, ANSWER_RUNS) : ANSWERED;
    device->runs_done = device->run_count;
    if (device->reply == ANSWERED)
        return;
    stop(device);
    device->runs_done = device->shared->run % device->run_count;
}

static void take_answers(caller *device, const call_run *run, const batch *steps, answers *given) {
    const signature *shape = signature_of(run->op);
    fpm_column unused[MAX_INPUT_WORDS];
    output_columns from;
    lay_out_run(device->shared, run, unused, &from);
    const output_columns to = columns_of_run(steps, run->first - device->answered, unused, given);
    memcpy(to.low, from.low, run->count * sizeof *to.low);
    memcpy(to.status, from.status, run->count);
    if (shape->out.bits > 64)
        memcpy(to.high, from.high, run->count * sizeof *to.high);
    for (size_t i = 0; i + 1 < output_words(shape); i++)
        memcpy(to.more + i * to.stride, from.more + i * from.stride, run->count * sizeof(wide));
}

static bool blame_function(const caller *device, const step *line, problem *why) {
    const software *code = device->code;
    const char *deed = device->shared->deed.chars;
    tool_failed(why, "the function %s ", code->calls[device_code(code->contract, line->op)].name);
    if (*deed)
        problem_append(why, "%.*s", MAX_TEXT_BYTES, deed);
    else if (device->reply == HUNG)
        problem_append(why, "has not returned after %" PRIu64 " s (see --timeout)",
                       patience_of(code));
    else
        problem_append(why, "%s", describe_end(device->reply).chars);
    problem_append(why, ", on");
    if (device->reply == HUNG || fails_alone(code, line))
        return name_with_replay(code, line, why);
    name_vector(line, why);
    problem_append(why, "\nIt does not do so on that vector alone, but after the earlier ones.");
    return false;
}

static bool answer_by_calls(void *handle, const batch *steps, answers *given, problem *why) {
    caller *device = handle;
    if (device->answered == device->shared_steps)
        make_request(device, steps);
    const uint64_t end = device->answered + steps->count;
    for (; device->runs_taken < device->run_count && device->runs[device->runs_taken].first < end;
         device->runs_taken++) {
        const call_run *run = &device->runs[device->runs_taken];
        if (device->runs_taken == device->runs_done) {
            const step line =
                batch_step(steps, run->first - device->answered + device->shared->at % run->count);
            return interrupted() ? give_up_waiting(why) : blame_function(device, &line, why);
        }
        take_answers(device, run, steps, given);
    }
    device->answered = end;
    return true;
}

static text fingerprint(const device_choice *choice) {
    return software_of(choice)->fingerprint;
}

const device_type call_device = {.is_software = true,
                                 .slowness = 2,
                                 .fingerprint = fingerprint,
                                 .open = open_caller,
                                 .close = close_caller,
                                 .power_on = power_on,
                                 .foresee = foresee,
                                 .answer = answer_by_calls};
