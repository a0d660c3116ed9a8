/* The usual short way to round binary32 to bfloat16, to nearest and ties to even. It has a bug. */
#include <stdint.h>

void to_bf16(const uint64_t in[], uint64_t out[]) {
    const uint32_t x = (uint32_t)in[0];
    out[0] = (x + 0x7FFF + (x >> 16 & 1)) >> 16;
}
