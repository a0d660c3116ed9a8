#include "report/conclude.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "report/claims.h"
#include "report/coverage_report.h"
#include "report/details.h"
#include "report/html.h"
#include "report/investigate.h"
#include "report/json.h"
#include "report/junit.h"
#include "report/outputs.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "user/guard.h"
#include "vector/print.h"

static bool empty_file(const char *path, problem *why) {
    FILE *file = path ? create_file(path, why) : NULL;
    return !path || (file && close_file(file, path, why));
}

static void abandon(void *result, const problem *why) {
    verdict_abandon(result, why);
}

bool verdict_begin(verdict *result, const settings *asked, FILE *out) {
    *result = (verdict){.asked = *asked, .out = out, .latest = allocate(sizeof(batch))};
    text_add(&result->device_name, asked->device.type->name);
    catch_interrupts();
    hand_faults_to(abandon, result);
    begin_record(&result->record);
    if (!check_outputs(asked, &result->why)) {
        result->asked.json = result->asked.junit = result->asked.html = NULL;
        return false;
    }
    if (!empty_file(asked->json, &result->why) || !empty_file(asked->junit, &result->why) ||
        !empty_file(asked->html, &result->why))
        return false;
    for (size_t i = 0; i < asked->input_count; i++)
        if (strcmp(asked->inputs[i], "-") != 0)
            note_source(result, asked->inputs[i]);
    if (asked->nan_file)
        note_source(result, asked->nan_file);
    return true;
}

static int status_of(const verdict *result, bool was_interrupted) {
    return result->why.status ? result->why.status
           : was_interrupted  ? EXIT_INTERRUPTED
           : result->failed   ? EXIT_MISMATCH
                              : EXIT_MATCHED;
}

static void write_reports(const verdict *result, int status, problem *why) {
    if (result->asked.json)
        write_json(result, status, why);
    if (result->asked.junit)
        write_junit(result, status, why);
    if (result->asked.html)
        write_html(result, status, why);
}

void verdict_abandon(verdict *result, const problem *why) {
    result->why = *why;
    clear_progress();
    fflush(stdout);
    close_claims(result, why->status);
    write_reports(result, why->status, &(problem){0});
    _Exit(problem_report(why));
}

/* Names each of a design's operations that met no vector, and gives their number. */
static size_t name_missed_operations(const verdict *result) {
    const design_contract *contract = result->asked.device.contract;
    const vector_counts *counts = result->details.by_op;
    long_text names = {0};
    size_t missed = 0;
    for (size_t i = 0; counts && i < contract->op_count; i++)
        if (!counts[i].passed && !counts[i].failed && !counts[i].waived) {
            long_text_add(&names, "\n  %s", print_operation(contract->ops[i].op).chars);
            missed++;
        }
    if (missed)
        notify_user("These met no vector:%s", names.chars);
    free_long_text(&names);
    return missed;
}

static void require_something_checked(verdict *result) {
    if (result->unchecked)
        bad_input(&result->why,
                  "%" PRIu64 " line%s unchecked, with neither a device to run on nor an expected "
                  "value; add '-> RESULT FLAGS', or have `fpcosim eval` print the model's answers",
                  result->unchecked, result->unchecked == 1 ? " is" : "s are");
    else if (!has_checked_any(result) && !result->asked.may_check_nothing)
        bad_input(&result->why, "nothing to check");
}

static void print_failures_left_out(const verdict *result) {
    static const char notice[] = "Only the first failures are listed.";
    if (result->listed <= LISTED_FAILURES)
        return;
    fprintf(result->out, "%s\n", notice);
    keep_notice("%s", notice);
}

/* What stopped because of it is no error, and what had passed by then is no pass. */
static void end_interrupted(verdict *result) {
    result->why = (problem){0};
    if (!result->first.found)
        write_latest_wave(result);
    close_claims(result, EXIT_INTERRUPTED);
    print_failures_left_out(result);
    print_failure_kinds(result);
    print_waivers(result->out, &result->waivers, &result->details);
    if (result->failed)
        fprintf(result->out, "%" PRIu64 " failed before the interrupt.\n", result->failed);
    fprintf(result->out, "Interrupted.\n");
}

static void end_normally(verdict *result, bool summary) {
    problem *why = &result->why;
    if (status_of(result, false) == EXIT_MATCHED)
        require_something_checked(result);
    if (!why->status && !result->first.found && result->asked.wave)
        write_latest_wave(result);
    print_failures_left_out(result);
    print_details(result);
    const size_t missed =
        status_of(result, false) == EXIT_MATCHED ? name_missed_operations(result) : 0;
    if (missed && !result->may_miss_operations)
        bad_input(why,
                  "%zu of the named operations and modes met no vector; give a larger --count%s",
                  missed, result->details.all.skipped ? ", or skip less" : "");
    if (result->asked.coverage && !why->status)
        print_coverage(result->out, result->bins);
    close_claims(result, status_of(result, false));
    print_unproved_claims(result);
    if (result->ignored.length)
        fprintf(result->out, "Ignored: %s\n", result->ignored.chars);
    if (has_checked_any(result))
        print_waivers(result->out, &result->waivers, &result->details);
    if (status_of(result, false) == EXIT_MATCHED)
        require_waivers_used(&result->waivers, &result->details, why);
    if (result->mends.length)
        notify_user("%s", result->mends.chars);

    /* Counts beside an error could be taken for a pass. */
    if (summary && (!why->status || result->failed))
        puts(describe_totals(result).chars);
}

int verdict_end(verdict *result, bool summary) {
    problem *why = &result->why, late = {0};
    const bool was_interrupted = interrupted();
    clear_progress();
    if (was_interrupted)
        end_interrupted(result);
    else
        end_normally(result, summary);
    flush_output(why->status ? &(problem){0} : why);

    int status = status_of(result, was_interrupted);
    write_reports(result, status, &late);
    if (why->status)
        problem_report(why);
    if (late.status && (!why->status || strcmp(late.text, why->text) != 0))
        status = problem_report(&late);
    hand_faults_to(NULL, NULL);
    free_verdict(result);
    return status;
}
