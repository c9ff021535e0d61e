#include "frl_policy_internal.h"

#include "frl_json.h"
#include "internal/frl_scan.h"

void *frl_take_scratch(frl_context *cx, size_t count, size_t size) {
    size_t room = (size_t)(cx->arena - cx->low) & ~(size_t)7;
    if (count > room / size) return NULL;
    void *taken = cx->low;
    cx->low += FRL_ALIGNED(count * size);
    return taken;
}

size_t frl_policy_memory(size_t len) {
    size_t written = 2 * len; /* A guard is shorter than the object that gains it. */
#define NEED(Name, NAME, name) FRL_##NAME##_PARSE_MEMORY(len) + FRL_##NAME##_ENCODE_MEMORY(written),
    const size_t needs[] = {FRL_POLICY_KINDS(NEED)};
    size_t largest = 0;
    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++)
        if (needs[i] > largest) largest = needs[i];
    /* A load also holds texts to compare, the lists that writing sorts, an index, and each object twice. */
    return 2 * largest + written + FRL_JSON_OPEN_MEMORY(written) + 3 * sizeof(frl_policy);
}
