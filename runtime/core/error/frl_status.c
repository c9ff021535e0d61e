#include "frl_status.h"
#include "frl_describe.h"

/* A list of texts is a struct of character arrays. Unlike an array of pointers to literals it takes no
 * pointers, and the linker can drop each list alone. */
#define NAME_FIELD(name, text) char of_##name[sizeof #name];
#define TEXT_FIELD(name, text) char of_##name[sizeof(text)];
#define NAME(name, text) #name,
#define TEXT(name, text) text,
#define TEXTS(variable, LIST, PART)                                                                          \
    static const struct { LIST(PART##_FIELD) }(variable) = {LIST(PART)}
#define PICK(texts, index) pick_text((const char *)&(texts), sizeof(texts), (size_t)(index))

static const char *pick_text(const char *texts, size_t size, size_t index) {
    const char *p = texts;
    for (; index > 0 && p != texts + size; p++) index -= *p == '\0';
    return p != texts + size ? p : "?";
}

const char *frl_status_name(frl_status status) {
    TEXTS(names, FRL_STATUSES, NAME);
    return PICK(names, status);
}

const char *frl_status_meaning(frl_status status) {
    TEXTS(meanings, FRL_STATUSES, TEXT);
    return PICK(meanings, status);
}

const char *frl_keyword_name(frl_keyword keyword) {
    TEXTS(spellings, FRL_KEYWORDS, TEXT);
    return PICK(spellings, keyword);
}

const char *frl_cause_meaning(frl_cause cause) {
    TEXTS(meanings, FRL_CAUSES, TEXT);
    return PICK(meanings, cause);
}

/* The messages for the statuses of the other layers would cost a firmware 6 KB, so it gets their numbers. */
void frl_line_status(frl_line *line, frl_status status) {
    TEXTS(names, FRL_CORE_STATUSES, NAME);
    if (FRL_FOR_SPEED)
        frl_line_text(line, frl_status_name(status));
    else if (status <= FRL_SCHEMA_VALIDATION || status == FRL_INTERNAL_ERROR)
        frl_line_text(line, status == FRL_INTERNAL_ERROR ? "INTERNAL_ERROR" : PICK(names, status));
    else
        frl_line_number(line, status);
}

const char *frl_core_status_meaning(frl_status status) {
    TEXTS(meanings, FRL_CORE_STATUSES, TEXT);
    if (FRL_FOR_SPEED) return frl_status_meaning(status);
    return status <= FRL_SCHEMA_VALIDATION ? PICK(meanings, status) : "see frl_status_meaning";
}

#undef NAME_FIELD
#undef TEXT_FIELD
#undef NAME
#undef TEXT
#undef TEXTS
#undef PICK
