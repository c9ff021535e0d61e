/* Stores and writes `double` and `float`. See note [codecs].
 *
 * Note [rounding]. A number is checked as it is spelt, stored rounded, and written as the shortest text of
 * what was stored. What parses must also encode, so that text must pass the same constraints. Bounds are met
 * by comparing with limits that the generator worked out, and a multipleOf by looking at that text. A schema
 * with any other constraint that rounding can break uses the decoders that flag an inexact number, and a
 * parse that flagged one is confirmed by encoding it. */
#ifndef FRL_REAL_H
#define FRL_REAL_H

#include "frl_encode.h"
#include "frl_logic.h"

/* A value of an enum that no float is spelt as, and the float that it rounds to. */
typedef struct frl_listed_real {
    float stored;
    double written;
} frl_listed_real;

/* The `setting` of a number that needs one. */
typedef struct frl_real_constraints {
    /* The least and the greatest value whose text lies within the bounds. */
    union {
        double as_double[2];
        float as_float[2];
    } limits;
    uint64_t step_digits; /* Its multipleOf is step_digits * 10^step_exponent; 0 if it has none. */
    int32_t step_exponent;
    uint32_t listed_count; /* If it is not 0, these constraints start an FRL_LISTED_CONSTRAINTS. */
    bool has_decimals;     /* Whether it is written with at most `decimals` digits after the point. */
    uint8_t decimals;
} frl_real_constraints;

#define FRL_LISTED_CONSTRAINTS(count)                                                                        \
    struct {                                                                                                 \
        frl_real_constraints constraints;                                                                    \
        frl_listed_real listed[count];                                                                       \
    }

/* Integers that are ordered as the values are, with -0 equal to 0. */
FRL_INLINE int64_t frl_rank_of_double(const void *value) {
    uint64_t bits = frl_load64(value);
    return bits >> 63 ? -(int64_t)(bits & INT64_MAX) : (int64_t)bits;
}

FRL_INLINE int32_t frl_rank_of_float(const void *value) {
    uint32_t bits = frl_load32(value);
    return bits >> 31 ? -(int32_t)(bits & INT32_MAX) : (int32_t)bits;
}

FRL_INLINE bool frl_double_is_within(const void *value, const frl_real_constraints *constraints) {
    return frl_rank_of_double(value) >= frl_rank_of_double(&constraints->limits.as_double[0]) &&
           frl_rank_of_double(value) <= frl_rank_of_double(&constraints->limits.as_double[1]);
}

FRL_INLINE bool frl_float_is_within(const void *value, const frl_real_constraints *constraints) {
    return frl_rank_of_float(value) >= frl_rank_of_float(&constraints->limits.as_float[0]) &&
           frl_rank_of_float(value) <= frl_rank_of_float(&constraints->limits.as_float[1]);
}

frl_decoder frl_decode_double, frl_decode_double_bounded, frl_decode_float;
frl_decoder frl_decode_double_multiple, frl_decode_float_multiple;
frl_decoder frl_decode_double_flagging, frl_decode_float_flagging;

/* The root of a schema with flagging decoders. */
typedef struct frl_confirm_table {
    frl_raw_table around; /* Without a layout. */
    const frl_encoding *encoding;
} frl_confirm_table;
extern const frl_logic frl_confirm;

#define FRL_NOTHING_ROUNDED UINT32_MAX /* For frl_scan.rounded_at. */

frl_encoder frl_encode_double, frl_encode_float;

/* These also write a value that is a multiple of its step but for binary rounding as that multiple, and a
 * listed float as the value that the schema lists. */
frl_encoder frl_encode_double_constrained, frl_encode_float_constrained;

/* The text that those two write, or 0 for NaN and infinity. `out` needs FRL_NUMBER_TEXT_MAX bytes. */
size_t frl_spell_double(char *out, double value, const frl_real_constraints *constraints);
size_t frl_spell_float(char *out, float value, const frl_real_constraints *constraints);

#endif
