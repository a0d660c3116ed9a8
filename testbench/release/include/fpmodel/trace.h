/* How the model came to an answer. */
#ifndef FPMODEL_TRACE_H
#define FPMODEL_TRACE_H

#include "operation.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One rounding: the magnitude of `exact` is cut at the bit of weight 2^unit. */
typedef struct {
    fpm_number exact;
    bool continues; /* the exact result has more ones below those of `exact` */
    int32_t unit;
    fpm_bits kept;  /* the bits from that one up */
    bool guard;     /* the next bit */
    bool sticky;    /* whether any lower bit is 1 */
    bool increased; /* whether 1 was added to `kept` */
} fpm_rounding;

#define FPM_MAX_REASONS 16

typedef struct {
    bool rounded; /* whether `rounding` is filled in */
    fpm_rounding rounding;
    /* A sentence for each rule that acted, in order. They are constants. */
    const char *reasons[FPM_MAX_REASONS];
    unsigned reason_count;
    unsigned reasons_before_rounding;
} fpm_trace;

/* fpm_apply() by the plain definition, which also fills in `trace` unless that is NULL. */
bool fpm_apply_traced(const fpm_operation *op, const fpm_bits *operands, fpm_answer *answer,
                      fpm_trace *trace);

#ifdef __cplusplus
}
#endif
#endif
