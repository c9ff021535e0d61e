/* Reads a record of any readable version into the struct of the active one. The stored text never changes.
 *
 * A host's registry has a typed call for each kind, in the generated header kinds_read.h. Prefer that one. */
#ifndef FRL_UPGRADE_H
#define FRL_UPGRADE_H

#include "frl_record.h"
#include "frl_refusal.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Fills the zeroed struct of version `to` from the struct of version `from`. `out` may point to whatever `in`
 * points to, and into memory from `cx`. */
typedef struct frl_upgrade_step {
    const char *from, *to;
    frl_status (*run)(frl_context *cx, void *out, const void *in);
} frl_upgrade_step;

/* The steps that lead to one kind's active version, in any order. */
typedef struct frl_upgrade_plan {
    const char *kind, *active_version;
    size_t size; /* Of that version's struct. */
    const frl_upgrade_step *steps;
    size_t step_count;
} frl_upgrade_plan;

/* Validates the record as the version that it states, or as `version` unless that is NULL, and runs the steps
 * from there. Each step's result must fit its schema. The last must pass all that frl_record_write checks,
 * keep the record's UUID, and be classified no lower. A missing step is FRL_UNSUPPORTED_MAJOR.
 *
 * `out` then points into the context's memory, which also keeps the struct of each version on the way. After
 * a failure `out` is zeroed and the memory is as it was. `why` may be NULL; if a step's result is at fault,
 * `why->text` is its encoding, which lasts until the context is next used. */
FRL_NODISCARD frl_status frl_record_read(frl_context *cx, void *out, frl_refusal *why,
                                         const frl_records *records, const frl_upgrade_plan *plan,
                                         const char *version, frl_json json);

#ifdef __cplusplus
}
#endif

#endif
