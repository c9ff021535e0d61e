/* The store's one way to the storage port. It provides the objects' memory, stands in for the functions that
 * a port may leave out, and explains the port's failures in the job. */
#ifndef FRL_OBJECTS_H
#define FRL_OBJECTS_H

#include "frl_layout.h"

typedef struct frli_object {
    frl_job *job;
    const frl_storage_port *storage;
    frli_path path;
    bool is_lock;
    max_align_t state[]; /* The port's. */
} frli_object;

/* Passes a result of the job's storage port on, and explains it if the medium is at fault. */
frl_status frli_from_port(frl_job *job, frl_status status);

/* FRL_ACCESS_DENIED if the store is open only for inspection. */
frl_status frli_require_writable(frl_job *job);

/* The functions below keep the promises of their namesakes in frl_storage_port. Close objects in the reverse
 * order of starting them. */

frl_status frli_find(frl_job *job, frl_object_facts *facts, frl_place place);
frl_status frli_remove(frl_job *job, frl_place place);
frl_status frli_settle(frl_job *job, const char *folder);

frl_status frli_open(frl_job *job, frli_object **out, frl_object_facts *facts, const frli_path *path);
frl_status frli_stage(frl_job *job, frli_object **out, const frli_path *path, const char *prefix,
                      uint64_t size);
frl_status frli_scratch(frl_job *job, frli_object **out);

/* Takes the lock named by `scope` and `name` joined. `*out` is NULL if there is none to take. */
frl_status frli_lock(frl_job *job, frli_object **out, const char *scope, frl_str name);
frl_status frli_lock_digest(frl_job *job, frli_object **out, const frl_digest *digest);

frl_reader frli_read;
frl_appender frli_append;
frl_status frli_confirm(frli_object *object);
frl_status frli_flush(frli_object *object);
frl_status frli_publish(frli_object *object);
frl_status frli_replace(frli_object *object, const frl_object_tag *old);

/* Takes NULL too. */
void frli_close(frli_object *object);

FRL_INLINE frl_source frli_source_of(frli_object *object) {
    return (frl_source){.read = frli_read, .from = object};
}

/* Note [races without locks]. A write reads what it depends on, and commits on condition that this has not
 * changed. FRL_OUTPUT_EXISTS tells that another writer came first, and the step is run again:
 *
 *     for (unsigned tries = 0; frli_must_try(job, &status, &tries);) status = step(job);
 *
 * Under locks the first try is the only one. */
bool frli_must_try(frl_job *job, frl_status *status, unsigned *tries);

#endif
