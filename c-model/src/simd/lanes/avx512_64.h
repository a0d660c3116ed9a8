/* portable.h's names, with eight lanes of 64 bits. */
#ifndef FPMODEL_LANES
#define FPMODEL_LANES

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

#include "inline.h"

#define TARGET __attribute__((target("avx512f,avx512cd,avx512dq,avx512bw,avx512vl")))
#define LANE ALWAYS_INLINE TARGET

enum { LANE_BITS = 64, LANE_COUNT = 8 };
typedef uint64_t word;
typedef word lanes __attribute__((vector_size(64)));
typedef __mmask8 mask;

LANE lanes all(word value) {
    return (lanes)_mm512_set1_epi64((long long)value);
}

LANE mask when(bool truth) {
    return (mask)-truth;
}

LANE bool any(mask truths) {
    return truths != 0;
}

LANE lanes pick(mask condition, lanes if_true, lanes if_false) {
    return (lanes)_mm512_mask_blend_epi64(condition, (__m512i)if_false, (__m512i)if_true);
}

LANE mask equal(lanes x, lanes y) {
    return _mm512_cmpeq_epi64_mask((__m512i)x, (__m512i)y);
}

LANE mask less(lanes x, lanes y) {
    return _mm512_cmplt_epi64_mask((__m512i)x, (__m512i)y);
}

LANE mask below(lanes x, lanes y) {
    return _mm512_cmplt_epu64_mask((__m512i)x, (__m512i)y);
}

LANE lanes left(lanes x, lanes count) {
    return (lanes)_mm512_sllv_epi64((__m512i)x, (__m512i)count);
}

LANE lanes right(lanes x, lanes count) {
    return (lanes)_mm512_srlv_epi64((__m512i)x, (__m512i)count);
}

LANE lanes length(lanes x) {
    return 64 - (lanes)_mm512_lzcnt_epi64((__m512i)x);
}

LANE lanes times(lanes x, lanes y) {
    return (lanes)_mm512_mul_epu32((__m512i)x, (__m512i)y);
}

LANE mask first_lanes(size_t count) {
    return (mask)((1U << count) - 1);
}

LANE lanes load(const uint64_t *from, size_t count) {
    return (lanes)_mm512_maskz_loadu_epi64(first_lanes(count), from);
}

LANE void store(uint64_t *to, size_t count, lanes x) {
    _mm512_mask_storeu_epi64(to, first_lanes(count), (__m512i)x);
}

LANE void store_bytes(uint8_t *to, size_t count, lanes x) {
    _mm_mask_storeu_epi8(to, first_lanes(count), _mm512_cvtepi64_epi8((__m512i)x));
}

#endif
