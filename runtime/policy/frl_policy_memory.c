#include "frl_policy_internal.h"

#include "internal/layers/frl_size.h"

size_t frl_policy_memory(size_t len) {
    size_t written = frl_size_product(2, len); /* A guard is shorter than the object that gains it. */
#define NEED(Name, NAME, name)                                                                               \
    frl_size_sum(FRL_##NAME##_PARSE_MEMORY(len), FRL_##NAME##_ENCODE_MEMORY(written)),
    const size_t needs[] = {FRL_POLICY_KINDS(NEED)};
    size_t largest = 0;
    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++)
        if (needs[i] > largest) largest = needs[i];
    /* A load also holds two texts to compare, the lists that writing sorts, a count for each open
     * container, and each object twice. */
    size_t texts_and_lists = frl_size_product(6, written);
    return frl_size_sum(frl_size_sum(frl_size_product(2, largest), texts_and_lists),
                        FRL_DEFAULT_DEPTH * sizeof(uint64_t) + 3 * sizeof(frl_policy));
}
