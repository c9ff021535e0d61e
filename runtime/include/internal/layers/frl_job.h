/* A job's memory and failures, for the store and the layers built on it. Names that start with frli_ are
 * internal. */
#ifndef FRL_JOB_H
#define FRL_JOB_H

#include "frl_result.h"
#include "frl_store.h"

/* Aligned memory, not zeroed, that lasts until the job is cleared or released. NULL if there is none. */
void *frli_allocate(frl_job *job, size_t size);

/* A copy with a NUL after it, or NULL. */
char *frli_copy(frl_job *job, frl_str text);

typedef struct frli_mark {
    struct frl_block *block;
    size_t used;
} frli_mark;

FRL_INLINE frli_mark frli_mark_of(const frl_job *job) {
    return (frli_mark){job->blocks, job->used};
}

/* Frees what was allocated since the mark. */
void frli_release(frl_job *job, frli_mark mark);

/* Memory that marks do not affect, or NULL. Give it back in the reverse order of borrowing. */
void *frli_borrow(frl_job *job, size_t size);
void frli_give_back(frl_job *job, void *borrowed);

/* The most that can be allocated or borrowed now. */
size_t frli_room(const frl_job *job);

/* A store's handle outlives frl_job_clear. NULL if there is no memory. */
void *frli_allocate_handle(frl_job *job, size_t size);
void frli_free_handle(void *handle);

/* Replaces the job's explanation. `cause` may be NULL. */
void frli_explain(frl_job *job, frl_status status, const char *cause);

FRL_INLINE frl_status frli_fail(frl_job *job, frl_status status, const char *cause) {
    frli_explain(job, status, cause);
    return status;
}

/* Explains that memory has run out. True if that was the caller's. */
bool frli_explain_no_memory(frl_job *job);

FRL_INLINE frl_status frli_no_memory(frl_job *job) {
    return frli_explain_no_memory(job) ? FRL_NO_SPACE : FRL_INTERNAL_ERROR;
}

void frli_progress(const frl_job *job, uint64_t done, uint64_t total, const char *unit);

/* Repeats a call of the core until its context and its output buffer are large enough:
 *
 *     frli_attempt attempt = {.job = job, .len = json.len};
 *     while (frli_try(&attempt)) attempt.status = N_parse(&attempt.cx, out, json.text, json.len);
 *
 * An encoder takes `attempt.text, attempt.cap, &attempt.len`. What is parsed or encoded stays in the job. */
typedef struct frli_attempt {
    frl_job *job;
    size_t len; /* Of the text. */
    bool is_encoding;
    frl_status status;
    frl_context cx;
    char *text;
    size_t cap, context_size;
} frli_attempt;

bool frli_try(frli_attempt *attempt);

/* Gives the attempt's status. If that is a fault of `text`, it explains it in the job. */
frl_status frli_blame(const frli_attempt *attempt, frl_json text, const frl_schema *schema);

/* As frl_record_validate, with the verdict in the job. */
frl_status frli_validate(frl_job *job, const frl_records *records, const char *kind, const char *version,
                         frl_json json);

/* What the store was opened with, and its own algorithm. */
const frl_records *frli_records_of(const frl_store *store);

#endif
