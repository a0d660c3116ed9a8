#include "report/junit.h"

#include <inttypes.h>

#include "report/quoting.h"
#include "support/array.h"
#include "support/files.h"
#include "support/version.h"
#include "vector/print.h"

static void print_property(FILE *file, const char *prefix, const char *name, const char *value) {
    fprintf(file, "      <property name=\"%s", prefix);
    print_markup_text(file, name);
    print_element(file, "\" value=\"", value, "\"/>\n");
}

static void print_number(FILE *file, const char *name, uint64_t number) {
    text value = {0};
    text_addf(&value, "%" PRIu64, number);
    print_property(file, "", name, value.chars);
}

static void print_each(FILE *file, const char *prefix, json_t *object) {
    const char *name;
    const json_t *value;
    json_object_foreach(object, name, value)
        print_property(file, prefix, name, json_string_value(value));
}

static void print_properties(FILE *file, const verdict *result) {
    const tally *details = &result->details;
    fputs("    <properties>\n", file);
    print_property(file, "", "version", fpcosim_version);
    print_property(file, "", "date", result->record.date);
    print_property(file, "", "command", result->record.command);
    print_number(file, "seed", result->asked.seed);
    print_each(file, "tool:", result->record.tools);
    print_each(file, "source:", result->record.sources);
    if (result->ignored.length)
        print_property(file, "", "ignored", result->ignored.chars);
    if (details->all.skipped)
        print_number(file, "skipped", details->all.skipped);
    if (result->waivers.count)
        print_number(file, "waived", details->all.waived);
    for (size_t i = 0; i < result->waivers.count; i++) {
        long_text name = spell_waiver(&result->waivers.at[i]);
        text count = {0};
        text_addf(&count, "%" PRIu64, details->by_waiver[i]);
        print_property(file, "waiver:", name.chars, count.chars);
        free_long_text(&name);
    }
    if (details->largest_error) {
        print_number(file, "largest_error", details->largest_error);
        print_property(file, "", "largest_error_vector",
                       print_step(details->largest_error_line).chars);
    }
    fputs("    </properties>\n", file);
}

static void open_test_case(FILE *file, const verdict *result, const char *group, const char *name,
                           double seconds) {
    fprintf(file, "    <testcase classname=\"fpcosim.%s%s\" time=\"%.3f\" name=\"",
            result->asked.command, group, seconds);
    print_element(file, "", name, "\">\n");
}

static bool was_interrupted(const suite *one, int status) {
    return status == EXIT_INTERRUPTED && !one->failed;
}

static void print_suite(FILE *file, const verdict *result, const suite *one, int status) {
    open_test_case(file, result, "", one->name, one->seconds);
    if (one->failed) {
        fprintf(file, "      <failure message=\"%" PRIu64 " failed\">", one->failed);
        print_element(file, "", one->failures ? one->failures : "", "</failure>\n");
    }
    if (was_interrupted(one, status)) {
        fputs("      <skipped message=\"interrupted\"/>\n", file);
    } else {
        fprintf(file, "      <system-out>%" PRIu64 " passed, %" PRIu64 " failed", one->passed,
                one->failed);
        if (one->waived)
            fprintf(file, ", %" PRIu64 " waived", one->waived);
        print_element(file, one->remark.length ? "; " : "", chars_of(one->remark),
                      "</system-out>\n");
    }
    fputs("    </testcase>\n", file);
}

static void print_claim_case(FILE *file, const verdict *result, const claim *one) {
    const char *status = claim_status_name(one->status);
    open_test_case(file, result, ".claims", one->operation.chars, one->seconds);
    if (one->is_waived) {
        print_element(file, "      <skipped message=\"not proved: ", one->reason, "\"/>\n");
    } else if (one->status != CLAIM_PROVED) {
        fprintf(file, "      <%s type=\"%s\" message=\"%s: ",
                one->status == CLAIM_REFUTED ? "failure" : "error", status, status);
        print_element(file, "", one->reason, "\"/>\n");
    }
    fputs("      <system-out>", file);
    print_claim(file, one);
    fprintf(file, "Method: %s\n", claim_method_name(one->method));
    for (size_t i = 0; assumption_at(&result->claims, one, i); i++)
        print_element(file, "Assumes: ", assumption_at(&result->claims, one, i), "\n");
    fputs("</system-out>\n    </testcase>\n", file);
}

static void print_head(FILE *file, const verdict *result, int status, bool unfinished) {
    const claim_list *claims = &result->claims;
    size_t tests = unfinished + claims->count, failures = 0, errors = unfinished, skipped = 0;
    FOR_EACH(const claim, one, claims->at, claims->count)
        if (one->is_waived)
            skipped++;
        else if (one->status == CLAIM_REFUTED)
            failures++;
        else
            errors += one->status != CLAIM_PROVED;
    for (const suite *at = result->suites; at; at = at->next) {
        tests++;
        failures += at->failed != 0;
        skipped += was_interrupted(at, status);
    }
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"fpcosim\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
            "skipped=\"%zu\">\n",
            tests, failures, errors, skipped);
}

static void print_kinds_of(FILE *file, const tally *details, uint32_t op) {
    FOR_EACH(const kind_record, one, details->kinds, details->kind_count)
        if (showed_in(one, op)) {
            print_element(file, "", describe_kind(one->kind).chars, ": ");
            print_element(file, "", print_line(one->line, one->wanted).chars, "\n");
        }
}

/* Why an operation that has not failed is no pass, or NULL. */
static const char *excuse_for(const verdict *result, vector_counts counts, int status) {
    return counts.failed                ? NULL
           : status == EXIT_INTERRUPTED ? "interrupted"
           : result->why.status         ? "the run ended in an error"
           : counts.passed              ? NULL
           : counts.waived              ? "every vector was waived"
                                        : "it met no vector";
}

/* A suite of their own, as the first counts the same vectors by where they came from. */
static void print_operations(FILE *file, const verdict *result, int status) {
    const design_contract *contract = result->asked.device.contract;
    const vector_counts *by_op = result->details.by_op;
    if (!by_op)
        return;
    size_t failures = 0, skipped = 0;
    FOR_EACH(const vector_counts, counts, by_op, contract->op_count) {
        failures += counts->failed != 0;
        skipped += excuse_for(result, *counts, status) != NULL;
    }
    fprintf(file,
            "  <testsuite name=\"fpcosim.operations\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
            "skipped=\"%zu\">\n",
            contract->op_count, failures, skipped);
    for (size_t i = 0; i < contract->op_count; i++) {
        const char *excuse = excuse_for(result, by_op[i], status);
        open_test_case(file, result, ".operations", print_operation(contract->ops[i].op).chars, 0);
        if (by_op[i].failed) {
            fprintf(file, "      <failure message=\"%" PRIu64 " failed\">", by_op[i].failed);
            print_kinds_of(file, &result->details, contract->ops[i].op);
            fputs("</failure>\n", file);
        }
        if (excuse)
            fprintf(file, "      <skipped message=\"%s\"/>\n", excuse);
        if (status != EXIT_INTERRUPTED)
            fprintf(file,
                    "      <system-out>%" PRIu64 " passed, %" PRIu64 " failed, %" PRIu64
                    " waived</system-out>\n",
                    by_op[i].passed, by_op[i].failed, by_op[i].waived);
        fputs("    </testcase>\n", file);
    }
    fputs("  </testsuite>\n", file);
}

bool write_junit(const verdict *result, int status, problem *why) {
    FILE *file = create_file(result->asked.junit, why);
    if (!file)
        return false;
    const bool unfinished = status != EXIT_MATCHED && status != EXIT_MISMATCH;
    print_head(file, result, status, unfinished);
    print_properties(file, result);
    for (const suite *at = result->suites; at; at = at->next)
        print_suite(file, result, at, status);
    FOR_EACH(const claim, one, result->claims.at, result->claims.count)
        print_claim_case(file, result, one);
    if (unfinished) {
        open_test_case(file, result, "", "completion", 0);
        print_element(file, "      <error message=\"",
                      result->why.status ? result->why.text : "interrupted",
                      "\"/>\n    </testcase>\n");
    }
    print_element(file, "    <system-out>", result->first.found ? result->first.report : "",
                  "</system-out>\n    <system-err>");
    for (size_t i = 0; warning_at(i); i++)
        print_element(file, "", warning_at(i), "\n");
    fputs("</system-err>\n  </testsuite>\n", file);
    print_operations(file, result, status);
    fputs("</testsuites>\n", file);
    return close_file(file, result->asked.junit, why);
}
