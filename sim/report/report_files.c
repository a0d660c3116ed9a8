#include "report/report_files.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "report/coverage_report.h"
#include "report/details.h"
#include "report/quoting.h"
#include "support/array.h"
#include "support/files.h"
#include "vector/print.h"

enum { JSON_FORMAT_VERSION = 1 };

static json_t *lines_of(const char *lines) {
    json_t *array = json_array();
    char *copy = strdup(lines ? lines : ""), *rest;
    for (char *line = strtok_r(copy, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        json_array_append_new(array, valid_string(line));
    free(copy);
    return array;
}

static json_t *cause_json(text cause) {
    return cause.length ? json_string(cause.chars) : json_null();
}

static json_t *finding_json(const finding *first, text cause) {
    if (!first->found)
        return json_null();
    return json_pack(
        "{so ss sI ss ss ss ss so so so so}", "where", valid_string(first->where), "against",
        first->against_model ? "model" : "file", "cycle", (json_int_t)first->cycle, "signals",
        first->signals.chars, "vector", first->vector.chars, "expected", first->expected.chars,
        "got", first->got.chars, "shrunk", lines_of(first->shrunk), "replay",
        valid_string(first->replay), "wave", valid_string(first->wave), "cause", cause_json(cause));
}

static json_t *kinds_json(const tally *details) {
    json_t *kinds = json_array();
    FOR_EACH(const kind_record, at, details->kinds, details->kind_count)
        json_array_append_new(
            kinds,
            json_pack("{ss ss sI ss ss so so so}", "operation", spell_kind_operation(at).chars,
                      "differs", describe_kind(at->kind).chars, "count", (json_int_t)at->count,
                      "vector", print_line(at->line, at->wanted).chars, "got",
                      print_answer(at->line, at->given).chars, "shrunk", lines_of(at->shrunk),
                      "replay", valid_string(at->replay), "cause",
                      cause_json(cause_of_kind(details, at))));
    return kinds;
}

static json_t *operations_json(const verdict *result) {
    const design_terms *terms = result->asked.device.terms;
    const vector_counts *counts = result->details.by_op;
    json_t *operations = json_array();
    for (size_t i = 0; counts && i < terms->op_count; i++)
        json_array_append_new(operations, json_pack("{ss sI sI sI}", "operation",
                                                    print_operation(terms->ops[i].op).chars,
                                                    "passed", (json_int_t)counts[i].passed,
                                                    "failed", (json_int_t)counts[i].failed,
                                                    "skipped", (json_int_t)counts[i].skipped));
    return operations;
}

static json_t *largest_error_json(const tally *details) {
    if (!details->largest_error)
        return json_null();
    return json_pack("{sI ss}", "ulp", (json_int_t)details->largest_error, "vector",
                     print_step(details->largest_error_line).chars);
}

static json_t *fault_lines_json(const fault_lines *lines) {
    json_t *array = json_array();
    FOR_EACH(const fault_line, at, lines->at, lines->count)
        json_array_append_new(array, json_pack("{so sI}", "line", valid_string(at->place), "count",
                                               (json_int_t)at->faults));
    return array;
}

static json_t *grade_json(const grade *found) {
    if (!found->is_made)
        return json_null();
    return json_pack("{sI sI sI sI sI so so}", "faults", (json_int_t)graded_faults(found), "seen",
                     (json_int_t)found->seen, "no_effect", (json_int_t)found->no_effect,
                     "undecided", (json_int_t)found->undecided.faults, "missed",
                     (json_int_t)found->missed.faults, "undecided_at",
                     fault_lines_json(&found->undecided), "missed_at",
                     fault_lines_json(&found->missed));
}

bool write_json(const verdict *result, int status, problem *why) {
    FILE *file = create_file(result->asked.json, why);
    if (!file)
        return false;
    json_t *suites = json_array();
    for (const suite *at = result->suites; at; at = at->next)
        json_array_append_new(suites,
                              json_pack("{so sI sI sf ss so}", "name", valid_string(at->name),
                                        "passed", (json_int_t)at->passed, "failed",
                                        (json_int_t)at->failed, "seconds", at->seconds, "remark",
                                        chars_of(at->remark), "failures", lines_of(at->failures)));
    json_t *root = json_pack(
        "{si ss ss si sI sI so so so so}", "format", JSON_FORMAT_VERSION, "command",
        result->asked.command, "dut", result->device_name.chars, "exit_status", status, "passed",
        (json_int_t)result->passed, "failed", (json_int_t)result->failed, "error",
        valid_string(result->trouble.status ? result->trouble.text : NULL), "suites", suites,
        "mismatch", finding_json(&result->first, likely_cause(&result->details)), "ignored",
        valid_string(chars_of(result->ignored)));
    json_object_set_new(root, "unchecked", json_integer((json_int_t)result->unchecked));
    json_object_set_new(root, "kinds", kinds_json(&result->details));
    json_object_set_new(root, "operations", operations_json(result));
    json_object_set_new(root, "largest_error", largest_error_json(&result->details));
    json_object_set_new(root, "coverage", coverage_json(result->bins));
    json_object_set_new(root, "grade", grade_json(&result->gate_faults));
    json_dumpf(root, file, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
    fputc('\n', file);
    json_decref(root);
    return close_file(file, result->asked.json, why);
}

static void open_test_case(FILE *file, const verdict *result, const char *name, double seconds) {
    fprintf(file, "    <testcase classname=\"fpcosim.%s\" time=\"%.3f\" name=\"",
            result->asked.command, seconds);
    print_markup_text(file, name);
    fputs("\">\n", file);
}

bool write_junit(const verdict *result, int status, problem *why) {
    FILE *file = create_file(result->asked.junit, why);
    if (!file)
        return false;
    const bool unfinished = status != EXIT_MATCHED && status != EXIT_MISMATCH;
    size_t tests = unfinished, failures = 0;
    for (const suite *at = result->suites; at; at = at->next) {
        tests++;
        failures += at->failed != 0;
    }
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"fpcosim\" tests=\"%zu\" failures=\"%zu\" errors=\"%d\">\n",
            tests, failures, unfinished);
    for (const suite *at = result->suites; at; at = at->next) {
        open_test_case(file, result, at->name, at->seconds);
        if (at->failed) {
            fprintf(file, "      <failure message=\"%" PRIu64 " failed\">", at->failed);
            print_markup_text(file, at->failures ? at->failures : "");
            fputs("</failure>\n", file);
        }
        fprintf(file,
                "      <system-out>%" PRIu64 " passed, %" PRIu64 " failed</system-out>\n"
                "    </testcase>\n",
                at->passed, at->failed);
    }
    if (unfinished) {
        open_test_case(file, result, "completion", 0);
        fputs("      <error message=\"", file);
        print_markup_text(file, result->trouble.status ? result->trouble.text : "interrupted");
        fputs("\"/>\n    </testcase>\n", file);
    }
    fputs("    <system-out>", file);
    print_markup_text(file, result->first.found ? result->first.report : "");
    fputs("</system-out>\n  </testsuite>\n</testsuites>\n", file);
    return close_file(file, result->asked.junit, why);
}
