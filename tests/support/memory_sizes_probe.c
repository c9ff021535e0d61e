/* For each function that gives a memory size: sends "y" if it never falls as the length grows, and ends at
 * SIZE_MAX. */
#include "board.h"
#include "frl_kinds.h"
#include "frl_migrate.h"
#include "frl_policy.h"

static size_t for_record(size_t len) {
    return frl_record_memory(&frl_kinds, len);
}

static size_t for_migration(size_t len) {
    return frl_migrate_memory(&frl_kinds, len, len);
}

static size_t for_digest(size_t len) {
    return FRL_DIGEST_WITHOUT_MEMORY(len);
}

static bool saturates(size_t (*memory)(size_t len)) {
    size_t last = 0;
    for (uint64_t len = 1; len <= SIZE_MAX; len += len / 16 + 1) {
        size_t size = memory((size_t)len);
        if (size < last) return false;
        last = size;
    }
    return last == SIZE_MAX && memory(SIZE_MAX) == SIZE_MAX;
}

int main(void) {
    size_t (*const functions[])(size_t) = {for_record, for_migration, for_digest, frl_policy_memory};
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        board_send(saturates(functions[i]) ? "y" : "n", 1);
    return 0;
}
