/* The plain model against MPFR: every kind and mode, in the named formats and in random ones. */
#include "fpmodel/trace.h"
#include "oracle_derived.h"
#include "sample.h"
#include "testing.h"

enum { OPERATIONS_OF_A_KIND = 2500, CASES_OF_AN_OPERATION = 40 };

typedef struct {
    unsigned judged;
    uint8_t flags; /* all that were raised */
} tally;

static void check_operation(random_state *random, fpm_operation op, tally *seen) {
    /* MPFR has one NaN. */
    op.rules.default_nan_only = FPM_DN_ON;
    op.rules.negative_default_nan %= FPM_NAN_SIGN_OF_RESULT;
    op.rules.invalid_nan = 0;
    op.rules.to_signed.nan %= FPM_LIMIT_BY_SIGN;
    op.rules.to_unsigned.nan %= FPM_LIMIT_BY_SIGN;
    op.rules.maverick_errata = op.rules.traps_on_reserved = false;
    op.rules.box_bits = 0;
    op.rules.precision = op.rules.unnormal = op.rules.pseudo_denormal =
        0; /* the x87 judges these */
    for (unsigned n = 0; n < CASES_OF_AN_OPERATION; n++) {
        fpm_bits operands[FPM_MAX_OPERANDS];
        fpm_answer given, wanted;
        sample_operands(random, &op, operands);
        if (!(op.kind > FPM_KIND_SHIFT ? oracle_derived_answer : oracle_answer)(&op, operands,
                                                                                &wanted))
            continue;
        assert_true(fpm_apply_traced(&op, operands, &given, NULL));
        assert_same_answer(&op, operands, given, wanted);
        seen->judged++;
        seen->flags |= wanted.status;
    }
}

/* So that agreement is not for want of hard cases. */
static uint8_t flags_to_reach(fpm_kind kind) {
    const uint8_t rounding = FPM_INVALID | FPM_OVERFLOW | FPM_UNDERFLOW | FPM_INEXACT;
    switch (fpm_kind_row_at(kind)->family) {
    case FPM_FAMILY_CONVERSION:
    case FPM_FAMILY_SUM:
    case FPM_FAMILY_PRODUCT:
    case FPM_FAMILY_FUSED:
        return rounding;
    case FPM_FAMILY_QUOTIENT:
        return rounding | FPM_DIVIDE_BY_ZERO;
    case FPM_FAMILY_ROOT:
        return FPM_INVALID | FPM_UNDERFLOW | FPM_INEXACT;
    case FPM_FAMILY_SCALING:
        return FPM_OVERFLOW | FPM_UNDERFLOW | FPM_INEXACT;
    case FPM_FAMILY_MODULAR:
        return FPM_INVALID | FPM_INEXACT;
    case FPM_FAMILY_ESTIMATE:
        return FPM_DIVIDE_BY_ZERO | FPM_OVERFLOW;
    default:
        return 0;
    }
}

/* Their results are codes or bit patterns, which the stored vectors check. */
static bool is_beyond_mpfr(fpm_kind kind) {
    return kind == FPM_KIND_FLAGS || kind == FPM_KIND_CONDITION || kind == FPM_KIND_CLASS ||
           kind == FPM_KIND_RESERVED || kind == FPM_KIND_SWAP_NAN;
}

TEST(results_and_flags_are_as_mpfr_says) {
    random_state random = {1};
    unsigned total = 0;
    for (fpm_kind kind = 0; kind < FPM_KIND_COUNT; kind++) {
        if (is_beyond_mpfr(kind))
            continue;
        /* Conversions have many pairs of formats, and the exact kinds little to get wrong. */
        const unsigned operations = kind == FPM_KIND_CONVERT ? 3 * OPERATIONS_OF_A_KIND
                                    : flags_to_reach(kind) && kind <= FPM_KIND_SHIFT
                                        ? OPERATIONS_OF_A_KIND
                                        : OPERATIONS_OF_A_KIND / 3;
        tally seen[FPM_MODE_COUNT] = {{0, 0}};
        for (unsigned n = 0; n < operations; n++) {
            const fpm_operation op = sample_operation(&random, kind);
            check_operation(&random, op, &seen[op.round]);
        }
        for (unsigned mode = 0; mode < FPM_MODE_COUNT; mode++) {
            assert_true(seen[mode].judged > 1000);
            assert_int_equal(seen[mode].flags & flags_to_reach(kind), flags_to_reach(kind));
            total += seen[mode].judged;
        }
    }
    print_message("%u cases agree\n", total);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_and_flags_are_as_mpfr_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
