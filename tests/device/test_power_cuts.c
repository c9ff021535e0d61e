/* The power-cut and error sweeps on the device port. */
#include "simulated_flash.h"

static int forget_to_sync(void *user, void *file) {
    (void)user, (void)file;
    return 0;
}

/* As Zephyr does on FAT. */
static int remove_and_rename(void *user, const char *from, const char *to) {
    int result = flash_remove(user, to);
    return result < 0 && result != FRL_FS_NO_ENTRY ? result : flash_rename(user, from, to);
}

static int remove_only_what_is_there(void *user, const char *path) {
    return find_node(path, strlen(path)) ? flash_remove(user, path) : FRL_FS_NO_ENTRY;
}

static void test_the_sweep_needs_each_promise(void) {
    simulated_flash.sync = forget_to_sync;
    CHECK(sweep_cuts(&putting, false), "a file system without sync passes");
    simulated_flash.sync = flash_sync;
    simulated_flash.rename = remove_and_rename;
    CHECK(sweep_cuts(&raising, false), "a rename in two steps passes");
    simulated_flash.rename = flash_rename;
    simulated_flash.remove = remove_only_what_is_there;
    CHECK(sweep_cuts(&putting, false), "a move that is never finished passes");
}

int main(void) {
    prepare_sweeps(&on_flash);
    run_sweeps();
    test_the_sweep_needs_each_promise();
}
