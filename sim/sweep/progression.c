#include "sweep/progression.h"

/* How many values from `start` on have evenly spaced bit patterns, up to `most`. In order of value,
 * unless it is unfolded, that ends where the sign changes, or in the older formats the exponent. */
static uint64_t even_stretch(const range *values, uint64_t start, uint64_t most) {
    uint64_t even = 2, limit = values->count - start < most ? values->count - start : most;
    if (!values->by_value || limit <= even)
        return limit;
    const wide first = range_at(values, start), gap = range_at(values, start + 1) - first;
    while (even < limit) {
        const uint64_t last = even + (limit - even) / 2;
        if (range_at(values, start + last) == first + last * gap &&
            range_at(values, start + last - 1) == first + (last - 1) * gap)
            even = last + 1;
        else
            limit = last;
    }
    return even;
}

/* A sweep whose ranges in order of value count in two's complement, where a fold can undo that. */
typedef struct {
    sweep job;
    step folds;
} unfolded_sweep;

static void unfold_range(range *values, wide *fold) {
    const unsigned bits = values->type.bits;
    const wide sign = low_ones(bits) ^ low_ones(bits) >> 1,
               flipped = fpm_is_float(values->type.format) ? sign - 1 : 0;
    const uint64_t ends[] = {0, values->count - 1};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const wide counted = (values->first + ends[i] * values->stride) ^ sign;
        if (range_at(values, ends[i]) != (counted & sign ? counted ^ flipped : counted))
            return;
    }
    values->by_value = false;
    values->first -= sign;
    *fold = flipped | ~low_ones(bits);
}

static void unfold(const sweep *job, const bench_shape *shape, unfolded_sweep *made) {
    const field_list *inputs = &signature_of(job->op)->in;
    made->job = *job;
    start_vector(&made->folds, job->op);
    for (unsigned i = 0, at = 0; i < inputs->values; i++) {
        if (job->ranges[at].by_value && shape->bytes_of[i] <= sizeof(wide))
            unfold_range(&made->job.ranges[at], &made->folds.operand[first_word(&inputs->at[i])]);
        for (unsigned element = 0; element < inputs->at[i].count;)
            element += job->repeats[at++];
    }
}

static void unfolded_vector(const unfolded_sweep *made, uint64_t number, step *line) {
    sweep_vector(&made->job, number, line);
    FOR_EACH_VALUE(input, &signature_of(line->op)->in) {
        wide *word = &line->operand[first_word(input)];
        if (made->folds.operand[first_word(input)] && *word >> (input->bits - 1))
            *word |= ~low_ones(input->bits);
    }
}

/* From vector `number` to the next. */
static void find_delta(const unfolded_sweep *counted, uint64_t number, step *delta) {
    step before;
    unfolded_vector(counted, number, &before);
    unfolded_vector(counted, number + 1, delta);
    FOR_EACH_VALUE(input, &signature_of(delta->op)->in) {
        bool borrows = false;
        for (unsigned i = 0; i < words_for(field_bits(input)); i++) {
            wide *word = &delta->operand[first_word(input) + i];
            const wide taken = before.operand[first_word(input) + i];
            const bool had_borrowed = borrows;
            borrows = *word < taken || (*word == taken && had_borrowed);
            *word -= taken + had_borrowed;
        }
    }
}

/* Each range that moves is a level, from the fastest. The first whose laps no counter can follow
 * ends the block, and stands for the levels above it. */
void plan_progression(const sweep *job, const bench_shape *shape, uint64_t first, uint32_t most,
                      block *made) {
    const unsigned levels = shape->levels;
    unfolded_sweep counted;
    unfold(job, shape, &counted);
    made->folds = counted.folds;
    unsigned level = 0;
    uint64_t period = 1;
    made->count = most;
    made->is_random = false;
    made->other_op = job->op;
    made->turn = 0;
    unfolded_vector(&counted, first, &made->first);
    start_vector(&made->deltas[0], job->op);
    for (unsigned i = job->range_count; i-- > 0; period *= job->ranges[i].count) {
        const range *values = &counted.job.ranges[i];
        const uint64_t position = first / period % values->count;
        if (values->count == 1)
            continue;
        if (level + 1 < levels && values->count <= LONGEST_LAP &&
            even_stretch(values, 0, LONGEST_LAP) == values->count) {
            made->lap[level] = (uint16_t)(values->count - 1);
            made->left[level] = (uint16_t)(values->count - 1 - position);
            find_delta(&counted, period - 1, &made->deltas[level++]);
            start_vector(&made->deltas[level], job->op);
            continue;
        }
        const uint64_t stretch = even_stretch(values, position, most + 1ULL);
        const uint64_t reach = stretch * period - first % period;
        made->count = reach < most ? (uint32_t)reach : most;
        if (stretch > 1)
            find_delta(&counted, first - first % period + period - 1, &made->deltas[level]);
        break;
    }
    for (; level + 1 < levels; level++) {
        made->left[level] = made->lap[level] = LONGEST_LAP - 1;
        made->deltas[level + 1] = made->deltas[level];
    }
}
