/* Validation that keeps the struct which it has parsed. */
#ifndef FRL_RECORD_PARSE_H
#define FRL_RECORD_PARSE_H

#include "frl_record.h"

/* As frl_record_validate. A record of the active version is parsed into `*value`. For another version,
 * `*value` is set to its struct in the arena. */
frl_status frli_record_parse(frl_context *cx, frl_verdict *out, void **value, const frl_records *records,
                             const char *kind, const char *version, frl_json json);

#endif
