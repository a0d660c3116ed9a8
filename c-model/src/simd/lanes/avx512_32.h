/* portable.h's names, with sixteen lanes of 32 bits. */
#ifndef FPMODEL_LANES
#define FPMODEL_LANES

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

#include "inline.h"

#define TARGET __attribute__((target("avx512f,avx512cd,avx512dq,avx512bw,avx512vl")))
#define LANE ALWAYS_INLINE TARGET

enum { LANE_BITS = 32, LANE_COUNT = 16 };
typedef uint32_t word;
typedef word lanes __attribute__((vector_size(64)));
typedef __mmask16 mask;

LANE lanes all(word value) {
    return (lanes)_mm512_set1_epi32((int)value);
}

LANE mask when(bool truth) {
    return (mask)-truth;
}

LANE bool any(mask truths) {
    return truths != 0;
}

LANE lanes pick(mask condition, lanes if_true, lanes if_false) {
    return (lanes)_mm512_mask_blend_epi32(condition, (__m512i)if_false, (__m512i)if_true);
}

LANE mask equal(lanes x, lanes y) {
    return _mm512_cmpeq_epi32_mask((__m512i)x, (__m512i)y);
}

LANE mask less(lanes x, lanes y) {
    return _mm512_cmplt_epi32_mask((__m512i)x, (__m512i)y);
}

LANE mask below(lanes x, lanes y) {
    return _mm512_cmplt_epu32_mask((__m512i)x, (__m512i)y);
}

LANE lanes left(lanes x, lanes count) {
    return (lanes)_mm512_sllv_epi32((__m512i)x, (__m512i)count);
}

LANE lanes right(lanes x, lanes count) {
    return (lanes)_mm512_srlv_epi32((__m512i)x, (__m512i)count);
}

LANE lanes length(lanes x) {
    return 32 - (lanes)_mm512_lzcnt_epi32((__m512i)x);
}

LANE lanes times(lanes x, lanes y) {
    return (x & 0xFFFF) * (y & 0xFFFF);
}

LANE mask first_lanes(size_t count) {
    return (mask)((1U << count) - 1);
}

LANE lanes load(const uint64_t *from, size_t count) {
    const lanes low_halves = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    const __m512i first = _mm512_maskz_loadu_epi64((__mmask8)first_lanes(count), from);
    const __m512i second =
        count > 8 ? _mm512_maskz_loadu_epi64(first_lanes(count) >> 8, from + 8) : first;
    return (lanes)_mm512_permutex2var_epi32(first, (__m512i)low_halves, second);
}

LANE void store(uint64_t *to, size_t count, lanes x) {
    _mm512_mask_storeu_epi64(to, (__mmask8)first_lanes(count),
                             _mm512_cvtepu32_epi64(_mm512_castsi512_si256((__m512i)x)));
    if (count > 8)
        _mm512_mask_storeu_epi64(to + 8, first_lanes(count) >> 8,
                                 _mm512_cvtepu32_epi64(_mm512_extracti64x4_epi64((__m512i)x, 1)));
}

LANE void store_bytes(uint8_t *to, size_t count, lanes x) {
    _mm_mask_storeu_epi8(to, first_lanes(count), _mm512_cvtepi32_epi8((__m512i)x));
}

#endif
