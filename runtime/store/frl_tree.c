#include "frl_freeze.h"

#include "../records/frl_spell.h"

#include "frl_job.h"

#include <stdio.h>

enum { LONGEST_ENTRY_BUT_PATH = 192 };

frl_status frl_tree_seal(frl_job *job, frl_tree *tree, const frl_records *records) {
    size_t size = sizeof "[]";
    for (size_t i = 0; i < tree->count; i++)
        size += LONGEST_ENTRY_BUT_PATH + FRL_SPELT_SIZE(tree->files[i].path.len);
    char *text = frl_job_allocate(job, size);
    if (!text) return FRL_INTERNAL_ERROR;
    char *end = text;
    *end++ = '[';
    for (size_t i = 0; i < tree->count; i++) {
        const frl_tree_file *file = &tree->files[i];
        frl_digest_text digest = frl_digest_format(&file->digest);
        end += sprintf(end, "%s{\"digest\":\"%s\",\"entry_type\":\"file\",\"executable\":%s",
                       i > 0 ? "," : "", digest.text, file->is_executable ? "true" : "false");
        end = frl_spell(end, ",\"path\":", file->path);
        end += sprintf(end, ",\"size_bytes\":%zu}", file->bytes.len);
    }
    *end++ = ']';
    tree->entries = (frl_json){text, (size_t)(end - text)};
    return frl_digest_blob(&tree->digest, records->ports, records->algorithm, text, tree->entries.len);
}
