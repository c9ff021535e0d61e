/* The NFC check, where utf8proc alone would be wrong or slow. Verdicts are those of Python's unicodedata. */
#include "check.h"
#include "frl_hosted.h"
#include "frl_value.h"
#include "internal/layers/frl_tree_path.h"

#include <unistd.h>

static bool is_accepted(frl_str path) {
    return frl_tree_path_check(&frl_hosted_ports, path) == FRL_OK;
}

static void test_verdicts(void) {
    static const struct {
        const char *name, *path;
        bool is_nfc;
    } cases[] = {
        {"U+11A7 after a syllable", "\uac00\u11a7", true},
        {"only U+11A7", "\u11a7\u11a7", true},
        {"a final consonant before U+11A7", "\uac00\u11a8\u11a7", false},
        {"a final consonant after U+11A7", "\u11a7\uac00\u11a8", false},
        {"marks in order", "x\u0316\u0301\u0301x\u0316", true},
        {"marks out of order", "x\u0301\u0316", false},
        {"a mark that sorts into its letter", "\u00e9\u0316", true},
        {"a mark that composes", "e\u0301", false},
        {"ill-formed UTF-8", "\xc3", false},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        CHECK(is_accepted(frl_str_of(cases[i].path)) == cases[i].is_nfc, "%s", cases[i].name);
}

/* Sorting this many marks would take utf8proc minutes. */
static void test_long_runs_of_marks(void) {
    static const char *const units[] = {"\u0301\u0316", "\u0f73"};
    static char path[12 << 16];
    alarm(20);
    for (size_t i = 0; i < COUNT(units); i++) {
        for (size_t at = 0; at < sizeof path; at++) path[at] = units[i][at % strlen(units[i])];
        CHECK(!is_accepted((frl_str){path, sizeof path}), "unit %zu", i);
    }
}

int main(void) {
    test_verdicts();
    CHECK(frl_tree_path_check(&(frl_ports){0}, frl_str_of("\u00e9")) == FRL_INTERNAL_ERROR, "no port");
    test_long_runs_of_marks();
    return 0;
}
