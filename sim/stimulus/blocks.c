/* Blocks whose greatest element is in any lane and any binade, and whose others round hard. */
#include "operation/arrays.h"
#include "stimulus/arrays.h"
#include "stimulus/elements.h"

typedef struct {
    element_range from, to;
    int emax;
    random_state *random;
} block_maker;

/* Anywhere, or where the scale or the source reaches an end of its range. */
static int leading_power(const block_maker *make) {
    const element_range *from = &make->from;
    dice_throw thrown = throw_dice(make->random);
    const int way = roll(&thrown, 8);
    const int power = way == 0   ? from->greatest - roll(&thrown, 3)
                      : way == 1 ? from->least + roll(&thrown, from->precision + 2)
                      : way == 2 ? make->emax - SCALE_BIAS + 2 - roll(&thrown, make->emax + 5)
                                 : from->least + roll(&thrown, from->greatest - from->least + 1);
    return clamped(power, from->least, from->greatest);
}

/* `depth` binades below the leading one: the digits that it keeps, a guard bit and a hard tail. */
static uint64_t hard_element(const block_maker *make, int leading, int depth) {
    const int precision = make->from.precision;
    const int kept = least_of(make->to.precision, make->to.greatest - depth - make->to.least + 1);
    const int tail_bits = clamped(precision - kept - 1, 0, precision - 1);
    dice_throw thrown = throw_dice(make->random);
    const texture kind = roll(&thrown, 4) ? NOISE : ALL_ONES;
    const uint64_t head = textured_digits(make->random, precision - tail_bits, kind);
    uint64_t tail = textured_digits(make->random, tail_bits + 1, roll(&thrown, TEXTURE_COUNT));
    if (!roll(&thrown, 4))
        tail = UINT64_C(1) << roll(&thrown, tail_bits + 1);
    const wide digits = (wide)head << tail_bits | (tail & ones_below[tail_bits]);
    return make_element(&make->from, roll(&thrown, 2), digits, leading - depth - precision + 1);
}

static uint64_t lesser_element(const block_maker *make, int leading, int way) {
    const int visible = make->to.greatest - make->to.least + 3,
              all = leading - make->from.least + 1;
    dice_throw thrown = throw_dice(make->random);
    if (way == 0 || (way < 3 && roll(&thrown, 4)))
        return make_element(&make->from, roll(&thrown, 2), 0, 0);
    if (way == 3) /* the leading one stands alone in its binade, just above many others */
        return hard_element(make, leading, 1 + roll(&thrown, 2));
    return hard_element(make, leading, roll(&thrown, way == 4 ? all : way == 5 ? 2 : visible));
}

static void make_block(const block_maker *make, int count, uint64_t *in) {
    random_state *random = make->random;
    const int leading = leading_power(make), way = random_from(random, 0, 11);
    for (int i = 0; i < count; i++)
        in[i] = way == 11 ? any_finite_element(&make->from, random)
                          : lesser_element(make, leading, way);
    const uint32_t lane = random_below(random, (unsigned)count);
    if (!one_in(random, 8))
        in[lane] = hard_element(make, leading, 0);
    for (int left = one_in(random, 8) ? random_from(random, 1, 2) : 0; left; left--) {
        const uint64_t special =
            (one_in(random, 2) ? special_element : non_finite_element)(&make->from, random);
        in[random_below(random, (unsigned)count)] = special;
    }
}

void add_blocks(batch *steps, uint32_t op, size_t count, random_state *random) {
    const fpm_block *block = &operation_of(op)->array.block;
    block_maker make = {.random = random};
    find_range(&make.from, block->from);
    find_range(&make.to, block->to);
    make.emax = emax_of(&make.to);
    for (; count; count--) {
        uint64_t in[FPM_MAX_TERMS];
        wide words[MAX_INPUT_WORDS] = {0};
        make_block(&make, block->count, in);
        pack_elements(&signature_of(op)->in, in, words);
        batch_add_words(steps, op, words);
    }
}
