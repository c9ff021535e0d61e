/* Migration manifests, against a small project in a temporary folder. */
#define _DEFAULT_SOURCE

#include "frl_manifest.h"
#include "fuzz.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define ROOT "1/2/3"

enum { FOLDER, REGULAR, LINK };

static const struct {
    int type;
    const char *path, *target;
} entries[] = {
    {FOLDER, "1", NULL},          {FOLDER, "1/2", NULL},      {FOLDER, ROOT, NULL},
    {FOLDER, ROOT "/d", NULL},    {REGULAR, ROOT "/a", NULL}, {REGULAR, ROOT "/d/b", NULL},
    {REGULAR, ROOT "x", NULL},    {LINK, ROOT "/in", "d"},    {LINK, ROOT "/out", "../3x"},
    {LINK, ROOT "/loop", "loop"},
};
#define ENTRIES (sizeof entries / sizeof *entries)

static char folder[] = "/tmp/ferrule-fuzz-XXXXXX", root[sizeof folder + sizeof ROOT];
static int base;

static void remove_project(void) {
    for (size_t i = ENTRIES; i-- > 0;)
        unlinkat(base, entries[i].path, entries[i].type == FOLDER ? AT_REMOVEDIR : 0);
    rmdir(folder);
}

static void make_project(void) {
    REQUIRE(mkdtemp(folder) && atexit(remove_project) == 0);
    base = open(folder, O_RDONLY | O_CLOEXEC);
    for (size_t i = 0; i < ENTRIES; i++) {
        const char *path = entries[i].path;
        if (entries[i].type == FOLDER) REQUIRE(mkdirat(base, path, S_IRWXU) == 0);
        if (entries[i].type == REGULAR) REQUIRE(close(openat(base, path, O_CREAT | O_WRONLY, S_IRWXU)) == 0);
        if (entries[i].type == LINK) REQUIRE(symlinkat(entries[i].target, base, path) == 0);
    }
    (void)snprintf(root, sizeof root, "%s/" ROOT, folder);
}

/* A path may leave the project, but not the temporary folder. */
static bool stays_in_folder(const char *text, size_t len) {
    size_t steps_up = 0;
    for (size_t at = 1; at < len; at++) {
        if (text[at - 1] == '\\' || (text[at - 1] == '"' && text[at] == '/')) return false;
        steps_up += text[at - 1] == '.' && text[at] == '.';
    }
    return steps_up <= 3;
}

static void check_sources(const frl_manifest *manifest) {
    for (const frl_legacy_file *source = manifest->sources; source < manifest->sources + manifest->count;
         source++) {
        REQUIRE(!manifest->is_public); /* Git tracks nothing here. */
        REQUIRE(strcmp(source->path, "a") == 0 || strcmp(source->path, "d/b") == 0);
        for (const frl_legacy_file *earlier = manifest->sources; earlier < source; earlier++)
            REQUIRE(strcmp(earlier->kind, source->kind) != 0 || strcmp(earlier->path, source->path) != 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    frl_json text = {(const char *)data, size};
    if (!*root) make_project();
    if (!stays_in_folder(text.text, text.len)) return 0;
    frl_manifest manifest;
    frl_refusal why = {0};
    frl_status status = frl_manifest_open(&manifest, &why, root, text, NULL);
    if (status == FRL_OK) {
        check_sources(&manifest);
    } else {
        REQUIRE(status == FRL_SOURCE_MANIFEST_INVALID || status == FRL_PATH_ESCAPE ||
                status == FRL_SOURCE_NOT_PUBLIC);
        REQUIRE(why.cause || why.schema);
    }
    frl_manifest_free(&manifest);
    return 0;
}
