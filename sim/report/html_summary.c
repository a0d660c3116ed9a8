#include "report/html_summary.h"

#include <inttypes.h>
#include <stdlib.h>

#include "operation/names.h"
#include "report/coverage_report.h"
#include "report/details.h"
#include "report/quoting.h"
#include "support/array.h"

static const char not_run[] = "<td class=\"none\">not run</td>";

/* A row: an operation in all its modes, or else a suite or a claim. */
typedef struct {
    const char *name;
    bool is_simulated;
    vector_counts counts;
    bin_score covered;
    const claim *claims[TABLE_COLUMNS];
    size_t claim_count;
} summary_row;

static void print_simulated(FILE *out, const summary_row *row) {
    const vector_counts counts = row->counts;
    if (!row->is_simulated) {
        fputs("<td></td>", out);
        return;
    }
    fprintf(out, "<td class=\"count %s\">%" PRIu64 " passed",
            counts.failed   ? "bad"
            : counts.passed ? "good"
                            : "open",
            counts.passed);
    if (counts.failed)
        fprintf(out, ", <b>%" PRIu64 " failed</b>", counts.failed);
    if (counts.skipped)
        fprintf(out, ", %" PRIu64 " skipped", counts.skipped);
    fputs("</td>", out);
}

static void print_covered(FILE *out, bin_score covered) {
    if (covered.bins)
        fprintf(out, "<td class=\"count %s\">%zu of %zu bins</td>",
                covered.reached < covered.bins ? "open" : "good", covered.reached, covered.bins);
    else
        fputs("<td class=\"none\">no bins</td>", out);
}

/* Operations share their gates, so they share a grade. */
static void print_graded(FILE *out, const grade *found, size_t rows) {
    fprintf(out, "<td rowspan=\"%zu\" class=\"%s\">", rows,
            !found->is_made           ? "none"
            : found->undecided.faults ? "open"
                                      : "good");
    if (found->is_made)
        fprintf(out,
                "Of the design's %zu stuck-at faults:<br>%zu seen<br>%zu without effect<br>%zu "
                "undecided</td>",
                graded_faults(found), found->seen, found->no_effect, found->undecided.faults);
    else
        fputs("not run</td>", out);
}

/* The worst of its claims speaks for the row. */
static void print_proved(FILE *out, const summary_row *row) {
    const claim *worst = NULL;
    size_t proved = 0;
    for (size_t i = 0; i < row->claim_count; i++) {
        const claim *one = row->claims[i];
        proved += one->status == CLAIM_PROVED;
        if (!worst || worst->status == CLAIM_PROVED || one->status == CLAIM_REFUTED)
            worst = one;
    }
    if (!worst) {
        fputs(not_run, out);
        return;
    }
    fprintf(out, "<td class=\"%s\"><a href=\"#claims\">%s</a>",
            proved == row->claim_count                            ? "good"
            : worst->status == CLAIM_REFUTED && !worst->is_waived ? "bad"
                                                                  : "open",
            worst->is_waived ? "not proved, as failures are waived"
                             : claim_status_name(worst->status));
    if (proved && row->claim_count > 1)
        fprintf(out, "%s in %zu of %zu modes", proved < row->claim_count ? "; proved" : "", proved,
                row->claim_count);
    fputs("</td>", out);
}

/* `graded_rows` is 0 but in the first row. */
static void print_row(FILE *out, const verdict *result, const summary_row *row,
                      size_t graded_rows) {
    print_element(out, "<tr><td><code>", row->name, "</code></td>");
    print_simulated(out, row);
    print_covered(out, row->covered);
    if (graded_rows)
        print_graded(out, &result->gate_faults, graded_rows);
    print_proved(out, row);
    if (row->counts.waived)
        fprintf(out, "<td class=\"count open\"><a href=\"#waivers\">%" PRIu64 "</a></td></tr>\n",
                row->counts.waived);
    else
        fputs("<td class=\"count none\">0</td></tr>\n", out);
}

/* With its modes, as one that was not named was not checked. */
static text spell_row(const table_row *cells) {
    text name = spell_without_round(cells->op);
    for (unsigned column = 0; column < NO_MODE; column++)
        if (cells->cells[column])
            text_add_word(&name, round_names[column]);
    return name;
}

static void print_operation_row(FILE *out, const verdict *result, const table_row *cells,
                                size_t graded_rows) {
    const text name = spell_row(cells);
    summary_row row = {.name = name.chars,
                       .is_simulated = true,
                       .covered = score_of_operation(result->bins, cells->op)};
    for (unsigned column = 0; column < TABLE_COLUMNS; column++) {
        if (!cells->cells[column])
            continue;
        const size_t op_index = (size_t)(cells->cells[column] - result->details.by_op);
        add_counts(&row.counts, *cells->cells[column]);
        if (op_index < result->claims.count)
            row.claims[row.claim_count++] = &result->claims.at[op_index];
    }
    print_row(out, result, &row, graded_rows);
}

/* Our own units and merged shards have no counts by operation, so their suites stand in. */
void print_summary_html(FILE *out, const verdict *result) {
    const result_table table = tabulate(result);
    const claim_list *claims = &result->claims;
    const suite *suites = table.count ? NULL : result->suites;
    const size_t lone_claims = table.count ? claims->has_control : claims->count;
    size_t rows = table.count + lone_claims, printed = 0;
    for (const suite *at = suites; at; at = at->next)
        rows++;
    if (!rows)
        return;
    fprintf(out,
            "<table "
            "id=\"summary\">\n<thead><tr><th>%s</th><th>Simulated</th><th>Covered</th><th>Graded</"
            "th><th>Proved</th><th>Waived</th></tr></thead>\n",
            suites ? "Vectors" : "Operation");
    FOR_EACH(const table_row, cells, table.rows, table.count)
        print_operation_row(out, result, cells, printed++ ? 0 : rows);
    for (const suite *at = suites; at; at = at->next)
        print_row(out, result,
                  &(summary_row){
                      .name = at->name,
                      .is_simulated = true,
                      .counts = {.passed = at->passed, .failed = at->failed, .waived = at->waived}},
                  printed++ ? 0 : rows);
    for (size_t i = claims->count - lone_claims; i < claims->count; i++)
        print_row(out, result,
                  &(summary_row){.name = claims->at[i].operation.chars,
                                 .claims = {&claims->at[i]},
                                 .claim_count = 1},
                  printed++ ? 0 : rows);
    fputs("</table>\n", out);
    free(table.rows);
}
