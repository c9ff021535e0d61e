/* cJSON from bytes to a tree, which is then freed. It checks no schema. */
#include "contender.h"

#include <cjson/cJSON.h>

void contender_prepare(const document *documents, size_t count) {
    (void)documents, (void)count;
}

tally contender_pass(const document *documents, size_t count) {
    tally done = {0};
    for (size_t i = 0; i < count; i++) {
        cJSON *tree = cJSON_ParseWithLength(documents[i].json, documents[i].len);
        done.accepted += tree != NULL;
        cJSON_Delete(tree);
    }
    return done;
}
