#include "frl_status.h"
#include "frl_cause.h"

#include <stddef.h>

#define PICK(texts, index) ((size_t)(index) < sizeof(texts) / sizeof *(texts) ? (texts)[index] : "?")
#define NAME(name, text) #name,
#define TEXT(name, text) text,

const char *frl_status_name(frl_status status) {
    static const char *const names[] = {FRL_STATUSES(NAME)};
    return PICK(names, status);
}

const char *frl_status_meaning(frl_status status) {
    static const char *const meanings[] = {FRL_STATUSES(TEXT)};
    return PICK(meanings, status);
}

const char *frl_keyword_name(frl_keyword keyword) {
    static const char *const spellings[] = {FRL_KEYWORDS(TEXT)};
    return PICK(spellings, keyword);
}

const char *frl_cause_meaning(frl_cause cause) {
    static const char *const meanings[] = {FRL_CAUSES(TEXT)};
    return PICK(meanings, cause);
}
