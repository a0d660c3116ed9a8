#include "stimulus/neighbours.h"

#include <stdlib.h>

#include "operation/value.h"
#include "stimulus/random.h"
#include "support/simd.h"

enum { CANDIDATES = 64, LAST_PHASE = LONGEST_LAP - 1 };

typedef struct {
    source base;
    neighbour_plan asked;
    struct workspace {
        uint64_t index; /* of the batch that `whole` makes, or UINT64_MAX */
        block whole;
        batch candidates;
        uint64_t flips[][BATCH_VECTORS]; /* for each lane, and one of zeros */
    } * room;
} neighbours;

static wide few_low_bits(random_state *random, unsigned most) {
    return low_ones(1 + random_below(random, most ? most : 1)) & low_ones(most);
}

/* The bits of a number that get noise. */
static wide choose_bits(const signature_field *input, random_state *random) {
    const fpm_format format = input->format;
    const unsigned bits = input->kind == FIELD_NUMBER ? fpm_format_bits(format) : input->bits;
    const bool has_fields = input->kind == FIELD_NUMBER && fpm_is_float(format);
    const unsigned fraction_bits = has_fields ? format.fraction_bits : bits - 1;
    const wide sign = (wide)1 << (bits - 1), fraction = low_ones(fraction_bits);
    const wide some = few_low_bits(random, fraction_bits);
    const wide near = few_low_bits(random, has_fields ? format.exponent_bits / 2 + 1U : 0)
                      << fraction_bits;
    const wide choices[] = {0,        some & 7,        some,        fraction & ~some,
                            fraction, fraction | near, some | near, ~(wide)0};
    const wide chosen = choices[random_below(random, COUNT_OF(choices))];
    return (chosen | (one_in(random, 2) ? sign : 0)) & low_ones(bits);
}

/* As a shift's count has. */
static bool has_limits(uint32_t op, unsigned operand) {
    const unsigned bits = signature_of(op)->in.at[operand].bits;
    return !check_operand(op, operand, low_ones(bits - 1), &(problem){0});
}

static void choose_delta(const block *made, random_state *random, step *delta) {
    const uint32_t op = made->first.op;
    const field_list *inputs = &signature_of(op)->in;
    start_vector(delta, op);
    for (unsigned i = 0; i < inputs->values; i++) {
        if (has_limits(op, i))
            continue;
        for (unsigned element = 0; element < inputs->at[i].count; element++)
            set_element(delta->operand, &inputs->at[i], element,
                        choose_bits(&inputs->at[i], random));
    }
}

static bool may_join(const neighbour_plan *asked, uint32_t op, uint32_t other) {
    const field_list *own = &signature_of(op)->in, *theirs = &signature_of(other)->in;
    bool is_alike = asked->may_mix && own->values == theirs->values &&
                    !memcmp(own->at, theirs->at, own->values * sizeof *own->at);
    for (unsigned i = 0; is_alike && i < own->values; i++)
        is_alike = !has_limits(other, i);
    return is_alike && asked->may_mix(asked->context, op, other);
}

/* The last quarter of the candidates are random cases of any operation, and the rest are corners
 * while those last. */
static size_t choose_candidate(const batch *candidates, random_state *random) {
    const size_t reach = one_in(random, 4) ? candidates->count : candidates->count / 4;
    size_t at = candidates->count - 1 - random_below(random, reach);
    while (!is_vector(candidates->op[at]))
        at = (at + 1) % candidates->count;
    return at;
}

static const block *block_of(const neighbours *make, uint64_t index) {
    const neighbour_plan *asked = &make->asked;
    block *made = &make->room->whole;
    batch *candidates = &make->room->candidates;
    if (make->room->index == index)
        return made;
    make->room->index = index;
    random_state random = random_for(~asked->seed, index);
    candidates->unit = asked->centres->unit;
    candidates->count = 0;
    asked->centres->fill(asked->centres, index * BATCH_VECTORS, CANDIDATES, candidates);
    read_step(candidates, choose_candidate(candidates, &random), &made->first);
    const uint32_t other = candidates->op[choose_candidate(candidates, &random)];
    made->other_op = may_join(asked, made->first.op, other) ? other : made->first.op;
    made->turn = random_below(&random, 12);
    made->is_random = true;
    made->lap[0] = LAST_PHASE;
    for (unsigned level = 0; level < asked->shape.levels; level++)
        choose_delta(made, &random, &made->deltas[level]);
    for (unsigned lane = 0; lane < noise_lanes(&asked->shape); lane++)
        made->noise[lane] = random_bits(&random) | 1;
    return made;
}

static uint64_t noise_after(uint64_t state, size_t steps) {
    while (steps--)
        state = next_noise(state);
    return state;
}

static void plan(const source *vectors, const bench_shape *shape, uint64_t first, uint32_t most,
                 block *made) {
    const uint32_t offset = first % BATCH_VECTORS;
    *made = *block_of((const neighbours *)vectors, first / BATCH_VECTORS);
    made->count = most < BATCH_VECTORS - offset ? most : BATCH_VECTORS - offset;
    made->left[0] = (uint16_t)(LAST_PHASE - offset);
    for (unsigned lane = 0; lane < noise_lanes(shape); lane++)
        made->noise[lane] = noise_after(made->noise[lane], offset);
}

EACH_SIMD_WIDTH static void thin_out(uint64_t *flips, size_t count, uint64_t phase) {
    for (size_t i = 0; i < count; i++, phase--) {
        const uint64_t half = flips[i], quarter = half & (half << 23 | half >> 41);
        const uint64_t eighth = quarter & (half << 41 | half >> 23);
        const uint64_t low = -(phase >> 2 & 1), high = -(phase >> 3 & 1);
        flips[i] = ((eighth ^ low) & high) | (((quarter & low) | (half & ~low)) & ~high);
    }
}

/* 64 bits of an operand, which start at bit `shift` of the lane `flips`. */
EACH_SIMD_WIDTH static void fill_column(uint64_t *restrict column, size_t count, uint64_t centre,
                                        const uint64_t *restrict masks,
                                        const uint64_t *restrict flips, unsigned shift) {
    for (size_t i = 0; i < count; i += MAX_LEVELS)
        for (size_t k = 0; k < MAX_LEVELS; k++)
            column[i + k] = centre ^ ((flips[i + k] >> shift | flips[BATCH_VECTORS + i + k]
                                                                   << 1 << (63 - shift)) &
                                      masks[k]);
}

static void fill_operand(const neighbours *make, const signature_field *input, unsigned start,
                         unsigned phase, batch *steps) {
    const block *made = &make->room->whole;
    const bool is_wide = signature_of(made->first.op)->is_wide;
    const unsigned columns = is_wide ? 2 * words_for(field_bits(input)) : 1;
    for (unsigned column = 0; column < columns; column++) {
        const unsigned word = first_word(input) + column / 2, half = column % 2 * 64;
        const unsigned lane = column * 64 < field_bits(input) ? start / 64 + column : 0;
        uint64_t masks[MAX_LEVELS];
        for (unsigned k = 0; k < MAX_LEVELS; k++)
            masks[k] =
                (uint64_t)(made->deltas[(phase - k) % make->asked.shape.levels].operand[word] >>
                           half);
        fill_column(half ? steps->high[word] : steps->low[word], steps->count,
                    (uint64_t)(made->first.operand[word] >> half), masks, make->room->flips[lane],
                    start % 64);
    }
}

static void fill(const source *vectors, uint64_t first, size_t count, batch *steps) {
    const neighbours *make = (const neighbours *)vectors;
    const bench_shape *shape = &make->asked.shape;
    if (first < vectors->planned_from) {
        make->asked.leading->fill(make->asked.leading, first, count, steps);
        return;
    }
    const block *made = block_of(make, first / BATCH_VECTORS);
    const unsigned offset = first % BATCH_VECTORS, phase = LAST_PHASE - offset;
    for (unsigned lane = 0; lane < noise_lanes(shape); lane++) {
        uint64_t state = noise_after(made->noise[lane], offset), *flips = make->room->flips[lane];
        for (size_t i = 0; i < count; i++, state = next_noise(state))
            flips[i] = state;
        thin_out(flips, count, phase);
    }
    steps->count = count;
    const uint32_t ops[] = {made->first.op, made->other_op};
    for (size_t i = 0, turn = made->turn; i < count; i++)
        steps->op[i] = ops[(phase - i) >> turn & 1];
    const signature *own = signature_of(ops[0]);
    if (own->words < 2)
        memset(steps->low[1], 0, count * sizeof(uint64_t));
    for (unsigned i = 0, start = 0; i < own->in.values; start += 8 * shape->bytes_of[i++])
        fill_operand(make, &own->in.at[i], start, phase, steps);
}

static void close_neighbours(source *vectors) {
    neighbours *make = (neighbours *)vectors;
    make->asked.leading->close(make->asked.leading);
    make->asked.centres->close(make->asked.centres);
    free(make->room);
    free(make);
}

source *open_neighbours(neighbour_plan asked) {
    neighbours *make = allocate(sizeof *make);
    *make = (neighbours){
        {.unit = asked.leading->unit,
         .count = asked.count,
         .fill = fill,
         .close = close_neighbours,
         .plan = plan,
         .planned_from = asked.leading->count},
        asked,
        allocate(sizeof *make->room + (noise_lanes(&asked.shape) + 1) * sizeof *make->room->flips)};
    make->room->index = UINT64_MAX;
    return &make->base;
}
