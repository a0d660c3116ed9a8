#include "report/json.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "link/port.h"
#include "report/coverage_report.h"
#include "report/details.h"
#include "report/faults.h"
#include "report/quoting.h"
#include "report/shown.h"
#include "support/array.h"
#include "support/files.h"
#include "support/version.h"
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

static json_t *failure_json(const failure_report *first, text cause) {
    if (!first->found)
        return json_null();
    json_t *found = json_pack(
        "{so ss sI ss ss ss ss so so so so}", "where", valid_string(first->where), "against",
        first->against_model ? "model" : "file", "cycle", (json_int_t)first->cycle, "signals",
        first->signals.chars, "vector", first->vector.chars, "expected", first->expected.chars,
        "got", first->got.chars, "shrunk", lines_of(first->shrunk), "replay",
        valid_string(first->replay), "wave", valid_string(first->wave), "cause", cause_json(cause));
    if (first->lane != NO_LANE)
        json_object_set_new(found, "lane", json_integer(first->lane));
    return found;
}

static json_t *kinds_json(const tally *details, const design_contract *contract) {
    json_t *kinds = json_array();
    FOR_EACH(const kind_record, at, details->kinds, details->kind_count)
        json_array_append_new(
            kinds,
            json_pack("{ss ss sI ss ss so so so so}", "operation", spell_kind_operation(at).chars,
                      "differs", describe_kind(at->kind).chars, "count", (json_int_t)at->count,
                      "vector", print_line(at->line, at->wanted).chars, "got",
                      show_given(contract, at->line, at->kind.fate, at->given).chars, "shrunk",
                      lines_of(at->shrunk), "replay", valid_string(at->replay), "cause",
                      cause_json(cause_of_kind(details, at)), "suspects",
                      suspects_json(&at->lines)));
    return kinds;
}

static json_t *operations_json(const verdict *result) {
    const design_contract *contract = result->asked.device.contract;
    const vector_counts *counts = result->details.by_op;
    json_t *operations = json_array();
    for (size_t i = 0; counts && i < contract->op_count; i++)
        json_array_append_new(operations, json_pack("{ss sI sI sI sI}", "operation",
                                                    print_operation(contract->ops[i].op).chars,
                                                    "passed", (json_int_t)counts[i].passed,
                                                    "failed", (json_int_t)counts[i].failed,
                                                    "skipped", (json_int_t)counts[i].skipped,
                                                    "waived", (json_int_t)counts[i].waived));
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

static json_t *claims_json(const claim_list *claims) {
    json_t *array = json_array();
    FOR_EACH(const claim, one, claims->at, claims->count) {
        json_t *assumes = json_array();
        for (size_t i = 0; assumption_at(claims, one, i); i++)
            json_array_append_new(assumes, valid_string(assumption_at(claims, one, i)));
        json_array_append_new(array,
                              json_pack("{ss ss ss sf so so}", "operation", one->operation.chars,
                                        "status", claim_status_name(one->status), "method",
                                        claim_method_name(one->method), "seconds", one->seconds,
                                        "assumes", assumes, "reason", valid_string(one->reason)));
    }
    return array;
}

static json_t *link_json(link_totals used) {
    if (!used.bytes)
        return json_null();
    json_t *link = json_pack("{sI}", "bytes", (json_int_t)used.bytes);
    if (used.clocks)
        json_object_set_new(link, "clocks", json_integer((json_int_t)used.clocks));
    return link;
}

json_t *warnings_json(void) {
    json_t *array = json_array();
    for (size_t i = 0; warning_at(i); i++)
        json_array_append_new(array, valid_string(warning_at(i)));
    return array;
}

/* Jansson's integers are signed, and a seed may need all 64 bits. So the seed comes last of all, as
 * a 0 that is then replaced. */
static void dump_with_record(FILE *file, json_t *root, const verdict *result) {
    const run_record *record = &result->record;
    json_object_set_new(root, "record",
                        json_pack("{ss ss so sO sO si}", "version", fpcosim_version, "date",
                                  record->date, "command", valid_string(record->command), "tools",
                                  record->tools, "sources", record->sources, "seed", 0));
    char *dumped = require_memory(json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(4)));
    char *seed = strrchr(dumped, '0');
    *seed = '\0';
    fprintf(file, "%s%" PRIu64 "%s\n", dumped, result->asked.seed, seed + 1);
    free(dumped);
}

bool write_json(const verdict *result, int status, problem *why) {
    FILE *file = create_file(result->asked.json, why);
    if (!file)
        return false;
    json_t *suites = json_array();
    for (const suite *at = result->suites; at; at = at->next)
        json_array_append_new(
            suites, json_pack("{so sI sI sf so so sb}", "name", valid_string(at->name), "passed",
                              (json_int_t)at->passed, "failed", (json_int_t)at->failed, "seconds",
                              at->seconds, "remark", valid_string(chars_of(at->remark)), "failures",
                              lines_of(at->failures), "finished", at->is_whole));
    json_t *root = json_pack(
        "{si ss so si sI sI so so so so}", "format", JSON_FORMAT_VERSION, "command",
        result->asked.command, "dut", valid_string(result->device_name.chars), "exit_status",
        status, "passed", (json_int_t)result->passed, "failed", (json_int_t)result->failed, "error",
        valid_string(result->why.status ? result->why.text : NULL), "suites", suites, "mismatch",
        failure_json(&result->first, likely_cause(&result->details)), "ignored",
        valid_string(chars_of(result->ignored)));
    json_object_set_new(root, "unchecked", json_integer((json_int_t)result->unchecked));
    json_object_set_new(root, "faults", faults_json(&result->details));
    json_object_set_new(root, "profiles", fits_json(&result->fits));
    json_object_set_new(root, "kinds", kinds_json(&result->details, result->asked.device.contract));
    json_object_set_new(root, "operations", operations_json(result));
    json_object_set_new(root, "largest_error", largest_error_json(&result->details));
    json_object_set_new(root, "errors", errors_json(&result->details.errors, NO_OPERATION));
    json_object_set_new(root, "coverage", coverage_json(result->bins));
    json_object_set_new(root, "grade", grade_json(&result->gate_faults));
    json_object_set_new(root, "skipped", json_integer((json_int_t)result->details.all.skipped));
    json_object_set_new(root, "waived", json_integer((json_int_t)result->details.all.waived));
    json_object_set_new(root, "waivers", waivers_json(&result->waivers, result->details.by_waiver));
    json_object_set_new(root, "claims", claims_json(&result->claims));
    json_object_set_new(root, "link", link_json(total_link_use()));
    json_object_set_new(root, "warnings", warnings_json());
    dump_with_record(file, root, result);
    json_decref(root);
    return close_file(file, result->asked.json, why);
}
