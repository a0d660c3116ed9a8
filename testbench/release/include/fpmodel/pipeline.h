/* The comparator, the converter and the arithmetic unit clock by clock: every output pin on every
 * cycle.
 *
 *                  +------------+
 *     in_valid  -->|            |--> out_valid
 *     in_ready  <--|  LATENCY   |<-- out_ready
 *     op, a, b  -->|  stages    |--> result, flags, trap
 *     reset     -->|            |
 *                  +------------+
 *
 * in_ready is `!out_valid || out_ready`. At a rising edge with in_ready high, every stage moves on
 * by one, and the first takes the operation if in_valid is high, else a bubble. With in_ready low,
 * nothing moves. result, flags and trap are zero while out_valid is low. A rising edge with reset
 * high empties every stage and takes no operation.
 */
#ifndef FPMODEL_PIPELINE_H
#define FPMODEL_PIPELINE_H

#include "arithmetic.h"
#include "compare.h"
#include "convert.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An operation taken in cycle N shows on the outputs in cycle N + LATENCY, if nothing stalls. */
#define FPM_COMPARE_LATENCY 2
#define FPM_CONVERT_LATENCY 4
#define FPM_ARITHMETIC_LATENCY 5
#define FPM_PIPELINE_MAX_LATENCY 8

typedef struct {
    bool reset;
    bool in_valid;
    bool out_ready;
} fpm_handshake;

typedef struct {
    bool in_ready;
    bool out_valid;
    fpm_result result;
} fpm_pipeline_outputs;

/* All zeros is the state after reset. Use one for each unit. */
typedef struct {
    fpm_result result[FPM_PIPELINE_MAX_LATENCY]; /* a ring, with the last stage at `oldest` */
    bool valid[FPM_PIPELINE_MAX_LATENCY];
    unsigned oldest;
} fpm_pipeline;

/* One cycle: returns the outputs as they are just before the rising edge, then takes the edge. */
fpm_pipeline_outputs fpm_compare_tick(fpm_pipeline *pipeline, fpm_handshake handshake,
                                      fpm_compare_op op, uint64_t a, uint64_t b);
fpm_pipeline_outputs fpm_convert_tick(fpm_pipeline *pipeline, fpm_handshake handshake,
                                      fpm_convert_op op, uint64_t a);
fpm_pipeline_outputs fpm_arithmetic_tick(fpm_pipeline *pipeline, fpm_handshake handshake,
                                         fpm_arithmetic_op op, uint64_t a, uint64_t b);

/* The cycle behind each, for a caller that already has the offered operation's result, say from a
 * batch function. `latency` is 1 to FPM_PIPELINE_MAX_LATENCY. */
static inline fpm_pipeline_outputs fpm_pipeline_tick(fpm_pipeline *pipeline, unsigned latency,
                                                     fpm_handshake handshake, fpm_result offered) {
    const unsigned last = pipeline->oldest;
    const fpm_result nothing = {0, 0, false};
    fpm_pipeline_outputs outputs;
    outputs.out_valid = pipeline->valid[last];
    outputs.in_ready = !outputs.out_valid || handshake.out_ready;
    outputs.result = outputs.out_valid ? pipeline->result[last] : nothing;

    if (handshake.reset) {
        for (unsigned stage = 0; stage < latency; stage++)
            pipeline->valid[stage] = false;
    } else if (outputs.in_ready) {
        pipeline->valid[last] = handshake.in_valid;
        pipeline->result[last] = offered;
        pipeline->oldest = last + 1 == latency ? 0 : last + 1;
    }
    return outputs;
}

#ifdef __cplusplus
}
#endif
#endif
