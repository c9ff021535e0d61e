/* What the two halves of gc share: one frees bodies, and the other the leftovers of crashed writers. */
#ifndef FRL_GC_H
#define FRL_GC_H

#include "frl_receipts.h"
#include "frl_suspects.h"
#include "frl_walk.h"

typedef struct frli_collector {
    frl_job *job;
    frl_gc_totals *totals;
    frl_reporter *report;
    bool is_dry_run;
    uint64_t seen;
    frli_suspects suspects;            /* Released bodies, and with revision 0 those that have no label. */
    uint8_t unsettled_shards[256 / 8]; /* A bit for each folder of bodies. */
} frli_collector;

/* Counts a file that has been freed, and reports it. */
void frli_gc_count(frli_collector *gc, frl_store_part part, const char *name, uint64_t size,
                   const char *detail);

/* Removes and counts a file, if it is there. The folder of a body is left to be settled. */
frl_status frli_gc_free(frli_collector *gc, frl_store_part part, frl_place place, const char *detail);

/* Temporary files, pending receipts, and bindings without a reference. */
frl_status frli_gc_leftovers(frli_collector *gc);

/* Frees a stray name if it is that of an abandoned temporary file. */
frli_stray_visitor frli_gc_temporary;

#endif
