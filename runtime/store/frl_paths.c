#include "frl_paths.h"

#include "internal/frl_sort.h"
#include "internal/layers/frl_tree_path.h"

int frli_by_leading_text(const void *a, const void *b) {
    return frl_compare_utf16(*(const frl_str *)a, *(const frl_str *)b);
}

size_t frli_sort_distinct(frl_str *texts, size_t count) {
    frl_sort_items(texts, count, sizeof *texts, frli_by_leading_text);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || !frl_str_equal(texts[kept - 1], texts[i])) texts[kept++] = texts[i];
    return kept;
}

bool frli_is_within(frl_str path, const frl_str *roots, size_t count, bool ignores_ascii_case) {
    for (size_t i = 0; i < count; i++) {
        frl_str root = roots[i];
        if (path.len < root.len || (path.len > root.len && path.text[root.len] != '/')) continue;
        frl_str start = {path.text, root.len};
        if (ignores_ascii_case ? frl_tree_path_compare_folded(start, root) == 0 : frl_str_equal(start, root))
            return true;
    }
    return false;
}
