#include "suite/spool.h"

#include <errno.h>
#include <string.h>

/* The words of the inputs follow, and then those that are expected. */
typedef struct {
    uint64_t number;
    uint32_t op, open_outputs;
    uint16_t has_value, has_status, status, more_words;
} record_head;

static bool spool_failed(problem *why) {
    return tool_failed(why, "cannot keep the lines ahead in a temporary file: %s", strerror(errno));
}

static unsigned larger(unsigned one, unsigned other) {
    return one > other ? one : other;
}

static bool write_words(FILE *file, const wide *words, unsigned count, unsigned room) {
    static const wide zeros[MAX_INPUT_WORDS + MAX_OUTPUT_WORDS];
    return fwrite_unlocked(words, sizeof *words, count, file) == count &&
           fwrite_unlocked(zeros, sizeof *zeros, room - count, file) == room - count;
}

bool spool_line(line_spool *spool, const design_contract *contract, const vector_line *line,
                uint64_t number, problem *why) {
    if (!spool->file) {
        FOR_EACH(const checked_operation, one, contract->ops, contract->op_count) {
            spool->in_words = larger(spool->in_words, words_of(one->op));
            spool->out_words = larger(spool->out_words, output_words(signature_of(one->op)));
        }
        spool->file = tmpfile();
    }
    const expectation *expected = &line->expected;
    const record_head head = {number,
                              line->step.op,
                              expected->open_outputs,
                              expected->has_value,
                              expected->has_status,
                              expected->wanted.status,
                              expected->wanted.more_words};
    spool->next = ++spool->count;
    return (spool->file && fwrite_unlocked(&head, sizeof head, 1, spool->file) &&
            write_words(spool->file, line->step.operand, words_of(head.op), spool->in_words) &&
            write_words(spool->file, expected->wanted.words, head.more_words + 1U,
                        spool->out_words)) ||
           spool_failed(why);
}

bool read_spooled_line(line_spool *spool, uint64_t index, vector_line *line, uint64_t *number,
                       problem *why) {
    record_head head;
    FILE *file = spool->file;
    expectation *expected = &line->expected;
    const size_t size = sizeof head + (spool->in_words + spool->out_words) * sizeof(wide);
    start_vector_line(line, op_of(STEP_PIPE_IDLE), false);
    spool->is_damaged =
        spool->is_damaged ||
        (index != spool->next && fseeko(file, (off_t)(index * size), SEEK_SET)) ||
        !fread_unlocked(&head, sizeof head, 1, file) ||
        !fread_unlocked(line->step.operand, spool->in_words * sizeof(wide), 1, file) ||
        !fread_unlocked(expected->wanted.words, spool->out_words * sizeof(wide), 1, file);
    if (spool->is_damaged)
        return spool_failed(why);
    spool->next = index + 1;
    *number = head.number;
    line->step.op = head.op;
    expected->open_outputs = head.open_outputs;
    expected->has_value = head.has_value;
    expected->has_status = head.has_status;
    expected->wanted.status = (uint8_t)head.status;
    expected->wanted.more_words = (uint8_t)head.more_words;
    return true;
}

/* A line that cannot be read is left out here, and reported when the checker comes to it. */
static void read_spooled_step(void *spool, uint64_t index, step *line) {
    vector_line whole;
    read_spooled_line(spool, index, &whole, &(uint64_t){0}, &(problem){0});
    start_step(line, whole.step.op);
    memcpy(line->operand, whole.step.operand, words_of(line->op) * sizeof(wide));
}

step_feed feed_of_spool(line_spool *spool) {
    return (step_feed){spool->count, read_spooled_step, spool, NULL};
}

void close_spool(line_spool *spool) {
    if (spool->file)
        fclose(spool->file);
    *spool = (line_spool){0};
}
