#include "link/checksum.h"

#include <errno.h>
#include <sys/random.h>

#include "link/judging.h"
#include "stimulus/block.h"
#include "support/simd.h"

enum { ROUNDS = 16, FLAGS_SHIFT = 59, TRAP_SHIFT = 5 };

bool start_checksum(checksum *made, unsigned result_bits, problem *why) {
    made->lanes = lanes_for(result_bits);
    made->sum = 0;
    for (unsigned lane = 0; lane < made->lanes; lane++)
        do {
            if (getentropy(&made->keys[lane], sizeof *made->keys))
                return tool_failed(why, "no random key for a checksum: %s", strerror(errno));
        } while (!made->keys[lane]);
    return true;
}

static inline uint32_t feistel(uint32_t x) {
    return ((x << 1 | x >> 31) & (x << 8 | x >> 24)) ^ (x << 2 | x >> 30);
}

enum { GROUP = 32 };

/* One word's rounds must wait for each other, and so must the keys. So a group of words goes
 * through each round together, while the processor works ahead on the next group's keys. */
EACH_SIMD_WIDTH static uint64_t mix_and_add(const uint64_t *words, size_t count,
                                            uint64_t *next_key) {
    uint32_t low_sum = 0, high_sum = 0, low[GROUP], high[GROUP];
    uint64_t keys[GROUP] = {0}, key = *next_key;
    for (size_t at = 0; at < count; at += GROUP) {
        const uint32_t size = count - at < GROUP ? (uint32_t)(count - at) : GROUP;
        for (uint32_t i = 0; i < size; i++, key = next_noise(key))
            keys[i] = key;
        for (uint32_t i = 0; i < GROUP; i++) {
            low[i] = (uint32_t)(words[at + i] ^ keys[i]);
            high[i] = (uint32_t)((words[at + i] ^ keys[i]) >> 32);
        }
        for (unsigned round = 0; round < ROUNDS; round += 2)
            for (uint32_t i = 0; i < GROUP; i++) {
                high[i] ^= feistel(low[i]);
                low[i] ^= feistel(high[i]);
            }
        for (uint32_t i = 0; i < GROUP; i++) {
            low_sum ^= low[i] & -(uint32_t)(i < size);
            high_sum ^= high[i] & -(uint32_t)(i < size);
        }
    }
    *next_key = key;
    return (uint64_t)high_sum << 32 | low_sum;
}

/* What one operation does to one lane. Each member is a mask. */
typedef struct {
    uint64_t own, above, above_if_negative;
    nan_masks nan;
    uint64_t dropping_flags, flags, trap;
} lane_rule;

static uint64_t ones_in_lane(unsigned bits, unsigned lane) {
    return (uint64_t)(ones_in_word(bits, lane / 2) >> lane % 2 * 64);
}

static lane_rule rule_of(const design_contract *contract, uint32_t op, unsigned lane,
                         bool is_last) {
    const judging how = judging_of(contract, op);
    lane_rule rule = {.own = ones_in_lane(result_bits_of(op), lane),
                      .dropping_flags = how.any_invalid_result ? FPM_INVALID : 0,
                      .flags = is_last ? how.flags : 0,
                      .trap = is_last && !contract ? FPM_STATUS_TRAP : 0};
    if (how.any_nan && !lane)
        rule.nan = nan_masks_of(op);
    if (!contract)
        return rule;
    const checked_operation *one = find_checked_op(contract, op);
    const uint64_t above = ones_in_lane(one->result_bits, lane) & ~rule.own;
    rule.above = one->upper == UPPER_ONES ? above : 0;
    rule.above_if_negative = one->upper == UPPER_SIGN ? above : 0;
    return rule;
}

/* A lane that the model has not filled is outside every `own`. */
static void copy_lane(const answers *right, unsigned lane, size_t count, uint64_t *words) {
    if (lane < 2)
        memcpy(words, lane ? right->high : right->low, count * sizeof *words);
    for (size_t i = 0; lane >= 2 && i < count; i++)
        words[i] = lane / 2 > right->more_words
                       ? 0
                       : (uint64_t)(right->more[lane / 2 - 1][i] >> lane % 2 * 64);
}

EACH_SIMD_WIDTH static void apply_rule(const lane_rule *given, uint64_t *restrict words,
                                       const uint8_t *restrict status, size_t count) {
    const lane_rule rule = *given;
    if (!rule.nan.fraction && !rule.dropping_flags && !rule.trap) {
        for (size_t i = 0; i < count; i++)
            words[i] = (words[i] & rule.own) | rule.above | (status[i] & rule.flags) << FLAGS_SHIFT;
        return;
    }
    const uint64_t in_any_nan = rule.nan.fraction | rule.nan.exponent << 1;
    for (size_t i = 0; i < count; i++) {
        const uint64_t value = words[i] & rule.own, flags = status[i];
        const uint64_t is_nan =
            (uint64_t) !(~value & rule.nan.exponent) & !!(value & rule.nan.fraction);
        const uint64_t is_kept = !(flags & rule.dropping_flags);
        words[i] = ((value | rule.above | (in_any_nan & -is_nan)) & -is_kept) |
                   (flags & rule.flags) << FLAGS_SHIFT | (flags & rule.trap) >> TRAP_SHIFT;
    }
}

static void extend_signs(const answers *right, unsigned bits, uint64_t above, size_t at, size_t end,
                         uint64_t *words) {
    const unsigned word = (bits - 1) / WORD_BITS;
    for (size_t i = at; i < end; i++) {
        const wide top =
            word ? right->more[word - 1][i] : join_halves(right->low[i], right->high[i]);
        words[i] |= top >> (bits - 1) % WORD_BITS & 1 ? above : 0;
    }
}

static void fill_lane(const design_contract *contract, const batch *steps, const answers *right,
                      size_t count, unsigned lane, bool is_last, uint64_t *words) {
    /* A block takes turns between two operations. */
    uint32_t ops[2] = {NO_OPERATION, NO_OPERATION};
    lane_rule rules[2] = {0};
    copy_lane(right, lane, count, words);
    for (size_t at = 0, end, turn = 0; at < count; at = end, turn ^= 1) {
        end = end_of_run(steps, at);
        end = end < count ? end : count;
        if (ops[turn] != steps->op[at]) {
            ops[turn] = steps->op[at];
            rules[turn] = rule_of(contract, ops[turn], lane, is_last);
        }
        apply_rule(&rules[turn], words + at, right->status + at, end - at);
        if (rules[turn].above_if_negative)
            extend_signs(right, result_bits_of(ops[turn]), rules[turn].above_if_negative, at, end,
                         words);
    }
}

void add_to_checksum(checksum *made, const design_contract *contract, const batch *steps,
                     const answers *right, size_t count) {
    uint64_t words[BATCH_CAPACITY + GROUP];
    memset(words + count, 0, GROUP * sizeof *words);
    for (unsigned lane = 0; lane < made->lanes; lane++) {
        fill_lane(contract, steps, right, count, lane, lane + 1 == made->lanes, words);
        made->sum ^= mix_and_add(words, count, &made->keys[lane]);
    }
}
