/* Reads a golden record, for a test to use or to spoil. */
#ifndef GOLDEN_H
#define GOLDEN_H

#include "check.h"
#include "frl_value.h"

#define EXPECT(wanted, call)                                                                                 \
    do {                                                                                                     \
        frl_status got = (call);                                                                             \
        CHECK(got == (wanted), "%s", frl_status_name(got));                                                  \
    } while (0)

typedef struct golden {
    char text[4096];
    frl_json json;
} golden;

static inline void load_golden(golden *out, const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK(file, "%s", path);
    out->json = (frl_json){out->text, fread(out->text, 1, sizeof out->text - 1, file)};
    out->text[out->json.len] = '\0';
    fclose(file);
}

/* Changes the last character of `part` to a 0. */
static inline void spoil(golden *record, const char *part) {
    char *found = strstr(record->text, part);
    CHECK(found, "%s", part);
    found[strlen(part) - 1] = '0';
}

#endif
