/* What avx2_32.h and avx2_64.h share. */
#ifndef FPMODEL_AVX2_H
#define FPMODEL_AVX2_H

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

#include "inline.h"

#define TARGET __attribute__((target("avx2")))
#define LANE ALWAYS_INLINE TARGET

/* Looks up each nibble. */
LANE __m256i ones_in_each_byte(__m256i x) {
    const __m256i ones_in =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibbles = _mm256_set1_epi8(0x0F);
    return _mm256_add_epi8(_mm256_shuffle_epi8(ones_in, x & nibbles),
                           _mm256_shuffle_epi8(ones_in, _mm256_srli_epi16(x, 4) & nibbles));
}

#endif
