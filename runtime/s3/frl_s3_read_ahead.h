/* Note [reading ahead]. The store visits a folder's files one by one, and across a network each would cost a
 * round trip. So once visits start by opening their own file, the next small files are fetched meanwhile.
 * Such a file serves only the first request of its own visit. That is as if the visit had begun earlier and
 * then stalled, which any visit may do. */
#ifndef FRL_S3_READ_AHEAD_H
#define FRL_S3_READ_AHEAD_H

#include "frl_s3_request.h"

typedef struct frli_s3_entry {
    char *name;
    bool is_small_file;
} frli_s3_entry;

frl_status frli_s3_visit_entries(frli_s3_bucket *bucket, const char *folder, const frli_s3_entry *entries,
                                 size_t count, frl_visitor *visit, void *visitor);

/* Gives a GET that was not sent the reply that was fetched ahead for it, or is false. */
bool frli_s3_take_fetched(frli_s3_request *get);

#endif
