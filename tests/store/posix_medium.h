/* Stores in the current folder, which must be a scratch folder. Flushes do nothing: no power is cut here. */
#ifndef POSIX_MEDIUM_H
#define POSIX_MEDIUM_H

#include "medium.h"
#include "scratch_folder.h"

static int remove_below_top(const char *path, const struct stat *facts, int type, struct FTW *place) {
    return place->level > 0 ? remove_entry(path, facts, type, place) : 0;
}

static inline void posix_erase(void) {
    CHECK(nftw(".", remove_below_top, 8, FTW_DEPTH | FTW_PHYS) == 0, "the folder cannot be emptied");
}

static int skip_flush(int file) {
    (void)file;
    return 0;
}

static bool always(int folder) {
    return folder >= 0;
}

static inline frl_status posix_open(frl_storage_port *out, const char *name, frl_store_mode mode) {
    static frl_system hasty;
    hasty = frl_posix_system;
    hasty.fsync = hasty.syncfs = skip_flush;
    hasty.trusts_syncfs = always;
    return frl_posix_open(out, &hasty, name, mode);
}

#define ON_POSIX ((medium){posix_erase, posix_open, frl_posix_close, 0})

#endif
