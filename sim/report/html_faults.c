#include "report/html_faults.h"

#include <inttypes.h>
#include <stdlib.h>

#include "operation/names.h"
#include "report/describe.h"
#include "report/details.h"
#include "report/faults.h"
#include "report/html_source.h"
#include "report/quoting.h"
#include "support/array.h"
#include "vector/print.h"

/* ---- Filters. Each is a radio button, and the class of what it leaves in view. */

enum { IN_VALUE, IN_FLAGS, IN_HANDSHAKE, ASPECT_COUNT };
static const char *const aspects[] = {"value", "flags", "handshake"};

static bool has_aspect(failure_kind kind, unsigned aspect) {
    const bool in_flags = kind.missing_flags || kind.extra_flags;
    return is_handshake_fault(kind.fate) ? aspect == IN_HANDSHAKE
           : aspect == IN_FLAGS          ? in_flags
                                : aspect == IN_VALUE && (kind.value != VALUE_RIGHT || !in_flags);
}

static size_t first_of_operation(const tally *sum, uint32_t op) {
    size_t first = 0;
    while (sum->kinds[first].kind.op != op)
        first++;
    return first;
}

static void print_classes(FILE *out, const tally *sum, const kind_record *record) {
    fprintf(out, " op%zu", first_of_operation(sum, record->kind.op));
    for (unsigned aspect = 0; aspect < ASPECT_COUNT; aspect++)
        if (has_aspect(record->kind, aspect))
            fprintf(out, " %s", aspects[aspect]);
}

/* The first of a group has no class, and shows all. On paper nothing is left out. */
static void print_button(FILE *out, const char *group, const char *class, const char *label) {
    if (class)
        fprintf(out,
                "<style>@media screen{#%s:checked~article:not(.%s),#%s:checked~article "
                ".kind:not(.%s){display:none}}</style>",
                class, class, class, class);
    else
        fprintf(out, "<b class=\"filter\">By %s</b>", group);
    fprintf(out, "<input type=\"radio\" name=\"%s\" id=\"%s\"%s><label for=\"%s\">", group,
            class ? class : group, class ? "" : " checked", class ? class : group);
    print_element(out, "", label, "</label>\n");
}

static void print_filters(FILE *out, const tally *sum) {
    print_button(out, "operation", NULL, "all");
    for (size_t i = 0; i < sum->kind_count; i++) {
        text class = {0};
        text_addf(&class, "op%zu", i);
        if (first_of_operation(sum, sum->kinds[i].kind.op) == i)
            print_button(out, "operation", class.chars,
                         spell_without_round(sum->kinds[i].kind.op).chars);
    }
    print_button(out, "difference", NULL, "all");
    for (unsigned aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        bool is_met = false;
        FOR_EACH(const kind_record, one, sum->kinds, sum->kind_count)
            is_met |= has_aspect(one->kind, aspect);
        if (is_met)
            print_button(out, "difference", aspects[aspect], aspects[aspect]);
    }
}

/* ---- The faults. */

static void print_cause(FILE *out, text cause, uint64_t failures) {
    if (!cause.length)
        return;
    fprintf(out, "<p><b>%s:</b> ", cause_heading(failures).chars);
    print_element(out, "", cause.chars, "</p>\n");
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

static void print_kind(FILE *out, const verdict *result, size_t index, const design_fault *fault) {
    const kind_record *record = &result->details.kinds[index];
    fprintf(out, "<section id=\"kind%zu\" class=\"kind", index + 1);
    print_classes(out, &result->details, record);
    fprintf(out, "\">\n<h4>#%zu ", index + 1);
    print_element(out, "", spell_kind_operation(record).chars, ": ");
    print_markup_text(out, describe_kind(record->kind).chars);
    fprintf(out, ", %" PRIu64 " time%s</h4>\n", record->count, record->count == 1 ? "" : "s");
    print_element(out, "<pre>", print_line(record->line, record->wanted).chars, "</pre>\n");
    if (record->kind.fate != STEP_WRONG)
        print_element(out, "<p>What happened: ", fate_sentence(record->kind.fate), ".</p>\n");
    print_decoded(out, result, record);
    if (!fault->cause.length)
        print_cause(out, cause_of_kind(&result->details, record),
                    evidence_for(&result->details, record));
    if (record->shrunk)
        print_shrunk(out, record->shrunk, print_step(record->line).chars);
    if (record->replay)
        print_element(out, "<p>Replay:</p>\n<pre class=\"replay\">", record->replay, "</pre>\n");
    fputs("</section>\n", out);
}

static void print_fault(FILE *out, const verdict *result, const design_fault *fault,
                        size_t number) {
    fputs("<article class=\"fault", out);
    FOR_EACH(const size_t, place, fault->kinds, fault->kind_count)
        print_classes(out, &result->details, &result->details.kinds[*place]);
    fprintf(out, "\">\n<h3>Fault %zu: %" PRIu64 " failure%s, of %zu kind%s</h3>\n", number,
            fault->count, fault->count == 1 ? "" : "s", fault->kind_count,
            fault->kind_count == 1 ? "" : "s");
    print_cause(out, fault->cause,
                evidence_for(&result->details, &result->details.kinds[fault->kinds[0]]));
    print_suspects_html(out, &fault->lines);
    FOR_EACH(const size_t, place, fault->kinds, fault->kind_count)
        print_kind(out, result, *place, fault);
    fputs("</article>\n", out);
}

static void print_profiles(FILE *out, const fit_list *fits) {
    char *said;
    FILE *plain = require_memory(open_memstream(&said, &(size_t){0}));
    print_fits(plain, fits);
    fclose(plain);
    if (*said)
        print_element(out, "<pre>", said, "</pre>\n");
    free(said);
}

void print_faults_html(FILE *out, const verdict *result) {
    if (!result->details.kind_count)
        return;
    merged_faults faults = merge_kinds(&result->details);
    fputs("<h2>Faults</h2>\n<div id=\"faults\">\n", out);
    if (result->asked.device.contract && !result->asked.keep_going)
        fputs("<p>Generated vectors stop soon after the first failure. <code>--keep-going</code> "
              "runs them all.</p>\n",
              out);
    print_profiles(out, &result->fits);
    if (result->details.kind_count > 1)
        print_filters(out, &result->details);
    for (size_t i = 0; i < faults.count; i++)
        print_fault(out, result, &faults.at[i], i + 1);
    fputs("</div>\n", out);
    free_merged_faults(&faults);
}
