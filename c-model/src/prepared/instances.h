/* A path is written once, for any format. These compile it again for the two common ones, where its
 * shifts and masks are constants. */
#ifndef FPMODEL_PREPARED_INSTANCES_H
#define FPMODEL_PREPARED_INSTANCES_H

#include "finite.h"

#ifndef TARGET
#define TARGET
#endif

#ifdef __GNUC__
#define NEVER_INLINE __attribute__((noinline))
#else
#define NEVER_INLINE
#endif

#define BINARY32 ((fpm_format){FPM_ENCODING_IEEE, 8, 23})
#define BINARY64 ((fpm_format){FPM_ENCODING_IEEE, 11, 52})

/* Defines a call_path that returns `answer`, in which `f` is the format. */
#define INSTANCE(name, format, answer)                                                             \
    TARGET NEVER_INLINE static fpm_words name(const fpm_prepared *p, unsigned mode, uint64_t a,    \
                                              uint64_t b, uint64_t c) {                            \
        const fpm_format f = format;                                                               \
        (void)b, (void)c;                                                                          \
        return answer;                                                                             \
    }

/* Defines name(), which picks an instance by the format. */
#define PICKER(name, for_32, for_64, for_any)                                                      \
    static call_path *name(fpm_format format) {                                                    \
        return fpm_same_format(format, BINARY32)   ? (for_32)                                      \
               : fpm_same_format(format, BINARY64) ? (for_64)                                      \
                                                   : (for_any);                                    \
    }

#define INSTANCES(name, format, answer)                                                            \
    INSTANCE(name##_32, BINARY32, answer)                                                          \
    INSTANCE(name##_64, BINARY64, answer)                                                          \
    INSTANCE(name##_any, format, answer)

#define PATH(name, format, answer)                                                                 \
    INSTANCES(name, format, answer)                                                                \
    PICKER(name, name##_32, name##_64, name##_any)

/* Two instances, of which the first takes only the usual operands, and so needs fewer registers.
 * Both functions take the remaining arguments, and `usual` then a call_path for the other operands.
 */
#define SPLIT_PATH(name, usual, general, ...)                                                      \
    INSTANCES(name, p->op.format, general(p, f, mode, __VA_ARGS__))                                \
    INSTANCE(name##_usual_32, BINARY32, usual(p, f, mode, __VA_ARGS__, name##_32))                 \
    INSTANCE(name##_usual_64, BINARY64, usual(p, f, mode, __VA_ARGS__, name##_64))                 \
    PICKER(name, name##_usual_32, name##_usual_64, name##_any)

#endif
