#include "frl_rules.h"

#include "frl_freeze_receipt.h"
#include "internal/frl_pick.h"
#include "internal/frl_sort.h"
#include "internal/layers/frl_tree_path.h"

typedef frl_freeze_receipt_tree_entry tree_entry;

static int compare_folded(const void *a, const void *b) {
    return frl_tree_path_compare_folded(*(const frl_str *)a, *(const frl_str *)b);
}

static frl_status check_collisions(frl_context *cx, const tree_entry *entries, size_t count) {
    if (count < 2) return FRL_OK;
    frl_str *paths = frl_allocate(cx, count * sizeof *paths);
    if (!paths) return FRL_NO_SPACE;
    for (size_t i = 0; i < count; i++) paths[i] = entries[i].path;
    frl_sort_items(paths, count, sizeof *paths, compare_folded);
    for (size_t i = 1; i < count; i++)
        if (frl_tree_paths_collide(paths[i - 1], paths[i])) return FRL_TREE_MANIFEST_INVALID;
    return FRL_OK;
}

static frl_status check_paths(const frl_subject *subject, const tree_entry *entries, size_t count) {
    for (size_t i = 0; i < count; i++) {
        frl_status status = frl_tree_path_check(subject->records->ports, entries[i].path);
        if (status != FRL_OK)
            return status == FRL_INVALID_CANDIDATE_PATH ? FRL_TREE_MANIFEST_INVALID : status;
        if (i > 0 && frl_compare_utf16(entries[i - 1].path, entries[i].path) >= 0)
            return FRL_TREE_MANIFEST_INVALID;
    }
    return check_collisions(subject->cx, entries, count);
}

/* Counts down, since the sum of many sizes could overflow. */
static bool sizes_add_up(const frl_freeze_receipt *receipt) {
    uint64_t left = receipt->total_size_bytes;
    for (size_t i = 0; i < receipt->entries.count; i++) {
        if (receipt->entries.items[i].size_bytes > left) return false;
        left -= receipt->entries.items[i].size_bytes;
    }
    return left == 0;
}

frl_status frli_check_receipt(const frl_subject *subject) {
    const frl_freeze_receipt *receipt = subject->value;
    FRL_REQUIRE(
        frl_blame(subject, "entries", check_paths(subject, receipt->entries.items, receipt->entries.count)));
    if (receipt->file_count != receipt->entries.count)
        return frl_blame(subject, "file_count", FRL_TREE_MANIFEST_INVALID);
    if (!sizes_add_up(receipt)) return frl_blame(subject, "total_size_bytes", FRL_TREE_MANIFEST_INVALID);

    frl_pick entries = {.name = "entries"};
    bool holds;
    FRL_REQUIRE(frl_pick_members(subject->cx, &entries, 1, NULL, subject->json));
    FRL_REQUIRE(frli_digest_holds(subject, &holds, receipt->tree_digest, entries.value, NULL));
    if (!holds) return frl_blame(subject, "tree_digest", FRL_TREE_DIGEST_MISMATCH);
    if (!frli_is_among(receipt->expected_draft_digest, &receipt->tree_digest, 1))
        return frl_blame(subject, "expected_draft_digest", FRL_TREE_DIGEST_MISMATCH);
    return FRL_OK;
}
