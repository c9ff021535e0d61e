/* Finds the rules that apply to one version of a kind. */
#ifndef FRL_RULE_SEARCH_H
#define FRL_RULE_SEARCH_H

#include "frl_rule.h"

/* Walks the bootstrap rules, then the entry's, then the caller's. Set the first two members. */
typedef struct frli_rule_search {
    const frl_records *records;
    const frl_kind *kind;
    size_t list;          /* How many lists have been started. */
    const frl_rule *next; /* In the current list; NULL between lists. */
} frli_rule_search;

/* The next rule for the kind's own version, or NULL. */
const frl_rule *frli_rule_next(frli_rule_search *search);

typedef enum frli_rule_cover {
    FRL_RULES_MISSING,  /* The version lacks a rule, so none of its records may pass. */
    FRL_RULES_NO_CHECK, /* The schema is all there is to check. */
    FRL_RULES_CHECK
} frli_rule_cover;

frli_rule_cover frli_rule_cover_of(const frl_records *records, const frl_kind *kind);

#endif
