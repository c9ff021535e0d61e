#include "frl_paths.h"

#include "frl_job.h"
#include "frl_tree_path.h"

#include <stdlib.h>

int frl_by_leading_text(const void *a, const void *b) {
    return frl_compare_utf16(*(const frl_str *)a, *(const frl_str *)b);
}

void frl_paths_normalise(frl_paths *paths) {
    if (paths->count < 2) return;
    qsort(paths->items, paths->count, sizeof *paths->items, frl_by_leading_text);
    size_t kept = 1;
    for (size_t i = 1; i < paths->count; i++)
        if (!frl_str_equal(paths->items[kept - 1], paths->items[i])) paths->items[kept++] = paths->items[i];
    paths->count = kept;
}

bool frl_paths_hold(frl_paths roots, frl_str path, bool folds) {
    for (size_t i = 0; i < roots.count; i++) {
        frl_str root = roots.items[i];
        if (path.len < root.len || (path.len > root.len && path.text[root.len] != '/')) continue;
        frl_str start = {path.text, root.len};
        if (folds ? frl_tree_path_compare_folded(start, root) == 0 : frl_str_equal(start, root)) return true;
    }
    return false;
}
