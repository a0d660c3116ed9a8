/* Takes the place of MPFR's header in the Python package, which is built where that may be missing.
 * It has the part of libmpfr.so.6's interface that operation/transcendental.c uses. */
#ifndef PYTHON_MPFR_MPFR_H
#define PYTHON_MPFR_MPFR_H

#include <dlfcn.h>
#include <stdint.h>

#include "python/late_mpfr.h"

typedef long mpfr_prec_t, mpfr_exp_t;
typedef enum { MPFR_RNDN, MPFR_RNDZ } mpfr_rnd_t;

typedef struct {
    mpfr_prec_t precision;
    int sign;
    mpfr_exp_t exponent;
    unsigned long *limbs;
} mpfr_t[1], *mpfr_ptr;
typedef const __typeof__(*(mpfr_ptr)0) *mpfr_srcptr;

#define FROM_MPFR(type, symbol, ...)                                                               \
    ({                                                                                             \
        static void *_Atomic found;                                                                \
        if (!found)                                                                                \
            found = dlsym(mpfr_library(), symbol);                                                 \
        (type(*)(__VA_ARGS__)) found;                                                              \
    })

#define MPFR_DECL_INIT(name, precision)                                                            \
    __attribute__((cleanup(clear_declared))) mpfr_t name;                                          \
    mpfr_init2(name, precision)

/* clang-format off */
#define ASKS(type, name, ...) FROM_MPFR(type, name, mpfr_srcptr, ##__VA_ARGS__)
#define SETS(name, ...) FROM_MPFR(int, name, mpfr_ptr, __VA_ARGS__, mpfr_rnd_t)
#define CHANGES(name, ...) FROM_MPFR(void, name, mpfr_ptr, ##__VA_ARGS__)

#define mpfr_init CHANGES("mpfr_init")
#define mpfr_init2 CHANGES("mpfr_init2", mpfr_prec_t)
#define mpfr_clear CHANGES("mpfr_clear")
#define mpfr_set_prec CHANGES("mpfr_set_prec", mpfr_prec_t)
#define mpfr_set_inf CHANGES("mpfr_set_inf", int)
#define mpfr_nextbelow CHANGES("mpfr_nextbelow")
#define mpfr_set_exp FROM_MPFR(int, "mpfr_set_exp", mpfr_ptr, mpfr_exp_t)

#define mpfr_zero_p ASKS(int, "mpfr_zero_p")
#define mpfr_nan_p ASKS(int, "mpfr_nan_p")
#define mpfr_inf_p ASKS(int, "mpfr_inf_p")
#define mpfr_regular_p ASKS(int, "mpfr_regular_p")
#define mpfr_sgn ASKS(int, "mpfr_sgn")
#define mpfr_signbit ASKS(int, "mpfr_signbit")
#define mpfr_get_prec ASKS(mpfr_prec_t, "mpfr_get_prec")
#define mpfr_get_exp ASKS(mpfr_exp_t, "mpfr_get_exp")
#define mpfr_get_uj ASKS(uintmax_t, "__gmpfr_mpfr_get_uj", mpfr_rnd_t)
#define mpfr_cmp_si ASKS(int, "mpfr_cmp_si", long)
#define mpfr_can_round ASKS(int, "mpfr_can_round", mpfr_exp_t, mpfr_rnd_t, mpfr_rnd_t, mpfr_prec_t)

#define mpfr_set_d SETS("mpfr_set_d", double)
#define mpfr_set_uj_2exp SETS("__gmpfr_set_uj_2exp", uintmax_t, intmax_t)
#define mpfr_setsign SETS("mpfr_setsign", mpfr_srcptr, int)
#define mpfr_add SETS("mpfr_add", mpfr_srcptr, mpfr_srcptr)
#define mpfr_add_ui SETS("mpfr_add_ui", mpfr_srcptr, unsigned long)
#define mpfr_mul_2ui SETS("mpfr_mul_2ui", mpfr_srcptr, unsigned long)
#define mpfr_ui_div SETS("mpfr_ui_div", unsigned long, mpfr_srcptr)

/* These are functions, as a table may hold them. */
#define UNARY(name) \
    static inline int name(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) { \
        return SETS(#name, mpfr_srcptr)(y, x, mode); \
    }
UNARY(mpfr_set) UNARY(mpfr_neg) UNARY(mpfr_abs) UNARY(mpfr_frac) UNARY(mpfr_rec_sqrt)
UNARY(mpfr_exp) UNARY(mpfr_exp2) UNARY(mpfr_log) UNARY(mpfr_log2)
UNARY(mpfr_sin) UNARY(mpfr_cos) UNARY(mpfr_tanh)

static inline void clear_declared(mpfr_t *declared) {
    mpfr_clear(*declared);
}
/* clang-format on */

#endif
