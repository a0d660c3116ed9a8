/* References for the designs of this folder, as a user would write them. */
#include <stdint.h>

enum { MAGNITUDE = 0x7FFF, INFINITE = 0x7C00, INVALID = 0x10 };

/* Of `floor` and the values that `mask` lets in, the first of the largest magnitude. */
void peak(const uint64_t in[], uint64_t out[]) {
    enum { ELEMENTS = 12, MASK = ELEMENTS, FLOOR, NEGATE, BASE };
    uint64_t best = in[FLOOR], position = ELEMENTS;
    for (unsigned at = 0; at < ELEMENTS; at++)
        if (in[MASK] >> at & 1 && (in[at] & MAGNITUDE) > (best & MAGNITUDE)) {
            best = in[at];
            position = at;
        }
    out[0] = best ^ in[NEGATE] << 15;
    out[1] = (uint32_t)(in[BASE] + position);
    out[2] = (best & MAGNITUDE) > INFINITE ? INVALID : 0;
}

/* op:bits2 rm:round x:bits32[256] key:bits100 -> y:bits31[256] raised:flags back:bits100 */
void widest(const uint64_t in[], uint64_t out[]) {
    enum { ELEMENTS = 256, X = 2, KEY = X + ELEMENTS };
    for (unsigned i = 0; i < ELEMENTS; i++)
        out[i] = (in[X + ELEMENTS - 1 - i] >> 1) ^ in[0];
    out[ELEMENTS] = in[1];
    out[ELEMENTS + 1] = ~in[KEY];
    out[ELEMENTS + 2] = in[KEY + 1];
}

/* x:e5m2[2] by:bits2 -> y:e5m2[2] same:bits1 */
void turn(const uint64_t in[], uint64_t out[]) {
    for (unsigned i = 0; i < 2; i++)
        out[i] = in[i ^ (in[2] & 1)] ^ (in[2] & 2) << 6;
    out[2] = in[0] == in[1];
}

/* like riscv f16_copySign */
void copy_sign(const uint64_t in[], uint64_t out[]) {
    out[0] = (in[0] & MAGNITUDE) | (in[1] & ~(uint64_t)MAGNITUDE);
}
