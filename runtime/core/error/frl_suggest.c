/* Finds the declared name that an unknown one was probably meant to be. */
#include "frl_describe.h"

#include "internal/frl_logic.h"

static char fold(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

enum { LONGEST_COMPARED = 64 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours between the two, ignoring ASCII case. */
static size_t edit_distance(const char *given, size_t len, const char *known) {
    uint8_t rows[3][LONGEST_COMPARED + 1];
    size_t i = 0;
    for (size_t j = 0; j <= len; j++) rows[0][j] = (uint8_t)j;
    while (known[i]) {
        if (++i > 2 * (size_t)LONGEST_COMPARED) return SIZE_MAX;
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i - 1) % 3];
        row[0] = (uint8_t)i;
        for (size_t j = 1; j <= len; j++) {
            size_t cost = least(least(above[j], row[j - 1]) + 1,
                                above[j - 1] + (size_t)(fold(known[i - 1]) != fold(given[j - 1])));
            if (i > 1 && j > 1 && known[i - 1] == given[j - 2] && known[i - 2] == given[j - 1])
                cost = least(cost, rows[(i - 2) % 3][j - 2] + (size_t)1);
            row[j] = (uint8_t)cost;
        }
    }
    return rows[i % 3][len];
}

/* NULL past the last; empty for one that is declared only to be refused. */
static const char *declared_name(const frl_table *table, size_t index) {
    if (table->form == FRL_FORM_OBJECT) {
        const frl_struct_table *object = (const frl_struct_table *)table;
        return index < object->count ? object->slots[index].name : NULL;
    }
    const frl_container_table *container = (const frl_container_table *)table;
    if (index == container->declared) return NULL;
    return container->classes[index].table ? container->classes[index].name : "";
}

const char *frl_nearest_name(const frl_table *table, const char *quote) {
    const char *end = quote + 1;
    while (*end != '"') end += *end == '\\' ? 2 : 1;
    char given[LONGEST_COMPARED];
    size_t len = frl_unescape(given, sizeof given, quote + 1, (size_t)(end - quote - 1));
    if (len > sizeof given) return NULL;
    const char *nearest = NULL;
    const char *known;
    size_t bound = least(len / 2 + 2, len);
    for (size_t index = 0; (known = declared_name(table, index)); index++) {
        size_t distance = edit_distance(given, len, known);
        if (distance < bound) {
            bound = distance;
            nearest = known;
        }
    }
    return nearest;
}
