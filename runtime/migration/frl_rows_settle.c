#include "frl_rows.h"

#include <stdlib.h>

static int compare_sizes(size_t a, size_t b) {
    return (a > b) - (a < b);
}

/* Within one algorithm, hashes sort as their spellings do. */
static int compare_digests(const frl_digest *a, const frl_digest *b) {
    return memcmp(a->hash, b->hash, sizeof a->hash);
}

static int compare_kinds(const frl_migration_row *a, const frl_migration_row *b) {
    return strcmp(a->source->kind, b->source->kind);
}

static int compare_keys(const frl_migration_row *a, const frl_migration_row *b) {
    int order = compare_kinds(a, b);
    if (!order) order = memcmp(a->key.text, b->key.text, FRL_LESSER(a->key.len, b->key.len));
    return order ? order : compare_sizes(a->key.len, b->key.len);
}

/* Inputs that failed by themselves have an empty ID, and so come first, in input order. */
static int in_group_order(const void *first, const void *second) {
    const frl_migration_row *a = first;
    const frl_migration_row *b = second;
    int order = strcmp(a->id, b->id);
    if (!order && *a->id) {
        order = compare_keys(a, b);
        if (!order) order = strcmp(a->source->path, b->source->path);
        if (!order) order = compare_digests(&a->bytes_digest, &b->bytes_digest);
    }
    return order ? order : compare_sizes(a->rank, b->rank);
}

static const frl_digest *best_digest(const frl_migration_row *row) {
    return row->is_object ? &row->record_digest : &row->bytes_digest;
}

static int in_report_order(const void *first, const void *second) {
    const frl_migration_row *a = first;
    const frl_migration_row *b = second;
    int order = compare_sizes(a->fate, b->fate);
    if (!order) order = compare_kinds(a, b);
    if (!order)
        order = a->fate == FRL_FATE_QUARANTINED ? compare_digests(best_digest(a), best_digest(b))
                                                : compare_keys(a, b);
    if (!order) order = strcmp(a->source->path, b->source->path);
    return order ? order : compare_sizes(a->rank, b->rank);
}

static void sort_stably(frl_dry_run *run, int (*compare)(const void *, const void *)) {
    for (size_t i = 0; i < run->count; i++) run->rows[i].rank = i;
    if (run->count > 0) qsort(run->rows, run->count, sizeof *run->rows, compare);
}

static void settle_group(frl_migration_row *group, size_t count) {
    bool collides = false;
    for (size_t i = 1; i < count; i++)
        collides |= compare_keys(group, &group[i]) != 0 ||
                    !frl_digest_equal(&group->record_digest, &group[i].record_digest);
    for (size_t i = collides ? 0 : 1; i < count; i++) {
        group[i].fate = collides ? FRL_FATE_QUARANTINED : FRL_FATE_DEDUPLICATED;
        group[i].reason = collides ? FRL_MIGRATION_ID_COLLISION : FRL_MIGRATION_ID_DUPLICATE;
        group[i].original = collides ? NULL : group->source;
    }
}

void frli_rows_settle(frl_dry_run *run) {
    sort_stably(run, in_group_order);
    for (size_t start = 0, end = 0; start < run->count; start = end) {
        while (end < run->count && strcmp(run->rows[start].id, run->rows[end].id) == 0) end++;
        if (*run->rows[start].id) settle_group(&run->rows[start], end - start);
    }
    sort_stably(run, in_report_order);
    for (size_t i = 0; i < run->count; i++) run->counts[run->rows[i].fate]++;
}
