#include "report/verdict.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "operation/model.h"
#include "report/shown.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "vector/print.h"

enum { LATEST_STEPS = 256, LONGEST_LATEST_WAIT = 20000 };

void begin_suite(verdict *result, const char *name) {
    suite *added = allocate(sizeof *added);
    added->name = strdup(name);
    added->started = seconds_now();
    *(result->current ? &result->current->next : &result->suites) = added;
    result->current = added;
}

void count_vectors(verdict *result, uint64_t passed, uint64_t failed) {
    result->current->passed += passed;
    result->current->failed += failed;
    result->passed += passed;
    result->failed += failed;
}

void count_elsewhere(verdict *result, uint32_t op, vector_counts more) {
    const design_contract *contract = result->asked.device.contract;
    if (contract)
        add_counts(counts_of(&result->details, contract, op), more);
}

void add_remark(verdict *result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    list_vadd(&result->current->remark, "; ", format, arguments);
    va_end(arguments);
}

void end_suite(verdict *result) {
    suite *ended = result->current;
    const uint64_t vectors = vectors_of_suite(ended);
    ended->seconds = seconds_now() - ended->started;
    if (ended->on_model_alone)
        add_remark(result, "%" PRIu64 " ran on %s, and %" PRIu64 " on the model alone",
                   vectors - ended->on_model_alone, result->device_name.chars,
                   ended->on_model_alone);
    clear_progress();
    ended->is_whole = !result->why.status && !interrupted();
    if (result->out != stdout || !ended->is_whole)
        return;
    text waived = {0};
    if (ended->waived)
        text_addf(&waived, ", and %" PRIu64 " %s waived", ended->waived,
                  ended->waived == 1 ? "is" : "are");
    printf("%s: %" PRIu64 " of %" PRIu64 " vectors match%s%s%s%s%s\n", ended->name, ended->passed,
           vectors, ended->on_model_alone ? "" : " on ",
           ended->on_model_alone ? "" : result->device_name.chars, waived.chars,
           ended->remark.length ? "; " : "", chars_of(ended->remark));
    fflush(stdout);
}

/* `aside` is only printed, as scripts read the line that is kept. */
static void add_failure(verdict *result, const char *where, const char *what, const char *aside) {
    suite *current = result->current;
    if (result->listed++ >= LISTED_FAILURES && current->failures)
        return;
    char *earlier = current->failures;
    if (asprintf(&current->failures, "%s%s: %s\n", earlier ? earlier : "", where, what) < 0)
        abort();
    clear_progress();
    fprintf(result->out, "%s: %s%s\n", where, what, aside);
    free(earlier);
}

void list_failure_text(verdict *result, const char *where, const char *what) {
    add_failure(result, where, what, "");
}

void list_failure(verdict *result, const char *where, step line, step_fate fate, expectation wanted,
                  answer given) {
    const design_contract *contract = result->asked.device.contract;
    long_text cause = {0};
    text aside = {0};
    long_text_add(&cause, "%s: ", print_step(line).chars);
    if (is_as_expected(line.op, &wanted, &given) || (fate != STEP_WRONG && is_vector(line.op)))
        long_text_add(&cause, "%s", fate_sentence(fate == STEP_WRONG ? STEP_WRONG_PIN : fate));
    else if (hides_a_part(contract, line, given) && same_answer(given, model_answer(line)))
        long_text_add(&cause, "expected %s, but the model gives %s",
                      print_expectation(line, wanted).chars, print_answer(line, given).chars);
    else {
        long_text_add(&cause, "expected %s, got %s", show_expected(contract, line, wanted).chars,
                      show_given(contract, line, fate, given).chars);
        aside = name_shown_flags(contract, line);
        if (!contract && is_vector(line.op) && same_answer(given, model_answer(line)))
            text_add(&aside, " (the first is the file's answer, and the second the model's)");
    }
    add_failure(result, where, cause.chars, aside.chars);
    free_long_text(&cause);
}

void note_source(verdict *result, const char *path) {
    if (writes_reports(&result->asked))
        record_source(&result->record, path);
}

void keep_latest(verdict *result, const batch *steps, size_t count) {
    batch *latest = result->latest;
    latest->unit = steps->unit;
    latest->count = 0;
    for (size_t i = count > LATEST_STEPS ? count - LATEST_STEPS : 0; i < count; i++) {
        step kept;
        read_step(steps, i, &kept);
        const bool waits = (is_pipe_directive(kept.op) && kind_of(kept.op) != STEP_PIPE_POWER) ||
                           kind_of(kept.op) == STEP_BUS_WAIT;
        if (waits && kept.operand[0] > LONGEST_LATEST_WAIT)
            kept.operand[0] = LONGEST_LATEST_WAIT;
        batch_add_words(latest, kept.op, kept.operand);
    }
}

void free_failure_report(failure_report *found) {
    free(found->where);
    free_long_text(&found->signals);
    free_long_text(&found->vector);
    free_long_text(&found->expected);
    free_long_text(&found->got);
    free(found->shrunk);
    free(found->replay);
    free(found->wave);
    free(found->report);
    *found = (failure_report){0};
}

void free_verdict(verdict *result) {
    free_fits(&result->fits);
    free_grade(&result->gate_faults);
    close_coverage(result->bins);
    for (suite *at = result->suites, *next; at; at = next) {
        next = at->next;
        free(at->name);
        free(at->failures);
        free_long_text(&at->remark);
        free(at);
    }
    free_failure_report(&result->first);
    free_tally(&result->details);
    free_claims(&result->claims);
    free_waivers(&result->waivers);
    free_record(&result->record);
    free_long_text(&result->ignored);
    free_long_text(&result->mends);
    free(result->latest);
}
