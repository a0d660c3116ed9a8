/* Blocks for a board: that their sums give a sweep's vectors, and that no fault hides in a
 * checksum. */
#include <stdio.h>
#include <stdlib.h>

#include "link/checksum.h"
#include "operation/model.h"
#include "stimulus/block.h"
#include "stimulus/random.h"
#include "sweep/sweep.h"
#include "testing.h"

static batch steps;
static answers right, wrong;

static source *sweep_of(const char *words, sweep *job) {
    char line[256];
    snprintf(line, sizeof line, "%s", words);
    assert_true(parse_sweep(line, (dialect){0}, job, &(problem){0}));
    return open_sweep(job, UNIT_NONE, 0, job->count);
}

/* What block.h says that a board does, for operands of one word. */
static void follow_block(const sweep *job, unsigned levels, uint64_t first, block *made) {
    const signature *shape = signature_of(job->op);
    for (uint32_t i = 0; i < made->count; i++) {
        step wanted;
        sweep_vector(job, first + i, &wanted);
        unsigned level = 0;
        for (; level + 1 < levels && !made->left[level]--; level++)
            made->left[level] = made->lap[level];
        for (unsigned word = 0; word < shape->words; word++) {
            wide *value = &made->first.operand[word];
            const wide offered = *value ^ (*value >> 127 ? made->folds.operand[word] : 0);
            assert_true((offered & input_mask(shape, word)) == wanted.operand[word]);
            *value += made->deltas[level].operand[word];
        }
    }
}

TEST(a_sweeps_blocks_hold_its_vectors_wherever_they_start) {
    static const struct {
        const char *words;
        unsigned most_blocks[2]; /* with 2 levels, and with 4 */
    } sweeps[] = {
        {"riscv f16_mul rne -1.0..1.0/999 -2.0..2.0/333", {1, 1}},
        {"riscv f32_mulAdd rne 0x0..0x8 -1.0..1.0/0x5000000 0xFFFFFFF0..0xFFFFFFFF", {9, 1}},
        {"riscv f128_add rne -1.0..1.0/0x1000000000000000000000000000001 0x0..0x6", {1, 1}},
        {"riscv+box64 f32_add rne 1.0..2.0/0x200000 -1.0..1.0/0x1000000", {10, 10}},
        {"riscv i32_to_f32 rne -3000..+3000/7", {1, 1}},
        {"format am9511_to_f32 -2.0..2.0/0x100001", {140, 140}},
        {"format c80_to_am9511 -2.0..2.0/0x400001", {600, 600}},
        {"riscv e2m1x4_add rne 1..3,2*2,all 0..2,0..1,5,7..9", {288, 3}},
        {"riscv f32_add rne 1.0 2.0", {1, 1}},
    };
    static block made;
    random_state random = {1};
    for (size_t i = 0; i < 2 * COUNT_OF(sweeps); i++) {
        const bench_shape shape = {.bytes_of = {16, 16, 16}, .levels = i % 2 ? 4 : 2};
        sweep job;
        source *vectors = sweep_of(sweeps[i / 2].words, &job);
        unsigned blocks = 0;
        for (uint64_t first = 0; first < job.count; first += made.count, blocks++) {
            vectors->plan(vectors, &shape, first, (uint32_t)(job.count - first), &made);
            follow_block(&job, shape.levels, first, &made);
        }
        assert_in_range(blocks, 1, sweeps[i / 2].most_blocks[i % 2]);
        for (unsigned tries = 0; tries < 8; tries++) {
            const uint32_t first = random_below(&random, job.count);
            vectors->plan(vectors, &shape, first, 1 + random_below(&random, job.count - first),
                          &made);
            follow_block(&job, shape.levels, first, &made);
        }
        vectors->close(vectors);
    }
}

enum { COUNT = 64, PATTERNS = 8, KEYS = 2048 };

/* Most of these cancel in a sum, an XOR or a signature register. */
static void plant(unsigned pattern, uint64_t *values, uint8_t *flags) {
    for (unsigned i = 0; i < COUNT; i++) {
        const uint64_t own = right.low[i];
        const uint64_t choices[PATTERNS] = {
            own ^ 1,                        /* the same error in each */
            own + 1,                        /* all too large */
            right.low[i ^ 1],               /* neighbours swapped */
            right.low[(i + 1) % COUNT],     /* all a clock early */
            own ^ (i < 2 ? 1ULL << 63 : 0), /* two alike */
            own ^ (i == 0   ? 2
                   : i == 1 ? 1
                            : 0),       /* one that a shift would line up */
            own + (i == 0) - (i == 32), /* one up, and one down */
            own,                        /* only the flags */
        };
        values[i] = choices[pattern];
        flags[i] = right.status[i] ^ (pattern == PATTERNS - 1);
    }
}

static uint64_t sum_of(const answers *given, const uint64_t keys[2]) {
    checksum made = {.lanes = 2, .keys = {keys[0], keys[1]}};
    add_to_checksum(&made, NULL, &steps, given, COUNT);
    return made.sum;
}

/* If the change that a fault makes is random, it is zero once in 2^64. */
TEST(a_regular_fault_flips_each_bit_of_a_checksum_for_half_the_keys) {
    enum { SIX_SIGMA = 136 };
    sweep job;
    source *vectors = sweep_of("riscv f64_neg 0x3FF0000000000000..0x3FF000000000003F", &job);
    fill_batch(vectors, 0, &steps);
    vectors->close(vectors);
    model_answers(&steps, &right);
    random_state random = {1};
    for (unsigned pattern = 0; pattern < PATTERNS; pattern++) {
        unsigned flipped[64] = {0};
        plant(pattern, wrong.low, wrong.status);
        for (unsigned tries = 0; tries < KEYS; tries++) {
            uint64_t keys[2];
            keys[0] = random_bits(&random);
            keys[1] = random_bits(&random);
            const uint64_t change = sum_of(&right, keys) ^ sum_of(&wrong, keys);
            assert_true(change);
            for (unsigned bit = 0; bit < 64; bit++)
                flipped[bit] += change >> bit & 1;
        }
        for (unsigned bit = 0; bit < 64; bit++)
            assert_in_range(flipped[bit], KEYS / 2 - SIX_SIGMA, KEYS / 2 + SIX_SIGMA);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweeps_blocks_hold_its_vectors_wherever_they_start),
        cmocka_unit_test(a_regular_fault_flips_each_bit_of_a_checksum_for_half_the_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
