/* Build switches and compiler hints. */
#ifndef FRL_CONFIG_H
#define FRL_CONFIG_H

#include "frl_version.h"

#ifdef __cplusplus
#define FRL_STATIC_ASSERT static_assert
#else
#define FRL_STATIC_ASSERT _Static_assert
#endif

FRL_STATIC_ASSERT(sizeof(int) >= 4,
                  "ferrule needs an int of at least 32 bits: a 16-bit int is not supported");

/* 1 runs each schema's dedicated code, and inlines the scanner's fast paths. 0 runs the machine on the
 * schema's tables, which takes a fraction of the flash. Objects built either way can be linked together. */
#ifndef FRL_FOR_SPEED
#if (defined(__x86_64__) || defined(__aarch64__)) && !defined(__OPTIMIZE_SIZE__)
#define FRL_FOR_SPEED 1
#else
#define FRL_FOR_SPEED 0
#endif
#endif

/* Targets whose every processor has a vector unit. Layouts may depend on this, but on no compiler flag, so
 * that objects built with different flags can be linked together. */
#if defined(__x86_64__) || defined(__AARCH64EL__)
#define FRL_VECTOR_TARGET 1
#else
#define FRL_VECTOR_TARGET 0
#endif

/* -DFRL_PORTABLE runs the microcontrollers' path on such a target: smaller, and slower on long strings. */
#if FRL_VECTOR_TARGET && defined(__GNUC__) && (defined(__SSE2__) || defined(__ARM_NEON)) &&                  \
    !defined(FRL_PORTABLE)
#define FRL_VECTOR 1
#else
#define FRL_VECTOR 0
#endif

/* A string that is an object of its own, so that the linker can drop it with the table that points to it. */
#define FRL_TEXT(literal) ((const char[]){literal})

#ifdef __GNUC__
#define FRL_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define FRL_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define FRL_NOINLINE __attribute__((noinline))
#define FRL_COLD __attribute__((cold, noinline))
#define FRL_NODISCARD __attribute__((warn_unused_result))
#else
#define FRL_LIKELY(condition) (condition)
#define FRL_UNLIKELY(condition) (condition)
#define FRL_NOINLINE
#define FRL_COLD
#define FRL_NODISCARD
#endif

/* FRL_INLINE functions are inlined unless the build favours size. FRL_TINY ones always are. */
#ifdef __GNUC__
#define FRL_TINY static inline __attribute__((always_inline, unused))
#else
#define FRL_TINY static inline
#endif

#if defined(__GNUC__) && defined(__OPTIMIZE__) && FRL_FOR_SPEED
#define FRL_INLINE FRL_TINY
#elif defined(__GNUC__)
#define FRL_INLINE static inline __attribute__((unused))
#else
#define FRL_INLINE static inline
#endif

#endif
