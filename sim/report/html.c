#include "report/html.h"

#include <inttypes.h>
#include <stdlib.h>

#include "operation/model.h"
#include "operation/names.h"
#include "report/coverage_report.h"
#include "report/describe.h"
#include "report/details.h"
#include "report/error_plot.h"
#include "report/html_claims.h"
#include "report/quoting.h"
#include "support/array.h"
#include "support/files.h"
#include "support/version.h"
#include "vector/print.h"

static const char style[] =
    "body{font:15px/1.45 system-ui,sans-serif;max-width:72em;margin:2em auto;padding:0 1em;"
    "color:#1c1c1c;background:#fff}"
    "table{border-collapse:collapse;margin:.6em 0}"
    "th,td{border:1px solid #c8c8c8;padding:.2em .7em;text-align:left;vertical-align:top}"
    "th{background:#f2f2f2}td.count{text-align:right}"
    "code,pre,.bits td{font:13px/1.5 ui-monospace,monospace}"
    "pre{background:#f5f5f5;padding:.6em;white-space:pre-wrap;overflow-wrap:anywhere}"
    ".good{background:#e1f4e1}.bad{background:#fbdfdc}.open{background:#fff2cc}"
    ".lines{white-space:pre-wrap}#record td{overflow-wrap:anywhere}td "
    "ul{margin:0;padding-left:1.2em}"
    "#claims code{white-space:nowrap}"
    ".verdict{font-size:1.25em;padding:.5em .8em}"
    ".shrunk{max-height:40em;overflow:auto}"
    "section{border-top:1px solid #c8c8c8;margin-top:1.4em}";

static void print_head(FILE *out, const verdict *result, int status) {
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width\">\n",
          out);
    print_element(out, "<title>fpcosim: ", result->device_name.chars, "</title>\n");
    fprintf(out, "<style>%s</style>\n<h1>fpcosim %s: ", style, result->asked.command);
    print_element(out, "", result->device_name.chars, "</h1>\n");
    if (status == EXIT_MATCHED || status == EXIT_MISMATCH) {
        fprintf(out, "<p class=\"verdict %s\">%" PRIu64 " passed, %" PRIu64 " failed",
                status ? "bad" : "good", result->passed, result->failed);
        if (result->claims.count)
            fprintf(out, "; claims proved: %zu of %zu", count_claims(&result->claims, CLAIM_PROVED),
                    result->claims.count);
        fputs("</p>\n", out);
    } else {
        print_element(
            out, "<p class=\"verdict bad\">The run did not finish, so it is no pass.</p>\n<pre>",
            result->why.status ? result->why.text : "Interrupted.", "</pre>\n");
    }
}

static void print_summary(FILE *out, const verdict *result) {
    if (result->failed && result->asked.device.contract && !result->asked.keep_going)
        fputs("<p>Generated vectors stop soon after the first failure. <code>--keep-going</code> "
              "runs them all.</p>\n",
              out);
    if (result->ignored.length)
        print_element(out, "<p>Not checked: ", result->ignored.chars, "</p>\n");
    fputs("<ul>\n", out);
    for (const suite *at = result->suites; at; at = at->next) {
        print_element(out, "<li>", at->name, "");
        fprintf(out, ": %" PRIu64 " of %" PRIu64 " vectors match", at->passed,
                at->passed + at->failed);
        print_element(out, at->remark.length ? "; " : "", chars_of(at->remark), "");
        if (at->failures)
            print_element(out, "<pre>", at->failures, "</pre>");
        fputs("</li>\n", out);
    }
    fputs("</ul>\n", out);
    const tally *details = &result->details;
    if (details->all.skipped)
        fprintf(out, "<p><code>--skip</code> left out %" PRIu64 " of the vectors given.</p>\n",
                details->all.skipped);
    if (details->largest_error)
        fprintf(out,
                "<p>Largest error that <code>--ulp</code> let pass: %" PRIu64
                " ulp, in <code>%s</code></p>\n",
                details->largest_error, print_step(details->largest_error_line).chars);
}

static void print_warnings(FILE *out) {
    if (!warning_at(0))
        return;
    fputs("<h2>Warnings</h2>\n<ul id=\"warnings\">\n", out);
    for (size_t i = 0; warning_at(i); i++)
        print_element(out, "<li class=\"open lines\">", warning_at(i), "</li>\n");
    fputs("</ul>\n", out);
}

static void print_cell(FILE *out, const tally *details, const table_row *row, unsigned column) {
    const vector_counts *counts = row->cells[column];
    if (!counts) {
        fputs("<td></td>", out);
        return;
    }
    fprintf(out, "<td class=\"count %s\">%" PRIu64 " passed",
            counts->failed   ? "bad"
            : counts->passed ? "good"
                             : "open",
            counts->passed);
    if (counts->failed)
        fprintf(out, "<br>%" PRIu64 " failed:", counts->failed);
    for (size_t i = 0; counts->failed && i < details->kind_count; i++)
        if (is_in_cell(&details->kinds[i], row, column))
            fprintf(out, " <a href=\"#kind%zu\">#%zu</a>", i + 1, i + 1);
    fputs("</td>", out);
}

static void print_results(FILE *out, const verdict *result) {
    const result_table table = tabulate(result);
    if (!table.count)
        return;
    fputs("<h2>By operation and mode</h2>\n<table id=\"results\">\n<tr><th>Operation</th>", out);
    for (unsigned column = 0; column < TABLE_COLUMNS; column++)
        if (table.columns >> column & 1)
            fprintf(out, "<th>%s</th>", column == NO_MODE ? "no mode" : round_names[column]);
    FOR_EACH(const table_row, row, table.rows, table.count) {
        print_element(out, "</tr>\n<tr><td><code>", spell_without_round(row->op).chars,
                      "</code></td>");
        for (unsigned column = 0; column < TABLE_COLUMNS; column++)
            if (table.columns >> column & 1)
                print_cell(out, &result->details, row, column);
    }
    fputs("</tr>\n</table>\n", out);
    free(table.rows);
}

static void print_decoded(FILE *out, const verdict *result, const kind_record *record) {
    long_text operands = describe_operands(record->line, "; ");
    if (operands.length)
        print_element(out, "<p>", operands.chars, "</p>\n");
    free_long_text(&operands);
    if (same_answer(record->wanted, record->given))
        return;
    const answer_table table =
        compare_answers(result->asked.device.contract, record->line, record->wanted, record->given);
    const decoded wanted = table.wanted, given = table.given;
    print_element(out, "<table class=\"bits\">\n<tr><th></th><th>right</th><th>",
                  table.is_the_models ? "model" : result->device_name.chars, "</th></tr>\n");
    for (size_t i = 0; i < wanted.count; i++) {
        const char *left = wanted.fields[i].value.chars, *right = given.fields[i].value.chars;
        fprintf(out, "<tr%s><th>%s</th>", strcmp(left, right) != 0 ? " class=\"bad\"" : "",
                wanted.fields[i].name);
        print_element(out, "<td>", left, "</td>");
        print_element(out, "<td>", right, "</td></tr>\n");
    }
    fputs("</table>\n", out);
}

static void print_shrunk(FILE *out, const char *lines, const char *first) {
    if (strchr(lines, '\n')[1])
        print_element(out, "<p>It needs these lines:</p>\n<pre class=\"shrunk\">", lines,
                      "</pre>\n");
    else if (strncmp(lines, first, strlen(first)) != 0)
        print_element(out, "<p>Shrunk:</p>\n<pre class=\"shrunk\">", lines, "</pre>\n");
}

static void print_failure(FILE *out, const verdict *result, size_t index) {
    const kind_record *record = &result->details.kinds[index];
    fprintf(out, "<section id=\"kind%zu\">\n<h3>#%zu %s: %s, %" PRIu64 " time%s</h3>\n", index + 1,
            index + 1, spell_kind_operation(record).chars, describe_kind(record->kind).chars,
            record->count, record->count == 1 ? "" : "s");
    print_element(out, "<pre>", print_line(record->line, record->wanted).chars, "</pre>\n");
    if (record->kind.fate != STEP_WRONG)
        print_element(out, "<p>What happened: ", fate_sentence(record->kind.fate), ".</p>\n");
    print_decoded(out, result, record);
    const text cause = cause_of_kind(&result->details, record);
    if (cause.length)
        print_element(out, "<p><b>Likely cause:</b> ", cause.chars, "</p>\n");
    if (record->shrunk)
        print_shrunk(out, record->shrunk, print_step(record->line).chars);
    if (record->replay)
        print_element(out, "<p>Replay:</p>\n<pre class=\"replay\">", record->replay, "</pre>\n");
    fputs("</section>\n", out);
}

static void print_grade_html(FILE *out, const grade *found) {
    if (!found->is_made)
        return;
    char *printed;
    size_t length;
    FILE *lines = require_memory(open_memstream(&printed, &length));
    print_grade(lines, found);
    fclose(lines);
    print_element(out, "<h2>Grade</h2>\n<pre>", printed, "</pre>\n");
    free(printed);
}

static void print_entry(FILE *out, const char *name, const char *value) {
    print_element(out, "<tr><th>", name, "</th>");
    print_element(out, "<td><code>", value, "</code></td></tr>\n");
}

static void print_entries(FILE *out, const char *heading, json_t *object) {
    const char *name;
    const json_t *value;
    if (json_object_size(object))
        fprintf(out, "</table>\n<h3>%s</h3>\n<table>\n", heading);
    json_object_foreach(object, name, value) print_entry(out, name, json_string_value(value));
}

static void print_record(FILE *out, const verdict *result) {
    text seed = {0};
    text_addf(&seed, "%" PRIu64, result->asked.seed);
    fputs("<h2>Record</h2>\n<div id=\"record\">\n<table>\n", out);
    print_entry(out, "Version", fpcosim_version);
    print_entry(out, "Date", result->record.date);
    print_entry(out, "Command", result->record.command);
    print_entry(out, "Seed", seed.chars);
    print_entries(out, "Tools", result->record.tools);
    print_entries(out, "Sources, with their SHA-256", result->record.sources);
    fputs("</table>\n</div>\n", out);
}

bool write_html(const verdict *result, int status, problem *why) {
    FILE *out = create_file(result->asked.html, why);
    if (!out)
        return false;
    print_head(out, result, status);
    /* What had passed before an interrupt must not look like a pass. */
    const bool shows_passes = status != EXIT_INTERRUPTED;
    if (shows_passes)
        print_summary(out, result);
    print_warnings(out);
    print_claims_html(out, &result->claims);
    if (shows_passes)
        print_results(out, result);
    print_errors_html(out, &result->details.errors, result->asked.device.contract);
    if (result->details.kind_count)
        fputs("<h2>Failures, by kind</h2>\n", out);
    for (size_t i = 0; i < result->details.kind_count; i++)
        print_failure(out, result, i);
    if (shows_passes)
        print_coverage_html(out, result->bins);
    print_grade_html(out, &result->gate_faults);
    print_record(out, result);
    fputs("</html>\n", out);
    return close_file(out, result->asked.html, why);
}
