/* Exact dot products and block conversions against MPFR, on their own stimulus, in random formats.
 */
#include <inttypes.h>

#include "operation/arrays.h"
#include "operation/model.h"
#include "oracle.h"
#include "stimulus/arrays.h"
#include "testing.h"
#include "vector/print.h"

enum { EXACT_BITS = 5000, CASES_OF_AN_OPERATION = 100 };

static batch steps;

static fpm_format any_format(random_state *random) {
    if (one_in(random, 4)) {
        const uint8_t exponent_bits = (uint8_t)random_from(random, 2, 11);
        return (fpm_format){FPM_ENCODING_IEEE, exponent_bits, (uint8_t)random_from(random, 1, 52)};
    }
    const fpm_format_row *row = NULL;
    while (!row)
        row = fpm_format_row_at(random_below(random, 64));
    return row->format;
}

static uint32_t any_operation(random_state *random, operation_form form) {
    operation_spec spec;
    problem why;
    do {
        spec = (operation_spec){.kind = form == FORM_BLOCK ? FPM_KIND_CONVERT : FPM_KIND_MUL_ADD,
                                .profile = FPM_RISCV,
                                .form = form};
        spec.format = any_format(random);
        spec.to = any_format(random);
        spec.second = form != FORM_BLOCK && one_in(random, 2) ? any_format(random) : spec.second;
        spec.terms = (uint16_t)random_from(random, 1, one_in(random, 16) ? FPM_MAX_TERMS : 9);
        spec.modifiers = one_in(random, 4) ? random_below(random, 2 * (size_t)FPM_TINY_BEFORE) : 0;
        spec.round = (uint8_t)random_below(random, FPM_MODE_COUNT);
    } while (refusal_of(spec) || !array_signature(spec, &why));
    spec.round = spec_rounds(spec) ? spec.round : 0;
    return enter_operation(spec);
}

/* True for a signalling NaN. */
static bool read_operand(mpfr_t x, fpm_format format, const fpm_rules *rules, uint64_t bits) {
    oracle_read(x, format, (fpm_bits){bits, 0});
    if (!fpm_is_float(format))
        return false;
    if (rules->flushes_operands && mpfr_regular_p(x) &&
        mpfr_get_exp(x) < least_normal_exponent(format))
        mpfr_set_zero(x, fpm_has(format, FPM_HAS_MINUS_ZERO) ? mpfr_sgn(x) : 1);
    return fpm_classify(format, rules, (fpm_bits){bits, 0}) == FPM_SNAN;
}

static bool is_i8(fpm_format format) {
    return fpm_same_format(format, fpm_format_named("i8"));
}

static fpm_answer integer_answer(const fpm_dot *dot, mpfr_t sum) {
    const bool is_signed = dot->to.encoding == FPM_ENCODING_SIGNED;
    MPFR_DECL_INIT(limit, ORACLE_BITS);
    if (dot->rules.scalar.saturates) {
        mpfr_set_si_2exp(limit, -is_signed, dot->to.fraction_bits - 1, MPFR_RNDN);
        mpfr_max(sum, sum, limit, MPFR_RNDN);
        mpfr_set_si_2exp(limit, 1, dot->to.fraction_bits - is_signed, MPFR_RNDN);
        mpfr_sub_ui(limit, limit, 1, MPFR_RNDN);
        mpfr_min(sum, sum, limit, MPFR_RNDN);
    }
    return (fpm_answer){integer_pattern(dot->to, sum), 0};
}

static fpm_answer dot_by_mpfr(const fpm_dot *dot, const uint64_t *in) {
    const fpm_operation op = {
        .kind = FPM_KIND_ADD, .format = dot->to, .round = dot->round, .rules = dot->rules.scalar};
    const uint64_t *c = in + 2 * (size_t)dot->terms;
    const long scale =
        dot->scaled ? (long)(c[1] + c[2]) - 254 - 6L * (is_i8(dot->a) + is_i8(dot->b)) : 0;
    MPFR_DECL_INIT(sum, EXACT_BITS);
    MPFR_DECL_INIT(a, ORACLE_BITS);
    MPFR_DECL_INIT(b, ORACLE_BITS);
    bool invalid = read_operand(sum, dot->to, &op.rules, *c);
    bool has_nan = mpfr_nan_p(sum) || (dot->scaled && (c[1] == 0xFF || c[2] == 0xFF));
    for (unsigned i = 0; i < dot->terms; i++) {
        invalid |= read_operand(a, dot->a, &op.rules, in[i]);
        invalid |= read_operand(b, dot->b, &op.rules, in[dot->terms + i]);
        const bool has_own_nan = mpfr_unordered_p(a, b);
        mpfr_mul(a, a, b, MPFR_RNDN);
        invalid |= mpfr_nan_p(a) && !has_own_nan;
        has_nan |= has_own_nan;
        mpfr_mul_2si(a, a, scale, MPFR_RNDN);
        assert_int_equal(mpfr_add(sum, sum, a, dot->round == FPM_RDN ? MPFR_RNDD : MPFR_RNDN), 0);
    }
    if (fpm_is_integer(dot->to))
        return integer_answer(dot, sum);
    if (has_nan)
        return (fpm_answer){fpm_default_nan_of(dot->to, &op.rules),
                            invalid || !fpm_has(dot->to, FPM_HAS_NAN) ? FPM_INVALID : 0};
    if (mpfr_set(a, sum, MPFR_RNDZ) != 0 && mpfr_min_prec(a) < ORACLE_BITS) /* to odd */
        (mpfr_signbit(a) ? mpfr_nextbelow : mpfr_nextabove)(a);
    return oracle_deliver(&op, a);
}

TEST(exact_dot_products_are_as_mpfr_says) {
    random_state random = {1};
    unsigned raised[FPM_STATUS_FLAGS + 1] = {0};
    for (int left = 600; left; left--) {
        const uint32_t op = any_operation(&random, left % 2 ? FORM_DOT : FORM_MXDOT);
        steps.count = 0;
        add_dots(&steps, op, CASES_OF_AN_OPERATION, &random);
        for (size_t i = 0; i < steps.count; i++) {
            const step line = batch_step(&steps, i);
            uint64_t in[MAX_DOT_INPUTS];
            unpack_elements(&signature_of(op)->in, line.operand, in);
            const fpm_answer wanted = dot_by_mpfr(&operation_of(op)->array.dot, in);
            if (!same_answer(model_answer(line), answer_of(wanted.value.low, wanted.status)))
                fail_msg("%s should give %" PRIX64 " %02X", print_step(line).chars,
                         wanted.value.low, wanted.status);
            raised[wanted.status]++;
        }
    }
    const uint8_t outcomes[] = {0, FPM_INEXACT, FPM_INEXACT | FPM_UNDERFLOW,
                                FPM_INEXACT | FPM_OVERFLOW, FPM_INVALID};
    for (size_t i = 0; i < COUNT_OF(outcomes); i++)
        assert_true(raised[outcomes[i]] > 500);
}

/* Twice an i8 in 64ths is a float with one exponent bit, but for its sign. */
static uint64_t element_by_mpfr(const fpm_block *block, mpfr_srcptr x, uint8_t *flags) {
    fpm_operation op = {.kind = FPM_KIND_ADD,
                        .format = block->to,
                        .round = block->round,
                        .rules = block->rules.scalar};
    op.rules.saturates = true;
    if (is_i8(block->to)) {
        op.format = (fpm_format){FPM_ENCODING_NUMBERS, 1, 6};
        op.rules.flushes_results = false;
    }
    MPFR_DECL_INIT(scaled, ORACLE_BITS);
    mpfr_mul_2si(scaled, x, is_i8(block->to), MPFR_RNDN);
    const fpm_answer given = oracle_deliver(&op, scaled);
    *flags |= given.status & (is_i8(block->to) ? ~FPM_UNDERFLOW : ~0);
    const uint64_t bits = given.value.low;
    return is_i8(block->to) && bits & 0x80 ? (uint8_t)(0x80 - bits) : bits;
}

static uint8_t block_by_mpfr(const fpm_block *block, const uint64_t *in, uint64_t *out) {
    MPFR_DECL_INIT(x, ORACLE_BITS);
    long emax = 0, scale = -127;
    if (!is_i8(block->to)) {
        set_largest(x, block->to);
        emax = mpfr_get_exp(x) - 1;
    }
    uint8_t flags = 0;
    bool is_finite = true;
    for (unsigned i = 0; i < block->count; i++) {
        const bool signals = read_operand(x, block->from, &block->rules.scalar, in[i]);
        flags |= signals || mpfr_inf_p(x) ? FPM_INVALID : 0;
        is_finite &= mpfr_number_p(x) != 0;
        if (mpfr_regular_p(x) && mpfr_get_exp(x) - 1 - emax > scale)
            scale = mpfr_get_exp(x) - 1 - emax;
    }
    scale = scale > 127 ? 127 : scale;
    for (unsigned i = 0; i < block->count; i++) {
        read_operand(x, block->from, &block->rules.scalar, in[i]);
        mpfr_div_2si(x, x, scale, MPFR_RNDN);
        out[i] = is_finite ? element_by_mpfr(block, x, &flags) : 0;
    }
    out[block->count] = is_finite ? (uint64_t)(scale + 127) : 0xFF;
    return flags;
}

TEST(blocks_are_as_mpfr_says) {
    random_state random = {1};
    for (int left = 300; left; left--) {
        const uint32_t op = any_operation(&random, FORM_BLOCK);
        const fpm_block *block = &operation_of(op)->array.block;
        steps.count = 0;
        add_blocks(&steps, op, CASES_OF_AN_OPERATION, &random);
        for (size_t i = 0; i < steps.count; i++) {
            const step line = batch_step(&steps, i);
            const answer right = model_answer(line);
            uint64_t in[FPM_MAX_TERMS], given[FPM_MAX_TERMS + 1], wanted[FPM_MAX_TERMS + 1];
            unpack_elements(&signature_of(op)->in, line.operand, in);
            unpack_elements(&signature_of(op)->out, right.words, given);
            if (block_by_mpfr(block, in, wanted) != right.status ||
                memcmp(given, wanted, (block->count + 1U) * sizeof *given) != 0)
                fail_msg("%s", print_step(line).chars);
        }
    }
}

/* For the sanitizers: whatever the rules, a dot product is refused or fits its format. */
TEST(any_rules_give_an_answer_or_a_refusal) {
    random_state random = {1};
    unsigned answered = 0;
    for (int left = 1000; left; left--) {
        operation_spec spec =
            operation_of(any_operation(&random, left % 2 ? FORM_DOT : FORM_MXDOT))->spec;
        for (int tries = 0; tries < 24; tries++) {
            const fpm_rule_row *rule = fpm_rule_row_at(random_below(&random, FPM_RULE_COUNT));
            const uint8_t value = (uint8_t)random_below(&random, rule->limit ? 1U << left % 9 : 4);
            if (fpm_spell_rule_value(rule, value, (char[FPM_RULE_VALUE_BYTES]){0}))
                spec.settings[fpm_rule_index(rule)] = value + 1;
        }
        if (refusal_of(spec))
            continue;
        steps.count = 0;
        add_dots(&steps, enter_operation(spec), 30, &random);
        for (size_t i = 0; i < steps.count; i++, answered++)
            assert_false(model_answer(batch_step(&steps, i)).value >> fpm_format_bits(spec.to));
    }
    assert_true(answered > 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_dot_products_are_as_mpfr_says),
        cmocka_unit_test(blocks_are_as_mpfr_says),
        cmocka_unit_test(any_rules_give_an_answer_or_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
