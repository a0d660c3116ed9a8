#include "stimulus/patterns.h"

/* What a shape is made of. A table, as a processor cannot predict a branch on a random number. */
typedef struct {
    bool fixed_run, one_bit, another_bit; /* flipped */
    bool noise_inside, noise_outside;     /* the run */
} shape;

static const shape shapes[16] = {
    {0},
    {.one_bit = true},
    {.one_bit = true, .another_bit = true},
    {.fixed_run = true},
    {.fixed_run = true},
    {.fixed_run = true},
    {.fixed_run = true, .one_bit = true},
    {.fixed_run = true, .one_bit = true},
    {.noise_inside = true},
    {.noise_inside = true},
    {.noise_outside = true},
    {.noise_outside = true},
    {.noise_inside = true, .noise_outside = true},
    {.noise_inside = true, .noise_outside = true},
    {.noise_inside = true, .noise_outside = true},
    {.noise_inside = true, .noise_outside = true},
};

static wide only_if(bool condition, wide bits) {
    return bits & ones_below[condition * 128];
}

/* A third of the runs start at bit 0, and a third end at the top. */
static wide random_run(dice_throw *thrown, int width) {
    const int overhang = width / 2, places = width + overhang + 1;
    const int one_end = greatest_of(roll(thrown, places) - overhang, 0);
    const int other_end = least_of(roll(thrown, places), width);
    return ones_below[one_end] ^ ones_below[other_end];
}

inline __attribute__((always_inline)) stencil random_stencil(random_state *random, int width) {
    dice_throw thrown = throw_dice(random);
    const shape *chosen = &shapes[roll(&thrown, 16)];
    const wide run = random_run(&thrown, width), all = ones_below[width];
    wide fixed = only_if(chosen->fixed_run, run);
    fixed ^= only_if(chosen->one_bit, bit_at(roll(&thrown, width)));
    fixed ^= only_if(chosen->another_bit, bit_at(roll(&thrown, width)));
    fixed ^= only_if(roll(&thrown, 2), all);
    const wide free = only_if(chosen->noise_inside, run) | only_if(chosen->noise_outside, ~run);
    return (stencil){fixed & all, free & all};
}

static inline __attribute__((always_inline)) wide any_pattern(random_state *random, int width) {
    const stencil drawn = random_stencil(random, width);
    const uint64_t noise = random_bits(random);
    return drawn.fixed ^ (join_halves(noise, width > 64 ? random_bits(random) : 0) & drawn.free);
}

/* The cast lets the compiler drop all work on the high half. */
inline wide random_pattern(random_state *random, int width) {
    return width <= 64 ? (uint64_t)any_pattern(random, width) : any_pattern(random, width);
}

wide random_digits(random_state *random, int length) {
    return bit_at(length - 1) | random_pattern(random, length - 1);
}
