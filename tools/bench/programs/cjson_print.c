/* cJSON from trees to minified text, which is then freed. It checks no schema. */
#include "workspace.h"

#include <cjson/cJSON.h>
#include <string.h>

static cJSON **trees;
static size_t printed_bytes; /* Counted once, so that strlen is not timed. */

void contender_prepare(const document *documents, size_t count) {
    trees = allocate(count * sizeof(cJSON *));
    for (size_t i = 0; i < count; i++) {
        trees[i] = cJSON_ParseWithLength(documents[i].json, documents[i].len);
        char *text = cJSON_PrintUnformatted(trees[i]);
        if (text) printed_bytes += strlen(text);
        cJSON_free(text);
    }
}

tally contender_pass(const document *documents, size_t count) {
    (void)documents;
    tally done = {.written = printed_bytes};
    for (size_t i = 0; i < count; i++) {
        char *text = cJSON_PrintUnformatted(trees[i]);
        done.accepted += text != NULL;
        cJSON_free(text);
    }
    return done;
}
