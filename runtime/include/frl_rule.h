/* For families of kinds whose records obey rules that no schema can state. */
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

/* A list of rules ends in one whose `kind` is NULL. Either function may be NULL, or both: every kind of the
 * policy family has a rule, since one whose rule is missing is refused. */
typedef struct frl_rule {
    const char *kind, *version;
    frl_status (*check)(const frl_subject *subject);
    /* Brings the generated struct into the form in which it is written. */
    frl_status (*prepare)(frl_context *cx, void *value);
} frl_rule;

/* Records a failure at a member of the subject, and returns it. FRL_OK passes through. */
FRL_NODISCARD frl_status frl_blame(const frl_subject *subject, const char *member, frl_status status);

#ifdef __cplusplus
}
#endif

#endif
