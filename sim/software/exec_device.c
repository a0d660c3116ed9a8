#include "software/exec_device.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "software/dialogue.h"
#include "support/interrupt.h"
#include "vector/canonical.h"
#include "vector/parse.h"

typedef struct {
    const software *code;
    canonical_parser *parser;
    step_feed foreseen; /* for the next power-on; its count is 0 if none was */
    step_feed run;      /* the same since the last */
    uint64_t answered;  /* steps of the run */
    step last;          /* the last vector that got its answer */
    char copy[MAX_LINE_BYTES + 1];
    dialogue talk;
} examiner;

static void *open_examiner(const device_choice *choice, unit which, problem *why) {
    (void)which, (void)why;
    examiner *device = allocate(sizeof *device);
    device->code = software_of(choice);
    device->parser = new_canonical_parser(device->code->result->asked.dialect);
    return device;
}

static void close_examiner(void *handle) {
    examiner *device = handle;
    stop_process(&device->talk.child);
    free(device->parser);
    free(device);
}

static void foresee(void *handle, step_feed steps) {
    ((examiner *)handle)->foreseen = steps;
}

static bool power_on(void *handle, uint32_t state, problem *why) {
    (void)state, (void)why;
    examiner *device = handle;
    stop_process(&device->talk.child);
    device->run = device->foreseen;
    device->foreseen.count = device->answered = 0;
    return true;
}

/* ---- Faults. */

static bool trial_passes(examiner *device, uint64_t first, uint64_t end, double patience) {
    dialogue *talk = &device->talk;
    step_feed some = device->run;
    some.count = end;
    if (!begin_dialogue(talk, device->code, some, first, patience, &(problem){0}))
        return true;
    char *line;
    hearing heard;
    do
        heard = hear_line(talk, &line);
    while (heard == HEARD_LINE && talk->lines_heard <= talk->lines_put);
    return talk->next == end && talk->lines_heard == talk->lines_put &&
           (!talk->lines_put || (heard == HEARD_END && !talk->child.status));
}

/* Answers that were still in the command's buffer went down with it. So the fault may be that of
 * any later vector that it was given, and is found by halving. One is blamed only if it fails alone
 * and others pass. */
static bool find_culprit(examiner *device, step *culprit) {
    const double patience = 1 + 2 * device->talk.longest_wait;
    uint64_t first = device->answered, end = device->talk.next;
    const bool has_answered = device->talk.lines_heard;
    if (end <= first)
        return false;
    for (uint64_t reach = 1; end - first > 1 && !interrupted(); reach *= 4) {
        reach = reach < (end - first) / 2 ? reach : (end - first) / 2;
        if (trial_passes(device, first, first + reach, patience))
            first += reach;
        else
            end = first + reach;
    }
    device->run.read(device->run.context, first, culprit);
    return (has_answered || first > device->answered) &&
           !trial_passes(device, first, end, patience);
}

static void say_what_stopped(const dialogue *talk, hearing heard, problem *why) {
    if (heard == HEARD_END)
        tool_failed(why, "the command %s",
                    talk->child.status ? describe_end(talk->child.status).chars : "stops early");
    else if (heard == HEARD_NOTHING)
        tool_failed(why, "the command hangs for %.0f s (see --timeout)", talk->waited);
    else
        tool_failed(why, "the command prints a NUL, or a line of over %d bytes", MAX_LINE_BYTES);
}

static bool blame_silence(examiner *device, hearing heard, const step *asked, problem *why) {
    const uint64_t answers_given = device->talk.lines_heard;
    step culprit;
    say_what_stopped(&device->talk, heard, why);
    if (heard != HEARD_NO_TEXT && find_culprit(device, &culprit)) {
        problem_append(why, ", on");
        return name_with_replay(device->code, &culprit, why);
    }
    problem_append(why, ", after %" PRIu64 " answer%s, and gives none to", answers_given,
                   answers_given == 1 ? "" : "s");
    return name_vector(asked, why);
}

/* Its text may hold anything. */
static void add_reply(char *reply, problem *why) {
    enum { SHOWN_BYTES = 400 };
    for (char *at = reply; *at; at++)
        *at = *at >= ' ' && *at <= '~' ? *at : '?';
    problem_append(why, "\n  %.*s%s\n", SHOWN_BYTES, reply,
                   strlen(reply) > SHOWN_BYTES ? "..." : "");
}

/* ---- Answers. */

static bool is_same_vector(const step *one, const step *other) {
    return is_vector(other->op) && !operation_of(other->op)->raw &&
           operation_of(one->op)->meaning == operation_of(other->op)->meaning &&
           !memcmp(one->operand, other->operand, words_of(one->op) * sizeof(wide));
}

/* A line that starts with its question needs only the rest read. */
static bool parse_reply(examiner *device, const step *asked, const char *reply, vector_line *line,
                        problem *why) {
    if (operation_of(asked->op)->has_name && parse_canonical_line(device->parser, reply, line))
        return true;
    const line_text question = question_of(&device->talk, asked);
    const bool echoes = !strncmp(reply, question.chars, question.length) &&
                        !strncmp(reply + question.length, " ->", strlen(" ->"));
    memcpy(device->copy, reply, strlen(reply) + 1);
    if (!echoes)
        return parse_line(device->copy, device->code->result->asked.dialect, line, why);
    start_vector_line(line, asked->op, false);
    memcpy(line->step.operand, asked->operand, words_of(asked->op) * sizeof(wide));
    return parse_answer(device->copy + question.length, line, why);
}

/* A value, such as 1.5 or nan, would be rounded or chosen for the command as it was read. */
static bool is_in_bits(const step *asked, const char *reply) {
    static const char pattern_chars[] = "0123456789ABCDEFabcdefXxHh'_,* \t";
    const char *arrow = strstr(reply, "->");
    if (!arrow || field_of_kind(&signature_of(asked->op)->out, FIELD_CLASS))
        return true;
    const char other = arrow[2 + strspn(arrow + 2, pattern_chars)];
    return !other || other == '#';
}

static bool take_answer(examiner *device, const step *asked, answers *given, size_t index,
                        problem *why) {
    char *reply;
    const hearing heard = hear_line(&device->talk, &reply);
    if (heard != HEARD_LINE)
        return blame_silence(device, heard, asked, why);
    vector_line line;
    problem unread = {0};
    const expectation *said = &line.expected;
    if (!parse_reply(device, asked, reply, &line, &unread))
        tool_failed(why, "the command prints a line that is no answer (%.*s):",
                    (int)strcspn(unread.text, ";"), unread.text);
    else if (!is_same_vector(asked, &line.step))
        tool_failed(why, "the command answers another line than it was asked:");
    else if (!said->has_value || said->open_outputs ||
             (!said->has_status && field_of_kind(&signature_of(asked->op)->out, FIELD_FLAGS)))
        tool_failed(why, "the command must give each field after `->`, and no `*`, but prints:");
    else if (!is_in_bits(asked, reply))
        tool_failed(why, "the command must answer with bit patterns in hex, but prints:");
    else {
        set_answer(given, index, &said->wanted);
        return true;
    }
    add_reply(reply, why);
    problem_append(why, "for");
    stop_process(&device->talk.child);
    return fails_alone(device->code, asked) ? name_with_replay(device->code, asked, why)
                                            : name_vector(asked, why);
}

static bool ends_well(examiner *device, problem *why) {
    dialogue *talk = &device->talk;
    char *reply;
    const hearing heard = hear_line(talk, &reply);
    if (heard == HEARD_END && !talk->child.status)
        return true;
    if (heard == HEARD_LINE) {
        tool_failed(why, "the command prints a line too many:");
        add_reply(reply, why);
    } else {
        say_what_stopped(talk, heard, why);
        problem_append(why, ", ");
    }
    problem_append(why, "after its last answer, which was to");
    return name_vector(&device->last, why);
}

static void read_from_batch(void *steps, uint64_t index, step *line) {
    read_step(steps, index, line);
}

/* The command is not started for a run that has nothing to ask it. */
static bool answer_run(examiner *device, const batch *steps, answers *given, problem *why) {
    dialogue *talk = &device->talk;
    for (size_t i = 0; i < steps->count; i++, device->answered++) {
        step line;
        read_step(steps, i, &line);
        if (!is_asked(device->code, &line))
            continue;
        if ((!talk->child.group &&
             !begin_dialogue(talk, device->code, device->run, device->answered, 0, why)) ||
            !take_answer(device, &line, given, i, why))
            return false;
        read_step(steps, i, &device->last);
    }
    return device->answered < device->run.count || !talk->child.group || ends_well(device, why);
}

/* A batch that was not foreseen is a run of its own. */
static bool answer_by_command(void *handle, const batch *steps, answers *given, problem *why) {
    examiner *device = handle;
    if (device->answered >= device->run.count) {
        device->run = (step_feed){steps->count, read_from_batch, (void *)steps, NULL};
        device->answered = 0;
    }
    const bool is_answered = answer_run(device, steps, given, why);
    if (!is_answered || device->answered == device->run.count)
        stop_process(&device->talk.child);
    return is_answered || (interrupted() && give_up_waiting(why));
}

/* One at a time, as a command may well use files of fixed names. */
const device_type exec_device = {.is_software = true,
                                 .single_threaded = true,
                                 .slowness = 7,
                                 .open = open_examiner,
                                 .close = close_examiner,
                                 .power_on = power_on,
                                 .foresee = foresee,
                                 .answer = answer_by_command};
