/* Converts a block to elements and the scale that they share. */
#include "../ieee/apply.h"
#include "../ieee/round.h"
#include "element.h"
#include "fpmodel/dot.h"

/* The exponent of the largest number. */
static int32_t emax_of(fpm_format format) {
    if (is_mxint8(format))
        return 0;
    return (int32_t)fpm_split(format, fpm_largest(format)).exponent - fpm_format_bias(format);
}

/* Code 80 is optional in MXINT8, and is not used, so that both signs saturate alike. */
static fpm_answer to_mxint8(const job *j, fpm_number x) {
    bool inexact = false;
    const bool huge = x.exponent + bits_length(x.significand) > 8;
    uint64_t whole = huge ? UINT8_MAX : fpmi_round_at(j, x, false, MXINT8_UNIT, &inexact).low;
    uint8_t flags = inexact ? FPM_INEXACT : 0;
    if (whole > INT8_MAX) {
        whole = INT8_MAX;
        flags = FPM_OVERFLOW | FPM_INEXACT;
    }
    return (fpm_answer){bits_of((uint8_t)(x.negative ? 0 - whole : whole)), flags};
}

bool fpm_convert_block(const fpm_block *block, const uint64_t *in, uint64_t *out, uint8_t *flags) {
    if (fpm_fault_of_block(block))
        return false;
    const element_reader from = reader_of(block->from, &block->rules.scalar);
    const int32_t emax = emax_of(block->to);
    int32_t scale = -SCALE_BIAS;
    bool is_finite = true;
    *flags = 0;
    for (unsigned i = 0; i < block->count; i++) {
        const element x = read_element(&from, in[i]);
        const int32_t needed = x.unit + bits_length(bits_of(x.significand)) - 1 - emax;
        if (x.is == IS_NORMAL && x.significand && needed > scale)
            scale = needed < SCALE_BIAS ? needed : SCALE_BIAS;
        if (x.is >= IS_INFINITE && !block->rules.block.converts_specials) {
            is_finite = false;
            *flags |= x.is == IS_QUIET ? 0 : FPM_INVALID;
        }
    }

    fpm_operation op = {.kind = FPM_KIND_CONVERT,
                        .format = block->from,
                        .to = block->to,
                        .round = block->round,
                        .rules = block->rules.scalar};
    op.rules.saturates = true;
    const job j = {.op = &op, .rules = &op.rules, .to = block->to};
    for (unsigned i = 0; i < block->count; i++) {
        const element x = read_element(&from, in[i]);
        const fpm_number scaled = {x.negative, x.significand ? x.unit - scale : 0,
                                   bits_of(x.significand)};
        const fpm_answer answer = !is_finite ? (fpm_answer){bits_of(0), 0}
                                  : x.is >= IS_INFINITE
                                      ? fpmi_apply(&op, &(fpm_bits){in[i], 0}, NULL)
                                  : is_mxint8(block->to) ? to_mxint8(&j, scaled)
                                                         : fpmi_round(&j, scaled, false);
        out[i] = answer.value.low;
        *flags |= answer.status;
    }
    out[block->count] = is_finite ? (uint64_t)(scale + SCALE_BIAS) : SCALE_NAN;
    return true;
}
