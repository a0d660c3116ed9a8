/* Each fast batch function against the plain definition, on every instruction set that this
 * processor has. */
#include <stdlib.h>

#include "fpmodel/trace.h"
#include "sample.h"
#include "src/ieee/bits.h"
#include "src/simd/batch.h"
#include "testing.h"

enum { OPERATIONS_OF_A_KIND = 1500, LONGEST_BATCH = 70 };

static size_t usable_runners(simd_runner **runners) {
    size_t count = 0;
    runners[count++] = fpmi_run_portable;
#if FPMODEL_X86_SIMD
    if (has_avx2()) {
        runners[count++] = fpmi_run_avx2_32;
        runners[count++] = fpmi_run_avx2_64;
    }
    if (has_avx512()) {
        runners[count++] = fpmi_run_avx512_32;
        runners[count++] = fpmi_run_avx512_64;
    }
#endif
    return count;
}

/* Now and then with noise above the value, which spoils a box and is otherwise ignored. */
static void untidy_operands(random_state *random, const fpm_operation *op, fpm_bits *operands) {
    sample_operands(random, op, operands);
    for (unsigned k = 0; k < fpm_kind_row_at(op->kind)->operands; k++) {
        const fpm_bits noise = {random_bits(random), random_bits(random)};
        const unsigned width = fpm_format_bits(fpm_operand_format(op, k));
        if (one_in(random, 16))
            operands[k] = bits_xor(operands[k], bits_left(noise, width));
    }
}

/* Every column has exactly its size, so that ASan sees any access past one. Returns how many SIMD
 * versions ran. */
static unsigned check_batch(random_state *random, const fpm_operation *op) {
    const size_t count = (size_t)random_below(random, LONGEST_BATCH) % LONGEST_BATCH + 1;
    const unsigned arity = fpm_kind_row_at(op->kind)->operands;
    fpm_bits operands[LONGEST_BATCH][FPM_MAX_OPERANDS];
    fpm_answer wanted[LONGEST_BATCH];
    for (size_t i = 0; i < count; i++) {
        untidy_operands(random, op, operands[i]);
        assert_true(fpm_apply_traced(op, operands[i], &wanted[i], NULL));
        fpm_answer single;
        assert_true(fpm_apply(op, operands[i], &single));
        assert_same_answer(op, operands[i], single, wanted[i]);
    }
    uint64_t *lows[FPM_MAX_OPERANDS], *highs[FPM_MAX_OPERANDS];
    fpm_column *columns =
        calloc(arity, sizeof *columns); // NOLINT(clang-analyzer-optin.portability.UnixAPI): not 0
    for (unsigned k = 0; k < arity; k++) {
        lows[k] = calloc(count, sizeof(uint64_t));
        highs[k] = calloc(count, sizeof(uint64_t));
        for (size_t i = 0; i < count; i++) {
            lows[k][i] = operands[i][k].low;
            highs[k][i] = operands[i][k].high;
        }
        columns[k] = (fpm_column){lows[k], fpm_operand_bits(op, k) > 64 ? highs[k] : NULL};
    }

    simd_runner *runners[5];
    const size_t runner_count = usable_runners(runners);
    unsigned versions = 0;
    for (size_t r = 0; r <= runner_count; r++) {
        uint64_t *low = malloc(count * sizeof *low), *high = calloc(count, sizeof *high);
        uint8_t *status = malloc(count);
        bool ran = true;
        if (r < runner_count)
            versions += ran = runners[r](op, &(simd_batch){count, columns, low, status});
        else
            assert_true(fpm_apply_batch(op, count, columns, low, high, status));
        for (size_t i = 0; ran && i < count; i++)
            assert_same_answer(op, operands[i], (fpm_answer){{low[i], high[i]}, status[i]},
                               wanted[i]);
        free(low);
        free(high);
        free(status);
    }
    for (unsigned k = 0; k < arity; k++) {
        free(lows[k]);
        free(highs[k]);
    }
    free(columns);
    return versions;
}

TEST(every_batch_agrees_with_the_plain_definition) {
    random_state random = {1};
    for (fpm_kind kind = 0; fpm_kind_row_at(kind); kind++) {
        /* Conversions have a SIMD version for each sort of source and result. */
        const unsigned operations =
            kind > FPM_KIND_SHIFT ? OPERATIONS_OF_A_KIND / 8
                                  : OPERATIONS_OF_A_KIND * (kind == FPM_KIND_CONVERT ? 10 : 1);
        unsigned versions = 0;
        for (unsigned n = 0; n < operations; n++) {
            const fpm_operation op = sample_operation(&random, kind);
            versions += check_batch(&random, &op);
        }
        if ((kind <= FPM_KIND_ROUND_TO_INT_EXACT && kind != FPM_KIND_REM) ||
            (kind >= FPM_KIND_NEG && kind <= FPM_KIND_COPY_SIGN) ||
            fpm_kind_row_at(kind)->family == FPM_FAMILY_FUSED)
            assert_true(versions > operations / 4);
    }
}

/* The 32-bit version rests on this. A root is the nearest if the squares of the midpoints round it
 * lie on either side. */
TEST(every_binary32_significand_has_its_root) {
    enum { COUNT = 4096, HIDDEN_BIT = 1 << 23 };
    static uint64_t operands[COUNT], roots[COUNT];
    static uint8_t status[COUNT];
    const fpm_operation op = {
        .kind = FPM_KIND_SQRT, .format = fpm_format_named("f32"), .round = FPM_RMM};
    for (uint64_t first = 0x3F800000; first < 0x40800000; first += COUNT) {
        for (size_t i = 0; i < COUNT; i++)
            operands[i] = first + i;
        assert_true(
            fpm_apply_batch(&op, COUNT, &(fpm_column){operands, NULL}, roots, NULL, status));
        bool all_right = true;
        for (size_t i = 0; i < COUNT; i++) {
            const uint64_t square = (operands[i] % HIDDEN_BIT + HIDDEN_BIT)
                                    << (first < 0x40000000 ? 25 : 26);
            const uint64_t root = 2 * (roots[i] - 0x3F800000 + HIDDEN_BIT);
            all_right &= (root - 1) * (root - 1) < square && square < (root + 1) * (root + 1) &&
                         status[i] == (root * root != square);
        }
        assert_true(all_right);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_batch_agrees_with_the_plain_definition),
        cmocka_unit_test(every_binary32_significand_has_its_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
