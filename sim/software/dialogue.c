#include "software/dialogue.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "support/interrupt.h"
#include "support/progress.h"
#include "user/guard.h"
#include "vector/print.h"

bool begin_dialogue(dialogue *talk, const software *code, step_feed steps, uint64_t first,
                    double patience, problem *why) {
    stop_process(&talk->child);
    memset(talk, 0, offsetof(dialogue, questions));
    talk->code = code;
    talk->steps = steps;
    talk->next = first;
    talk->patience = patience;
    return start_process(&talk->child, code->command, patience > 0, why);
}

line_text question_of(dialogue *talk, const step *line) {
    line_head *head = &talk->heads[line->op % REMEMBERED_HEADS];
    if (!head->words.length || head->op != line->op)
        *head = (line_head){line->op, print_operation(line->op)};
    line_text question = start_line(head->words.chars);
    add_operands(&question, line);
    return question;
}

static void put_questions(dialogue *talk) {
    talk->written = talk->to_write = 0;
    while (talk->next < talk->steps.count && talk->to_write < MAX_LINE_BYTES / 2) {
        step line;
        talk->steps.read(talk->steps.context, talk->next++, &line);
        if (!is_asked(talk->code, &line))
            continue;
        const line_text question = question_of(talk, &line);
        memcpy(talk->questions + talk->to_write, question.chars, question.length);
        talk->to_write += question.length;
        talk->questions[talk->to_write++] = '\n';
        talk->lines_put++;
    }
}

/* Whether any could be written. */
static bool write_questions(dialogue *talk) {
    bool has_written = false;
    while (talk->child.input >= 0) {
        if (talk->written == talk->to_write)
            put_questions(talk);
        if (!talk->to_write) {
            close_input(&talk->child);
            break;
        }
        const ssize_t length = write(talk->child.input, talk->questions + talk->written,
                                     talk->to_write - talk->written);
        if (length <= 0)
            break;
        talk->written += (size_t)length;
        has_written = true;
    }
    return has_written;
}

/* Whether there was anything, or the end. */
static bool read_replies(dialogue *talk) {
    if (talk->output_has_ended)
        return false;
    talk->held -= talk->taken;
    memmove(talk->replies, talk->replies + talk->taken, talk->held);
    talk->taken = 0;
    const ssize_t length =
        read(talk->child.output, talk->replies + talk->held, sizeof talk->replies - 1 - talk->held);
    talk->held += length > 0 ? (size_t)length : 0;
    talk->output_has_ended = !length || (length < 0 && errno != EAGAIN && errno != EINTR);
    return length > 0 || talk->output_has_ended;
}

/* A command that reads all of its input first needs time for every line. */
static double patience_of(const dialogue *talk) {
    static const double seconds_for_a_line = 50e-6;
    return talk->patience > 0 ? talk->patience
           : talk->code->seconds
               ? (double)talk->code->seconds
               : SECONDS_FOR_A_CALL +
                     seconds_for_a_line * ((double)talk->lines_put - (double)talk->lines_heard);
}

/* A process that has closed its output is about to exit, and gives no sign when it has. */
static void wait_for_child(const dialogue *talk) {
    struct pollfd ends[] = {{talk->output_has_ended ? -1 : talk->child.output, POLLIN, 0},
                            {talk->child.input, POLLOUT, 0}};
    poll(ends, COUNT_OF(ends), talk->output_has_ended ? 1 : WAIT_MILLISECONDS);
}

/* Moves text either way. False once it has waited too long; time that we were stopped for does not
 * count. */
static bool exchange(dialogue *talk) {
    static const double longest_step = 2.0 * WAIT_MILLISECONDS / 1000;
    const double before = seconds_now();
    if (write_questions(talk))
        talk->waited = 0;
    /* What it left in the background may still hold its output open. */
    const bool is_done =
        talk->child.input < 0 && talk->lines_heard >= talk->lines_put && has_ended(&talk->child);
    if (!read_replies(talk)) {
        talk->output_has_ended |= is_done;
        wait_for_child(talk);
    }
    const double passed = seconds_now() - before;
    talk->waited += passed < longest_step ? passed : longest_step;
    return talk->waited < patience_of(talk) && !interrupted();
}

/* The last line may lack its newline. A crash leaves part of an earlier one, where a buffer ended.
 */
static bool is_cut_short(const dialogue *talk) {
    return talk->child.status || talk->lines_heard + 1 < talk->lines_put;
}

hearing hear_line(dialogue *talk, char **line) {
    for (talk->waited = 0;;) {
        char *start = talk->replies + talk->taken;
        const size_t left = talk->held - talk->taken;
        char *end = memchr(start, '\n', left);
        const size_t length = end ? (size_t)(end - start) : left;
        if (length > MAX_LINE_BYTES || memchr(start, '\0', length))
            return HEARD_NO_TEXT;
        if (!end && talk->output_has_ended && has_ended(&talk->child)) {
            if (!left || is_cut_short(talk))
                return HEARD_END;
            talk->replies[talk->held++] = '\n';
            continue;
        }
        if (!end && !exchange(talk))
            return HEARD_NOTHING;
        if (!end)
            continue;
        talk->taken += length + 1;
        end[-(length && end[-1] == '\r')] = '\0';
        while (*start == ' ' || *start == '\t')
            start++;
        if (*start && *start != '#') {
            talk->lines_heard++;
            talk->longest_wait =
                talk->waited > talk->longest_wait ? talk->waited : talk->longest_wait;
            *line = start;
            return HEARD_LINE;
        }
    }
}
