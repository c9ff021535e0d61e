#ifndef FRL_STOPS_H
#define FRL_STOPS_H

#include "internal/frl_scan.h"

#if FRL_VECTOR
/* Moves the window to `p`, a character boundary before the end, and marks it. Bits past its end are clear.
 * See note [stops].
 */
void frl_mark_stops(frl_scan *s, const char *p);
#endif

#endif
