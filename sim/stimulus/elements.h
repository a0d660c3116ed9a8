/* Makes the elements of arrays, which are floats or integers of up to 64 bits. */
#ifndef STIMULUS_ELEMENTS_H
#define STIMULUS_ELEMENTS_H

#include "fpmodel/dot.h"
#include "stimulus/corners.h"
#include "stimulus/random.h"

/* A number's power is the position of its leading one. */
typedef struct {
    layout format;
    int precision, least, greatest; /* the last two are powers */
    bool has_sign;
    wide specials[MAX_SPECIALS];
    size_t special_count;
} element_range;

void find_range(element_range *range, fpm_format format);

enum { SCALE_BIAS = 127, SCALE_NAN = 0xFF };

/* The power of an MX element's largest number, where an i8 counts in 64ths. */
static inline int emax_of(const element_range *range) {
    return range->format.is_integer ? 0 : range->greatest;
}

/* The power that those 64ths add to each product. */
int implied_scale(const fpm_dot *dot);

int kept_precision(const fpm_dot *dot, const element_range *result);

/* The digits after a leading one. */
typedef enum { ALL_ZEROS, ALL_ONES, NOISE, PATTERN, TEXTURE_COUNT } texture;

/* A leading one and the rest: `length` digits in all, of which there are 1 to 64. */
uint64_t textured_digits(random_state *random, int length, texture kind);

/* digits * 2^quantum, cut to the format's precision and range. An unsigned format drops the sign.
 */
uint64_t make_element(const element_range *range, bool negative, wide digits, int quantum);

/* With its power brought within the range. */
uint64_t element_at_power(const element_range *range, random_state *random, bool negative,
                          int power, texture kind);

uint64_t any_finite_element(const element_range *range, random_state *random);
uint64_t special_element(const element_range *range, random_state *random);

/* An infinity or a NaN, or some special value if the format has neither. */
uint64_t non_finite_element(const element_range *range, random_state *random);

/* Of a finite element. */
typedef struct {
    bool negative;
    int quantum;
    uint64_t digits;
} element_value;
element_value value_of_element(const element_range *range, uint64_t bits);

/* Leaves alone what has no opposite. */
uint64_t opposite_element(const element_range *range, uint64_t bits);

/* Each of `count` lanes once: shuffled, or counting up or down from any of them. */
void order_lanes(uint8_t lanes[FPM_MAX_TERMS], int count, random_state *random);

#endif
