/* fpm_bits as an unsigned 128-bit integer. Shifts take any count. */
#ifndef FPMODEL_BITS_H
#define FPMODEL_BITS_H

#include "fpmodel/format.h"

static inline fpm_bits bits_of(uint64_t value) {
    return (fpm_bits){value, 0};
}

static inline bool bits_are_zero(fpm_bits x) {
    return (x.low | x.high) == 0;
}

static inline bool bits_equal(fpm_bits x, fpm_bits y) {
    return x.low == y.low && x.high == y.high;
}

static inline bool bits_less(fpm_bits x, fpm_bits y) {
    return x.high != y.high ? x.high < y.high : x.low < y.low;
}

static inline fpm_bits bits_or(fpm_bits x, fpm_bits y) {
    return (fpm_bits){x.low | y.low, x.high | y.high};
}

static inline fpm_bits bits_xor(fpm_bits x, fpm_bits y) {
    return (fpm_bits){x.low ^ y.low, x.high ^ y.high};
}

static inline fpm_bits bits_add(fpm_bits x, fpm_bits y) {
    const uint64_t low = x.low + y.low;
    return (fpm_bits){low, x.high + y.high + (low < x.low)};
}

static inline fpm_bits bits_subtract(fpm_bits x, fpm_bits y) {
    return (fpm_bits){x.low - y.low, x.high - y.high - (x.low < y.low)};
}

static inline fpm_bits bits_left(fpm_bits x, unsigned count) {
    if (count >= 64)
        return (fpm_bits){0, count < 128 ? x.low << (count - 64) : 0};
    return count ? (fpm_bits){x.low << count, x.high << count | x.low >> (64 - count)} : x;
}

static inline fpm_bits bits_right(fpm_bits x, unsigned count) {
    if (count >= 64)
        return (fpm_bits){count < 128 ? x.high >> (count - 64) : 0, 0};
    return count ? (fpm_bits){x.low >> count | x.high << (64 - count), x.high >> count} : x;
}

static inline fpm_bits bits_power(unsigned position) {
    return bits_left(bits_of(1), position);
}

static inline fpm_bits bits_ones(unsigned count) {
    return bits_subtract(bits_power(count), bits_of(1));
}

/* The lowest `count` bits. */
static inline fpm_bits bits_low(fpm_bits x, unsigned count) {
    const fpm_bits ones = bits_ones(count);
    return (fpm_bits){x.low & ones.low, x.high & ones.high};
}

static inline bool bits_test(fpm_bits x, unsigned position) {
    return bits_right(x, position).low & 1;
}

/* The number of bits up to the highest 1. */
static inline int bits_length(fpm_bits x) {
    uint64_t top = x.high ? x.high : x.low;
    int length = x.high ? 64 : 0;
#ifdef __GNUC__
    length += top ? 64 - __builtin_clzll(top) : 0;
#else
    for (; top; top >>= 1)
        length++;
#endif
    return length;
}

/* The whole product of two 64-bit numbers. */
static inline fpm_bits bits_product(uint64_t x, uint64_t y) {
#ifdef __SIZEOF_INT128__
    __extension__ const unsigned __int128 product = (unsigned __int128)x * y;
    return (fpm_bits){(uint64_t)product, (uint64_t)(product >> 64)};
#else
    const uint64_t x0 = (uint32_t)x, x1 = x >> 32, y0 = (uint32_t)y, y1 = y >> 32;
    const fpm_bits middle = bits_add(bits_of(x0 * y1), bits_of(x1 * y0));
    return bits_add((fpm_bits){x0 * y0, x1 * y1}, bits_left(middle, 32));
#endif
}

#endif
