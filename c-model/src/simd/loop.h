/* What the loops of all SIMD versions share. */
#ifndef FPMODEL_SIMD_LOOP_H
#define FPMODEL_SIMD_LOOP_H

#include "batch.h"
#include "floats.h"

/* Stores the answers of `version` for the whole of `batch`. It may name its operands as words, or
 * as floats by the setting `s`. */
#define FOR_EACH_VECTOR(version)                                                                   \
    for (size_t at = 0, count = batch->count; at < count; at += LANE_COUNT) {                      \
        const size_t filled = count - at < LANE_COUNT ? count - at : LANE_COUNT;                   \
        const answers result = version;                                                            \
        store(batch->low + at, filled, result.value);                                              \
        store_bytes(batch->status + at, filled, result.status);                                    \
    }
#define WORDS(index) load(batch->operands[index].low + at, filled)
#define FLOATS(index) read_floats(&s, (index) == 2 ? &s.to : &s.from, WORDS(index))

/* Each loop is a function of its own, so that a short batch sets up only what it needs. */
#define LOOP(name) TARGET static void name(const fpm_operation *op, const simd_batch *batch)
typedef void simd_loop(const fpm_operation *op, const simd_batch *batch);

/* A float must fit a word, and have no more precision than f32 or f64 has in that word. The SIMD
 * versions know no encoding that lacks NaNs or -0, and no fixed point. */
static inline bool fits_lanes(fpm_format format) {
    if (fpm_point_of(format))
        return false;
    return !fpm_is_float(format) || (fpm_has(format, FPM_HAS_NAN | FPM_HAS_MINUS_ZERO) &&
                                     format.fraction_bits <= (LANE_BITS == 32 ? 23 : 52) &&
                                     format.exponent_bits + format.fraction_bits < LANE_BITS);
}

/* The SIMD versions have the commoner rules. The definition has the rest. */
static inline bool has_simd_rules(const fpm_rules *rules) {
    return rules->first_nan_wins <= FPM_PICK_FIRST &&
           rules->negative_default_nan <= FPM_NAN_NEGATIVE &&
           rules->default_nan_only <= FPM_DN_ON && rules->addend_nan_first <= FPM_NANS_ACB &&
           rules->negates_nans <= FPM_NEGATE_FUSED && rules->flush_is_exact <= FPM_FLUSH_EXACT &&
           !rules->default_nan && !rules->invalid_nan && rules->to_signed.nan <= FPM_LIMIT_MAX &&
           rules->to_unsigned.nan <= FPM_LIMIT_MAX;
}

/* A simd_runner's work. `loop` is NULL for an operation that has no SIMD version. */
static inline bool run_loop(simd_loop *loop, const fpm_operation *op, const simd_batch *batch) {
    if (!loop || !fits_lanes(op->format) || !fits_lanes(op->to) || op->rules.box_bits > LANE_BITS ||
        !has_simd_rules(&op->rules))
        return false;
    loop(op, batch);
    return true;
}

#endif
