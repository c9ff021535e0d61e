/* Runs a test in a folder of its own. */
#ifndef SCRATCH_FOLDER_H
#define SCRATCH_FOLDER_H

#include "check.h"

#include <ftw.h>
#include <unistd.h>

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *place) {
    (void)facts;
    (void)type;
    (void)place;
    return remove(path);
}

static void in_scratch_folder(void (*test)(void)) {
    char folder[] = "/tmp/ferrule-store-XXXXXX";
    CHECK(mkdtemp(folder) && chdir(folder) == 0, "%s", folder);
    test();
    CHECK(chdir("/") == 0 && nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0, "%s", folder);
}

#endif
