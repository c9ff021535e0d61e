/* Instants, read from and written as RFC 3339 text. */
#ifndef FRL_TIME_H
#define FRL_TIME_H

#include "frl_core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct frl_time {
    int64_t seconds;      /* Since 1970 in UTC, without leap seconds. */
    uint32_t nanoseconds; /* A billion or more during a leap second, which follows `seconds`. */
    frl_str finer;        /* Digits after the ninth, in the parsed text. They keep comparisons exact. */
} frl_time;

/* Takes exactly the texts that have the format "date-time". Any other is FRL_INVALID_TIME. */
FRL_NODISCARD frl_status frl_time_parse(frl_time *out, frl_str text);

/* Whether frl_time_parse would succeed. It is how --assert-formats checks "date-time". */
bool frl_is_date_time(const char *text, size_t len);

/* Like frl_time_parse, for records: "T" and "Z" must be capitals, and year 0 and leap seconds are refused. */
FRL_NODISCARD frl_status frl_time_parse_strict(frl_time *out, frl_str text);

/* Negative if `a` is earlier, and 0 if they are one instant. */
int frl_time_compare(frl_time a, frl_time b);

/* Unix milliseconds. A finer time, or one in a leap second, becomes the last millisecond before it. */
int64_t frl_time_to_ms(frl_time time);
frl_time frl_time_of_ms(int64_t unix_ms);

#define FRL_TIME_SIZE sizeof "1970-01-01T00:00:00Z"
#define FRL_TIME_MS_SIZE sizeof "1970-01-01T00:00:00.000Z"

/* The first and the last millisecond of the years 1 to 9999. Writing any other is FRL_INVALID_TIME. */
#define FRL_TIME_MS_MIN (-INT64_C(62135596800000))
#define FRL_TIME_MS_MAX INT64_C(253402300799999)

/* Writes whole seconds in UTC, and a NUL. */
FRL_NODISCARD frl_status frl_time_format(char out[FRL_TIME_SIZE], frl_time time);

/* The same, with three decimals unless the second is whole. */
FRL_NODISCARD frl_status frl_time_format_ms(char out[FRL_TIME_MS_SIZE], int64_t unix_ms);

/* Reads the clock port, and so needs the records layer. FRL_CLOCK_RANGE if the clock is missing or fails. */
struct frl_ports;
FRL_NODISCARD frl_status frl_time_now(frl_time *out, const struct frl_ports *ports);

#ifdef __cplusplus
}
#endif

#endif
