/* How a job tells of its progress and its failures. */
#include "internal/layers/frl_job.h"

void frli_explain(frl_job *job, frl_status status, const char *cause) {
    job->why = (frl_refusal){.error.status = status, .cause = cause};
    job->failed_storage = NULL;
}

bool frli_explain_no_memory(frl_job *job) {
    if (job->memory)
        frli_explain(job, FRL_NO_SPACE, "the job's memory is too small");
    else
        frli_explain(job, FRL_INTERNAL_ERROR, "the heap is full, or there is none");
    return job->memory != NULL;
}

void frli_progress(const frl_job *job, uint64_t done, uint64_t total, const char *unit) {
    if (job->progress) job->progress(job->user, done, total, unit);
}

frl_status frli_blame(const frli_attempt *attempt, frl_json text, const frl_schema *schema) {
    frl_status status = attempt->status;
    if (status == FRL_OK || status == FRL_NO_SPACE || status != attempt->cx.error.status) return status;
    attempt->job->why = (frl_refusal){.error = attempt->cx.error, .text = text, .schema = schema};
    attempt->job->failed_storage = NULL;
    return status;
}

frl_status frli_validate(frl_job *job, const frl_records *records, const char *kind, const char *version,
                         frl_json json) {
    job->verdict = (frl_verdict){0};
    frli_attempt attempt = {.job = job, .len = json.len};
    while (frli_try(&attempt))
        attempt.status = frl_record_validate(&attempt.cx, &job->verdict, records, kind, version, json);
    return frli_blame(&attempt, json, job->verdict.schema);
}
