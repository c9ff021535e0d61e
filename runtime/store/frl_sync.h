/* What the two halves of sync share: one copies bodies and labels, and the other references and receipts. */
#ifndef FRL_SYNC_H
#define FRL_SYNC_H

#include "frl_receipts.h"
#include "frl_walk.h"

typedef struct frli_syncer {
    frl_job *job;
    frl_store *source, *destination;
    frl_sync_totals *totals;
    frl_reporter *report;
    uint64_t seen;
} frli_syncer;

/* Each points the job at one of the two stores, and returns it. */

FRL_INLINE frl_job *frli_at_source(const frli_syncer *sync) {
    sync->job->store = sync->source;
    return sync->job;
}

FRL_INLINE frl_job *frli_at_destination(const frli_syncer *sync) {
    sync->job->store = sync->destination;
    return sync->job;
}

/* Copies a body that has the stated size, at the highest of the stated classification and its two labels. */
frl_status frli_sync_body(frli_syncer *sync, const frl_blob *stated, frli_holder holder);

/* The same for at most FRLI_LARGEST_BATCH files of a receipt. */
frl_status frli_sync_files(frli_syncer *sync, const frl_freeze_receipt_tree_entry *entries, size_t count);

/* Gives the destination a label that is at least as high, and no body. */
frl_status frli_sync_label(frli_syncer *sync, const frl_blob *label, bool is_record);

/* All that is left to do for a digest once the references and the receipts have been copied. */
frl_status frli_sync_blob(frli_syncer *sync, const frl_digest *digest);

#endif
