/* Conversions between JSON numbers and IEEE 754 binary floating point. They use integer arithmetic alone, so
 * they need no floating-point unit or library, and ignore the rounding mode. */
#ifndef FRL_DOUBLE_H
#define FRL_DOUBLE_H

#include "frl_number.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Rounds once, to nearest with ties to even. False, with *out unchanged, if the value overflows, if it is not
 * zero but rounds to zero, or if it is a plain integer that the writer below would spell as another number.
 */
bool frl_number_to_double(const frl_number *n, double *out);

/* The same, but false only if the value overflows. */
bool frl_number_to_float(const frl_number *n, float *out);

/* Write the shortest text that reads back as `value`, the closest if there are several, laid out as by
 * ECMAScript's Number::toString: -0 gives "0". Return its length, or 0 for NaN and infinity. There is no NUL.
 * `out` needs FRL_NUMBER_TEXT_MAX bytes, any of which may be overwritten. */
size_t frl_double_write(char *out, double value);
size_t frl_float_write(char *out, float value);

#ifdef __cplusplus
}
#endif

#endif
