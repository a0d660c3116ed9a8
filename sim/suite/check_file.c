#include "suite/check_file.h"

#include <inttypes.h>
#include <stdlib.h>

#include "operation/model.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "support/reader.h"
#include "vector/canonical.h"
#include "vector/testfloat.h"

enum { LINES_BETWEEN_UPDATES = 1024 };

static bool parse_either(canonical_parser *quick, dialect words, char *chars, vector_line *line,
                         problem *why) {
    if (words.testfloat)
        return parse_testfloat_line(chars, words, line, why);
    return parse_canonical_line(quick, chars, line) || parse_line(chars, words, line, why);
}

static bool is_for_device(const device_choice *device, uint32_t op) {
    return !device->contract || is_pipe_directive(op) ||
           (is_vector(op) && find_checked_op(device->contract, op));
}

/* Stops at the end, at a problem in the checker, or at bad input, which goes to `why`. Returns how
 * many lines were skipped. */
static uint64_t read_lines(verdict *result, reader *input, line_checker *lines, bool interactive,
                           problem *why) {
    suite *current = result->current;
    uint64_t skipped = 0;
    canonical_parser *quick = new_canonical_parser(result->asked.dialect);
    for (char *chars; !interrupted() && (chars = reader_next(input, why)) != NULL;) {
        const uint64_t number = reader_line_number(input);
        vector_line line;
        if (!parse_either(quick, result->asked.dialect, chars, &line, why) ||
            (!line.blank && !can_run_line(&result->asked.device, line.step.op, why))) {
            problem_locate(why, reader_name(input), number);
            break;
        }
        if (result->asked.device.contract && !line.blank && is_vector(line.step.op) &&
            operation_of(line.step.op)->raw)
            line.step = named_step(line.step);
        if (!line.blank && !is_for_device(&result->asked.device, line.step.op))
            skipped++;
        else if (!line.blank && !add_line(lines, &line, number))
            break;
        /* Whoever feeds a line and waits for its answer must get it. */
        if (interactive && reader_would_wait(input) &&
            (!check_pending_lines(lines) || fflush(stdout)))
            break;
        if (number % LINES_BETWEEN_UPDATES == 0 && !interactive)
            show_progress(current->name, vectors_of_suite(current), reader_fraction(input),
                          current->started);
    }
    free(quick);
    if (skipped)
        add_remark(result, "skipped %" PRIu64 " lines of other operations", skipped);
    return skipped;
}

bool check_file(verdict *result, const char *path, line_listener *listen) {
    reader *input = reader_open(path, &result->why);
    if (!input)
        return false;
    result->may_miss_operations = true;
    line_checker *lines = begin_lines(result, reader_name(input), listen);
    problem bad = {0};
    const uint64_t unchecked = result->unchecked, left_out = result->details.all.skipped;
    const uint64_t skipped = read_lines(result, input, lines, listen, &bad);

    /* The lines before a bad one still get their answers. */
    if (check_pending_lines(lines) && !bad.status && !skipped &&
        !vectors_of_suite(result->current) && result->unchecked == unchecked &&
        result->details.all.skipped == left_out)
        bad_input(&bad, "%s: nothing to check; it has no vector lines", reader_name(input));
    if (result->unchecked > unchecked)
        add_remark(result, "%" PRIu64 " more are unchecked", result->unchecked - unchecked);
    if (!result->why.status)
        result->why = bad;
    reader_close(input);
    return end_lines(lines);
}
