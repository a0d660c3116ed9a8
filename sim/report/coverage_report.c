#include "report/coverage_report.h"

#include "operation/names.h"
#include "report/quoting.h"

enum { MOST_OPERATIONS_IN_FULL = 2 };

/* Some of the covered operations, by their places. A row is one operation in all its modes. */
typedef struct {
    const coverage *bins;
    size_t start, end;
} span;

static span whole_span(const coverage *bins) {
    return (span){bins, 0, covered_op_count(bins)};
}

static uint32_t without_mode(const coverage *bins, size_t place) {
    return with_round(operation_of(covered_op(bins, place))->meaning, FPM_RNE);
}

/* Empty past the last. */
static span row_from(const coverage *bins, size_t start) {
    span row = {bins, start, start};
    while (row.end < covered_op_count(bins) &&
           without_mode(bins, row.end) == without_mode(bins, start) &&
           covered_lane(bins, row.end) == covered_lane(bins, start))
        row.end++;
    return row;
}

#define FOR_EACH_ROW(row, all)                                                                     \
    for (span row = row_from(all, 0); (row).start < (row).end; (row) = row_from(all, (row).end))

static text row_name(span row) {
    const uint32_t op = covered_op(row.bins, row.start);
    text name = row.end - row.start > 1 ? spell_without_round(op) : spell_operation(op);
    if (covered_lane(row.bins, row.start) != NOT_A_LANE)
        text_addf(&name, ", lane %d", covered_lane(row.bins, row.start));
    return name;
}

static bin_score group_score(span some, size_t group) {
    bin_score sum = {0};
    for (size_t place = some.start; place < some.end; place++)
        for (int bin = 0; bin < group_size(group); bin++) {
            const bin_state state = state_of_bin(some.bins, place, group, bin);
            sum.reached += state == BIN_REACHED;
            sum.bins += state != BIN_UNREACHABLE;
        }
    return sum;
}

static bin_score total_score(span some) {
    bin_score sum = {0};
    for (size_t group = 0; group_name(group); group++) {
        const bin_score more = group_score(some, group);
        sum.reached += more.reached;
        sum.bins += more.bins;
    }
    return sum;
}

/* The bin's name, with the modes that missed it unless all did. Empty if none did. */
static text describe_miss(span row, size_t group, int bin) {
    text modes = {0};
    size_t missed = 0;
    for (size_t place = row.start; place < row.end; place++)
        if (state_of_bin(row.bins, place, group, bin) == BIN_MISSED)
            text_addf(&modes, "%s%s", missed++ ? ", " : "",
                      round_names[operation_of(covered_op(row.bins, place))->spec.round]);
    if (!missed)
        return modes;
    text name = spell_bin(row.bins, row.start, group, bin);
    if (missed < row.end - row.start)
        text_addf(&name, " (%s)", modes.chars);
    return name;
}

static void print_group(FILE *out, span row, size_t group) {
    const bin_score counted = group_score(row, group);
    if (!counted.bins)
        return;
    fprintf(out, "    %-24s%6zu of %zu\n", group_name(group), counted.reached, counted.bins);
    for (int bin = 0; bin < group_size(group); bin++) {
        const text miss = describe_miss(row, group, bin);
        if (miss.length)
            fprintf(out, "      missed: %s\n", miss.chars);
    }
}

bin_score score_of_operation(const coverage *bins, uint32_t op) {
    bin_score sum = {0};
    for (size_t place = 0; bins && place < covered_op_count(bins); place++)
        if (without_mode(bins, place) == op) {
            const bin_score more = total_score((span){bins, place, place + 1});
            sum.reached += more.reached;
            sum.bins += more.bins;
        }
    return sum;
}

void print_coverage(FILE *out, const coverage *bins) {
    if (!bins)
        return;
    size_t rows = 0;
    FOR_EACH_ROW(row, bins)
        rows++;
    const bin_score all = total_score(whole_span(bins));
    fprintf(out, "\nCoverage: %zu of %zu bins reached\n", all.reached, all.bins);
    FOR_EACH_ROW(row, bins) {
        const bin_score own = total_score(row);
        fprintf(out, "  %s: %zu of %zu\n", row_name(row).chars, own.reached, own.bins);
        for (size_t group = 0; group_name(group); group++) {
            const bin_score counted = group_score(row, group);
            if (rows <= MOST_OPERATIONS_IN_FULL || counted.reached < counted.bins)
                print_group(out, row, group);
        }
    }
}

static void print_html_group(FILE *out, span row, size_t group) {
    const bin_score counted = group_score(row, group);
    if (!counted.bins)
        return;
    fprintf(out, "<tr><td>%s</td><td class=\"count %s\">%zu of %zu</td><td>", group_name(group),
            counted.reached < counted.bins ? "open" : "good", counted.reached, counted.bins);
    if (counted.reached < counted.bins) {
        fprintf(out, "<details><summary>%zu missed</summary>", counted.bins - counted.reached);
        for (int bin = 0; bin < group_size(group); bin++) {
            const text miss = describe_miss(row, group, bin);
            print_markup_text(out, miss.chars);
            fputs(miss.length ? "<br>" : "", out);
        }
        fputs("</details>", out);
    }
    fputs("</td></tr>\n", out);
}

void print_coverage_html(FILE *out, const coverage *bins) {
    if (!bins || !total_score(whole_span(bins)).bins)
        return;
    const bin_score all = total_score(whole_span(bins));
    fprintf(out, "<h2>Coverage</h2>\n<div id=\"coverage\">\n<p>%zu of %zu bins reached</p>\n",
            all.reached, all.bins);
    FOR_EACH_ROW(row, bins) {
        const bin_score own = total_score(row);
        fprintf(out, "<details><summary class=\"%s\"><code>",
                own.reached < own.bins ? "open" : "good");
        print_markup_text(out, row_name(row).chars);
        fprintf(out, "</code>: %zu of %zu</summary>\n<table>\n", own.reached, own.bins);
        for (size_t group = 0; group_name(group); group++)
            print_html_group(out, row, group);
        fputs("</table>\n</details>\n", out);
    }
    fputs("</div>\n", out);
}

static json_t *with_score(json_t *object, bin_score counted) {
    json_object_set_new(object, "reached", json_integer((json_int_t)counted.reached));
    json_object_set_new(object, "bins", json_integer((json_int_t)counted.bins));
    return object;
}

static json_t *group_json(span one, size_t group) {
    json_t *missed = json_array();
    for (int bin = 0; bin < group_size(group); bin++)
        if (state_of_bin(one.bins, one.start, group, bin) == BIN_MISSED)
            json_array_append_new(missed, json_string(describe_miss(one, group, bin).chars));
    return with_score(json_pack("{ss so}", "name", group_name(group), "missed", missed),
                      group_score(one, group));
}

json_t *coverage_json(const coverage *bins) {
    if (!bins)
        return json_null();
    json_t *operations = json_array();
    for (span one = {bins, 0, 1}; one.start < covered_op_count(bins); one.start = one.end++) {
        json_t *groups = json_array();
        for (size_t group = 0; group_name(group); group++)
            if (group_score(one, group).bins)
                json_array_append_new(groups, group_json(one, group));
        json_array_append_new(
            operations,
            with_score(json_pack("{ss so}", "operation", row_name(one).chars, "groups", groups),
                       total_score(one)));
    }
    return with_score(json_pack("{so}", "operations", operations), total_score(whole_span(bins)));
}
