/* The fast path of compares in ../ieee/compare.c. */
#include "instances.h"

/* An integer in the order of the numbers. False for what is left to the slow path. */
ALWAYS_INLINE bool rank_of(const fpm_prepared *p, fpm_format f, uint64_t bits, int64_t *rank) {
    const uint64_t magnitude = bits & (((uint64_t)1 << sign_place(f)) - 1);
    *rank = (int64_t)negated_by(0 - (bits >> sign_place(f) & 1), magnitude);
    finite unused;
    return unpack(p, f, bits, &unused);
}

ALWAYS_INLINE fpm_words compare(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t a,
                                uint64_t b) {
    int64_t x, y;
    if (RARELY(!is_boxed(p, f, a & b) || !rank_of(p, f, a, &x) || !rank_of(p, f, b, &y)))
        return fpmi_call_slowly(p, mode, a, b, 0);
    return (fpm_words){p->by_relation[(x >= y) + (x > y)], 0};
}

PATH(compare_path, p->op.format, compare(p, f, mode, a, b))

call_path *fpmi_comparison_path(const fpm_operation *op) {
    return fpm_is_float(op->format) ? compare_path(op->format) : NULL;
}
