/* Dot products, and the conversion of a block to one of OCP's MX formats.
 *
 *     fpm_dot dot = {.a = f16, .b = f16, .to = f32, .terms = 2};
 *     fpm_dot_rules_of(&dot, FPM_RISCV, 0);
 *     fpm_set_rule(&dot.rules, "align", "24");
 *     fpm_answer sum;                        // 1 * 1 + 2 * 1 + 1
 *     fpm_apply_dot(&dot, (uint64_t[]){0x3C00, 0x4000, 0x3C00, 0x3C00, 0x3F800000}, &sum, NULL);
 *
 * An element is one word, whose bits above its format are ignored. Nothing is NaN-boxed. */
#ifndef FPMODEL_DOT_H
#define FPMODEL_DOT_H

#include "trace.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FPM_MAX_TERMS 256

/* c + a[0] * b[0] + a[1] * b[1] + ... A sum of integers wraps, or saturates under that rule. */
typedef struct {
    fpm_format a, b, to; /* c has the result's format */
    uint16_t terms;
    bool scaled; /* each product is multiplied by two e8m0 scales, and an i8 counts in 64ths */
    fpm_round round;
    fpm_rule_set rules;
} fpm_dot;

/* Fills in the rules that a profile and its modifiers have for the formats. Gives the reason if
 * they have no such dot product, and else NULL. */
const char *fpm_dot_rules_of(fpm_dot *dot, unsigned profile, unsigned modifiers);

/* Why the dot product makes no sense, or NULL if it does. */
const char *fpm_fault_of_dot(const fpm_dot *dot);

/* Whether it reads `round`. */
bool fpm_dot_rounds(const fpm_dot *dot);

/* A term that is no product: c, or what earlier steps made of it, and the sum that is added to it.
 */
enum { FPM_TERM_ADDEND = FPM_MAX_TERMS, FPM_TERM_SUM };

typedef struct {
    unsigned index; /* of its product, or one of the above */
    fpm_class is;   /* a finite term is a zero or a normal number */
    fpm_number exact, aligned;
} fpm_dot_term;

/* One addition and its rounding. */
typedef struct {
    const fpm_dot_term *terms;
    unsigned count;
    bool is_aligned; /* each term was cut to a multiple of 2^unit */
    int32_t unit;
    fpm_format to; /* has the fraction bits that are kept */
    fpm_round round;
    fpm_trace trace;
    fpm_answer answer;
} fpm_dot_step;

typedef struct {
    void (*see)(void *context, const fpm_dot_step *step);
    void *context;
} fpm_dot_watcher;

/* `in` has each a, then each b, then c, and then any scales. `watcher` may be NULL. False, with
 * `answer` untouched, if the dot product makes no sense. */
bool fpm_apply_dot(const fpm_dot *dot, const uint64_t *in, fpm_answer *answer,
                   const fpm_dot_watcher *watcher);

/* OCP's recommended conversion. The scale is 2^(floor(log2(max |a|)) - emax), within e8m0's range,
 * and each element is a / scale, rounded and saturated. A NaN or an infinity makes the scale NaN
 * and the elements 0, unless a rule says otherwise. */
typedef struct {
    fpm_format from, to; /* an i8 counts in 64ths */
    uint16_t count;
    fpm_round round;
    fpm_rule_set rules;
} fpm_block;

const char *fpm_fault_of_block(const fpm_block *block);

/* `out` gets each element, and then the scale. False, with nothing written, if it makes no sense.
 */
bool fpm_convert_block(const fpm_block *block, const uint64_t *in, uint64_t *out, uint8_t *flags);

#ifdef __cplusplus
}
#endif
#endif
