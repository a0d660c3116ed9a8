/* One operation on one set of operands: what every function of the kind table is given. */
#ifndef FPMODEL_JOB_H
#define FPMODEL_JOB_H

#include "bits.h"
#include "format.h"
#include "fpmodel/trace.h"

typedef enum { IS_ZERO, IS_SUBNORMAL, IS_NORMAL, IS_INFINITE, IS_QUIET, IS_SIGNALING } category;

/* An operand, after any unboxing and flushing. An integer is zero or normal. No format in a job
 * has an integer bit: see extended.h. */
typedef struct {
    fpm_format format;
    fpm_bits bits;
    category is;
    fpm_number number;   /* of an infinity or a NaN, only the sign */
    fpm_oddity oddity;   /* as it was stored */
    bool is_unsupported; /* the rules call that invalid, and so it is a signalling NaN */
} operand;

typedef struct {
    const fpm_operation *op;
    const fpm_rules *rules;
    fpm_format to;        /* the result's format */
    unsigned unused_bits; /* the last of its fraction, which precision control rounds off */
    operand a, b, c;
    fpm_trace *trace; /* or NULL */
} job;

/* Which of a format's NaNs signal. Where the top fraction bit does not tell, a NaN has no payload,
 * and one that is delivered has a fraction of all ones. */
typedef enum { TOP_ZERO_SIGNALS, TOP_ONE_SIGNALS, NONE_SIGNALS, ALL_SIGNAL } nan_scheme;

static inline nan_scheme nan_scheme_of(fpm_format format, const fpm_rules *rules) {
    const fpm_format e5m2 = {FPM_ENCODING_IEEE, 5, 2};
    if (format.encoding == FPM_ENCODING_FINITE)
        return rules->finite_nan_signals ? ALL_SIGNAL : NONE_SIGNALS;
    if (!fpm_has(format, FPM_HAS_INFINITY) || format.fraction_bits == 1 ||
        (rules->quiet_e5m2_nans && fpm_same_format(format, e5m2)))
        return NONE_SIGNALS;
    return rules->legacy_nan ? TOP_ONE_SIGNALS : TOP_ZERO_SIGNALS;
}

static inline bool nans_have_payloads(fpm_format format, const fpm_rules *rules) {
    const nan_scheme scheme = nan_scheme_of(format, rules);
    return scheme == TOP_ZERO_SIGNALS || scheme == TOP_ONE_SIGNALS;
}

/* False where a NaN with no sign takes the place of infinity. */
static inline bool infinity_keeps_sign(fpm_format format, const fpm_rules *rules) {
    return format.encoding != FPM_ENCODING_FINITE || rules->saturates || !rules->quiet_e5m2_nans;
}

void fpmi_read_operand(operand *x, fpm_format format, const fpm_rules *rules, fpm_bits bits);
fpm_class fpmi_class_of(const operand *x);

static inline bool is_a_nan(const operand *x) {
    return x->is == IS_QUIET || x->is == IS_SIGNALING;
}

/* What an NS32081 cannot compute with. */
static inline bool is_reserved_operand(const operand *x) {
    return x->is != IS_ZERO && x->is != IS_NORMAL;
}

static inline fpm_bits unsigned_pattern(const operand *x) {
    if (x->format.encoding == FPM_ENCODING_FNUZ && is_a_nan(x))
        return x->bits;
    return bits_low(x->bits, x->format.exponent_bits + x->format.fraction_bits);
}

/* Tells the trace which rule acted. */
static inline void because(const job *j, const char *reason) {
    if (j->trace && j->trace->reason_count < FPM_MAX_REASONS)
        j->trace->reasons[j->trace->reason_count++] = reason;
}

#endif
