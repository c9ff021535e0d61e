/* Conversions between JSON scalars and the C types that options ask for. */
#ifndef FRL_CONVERT_H
#define FRL_CONVERT_H

#include "../frl_time.h"

/* The format "date-time". */
bool frl_is_date_time(const char *text, size_t len);

#endif
