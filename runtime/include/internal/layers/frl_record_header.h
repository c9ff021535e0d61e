/* The checks of a record that need only its header, for a caller that streams the rest. */
#ifndef FRL_RECORD_HEADER_H
#define FRL_RECORD_HEADER_H

#include "frl_record.h"

/* The top-level members that those checks read, as initializers of frl_pick. */
#define FRL_HEADER_PICKS                                                                                     \
    {.name = "kind"}, {.name = "schema_version"}, {.name = "classification"}, {.name = "id"}, {              \
        .name = "id_origin"                                                                                  \
    }
#define FRL_HEADER_PICK_COUNT 5

/* As frl_record_validate, but without the schema and the rules. `header` is an object of those members. */
FRL_NODISCARD frl_status frl_record_check_header(frl_context *cx, frl_verdict *out,
                                                 const frl_records *records, const char *kind,
                                                 const char *version, frl_json header);

/* Whether a rule checks this kind's records. It needs the whole record in memory. */
bool frl_kind_has_check(const frl_records *records, const frl_kind *kind);

#endif
