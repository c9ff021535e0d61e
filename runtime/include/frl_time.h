/* Instants, read from and written as RFC 3339 text. */
#ifndef FRL_TIME_H
#define FRL_TIME_H

#include "frl_ports.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct frl_time {
    int64_t seconds; /* Since 1970 in UTC. */
    uint32_t nanoseconds;
    frl_str finer; /* Digits after the ninth, in the parsed text. They keep comparisons exact. */
} frl_time;

/* FRL_INVALID_TIME unless the text has a real day from the year 1 on, capitals, a zone and no leap second. */
FRL_NODISCARD frl_status frl_time_parse(frl_time *out, frl_str text);

/* FRL_CLOCK_RANGE if the clock is missing or fails. */
FRL_NODISCARD frl_status frl_time_now(frl_time *out, const frl_ports *ports);

/* Negative if `a` is earlier, and 0 if they are one instant. */
int frl_time_compare(frl_time a, frl_time b);

#define FRL_TIME_SIZE sizeof "1970-01-01T00:00:00Z"

/* Writes whole seconds in UTC, and a NUL. FRL_INVALID_TIME outside the years 1 to 9999. */
FRL_NODISCARD frl_status frl_time_format(char out[FRL_TIME_SIZE], frl_time time);

#ifdef __cplusplus
}
#endif

#endif
