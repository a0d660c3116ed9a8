#ifndef FPMODEL_INLINE_H
#define FPMODEL_INLINE_H

/* A SIMD version is fast only if all its parts are inlined into its loop. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#ifdef __clang__ /* version 14 crashes as it keeps track of a vector's value for the debugger */
#define ALWAYS_INLINE static inline __attribute__((always_inline)) __attribute__((nodebug))
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif
#else
#define ALWAYS_INLINE static inline
#endif

#endif
