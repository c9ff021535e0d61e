/* Rules: checks of a record that no schema can state, written in C. */
#ifndef FRL_RULE_H
#define FRL_RULE_H

#include "frl_record.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A record that fits its schema. Memory that a rule takes from `cx` is given back after it. */
typedef struct frl_subject {
    frl_context *cx;
    const frl_records *records;
    frl_verdict *verdict;
    frl_json json;
    const void *value; /* The kind's generated struct. */
} frl_subject;

/* A list of rules ends in one whose `kind` is NULL. Every rule for a record's kind and version applies.
 *
 * Once one version of a kind has a rule, every version needs one, or its records are refused with
 * FRL_INTERNAL_ERROR. So a new version cannot skip a check. To say that a version needs none, list it with
 * both functions NULL. */
typedef struct frl_rule {
    const char *kind, *version;
    frl_status (*check)(const frl_subject *subject);
    /* Brings the generated struct into the form in which it is written. */
    frl_status (*prepare)(frl_context *cx, void *value);
} frl_rule;

/* Sets the error to `status` at a member of the subject, and returns `status`. FRL_OK passes through. */
FRL_NODISCARD frl_status frl_blame(const frl_subject *subject, const char *member, frl_status status);

#ifdef __cplusplus
}
#endif

#endif
