#include "stimulus/biased.h"

#include "support/problem.h"
#include "support/simd.h"

enum { SHELF_LENGTH = 1024 + LONGEST_BIASED_RUN, HALVES = 2 };

/* The low and high 64 bits are kept apart, as in a batch. */
typedef struct {
    uint64_t half[HALVES][SHELF_LENGTH];
} shelf;

/* An operand is (fixed ^ stray ^ some of free) | head. */
typedef struct {
    shelf head;        /* sign and exponent */
    shelf fixed, free; /* a stencil of the fraction */
    shelf stray;       /* nothing, or one bit of the fraction */
} operand_parts;

/* A second operand is (first + step) ^ flipped, or unrelated to the first where `apart` is ones. */
typedef struct {
    shelf step, flipped, apart;
} partner_parts;

struct stock {
    unsigned operands;
    bool has_partner;
    wide kept[FPM_MAX_OPERANDS], box[FPM_MAX_OPERANDS];
    shelf noise;
    operand_parts first, last;
    partner_parts partner;
};

/* ---- The choices. */

static int exponent_near(random_state *random, const layout *format, int least, int most) {
    const int exponent = format->bias + random_from(random, least, most);
    return clamped(exponent, 0, format->top_exponent);
}

/* Where a conversion's result starts or stops fitting its format. */
static int telling_exponent(random_state *random, const layout *from, const layout *to) {
    if (to->is_integer)
        return one_in(random, 4) ? exponent_near(random, from, to->width - 3, to->width)
                                 : exponent_near(random, from, -2, to->width);
    if (fpm_is_float(to->format) && to->greatest_power < from->greatest_power)
        return one_in(random, 4)
                   ? exponent_near(random, from, to->greatest_power - 2, to->greatest_power + 1)
                   : exponent_near(random, from, least_quantum(to) - 4, to->least_power + 2);
    return one_in(random, 4) ? exponent_near(random, from, -2, 1)
                             : random_from(random, 0, from->top_exponent);
}

static wide random_head(random_state *random, const layout *from, const layout *to) {
    if (from->is_integer)
        return 0;
    const int from_an_end = one_in(random, 4);
    const int exponent = one_in(random, 2)   ? telling_exponent(random, from, to)
                         : one_in(random, 2) ? random_from(random, 0, from->top_exponent)
                         : one_in(random, 2) ? from_an_end
                                             : from->top_exponent - from_an_end;
    return (one_in(random, 2) ? from->sign : 0) | with_exponent(from, exponent, 0);
}

/* Half of the integers are short, and half of those are negative. */
static stencil random_fraction(random_state *random, const layout *format) {
    if (!format->is_integer || one_in(random, 2))
        return random_stencil(random, format->fraction_bits);
    stencil digits = random_stencil(random, random_from(random, 1, format->width));
    if (one_in(random, 2))
        digits.fixed = negated(format, digits.fixed);
    return digits;
}

/* Nothing, or some bit and perhaps noise below it. Now and then the sign too. */
static wide random_difference(random_state *random, const layout *format, bool is_stepped) {
    const int highest = random_from(random, 0, format->width - 1);
    const wide below = one_in(random, 2) ? random_wide(random, highest) : 0;
    return (is_stepped ? 0 : bit_at(highest) | below) ^ (one_in(random, 8) ? format->sign : 0);
}

static void put(shelf *parts, size_t place, wide part) {
    parts->half[0][place] = (uint64_t)part;
    if (high_half(part)) /* pages that are never written cost no memory */
        parts->half[1][place] = high_half(part);
}

static void stock_operand(operand_parts *parts, const layout *from, const layout *to,
                          random_state *random) {
    for (size_t i = 0; i < SHELF_LENGTH; i++) {
        const stencil fraction = random_fraction(random, from);
        put(&parts->head, i, random_head(random, from, to));
        put(&parts->fixed, i, fraction.fixed);
        put(&parts->free, i, fraction.free);
        if (one_in(random, 8))
            put(&parts->stray, i, bit_at(random_from(random, 0, from->fraction_bits - 1)));
    }
}

static void stock_partner(partner_parts *parts, const layout *format, random_state *random) {
    for (size_t i = 0; i < SHELF_LENGTH; i++) {
        const bool is_stepped = one_in(random, 2);
        put(&parts->step, i, is_stepped ? (uint64_t)random_from(random, -1, 1) : 0);
        put(&parts->flipped, i, random_difference(random, format, is_stepped));
        put(&parts->apart, i, one_in(random, 4) ? format->mask : 0);
    }
}

stock *make_stock(const operation_formats *formats, random_state *random) {
    stock *parts = allocate(sizeof *parts);
    const layout *first = &formats->operand[0], *last = &formats->operand[formats->operands - 1];
    const layout grid = grid_of(formats);
    parts->operands = formats->operands;
    parts->has_partner = formats->operands == 2 && fpm_same_format(first->format, last->format);
    for (unsigned i = 0; i < formats->operands; i++) {
        parts->kept[i] = formats->operand[i].mask;
        parts->box[i] = formats->box[i];
    }
    for (size_t i = 0; i < SHELF_LENGTH; i++)
        put(&parts->noise, i, random_wide(random, greatest_of(first->width, last->width)));
    stock_operand(&parts->first, first, &grid, random);
    if (parts->has_partner)
        stock_partner(&parts->partner, first, random);
    else if (formats->operands > 1)
        stock_operand(&parts->last, last, &grid, random);
    return parts;
}

/* ---- Putting them together. Both halves of a run take the same stretches. */

static size_t random_stretch(random_state *random) {
    return random_below(random, SHELF_LENGTH - LONGEST_BIASED_RUN + 1);
}

static uint64_t half_of(wide value, int half) {
    return half ? high_half(value) : (uint64_t)value;
}

EACH_SIMD_WIDTH static void assemble(uint64_t *restrict operands, size_t count,
                                     const operand_parts *parts, const shelf *noises, int half,
                                     uint64_t box, random_state *random) {
    const size_t stencil_at = random_stretch(random);
    const uint64_t *fixed = parts->fixed.half[half] + stencil_at;
    const uint64_t *free = parts->free.half[half] + stencil_at;
    const uint64_t *head = parts->head.half[half] + random_stretch(random);
    const uint64_t *stray = parts->stray.half[half] + random_stretch(random);
    const uint64_t *noise = noises->half[half] + random_stretch(random);
    const uint64_t salt = random_bits(random);
    for (size_t i = 0; i < count; i++)
        operands[i] = box | head[i] | (fixed[i] ^ stray[i] ^ (free[i] & (noise[i] ^ salt)));
}

EACH_SIMD_WIDTH static void draw_near(uint64_t *restrict second, const uint64_t *first,
                                      size_t count, const stock *parts, int half,
                                      random_state *random) {
    const size_t at = random_stretch(random);
    const uint64_t *steps = parts->partner.step.half[half] + at;
    const uint64_t *flipped = parts->partner.flipped.half[half] + at;
    const uint64_t *apart = parts->partner.apart.half[half] + at;
    const uint64_t kept = half_of(parts->kept[1], half);
    for (size_t i = 0; i < count; i++) {
        const uint64_t near = (first[i] + steps[i]) ^ flipped[i], replaced = kept & ~apart[i];
        second[i] = (second[i] & ~replaced) | (near & replaced);
    }
}

void add_biased(batch *steps, const stock *parts, uint32_t op, size_t count, random_state *random) {
    const size_t at = steps->count;
    const random_state at_start = *random;
    for (int half = 0; half < (has_wide_operands(op) ? HALVES : 1); half++) {
        uint64_t(*column)[BATCH_CAPACITY] = half ? steps->high : steps->low;
        *random = at_start;
        for (unsigned i = 0; i < parts->operands; i++) {
            const bool is_last = i > 0 && i + 1 == parts->operands && !parts->has_partner;
            assemble(column[i] + at, count, is_last ? &parts->last : &parts->first, &parts->noise,
                     half, half_of(parts->box[i], half), random);
        }
        if (parts->has_partner)
            draw_near(column[1] + at, column[0] + at, count, parts, half, random);
        if (parts->operands == 1)
            memset(column[1] + at, 0, count * sizeof **column);
    }
    for (size_t i = 0; i < count; i++)
        steps->op[at + i] = op;
    steps->count += count;
}
