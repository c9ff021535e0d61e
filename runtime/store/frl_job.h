/* A job's memory and failures, and the JSON that it reads and writes. */
#ifndef FRL_JOB_H
#define FRL_JOB_H

#include "../records/frl_outcome.h"
#include "frl_store.h"

/* Not zeroed. NULL if memory has run out. */
void *frl_job_allocate(frl_job *job, size_t size);

/* Frees what was allocated since `job->blocks` was `mark`. */
void frl_job_release(frl_job *job, struct frl_block *mark);

/* With a NUL after it. NULL if memory has run out. */
char *frl_job_copy(frl_job *job, frl_str text);

frl_status frl_job_context(frl_job *job, frl_context *out, size_t size);

void frl_job_progress(const frl_job *job, uint64_t done, uint64_t total, const char *unit);

FRL_INLINE frl_status frl_job_fail(frl_job *job, frl_status status, const char *detail) {
    job->detail = detail;
    job->faulty = (frl_json){NULL, 0};
    return status;
}

/* As frl_record_validate, with the verdict in the job. */
frl_status frl_job_validate(frl_job *job, const frl_records *records, const char *kind, const char *version,
                            frl_json json);

/* Validates a record of a bootstrap kind, and fills in that kind's struct. */
frl_status frl_job_parse(frl_job *job, void *out, const frl_records *records, const char *kind,
                         frl_json json);

/* Encodes such a struct, and validates the text. */
frl_status frl_job_encode(frl_job *job, frl_json *out, const frl_records *records, const char *kind,
                          void *value);

frl_status frl_job_canon(frl_job *job, frl_str *out, frl_json json);

#endif
