/* The chip's float arithmetic: 24 bits, truncated, with no guard bit. Exponents are unbounded
 * until a result is packed. */
#ifndef FPMODEL_AM9511_NUMBER_H
#define FPMODEL_AM9511_NUMBER_H

#include "outcome.h"

enum {
    MAGNITUDE_BITS = 24,
    LEADING_BIT = 1 << (MAGNITUDE_BITS - 1),
    MAGNITUDE_MASK = (1 << MAGNITUDE_BITS) - 1,
    EXPONENT_MASK = 0x7F,
    MIN_EXPONENT = -64,
    MAX_EXPONENT = 63,
    ZERO_EXPONENT = -4096, /* far below any other, so that addition needs no case for zero */
};
#define SIGN_BIT UINT32_C(0x80000000)

/* sign * magnitude * 2^(exponent - 24). The magnitude is zero or has its leading bit set. */
typedef struct {
    uint32_t magnitude;
    int32_t exponent;
    int32_t sign; /* 1 or -1 */
} number;

static inline number number_of(uint32_t magnitude, int32_t exponent, int32_t sign) {
    const number made = {magnitude, exponent, sign};
    return made;
}

/* sign * integer * 2^(exponent - 24), truncated to 24 bits. */
static inline number normalised(int32_t sign, uint32_t integer, int32_t exponent) {
    if (integer == 0)
        return number_of(0, ZERO_EXPONENT, 1);
    const int zeros = __builtin_clz(integer);
    const int spare = 32 - MAGNITUDE_BITS;
    return number_of(integer << zeros >> spare, exponent + spare - zeros, sign);
}

/* integer * 2^(exponent - 24), truncated to 24 bits. */
static inline number from_fixed(int32_t integer, int32_t exponent) {
    const uint32_t magnitude = integer < 0 ? 0 - (uint32_t)integer : (uint32_t)integer;
    return normalised(1 - 2 * (integer < 0), magnitude, exponent);
}

static inline number from_integer(int32_t integer) {
    return from_fixed(integer, MAGNITUDE_BITS);
}

static inline number unpack(uint32_t word) {
    if (!(word & LEADING_BIT))
        return from_integer(0);
    const int32_t field = (int32_t)(word >> MAGNITUDE_BITS & EXPONENT_MASK);
    return number_of(word & MAGNITUDE_MASK, (field ^ -MIN_EXPONENT) + MIN_EXPONENT,
                     word & SIGN_BIT ? -1 : 1);
}

/* An exponent out of range wraps, and sets a flag. */
static inline am9511_outcome pack(number x) {
    if (x.magnitude == 0)
        return plain_outcome(0, 0);
    const uint32_t field = (uint32_t)x.exponent & EXPONENT_MASK;
    return plain_outcome((x.sign < 0 ? SIGN_BIT : 0) | field << MAGNITUDE_BITS | x.magnitude,
                         (x.exponent > MAX_EXPONENT ? FPM_AM9511_OVERFLOW : 0) |
                             (x.exponent < MIN_EXPONENT ? FPM_AM9511_UNDERFLOW : 0));
}

static inline bool is_negative(number x) {
    return x.sign < 0 && x.magnitude != 0;
}

/* Whether |x| > |y|. */
static inline bool exceeds(number x, number y) {
    return x.exponent != y.exponent ? x.exponent > y.exponent : x.magnitude > y.magnitude;
}

static inline number with_sign(number x, int32_t sign) {
    return number_of(x.magnitude, x.exponent, sign);
}

static inline number negated(number x) {
    return with_sign(x, -x.sign);
}

/* x * 2^power. */
static inline number scaled(number x, int32_t power) {
    return number_of(x.magnitude, x.exponent + power, x.sign);
}

/* x in units of 2^(exponent - 24), toward zero. `exponent` is at least x's own. */
static inline int32_t aligned(number x, int32_t exponent) {
    const int32_t places = exponent - x.exponent;
    return x.sign * (int32_t)(x.magnitude >> (places < MAGNITUDE_BITS ? places : MAGNITUDE_BITS));
}

static inline number add(number x, number y) {
    const int32_t exponent = x.exponent > y.exponent ? x.exponent : y.exponent;
    return from_fixed(aligned(x, exponent) + aligned(y, exponent), exponent);
}

static inline number subtract(number x, number y) {
    return add(x, negated(y));
}

/* The product is cut to 24 bits before it is normalised, so its last bit may be a filled-in 0. */
static inline number multiply(number x, number y) {
    const uint32_t product = (uint32_t)((uint64_t)x.magnitude * y.magnitude >> MAGNITUDE_BITS);
    return normalised(x.sign * y.sign, product, x.exponent + y.exponent);
}

/* Likewise the quotient. Division by zero gives x, as on the chip. */
static inline number divide(number x, number y) {
    if (y.magnitude == 0)
        return x;
    const uint32_t quotient = (uint32_t)((uint64_t)x.magnitude * LEADING_BIT / y.magnitude);
    return normalised(x.sign * y.sign, quotient, x.exponent - y.exponent + 1);
}

#endif
