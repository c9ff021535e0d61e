#include "frl_freeze.h"

#include "frl_tree_entries.h"
#include "internal/layers/frl_job.h"

frl_status frl_tree_seal(frl_job *job, frl_tree *tree, const frl_records *records) {
    frl_tree_entries entries = {.items = frli_allocate(job, tree->count * sizeof *entries.items),
                                .count = tree->count};
    frl_digest_text *digests = frli_allocate(job, tree->count * sizeof *digests);
    if (!entries.items || !digests) return frli_no_memory(job);
    for (size_t i = 0; i < tree->count; i++) {
        const frl_tree_file *file = &tree->files[i];
        digests[i] = frl_digest_format(&file->digest);
        entries.items[i] = (frl_tree_entries_entry){.path = file->path,
                                                    .executable = file->is_executable,
                                                    .size_bytes = file->bytes.len,
                                                    .digest = {digests[i].text, digests[i].len}};
    }
    frli_attempt attempt = {.job = job, .is_encoding = true};
    while (frli_try(&attempt))
        attempt.status =
            frl_tree_entries_encode(&attempt.cx, &entries, attempt.text, attempt.cap, &attempt.len);
    FRL_REQUIRE(attempt.status);
    tree->entries = (frl_json){attempt.text, attempt.len};
    return frl_digest_blob(&tree->digest, records->ports, records->algorithm, attempt.text, attempt.len);
}
