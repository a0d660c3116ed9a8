/* Each kind of fault in reported-bugs.vec has directed stimulus, with no help from random vectors.
 */
#include <stdlib.h>

#include "fpmodel/convert.h"
#include "stimulus/corners.h"
#include "support/suggest.h"
#include "testing.h"

static uint64_t to_f32(fpm_type from, fpm_round mode, uint64_t a) {
    return fpm_convert((fpm_convert_op){FPM_X86, from, FPM_F32, mode}, a).value;
}

static bool is_nan64(uint64_t a) {
    return a << 1 > 0xFFE0000000000000;
}

#define KIND(name, condition)                                                                      \
    static bool name(uint64_t a, uint64_t b) {                                                     \
        (void)b;                                                                                   \
        return condition;                                                                          \
    }
KIND(least_integer, a == 0xCF000000)
KIND(negative_that_rounds_to_2_to_32, a > 0xC1EFFFFFFFF00000 && a < 0xC1F0000000000000)
KIND(minus_zero, a == 0x80000000)
KIND(equal_negatives, a == b && a > 0x80000000 && a < 0xFF800000)
KIND(subnormals_apart_in_the_high_word, a != b && (uint32_t)a == 3 && b == 3 && a >> 52 == 0)
KIND(negative_nan_with_payload, is_nan64(a) && a >> 63 && (a >> 29 & 0x3FFFFF))
KIND(all_ones, a == 0xFFFFFFFF)
KIND(nan_and_number, is_nan64(a) && !is_nan64(b))
KIND(quiet_nan_and_number, a == 0x7FC00000 && b == 0x3F800000)
KIND(largest_finite, a == 0x7F7FFFFF)
KIND(rounds_differently_through_f64,
     to_f32(FPM_UI64, FPM_RNE, a) !=
         to_f32(FPM_F64, FPM_RNE,
                fpm_convert((fpm_convert_op){FPM_X86, FPM_UI64, FPM_F64, FPM_RNE}, a).value))
KIND(quiet_2008_nan, a == 0x7FF8000000000000)
KIND(quiet_legacy_nan, a == 0x7FF7FFFFFFFFFFFF)

/* `from` and `to` are the same for a comparison. */
static const struct {
    fpm_type from, to;
    bool (*shows_fault)(uint64_t a, uint64_t b);
} kinds[] = {
    {FPM_F32, FPM_I32, least_integer},
    {FPM_F64, FPM_UI32, negative_that_rounds_to_2_to_32},
    {FPM_F32, FPM_UI32, minus_zero},
    {FPM_F32, FPM_F32, equal_negatives},
    {FPM_F64, FPM_F64, subnormals_apart_in_the_high_word},
    {FPM_F64, FPM_F32, negative_nan_with_payload},
    {FPM_UI32, FPM_F32, all_ones},
    {FPM_F64, FPM_F64, nan_and_number},
    {FPM_F32, FPM_F32, quiet_nan_and_number},
    {FPM_F32, FPM_I32, largest_finite},
    {FPM_UI64, FPM_F32, rounds_differently_through_f64},
    {FPM_F64, FPM_I32, quiet_2008_nan},
    {FPM_F64, FPM_I32, quiet_legacy_nan},
};

/* A comparison if the types are the same. */
static corner_list corners_of(fpm_type from, fpm_type to) {
    const operation_spec spec = {.kind = from == to ? FPM_KIND_FLAGS : FPM_KIND_CONVERT,
                                 .profile = FPM_X86,
                                 .format = fpm_format_of(from),
                                 .to = from == to ? (fpm_format){0} : fpm_format_of(to)};
    const operation_formats formats = formats_of(enter_operation(spec));
    return list_corners(&formats);
}

TEST(every_reported_kind_of_bug_has_a_corner) {
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        const corner_list corners = corners_of(kinds[kind].from, kinds[kind].to);
        size_t found = 0;
        for (size_t i = 0; i < corners.count; i++) {
            const wide *operands = corners.values + i * corners.operands;
            found += kinds[kind].shows_fault((uint64_t)operands[0],
                                             (uint64_t)operands[corners.operands - 1]);
        }
        free(corners.values);
        if (!found)
            fail_msg("kind %zu has no corner", kind);
    }
}

/* Of the significand, which has 53 bits, for each exponent field of a binary64. */
static int dropped_by_f32(int exponent) {
    return 29 + (exponent < 897 ? 897 - exponent : 0);
}

static int dropped_by_i64(int exponent) {
    return 1075 - exponent;
}

static void assert_breaks_every_tie(fpm_type to, int least, int most, int (*dropped_at)(int)) {
    const corner_list corners = corners_of(FPM_F64, to);
    uint64_t(*seen)[2] = calloc(2048, sizeof *seen); /* by exponent and last bit kept */
    for (size_t i = 0; i < corners.count; i++) {
        const uint64_t a = (uint64_t)corners.values[i], significand = a << 12 >> 12 | 1ULL << 52;
        const int exponent = (int)(a >> 52 & 2047), dropped = dropped_at(exponent);
        if (exponent < least || exponent > most)
            continue;
        const uint64_t half = 1ULL << (dropped - 1), below = significand & (half - 1);
        if (significand & half && !(below & (below - 1)))
            seen[exponent][significand >> dropped & 1] |= below;
    }
    /* With 53 bits dropped the last kept is 0, and with 52 it is the leading one. */
    for (int exponent = least; exponent <= most; exponent++)
        for (int odd = dropped_at(exponent) == 52; odd <= (dropped_at(exponent) < 53); odd++)
            assert_int_equal(seen[exponent][odd], (1ULL << (dropped_at(exponent) - 1)) - 1);
    free(seen);
    free(corners.values);
}

TEST(every_lone_sticky_bit_breaks_a_tie_at_every_exponent) {
    assert_breaks_every_tie(FPM_F32, 873, 1150, dropped_by_f32);
    assert_breaks_every_tie(FPM_I64, 1022, 1074, dropped_by_i64);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reported_kind_of_bug_has_a_corner),
        cmocka_unit_test(every_lone_sticky_bit_breaks_a_tie_at_every_exponent)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
