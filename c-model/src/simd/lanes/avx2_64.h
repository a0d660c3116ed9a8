/* portable.h's names, with four lanes of 64 bits. */
#ifndef FPMODEL_LANES
#define FPMODEL_LANES

#include "avx2.h"

enum { LANE_BITS = 64, LANE_COUNT = 4 };
typedef uint64_t word;
typedef word lanes __attribute__((vector_size(32)));
typedef lanes mask; /* all ones or all zeros in each lane */

LANE lanes all(word value) {
    return (lanes){value, value, value, value};
}

LANE mask when(bool truth) {
    return all(0 - (uint64_t)truth);
}

LANE bool any(mask truths) {
    return !_mm256_testz_si256((__m256i)truths, (__m256i)truths);
}

LANE lanes pick(mask condition, lanes if_true, lanes if_false) {
    return (lanes)_mm256_blendv_epi8((__m256i)if_false, (__m256i)if_true, (__m256i)condition);
}

LANE mask equal(lanes x, lanes y) {
    return (mask)_mm256_cmpeq_epi64((__m256i)x, (__m256i)y);
}

LANE mask less(lanes x, lanes y) {
    return (mask)_mm256_cmpgt_epi64((__m256i)y, (__m256i)x);
}

LANE mask below(lanes x, lanes y) {
    const lanes top = all((uint64_t)1 << 63);
    return less(x ^ top, y ^ top);
}

LANE lanes left(lanes x, lanes count) {
    return (lanes)_mm256_sllv_epi64((__m256i)x, (__m256i)count);
}

LANE lanes right(lanes x, lanes count) {
    return (lanes)_mm256_srlv_epi64((__m256i)x, (__m256i)count);
}

/* Copies the highest 1 into every bit below it, and counts the ones. */
LANE lanes length(lanes x) {
    x |= x >> 1;
    x |= x >> 2;
    x |= x >> 4;
    x |= x >> 8;
    x |= x >> 16;
    x |= x >> 32;
    return (lanes)_mm256_sad_epu8(ones_in_each_byte((__m256i)x), _mm256_setzero_si256());
}

LANE lanes times(lanes x, lanes y) {
    return (lanes)_mm256_mul_epu32((__m256i)x, (__m256i)y);
}

LANE lanes load(const uint64_t *from, size_t count) {
    if (count == LANE_COUNT)
        return (lanes)_mm256_loadu_si256((const __m256i *)from);
    const mask wanted = less((lanes){0, 1, 2, 3}, all(count));
    return (lanes)_mm256_maskload_epi64((const long long *)from, (__m256i)wanted);
}

LANE void store(uint64_t *to, size_t count, lanes x) {
    if (count == LANE_COUNT)
        _mm256_storeu_si256((__m256i *)to, (__m256i)x);
    else
        for (size_t i = 0; i < count; i++)
            to[i] = x[i];
}

LANE void store_bytes(uint8_t *to, size_t count, lanes x) {
    for (size_t i = 0; i < LANE_COUNT; i++)
        if (i < count)
            to[i] = (uint8_t)x[i];
}

#endif
