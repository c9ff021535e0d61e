/* The steps on references, bindings and record bodies that reading, writing and checking share. */
#ifndef FRL_ARTIFACTS_H
#define FRL_ARTIFACTS_H

#include "frl_blobs.h"
#include "frl_registry.h"
#include "frl_storage_binding.h"

#define FRL_MEDIA_TYPE "application/json"

/* Holds a body to its kind and to what is stated of it. `job->verdict` then tells what it is. */
frl_status frl_check_body(frl_job *job, frl_json body, frl_identity stated, frl_purpose purpose);

/* FRL_ARTIFACT_UNAVAILABLE if there is none. */
frl_status frl_load_reference(frl_job *job, frl_artifact *out, frl_str id);

frl_status frl_check_binding(frl_job *job, frl_storage_binding *out, const frl_artifact_ref *ref, frl_str id);

frl_classification frl_classification_of(const frl_artifact_ref *ref);

#endif
