#include "frl_transfer.h"

#include "frl_layout.h"

#include <stdlib.h>

/* Small enough to be hashed while it is still in the processor's cache. */
enum { BLOCK = 256 << 10 };

static frl_status read_memory(void *from, void *buf, size_t cap, size_t *len, uint64_t offset) {
    const frl_str *bytes = from;
    *len = offset < bytes->len ? FRL_LESSER(cap, bytes->len - (size_t)offset) : 0;
    if (*len > 0) memcpy(buf, bytes->text + offset, *len);
    return FRL_OK;
}

frl_source frl_source_of(const frl_str *bytes) {
    return (frl_source){.read = read_memory, .from = (void *)bytes};
}

frl_status frl_transfer(frl_job *job, uint64_t *size, frl_drain drain, frl_hasher *hasher, frl_source source,
                        uint64_t limit) {
    char *spare = drain.buffer ? NULL : malloc((size_t)FRL_LESSER(limit, BLOCK) + 1);
    if (!drain.buffer && !spare) return FRL_INTERNAL_ERROR;
    frl_status status = FRL_OK;
    for (*size = 0; *size < limit && status == FRL_OK;) {
        char *block = drain.buffer ? drain.buffer + *size : spare;
        size_t len;
        status = source.read(source.from, block, (size_t)FRL_LESSER(limit - *size, BLOCK), &len, *size);
        if (status != FRL_OK || len == 0) break;
        if (hasher) frl_hasher_update(hasher, block, len);
        if (drain.append) status = drain.append(drain.to, block, len);
        *size += len;
        if (*size > BLOCK) frl_job_progress(job, *size, limit == UINT64_MAX ? 0 : limit, "bytes");
    }
    free(spare);
    return status;
}

frl_status frl_measure(frl_job *job, frl_blob *out, frl_drain drain, frl_source source, uint64_t limit) {
    frl_hasher hasher;
    frl_hasher_begin(&hasher, job->store->records.ports, out->digest.algorithm);
    frl_status status = frl_transfer(job, &out->size, drain, &hasher, source, limit);
    frl_status hashed = frl_hasher_finish(&hasher, &out->digest);
    return status == FRL_OK ? hashed : status;
}

frl_status frl_match(frl_job *job, frl_drain drain, frl_source source, const frl_blob *blob) {
    frl_blob found = *blob;
    FRL_REQUIRE(frl_measure(job, &found, drain, source, blob->size));
    char surplus;
    size_t surplus_len;
    FRL_REQUIRE(source.read(source.from, &surplus, 1, &surplus_len, found.size));
    bool is_same =
        surplus_len == 0 && found.size == blob->size && frl_digest_equal(&found.digest, &blob->digest);
    return is_same ? FRL_OK : FRL_DIGEST_MISMATCH;
}
