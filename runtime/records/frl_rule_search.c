#include "frl_rule_search.h"

#include "frl_registry.h"
#include "frl_rules.h"

enum { BOOTSTRAP_LIST, ENTRY_LIST, FIRST_CALLERS_LIST };

static bool is_same_name(const char *a, const char *b) {
    for (; *a == *b; a++, b++)
        if (*a == '\0') return true;
    return false;
}

/* The next rule for the kind, whatever its version. */
static const frl_rule *next_of_any_version(frli_rule_search *search) {
    const frl_records *records = search->records;
    for (;; search->list++) {
        for (const frl_rule *rule = search->next; rule && rule->kind; rule++) {
            if (is_same_name(rule->kind, search->kind->name)) {
                search->next = rule + 1;
                return rule;
            }
        }
        if (search->list == BOOTSTRAP_LIST) {
            search->next = frli_bootstrap_rules;
        } else if (search->list == ENTRY_LIST) {
            search->next = search->kind->rules;
        } else {
            search->next = records->rules ? records->rules[search->list - FIRST_CALLERS_LIST] : NULL;
            if (!search->next) return NULL;
        }
    }
}

const frl_rule *frli_rule_next(frli_rule_search *search) {
    const frl_rule *rule;
    do rule = next_of_any_version(search);
    while (rule && !is_same_name(rule->version, search->kind->version));
    return rule;
}

static size_t count_rules(const frl_records *records, const frl_kind *kind, const char *version) {
    frli_rule_search search = {.records = records, .kind = kind};
    size_t count = 0;
    for (const frl_rule *rule; (rule = next_of_any_version(&search));)
        count += is_same_name(rule->version, version);
    return count;
}

/* ferrule's own rules read the struct that has the kind's plain C name. Another version has another struct.
 */
static bool has_plain_struct(const frl_records *records, const frl_kind *kind) {
    if (kind->lifecycle == FRL_LIFECYCLE_ACTIVE) return true;
    const frl_kind *plain =
        records->registry ? frl_registry_find(records->registry, frl_str_of(kind->name)) : NULL;
    return !plain || is_same_name(plain->version, kind->version);
}

frli_rule_cover frli_rule_cover_of(const frl_records *records, const frl_kind *kind) {
    size_t found = 0;
    size_t needed = kind->needs_rule;
    bool has_check = false;
    bool is_ferrules = kind->needs_rule;
    frli_rule_search search = {.records = records, .kind = kind};
    for (const frl_rule *rule; (rule = next_of_any_version(&search));) {
        if (is_same_name(rule->version, kind->version)) {
            found++;
            has_check |= rule->check != NULL;
            is_ferrules |= search.list == BOOTSTRAP_LIST + 1;
        } else {
            size_t count = count_rules(records, kind, rule->version);
            if (count > needed) needed = count;
        }
    }
    if (found < needed || (is_ferrules && !has_plain_struct(records, kind))) return FRL_RULES_MISSING;
    return has_check ? FRL_RULES_CHECK : FRL_RULES_NO_CHECK;
}
