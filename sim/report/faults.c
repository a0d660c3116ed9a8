#include "report/faults.h"

#include <inttypes.h>
#include <stdlib.h>

#include "operation/names.h"
#include "support/array.h"

/* While merging, `leaders` has for each kind the place of the first kind of its fault. */
static void join(size_t *leaders, size_t count, size_t one, size_t other) {
    const size_t kept = leaders[one] < leaders[other] ? leaders[one] : leaders[other];
    const size_t dropped = leaders[one] + leaders[other] - kept;
    for (size_t i = dropped; i < count; i++)
        leaders[i] = leaders[i] == dropped ? kept : leaders[i];
}

/* Again and again, takes the quirk that explains the most kinds still unexplained. */
static void merge_by_quirk(const tally *sum, size_t *leaders, quirk_set *quirks) {
    for (;;) {
        quirk_set best = 0;
        size_t most = 0, first = SIZE_MAX;
        for (quirk_set quirk = 1; quirk; quirk <<= 1) {
            size_t explained = 0;
            for (size_t i = 0; i < sum->kind_count; i++)
                explained += !quirks[i] && sum->kinds[i].suspects & quirk;
            best = explained > most ? quirk : best;
            most = explained > most ? explained : most;
        }
        if (!most)
            return;
        for (size_t i = 0; i < sum->kind_count; i++)
            if (!quirks[i] && sum->kinds[i].suspects & best) {
                first = first < i ? first : i;
                quirks[i] = sum->kinds[i].suspects;
                quirks[first] &= quirks[i];
                leaders[i] = first;
            }
    }
}

static bool share_a_cause(const tally *sum, const kind_record *one, const kind_record *other) {
    return is_handshake_fault(one->kind.fate)
               ? one->kind.fate == other->kind.fate
               : sum->fitted.length || one->fitted.which & other->fitted.which;
}

/* Whether the line explains the kind well, and about as well as any other does. */
static bool leads(const suspect_line *line, const kind_record *kind) {
    const suspect_line *own = find_suspect(&kind->lines, line);
    return own && own->score >= 0.4 && own->score >= 0.9 * kind->lines.at[0].score;
}

/* The same for lines. A line that leads in a kind takes in that kind's whole fault, but never
 * joins two different quirks. */
static void merge_by_line(const tally *sum, size_t *leaders, quirk_set *quirks) {
    const size_t count = sum->kind_count;
    bool *is_placed = allocate(count + 1);
    for (;;) {
        const suspect_line *best = NULL;
        size_t most = 1, first = SIZE_MAX;
        FOR_EACH(const kind_record, kind, sum->kinds, count)
            FOR_EACH(const suspect_line, line, kind->lines.at, kind->lines.count) {
                size_t led = 0;
                for (size_t i = 0; i < count; i++)
                    led += !is_placed[i] && leads(line, &sum->kinds[i]);
                best = led > most ? line : best;
                most = led > most ? led : most;
            }
        if (!best)
            break;
        for (size_t i = 0; i < count; i++) {
            if (is_placed[i] || !leads(best, &sum->kinds[i]))
                continue;
            is_placed[i] = true;
            first = first < i ? first : i;
            const quirk_set one = quirks[leaders[first]], other = quirks[leaders[i]];
            if (one && other && !(one & other))
                continue;
            join(leaders, count, first, i);
            quirks[leaders[i]] = one & other;
        }
    }
    free(is_placed);
}

/* By their mean score over the fault's kinds that have any. */
static void rank_lines(const tally *sum, design_fault *fault) {
    FOR_EACH(const size_t, place, fault->kinds, fault->kind_count) {
        const suspect_list *own = &sum->kinds[*place].lines;
        FOR_EACH(const suspect_line, line, own->at, own->count) {
            double total = 0, located = 0;
            FOR_EACH(const size_t, other, fault->kinds, fault->kind_count) {
                const suspect_line *same = find_suspect(&sum->kinds[*other].lines, line);
                total += same ? same->score : 0;
                located += sum->kinds[*other].lines.count != 0;
            }
            if (!find_suspect(&fault->lines, line))
                rank_suspect(&fault->lines,
                             (suspect_line){line->file, line->line, line->code, total / located});
        }
    }
}

static design_fault gather(const tally *sum, const size_t *leaders, size_t first,
                           quirk_set quirks) {
    design_fault fault = {.kinds = allocate((sum->kind_count - first) * sizeof *fault.kinds)};
    rule_change change = sum->kinds[first].fitted;
    bool all_fitted = true;
    for (size_t i = first; i < sum->kind_count; i++)
        if (leaders[i] == first) {
            fault.kinds[fault.kind_count++] = i;
            fault.count += sum->kinds[i].count;
            all_fitted &= sum->kinds[i].fitted.which != 0;
            change.which |= sum->kinds[i].fitted.which;
        }
    fault.cause = sum->fitted.length ? sum->fitted
                  : all_fitted       ? describe_change(&change)
                                     : describe_quirk(quirks);
    rank_lines(sum, &fault);
    return fault;
}

merged_faults merge_kinds(const tally *sum) {
    const size_t count = sum->kind_count;
    size_t *leaders = allocate((count + 1) * sizeof *leaders), faults = 0;
    quirk_set *quirks = allocate((count + 1) * sizeof *quirks); /* of a fault, at its leader */
    for (size_t i = 0; i < count; i++)
        leaders[i] = i;
    merge_by_quirk(sum, leaders, quirks);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i && leaders[i] == i; j++)
            if (share_a_cause(sum, &sum->kinds[j], &sum->kinds[i]))
                join(leaders, count, j, i);
    merge_by_line(sum, leaders, quirks);

    for (size_t i = 0; i < count; i++)
        faults += leaders[i] == i;
    merged_faults found = {allocate((faults + 1) * sizeof *found.at), 0};
    for (size_t i = 0; i < count; i++)
        if (leaders[i] == i)
            found.at[found.count++] = gather(sum, leaders, i, quirks[i]);
    free(leaders);
    free(quirks);
    return found;
}

void free_merged_faults(merged_faults *faults) {
    FOR_EACH(design_fault, fault, faults->at, faults->count)
        free(fault->kinds);
    free(faults->at);
    *faults = (merged_faults){0};
}

static void print_fault(FILE *out, const tally *sum, const design_fault *fault, size_t number,
                        bool lists_kinds) {
    fprintf(out, "  Fault %zu, %" PRIu64 " time%s, in ", number, fault->count,
            fault->count == 1 ? "" : "s");
    for (size_t i = 0; i < fault->kind_count; i++) {
        const uint32_t op = sum->kinds[fault->kinds[i]].kind.op;
        size_t first = 0;
        while (sum->kinds[fault->kinds[first]].kind.op != op)
            first++;
        if (first == i)
            fprintf(out, "%s%s", i ? ", " : "", spell_without_round(op).chars);
    }
    fprintf(out, ": %s%s\n", describe_kind(sum->kinds[fault->kinds[0]].kind).chars,
            fault->kind_count == 1 ? "" : ", and more");
    if (lists_kinds) {
        fputs("      Kinds:", out);
        FOR_EACH(const size_t, place, fault->kinds, fault->kind_count)
            if (!repeats_handshake_fault(sum, *place, sum->kinds[*place].kind))
                fprintf(out, " #%zu", *place + 1);
        fputc('\n', out);
    }
    if (fault->cause.length)
        fprintf(out, "      %s: %s\n",
                cause_heading(evidence_for(sum, &sum->kinds[fault->kinds[0]])).chars,
                fault->cause.chars);
    print_suspects(out, "      ", &fault->lines);
}

void print_faults(FILE *out, const tally *sum, bool lists_kinds) {
    merged_faults faults = merge_kinds(sum);
    bool adds_something = false;
    FOR_EACH(const design_fault, fault, faults.at, faults.count)
        adds_something |=
            fault->lines.count || (lists_kinds && fault->kind_count > 1 &&
                                   !is_handshake_fault(sum->kinds[fault->kinds[0]].kind.fate));
    if (adds_something)
        fprintf(out, "\n%zu likely fault%s:\n", faults.count, faults.count == 1 ? "" : "s");
    for (size_t i = 0; adds_something && i < faults.count; i++)
        print_fault(out, sum, &faults.at[i], i + 1, lists_kinds);
    free_merged_faults(&faults);
}

json_t *faults_json(const tally *sum) {
    merged_faults faults = merge_kinds(sum);
    json_t *array = json_array();
    FOR_EACH(const design_fault, fault, faults.at, faults.count) {
        json_t *kinds = json_array();
        FOR_EACH(const size_t, place, fault->kinds, fault->kind_count)
            json_array_append_new(kinds, json_integer((json_int_t)*place));
        json_array_append_new(array, json_pack("{so sI ss? so}", "kinds", kinds, "count",
                                               (json_int_t)fault->count, "cause",
                                               fault->cause.length ? fault->cause.chars : NULL,
                                               "suspects", suspects_json(&fault->lines)));
    }
    free_merged_faults(&faults);
    return array;
}
