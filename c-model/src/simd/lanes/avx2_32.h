/* portable.h's names, with eight lanes of 32 bits. */
#ifndef FPMODEL_LANES
#define FPMODEL_LANES

#include "avx2.h"

enum { LANE_BITS = 32, LANE_COUNT = 8 };
typedef uint32_t word;
typedef word lanes __attribute__((vector_size(32)));
typedef lanes mask; /* all ones or all zeros in each lane */

LANE lanes all(word value) {
    return (lanes)_mm256_set1_epi32((int)value);
}

LANE mask when(bool truth) {
    return all(0 - (word)truth);
}

LANE bool any(mask truths) {
    return !_mm256_testz_si256((__m256i)truths, (__m256i)truths);
}

LANE lanes pick(mask condition, lanes if_true, lanes if_false) {
    return (lanes)_mm256_blendv_epi8((__m256i)if_false, (__m256i)if_true, (__m256i)condition);
}

LANE mask equal(lanes x, lanes y) {
    return (mask)_mm256_cmpeq_epi32((__m256i)x, (__m256i)y);
}

LANE mask less(lanes x, lanes y) {
    return (mask)_mm256_cmpgt_epi32((__m256i)y, (__m256i)x);
}

LANE mask below(lanes x, lanes y) {
    const lanes top = all((word)1 << 31);
    return less(x ^ top, y ^ top);
}

LANE lanes left(lanes x, lanes count) {
    return (lanes)_mm256_sllv_epi32((__m256i)x, (__m256i)count);
}

LANE lanes right(lanes x, lanes count) {
    return (lanes)_mm256_srlv_epi32((__m256i)x, (__m256i)count);
}

/* Copies the highest 1 into every bit below it, and counts the ones. */
LANE lanes length(lanes x) {
    x |= x >> 1;
    x |= x >> 2;
    x |= x >> 4;
    x |= x >> 8;
    x |= x >> 16;
    return (lanes)ones_in_each_byte((__m256i)x) * 0x01010101 >> 24;
}

LANE lanes times(lanes x, lanes y) {
    return (x & 0xFFFF) * (y & 0xFFFF);
}

LANE lanes load(const uint64_t *from, size_t count) {
    if (count < LANE_COUNT) {
        word words[LANE_COUNT] = {0};
        for (size_t i = 0; i < count; i++)
            words[i] = (word)from[i];
        return (lanes)_mm256_loadu_si256((const __m256i *)words);
    }
    const __m256i first = _mm256_loadu_si256((const __m256i *)from);
    const __m256i second = _mm256_loadu_si256((const __m256i *)(from + 4));
    const __m256i interleaved = _mm256_blend_epi32(first, _mm256_slli_epi64(second, 32), 0xAA);
    return (lanes)_mm256_permutevar8x32_epi32(interleaved,
                                              (__m256i)(lanes){0, 2, 4, 6, 1, 3, 5, 7});
}

LANE __m128i first_half(lanes x) {
    return _mm256_castsi256_si128((__m256i)x);
}

LANE __m128i second_half(lanes x) {
    return _mm256_extracti128_si256((__m256i)x, 1);
}

LANE void store(uint64_t *to, size_t count, lanes x) {
    if (count < LANE_COUNT) {
        for (size_t i = 0; i < count; i++)
            to[i] = x[i];
        return;
    }
    _mm256_storeu_si256((__m256i *)to, _mm256_cvtepu32_epi64(first_half(x)));
    _mm256_storeu_si256((__m256i *)(to + 4), _mm256_cvtepu32_epi64(second_half(x)));
}

LANE void store_bytes(uint8_t *to, size_t count, lanes x) {
    if (count < LANE_COUNT) {
        for (size_t i = 0; i < count; i++)
            to[i] = (uint8_t)x[i];
        return;
    }
    const __m128i halves = _mm_packus_epi32(first_half(x), second_half(x));
    _mm_storel_epi64((__m128i *)to, _mm_packus_epi16(halves, halves));
}

#endif
