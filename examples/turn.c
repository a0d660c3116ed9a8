/* A model of one's own: turn x:e5m2[2] by:bits2 -> y:e5m2[2] same:bits1 */
#include <stdint.h>

/* Swaps two values if bit 0 of `by` is set, and negates them if bit 1 is. */
void turn(const uint64_t in[], uint64_t out[]) {
    for (unsigned i = 0; i < 2; i++)
        out[i] = in[i ^ (in[2] & 1)] ^ (in[2] & 2) << 6;
    out[2] = in[0] == in[1];
}
