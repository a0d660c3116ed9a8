#include "software/call_device.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "software/callee.h"
#include "support/interrupt.h"
#include "user/guard.h"

typedef struct {
    const software *code;
    call_memory *shared;
    pid_t keeper; /* 0 if there is none */
    int channel;
    bool is_fresh; /* its callee has not been called */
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
        const size_t in_hand = shared->first + shared->at;
        waited = in_hand > furthest ? 0 : waited + WAIT_MILLISECONDS;
        furthest = in_hand > furthest ? in_hand : furthest;
    }
    return HUNG;
}

static bool power_on(void *handle, uint32_t state, problem *why) {
    (void)state;
    caller *device = handle;
    if (device->keeper && !device->is_fresh && ask(device, END_CALLEE) != 0)
        stop(device);
    device->is_fresh = true;
    return device->keeper || start(device, why);
}

static void share_steps(const software *code, const batch *steps, batch *copy) {
    copy->count = steps->count;
    memcpy(copy->op, steps->op, steps->count * sizeof *steps->op);
    for (size_t at = 0, end; at < steps->count; at = end) {
        end = end_of_run(steps, at);
        const uint32_t op = steps->op[at];
        if (!is_vector(op))
            continue;
        for (unsigned i = 0; i < words_of(op); i++) {
            memcpy(copy->low[i] + at, steps->low[i] + at, (end - at) * sizeof(uint64_t));
            if (has_wide_operands(op))
                memcpy(copy->high[i] + at, steps->high[i] + at, (end - at) * sizeof(uint64_t));
        }
        for (size_t i = find_checked_op(code->contract, op)->skipped ? at : end; i < end; i++) {
            step line;
            read_step(steps, i, &line);
            copy->op[i] = is_asked(code, &line) ? op : op_of(STEP_PIPE_IDLE);
        }
    }
}

/* The function may have written anywhere, so nothing that is shared is taken on trust. */
static bool blame_function(const caller *device, const batch *steps, int reply, problem *why) {
    const software *code = device->code;
    const call_memory *shared = device->shared;
    size_t index = (shared->first + shared->at) % steps->count;
    for (size_t left = steps->count; left && !is_vector(steps->op[index]); left--)
        index = (index + 1) % steps->count;
    const step line = batch_step(steps, index);
    tool_failed(why, "the function %s ", code->calls[device_code(code->contract, line.op)].name);
    if (*shared->deed.chars)
        problem_append(why, "%.*s", MAX_TEXT_BYTES, shared->deed.chars);
    else if (reply == HUNG)
        problem_append(why, "has not returned after %" PRIu64 " s (see --timeout)",
                       patience_of(code));
    else
        problem_append(why, "%s", describe_end(reply).chars);
    problem_append(why, ", on");
    return name_vector(code, &line, true, why);
}

static bool answer_by_calls(void *handle, const batch *steps, answers *given, problem *why) {
    caller *device = handle;
    call_memory *shared = device->shared;
    size_t first_vector = 0;
    while (first_vector < steps->count && !is_vector(steps->op[first_vector]))
        first_vector++;
    if (first_vector == steps->count)
        return true;
    share_steps(device->code, steps, &shared->steps);
    shared->first = shared->at = 0;
    device->is_fresh = false;
    const int reply = ask(device, ANSWER_BATCH);
    if (reply == ANSWERED) {
        copy_answers(given, &shared->given, steps->count);
        return true;
    }
    stop(device);
    return interrupted() ? give_up_waiting(why) : blame_function(device, steps, reply, why);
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
                                 .answer = answer_by_calls};
