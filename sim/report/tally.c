#include "report/tally.h"

#include <stdlib.h>

static vector_counts *all_counts(tally *sum, const design_contract *contract) {
    if (!sum->by_op)
        sum->by_op = allocate(contract->op_count * sizeof *sum->by_op);
    return sum->by_op;
}

vector_counts *counts_of(tally *sum, const design_contract *contract, uint32_t op) {
    return all_counts(sum, contract) + (find_checked_op(contract, op) - contract->ops);
}

kind_record *find_kind(const tally *sum, failure_kind kind) {
    for (size_t at = sum->buckets[kind.op % KIND_BUCKETS]; at;
         at = sum->kinds[at - 1].next_in_bucket)
        if (same_kind(sum->kinds[at - 1].kind, kind))
            return &sum->kinds[at - 1];
    return NULL;
}

kind_record *add_kind(tally *sum, kind_record more) {
    kind_record *known = find_kind(sum, more.kind);
    if (known) {
        known->count += more.count;
        known->modes |= more.modes;
        known->suspects &= more.suspects;
        return known;
    }
    uint32_t *bucket = &sum->buckets[more.kind.op % KIND_BUCKETS];
    more.next_in_bucket = *bucket;
    *bucket = (uint32_t)sum->kind_count + 1;
    sum->kinds = reallocarray(sum->kinds, sum->kind_count + 1, sizeof *sum->kinds);
    if (!sum->kinds)
        abort();
    sum->kinds[sum->kind_count] = more;
    return &sum->kinds[sum->kind_count++];
}

bool repeats_handshake_fault(const tally *sum, size_t place, failure_kind kind) {
    for (size_t i = 0; is_handshake_fault(kind.fate) && i < place; i++)
        if (sum->kinds[i].kind.fate == kind.fate)
            return true;
    return false;
}

static unsigned mode_bit_of(uint32_t op) {
    return is_vector(op) ? 1U << operation_of(op)->spec.round : 0;
}

kind_record record_of(const tally *sum, const design_contract *contract, step line, step_fate fate,
                      answer wanted, answer given) {
    kind_record one = {.kind = kind_of_failure(contract, line.op, fate, &wanted, &given),
                       .count = 1,
                       .modes = mode_bit_of(line.op),
                       .line = line,
                       .wanted = wanted,
                       .given = given};
    if (contract && fate == STEP_WRONG && is_vector(line.op)) {
        const kind_record *known = find_kind(sum, one.kind);
        one.suspects =
            quirks_that_fit(contract, line, given, known ? known->suspects : EVERY_QUIRK);
    }
    return one;
}

bool same_but_for_mode(uint32_t one, uint32_t other) {
    operation_spec spec = operation_of(one)->spec;
    spec.round = operation_of(other)->spec.round;
    return operation_of(one)->function == operation_of(other)->function &&
           !memcmp(&spec, &operation_of(other)->spec, sizeof spec);
}

bool showed_in(const kind_record *kind, uint32_t op) {
    return is_vector(op) && kind->modes >> operation_of(op)->spec.round & 1 &&
           same_but_for_mode(operation_of(op)->meaning, kind->kind.op);
}

void clear_suspects(tally *sum, const design_contract *contract, const batch *steps,
                    const outcome *checked, size_t stride) {
    for (size_t k = 0; k < sum->kind_count; k++) {
        kind_record *kind = &sum->kinds[k];
        for (size_t i = 0; kind->suspects && i < checked->steps_run; i += stride)
            if (checked->fate[i] == STEP_PASSED && showed_in(kind, steps->op[i]))
                kind->suspects = quirks_that_fit(contract, batch_step(steps, i),
                                                 answer_at(&checked->device, i), kind->suspects);
    }
}

static quirk_set common_suspects(const tally *sum) {
    quirk_set common = sum->kind_count ? EVERY_QUIRK : 0;
    for (size_t k = 0; k < sum->kind_count; k++)
        common &= sum->kinds[k].suspects;
    return common;
}

text likely_cause(const tally *sum) {
    return sum->fitted.length ? sum->fitted : describe_quirk(common_suspects(sum));
}

text cause_of_kind(const tally *sum, const kind_record *kind) {
    const text common = likely_cause(sum);
    return common.length        ? common
           : kind->fitted.which ? describe_change(&kind->fitted)
                                : describe_quirk(kind->suspects);
}

uint64_t evidence_for(const tally *sum, const kind_record *kind) {
    if (kind->fitted.which) /* vectors were asked to test it */
        return BATCH_CAPACITY;
    uint64_t failures = 0;
    for (size_t k = 0; k < sum->kind_count; k++)
        if (sum->kinds[k].suspects & kind->suspects)
            failures += sum->kinds[k].count;
    return failures;
}

void note_error(tally *sum, uint64_t error, step line, answer given) {
    if (error <= sum->largest_error)
        return;
    sum->largest_error = error;
    sum->largest_error_line = line;
    sum->largest_error_answer = given;
}

void tally_largest_error(tally *sum, const batch *steps, const outcome *checked) {
    if (checked->largest_error > sum->largest_error)
        note_error(sum, checked->largest_error, batch_step(steps, checked->largest_error_step),
                   checked->largest_error_answer);
}

static void tally_operations(tally *sum, const design_contract *contract, const batch *steps,
                             const outcome *checked) {
    for (size_t at = 0, end; at < checked->steps_run; at = end) {
        end = end_of_run(steps, at);
        end = end < checked->steps_run ? end : checked->steps_run;
        if (!is_vector(steps->op[at]))
            continue;
        vector_counts *counts = counts_of(sum, contract, steps->op[at]);
        counts->passed += end - at;
        for (size_t i = at; (checked->failures || checked->skipped || checked->waived) && i < end;
             i++) {
            counts->passed -= checked->fate[i] != STEP_PASSED;
            counts->skipped += checked->fate[i] == STEP_SKIPPED;
            counts->waived += checked->fate[i] == STEP_WAIVED;
            counts->failed += has_failed(checked, i);
        }
    }
}

static void tally_failure(tally *sum, const design_contract *contract, uint64_t number,
                          const batch *steps, const outcome *checked, size_t index) {
    kind_record *known = find_kind(sum, kind_at(steps, checked, index));
    if (known && !known->suspects) { /* the usual case, for which a whole record is too much work */
        known->count++;
        known->modes |= mode_bit_of(steps->op[index]);
        return;
    }
    kind_record one =
        record_of(sum, contract, batch_step(steps, index), checked->fate[index],
                  answer_at(&checked->model, index), answer_at(&checked->device, index));
    one.batch = number;
    one.index = index;
    add_kind(sum, one);
}

void tally_waivers(tally *sum, const outcome *checked) {
    sum->all.waived += checked->waived;
    for (size_t i = 0; (checked->waived || checked->failures) && i < MAX_WAIVERS; i++)
        sum->by_waiver[i] += checked->by_waiver[i];
}

void tally_batch(tally *sum, const design_contract *contract, uint64_t number, const batch *steps,
                 const outcome *checked) {
    sum->all.passed += checked->vectors - checked->failures - checked->waived;
    tally_waivers(sum, checked);
    sum->all.failed += checked->failures;
    sum->all.skipped += checked->skipped;
    if (contract)
        tally_operations(sum, contract, steps, checked);
    tally_largest_error(sum, steps, checked);
    measure_errors(&sum->errors, contract, steps, checked);
    if (!checked->failures)
        return;
    tally_failure(sum, contract, number, steps, checked, checked->first.step);
    for (size_t i = 0; i < steps->count; i++)
        if (has_failed(checked, i) && i != checked->first.step)
            tally_failure(sum, contract, number, steps, checked, i);
    /* A long run of a faulty design must not spend its time here. */
    enum { CLOSELY_READ_BATCHES = 32, LATER_STRIDE = 17 };
    clear_suspects(sum, contract, steps, checked, number < CLOSELY_READ_BATCHES ? 1 : LATER_STRIDE);
}

void add_counts(vector_counts *sum, vector_counts more) {
    sum->passed += more.passed;
    sum->failed += more.failed;
    sum->skipped += more.skipped;
    sum->waived += more.waived;
    sum->against_file += more.against_file;
}

void add_tally(tally *sum, const design_contract *contract, const tally *more) {
    add_counts(&sum->all, more->all);
    for (size_t i = 0; i < MAX_WAIVERS; i++)
        sum->by_waiver[i] += more->by_waiver[i];
    for (size_t i = 0; more->by_op && i < contract->op_count; i++)
        add_counts(&all_counts(sum, contract)[i], more->by_op[i]);
    for (size_t i = 0; i < more->kind_count; i++)
        add_kind(sum, more->kinds[i]);
    add_errors(&sum->errors, &more->errors);
    if (more->largest_error)
        note_error(sum, more->largest_error, more->largest_error_line, more->largest_error_answer);
}

void free_tally(tally *sum) {
    for (size_t i = 0; i < sum->kind_count; i++) {
        free(sum->kinds[i].shrunk);
        free(sum->kinds[i].replay);
        free_suspects(&sum->kinds[i].lines);
    }
    free(sum->kinds);
    free(sum->by_op);
    free_errors(&sum->errors);
    *sum = (tally){0};
}
