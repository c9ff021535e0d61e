/* Stores and writes `double` and `float`. See note [codecs].
 *
 * Note [rounding]. A number is checked as it is spelt, stored rounded, and written as the shortest text of
 * what was stored. What parses must also encode, so that text must pass the same rules. Bounds are met by
 * comparing with limits that the generator worked out, and a multipleOf by looking at that text. A schema
 * with any other rule that rounding can break uses the decoders that note an inexact number, and a parse that
 * noted one is confirmed by encoding it. */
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
typedef struct frl_real_rules {
    /* The least and the greatest value whose text lies within the bounds. */
    union {
        double as_double[2];
        float as_float[2];
    } limits;
    uint64_t step_digits; /* Its multipleOf is step_digits * 10^step_exponent; 0 if it has none. */
    int32_t step_exponent;
    uint32_t listed_count;
    const frl_listed_real *listed;
} frl_real_rules;

frl_decoder frl_decode_double, frl_decode_double_bounded, frl_decode_float;
frl_decoder frl_decode_double_multiple, frl_decode_float_multiple;
frl_decoder frl_decode_double_noting, frl_decode_float_noting;

/* The root of a schema with noting decoders. */
typedef struct frl_confirm_table {
    frl_raw_table around; /* Without a layout. */
    const frl_encoding *encoding;
} frl_confirm_table;
extern const frl_logic frl_confirm;

#define FRL_NOTHING_ROUNDED UINT32_MAX /* For frl_scan.rounded_at. */

frl_encoder frl_encode_double, frl_encode_float;

/* These also write a value that is a multiple of its step but for binary rounding as that multiple, and a
 * listed float as the value that the schema lists. */
frl_encoder frl_encode_double_by_rules, frl_encode_float_by_rules;

/* The text that those two write, or 0 for NaN and infinity. `out` needs FRL_NUMBER_TEXT_MAX bytes. */
size_t frl_spell_double(char *out, double value, const frl_real_rules *rules);
size_t frl_spell_float(char *out, float value, const frl_real_rules *rules);

#endif
