#include "report/html.h"

#include <inttypes.h>
#include <stdlib.h>

#include "operation/names.h"
#include "report/coverage_report.h"
#include "report/details.h"
#include "report/error_plot.h"
#include "report/html_claims.h"
#include "report/html_faults.h"
#include "report/html_summary.h"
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
    "#claims code{white-space:nowrap}#claims th:last-child{width:45%}"
    ".verdict{font-size:1.25em;padding:.5em .8em}"
    ".shrunk{max-height:40em;overflow:auto}"
    "h1{font-size:1.6em}h2{border-bottom:2px solid #1c1c1c;margin-top:1.6em}h4{margin:.7em 0 0}"
    "a{color:inherit}#summary{width:100%}.none{color:#666}"
    "article{border:1px solid #c8c8c8;padding:0 1em .4em;margin:1em 0}"
    "section{border-top:1px solid #c8c8c8;margin-top:1em}"
    ".filter{display:block;margin-top:.5em}#faults>input{position:absolute;opacity:0}"
    "label{display:inline-block;border:1px solid #888;border-radius:1em;padding:0 "
    ".7em;margin:.15em 0;cursor:pointer}"
    ":checked+label{background:#1c1c1c;color:#fff}:focus-visible+label{outline:2px solid #06c}"
    ".suspects pre{margin:.2em 0 .6em;tab-size:4}.suspects i{font-style:normal;color:#666}"
    "mark{background:#ffe38a}"
    "@page{margin:15mm}"
    "@media print{body{font-size:10pt;margin:0;max-width:none;print-color-adjust:exact}"
    "code,pre,.bits td{font-size:8pt}a{text-decoration:none}"
    ".filter,#faults>input,label{display:none}.shrunk{max-height:none}"
    "h2,h3,h4{break-after:avoid}tr,.suspects li,.bits{break-inside:avoid}"
    "details::details-content{content-visibility:visible}}";

static void print_head(FILE *out, const verdict *result, int status) {
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
          "'unsafe-inline'\">\n",
          out);
    print_element(out, "<title>fpcosim: ", result->device_name.chars, "</title>\n");
    fprintf(out, "<style>%s</style>\n<h1>fpcosim %s: ", style, result->asked.command);
    print_element(out, "", result->device_name.chars, "</h1>\n");
    if (status == EXIT_MATCHED || status == EXIT_MISMATCH) {
        fprintf(out, "<p class=\"verdict %s\">%s",
                status                                                               ? "bad"
                : result->details.all.waived || result->gate_faults.undecided.faults ? "open"
                                                                                     : "good",
                describe_totals(result).chars);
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

static void print_suites(FILE *out, const verdict *result) {
    if (!result->suites)
        return;
    fputs("<h2>Vectors</h2>\n<ul>\n", out);
    for (const suite *at = result->suites; at; at = at->next) {
        print_element(out, "<li>", at->name, "");
        fprintf(out, ": %" PRIu64 " of %" PRIu64 " vectors match", at->passed,
                vectors_of_suite(at));
        print_element(out, at->remark.length ? "; " : "", chars_of(at->remark), "");
        if (at->failures)
            print_element(out, "<pre>", at->failures, "</pre>");
        fputs("</li>\n", out);
    }
    fputs("</ul>\n", out);
}

static void print_waivers_html(FILE *out, const verdict *result) {
    if (!result->waivers.count)
        return;
    fputs("<h3>Waivers</h3>\n<table "
          "id=\"waivers\">\n<tr><th>Kind</th><th>For</th><th>Failures</th></tr>\n",
          out);
    for (size_t i = 0; i < result->waivers.count; i++) {
        const waiver *one = &result->waivers.at[i];
        print_element(out, "<tr><td>", one->kind, "</td>");
        print_element(out, "<td><code>", *one->scope ? one->scope : "*", "</code></td>");
        fprintf(out, "<td class=\"count open\">%" PRIu64 "</td></tr>\n",
                result->details.by_waiver[i]);
    }
    fputs("</table>\n", out);
}

static void print_left_open(FILE *out, const verdict *result) {
    const tally *details = &result->details;
    if (result->ignored.length)
        print_element(out, "<p>Not checked: ", result->ignored.chars, "</p>\n");
    else if (result->suites)
        fputs("<p>No output was ignored.</p>\n", out);
    if (details->all.skipped)
        fprintf(out, "<p><code>--skip</code> left out %" PRIu64 " of the vectors given.</p>\n",
                details->all.skipped);
    if (details->largest_error) {
        fprintf(out, "<p>Largest error that <code>--ulp</code> let pass: %" PRIu64 " ulp, in ",
                details->largest_error);
        print_element(out, "<code>", print_step(details->largest_error_line).chars,
                      "</code></p>\n");
    }
}

static void print_warnings(FILE *out) {
    if (!warning_at(0))
        return;
    fputs("<h3>Warnings</h3>\n<ul id=\"warnings\">\n", out);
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
    if (counts->waived)
        fprintf(out, "<br>%" PRIu64 " waived", counts->waived);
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
        print_summary_html(out, result);
    print_record(out, result);
    fputs("<h2>Assumptions</h2>\n", out);
    print_left_open(out, result);
    print_waivers_html(out, result);
    print_warnings(out);
    print_claims_html(out, &result->claims);
    print_faults_html(out, result);
    if (shows_passes) {
        print_suites(out, result);
        print_results(out, result);
    }
    print_errors_html(out, &result->details.errors, result->asked.device.contract);
    if (shows_passes)
        print_coverage_html(out, result->bins);
    print_grade_html(out, &result->gate_faults);
    fputs("</html>\n", out);
    return close_file(out, result->asked.html, why);
}
