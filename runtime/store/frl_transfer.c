#include "frl_transfer.h"

/* Small enough to be hashed while it is still in the processor's cache. */
enum { LARGEST_BLOCK = 256 << 10 };

static frl_status read_memory(void *from, void *buf, size_t cap, size_t *len, uint64_t offset) {
    const frl_str *bytes = from;
    *len = offset < bytes->len ? FRL_LESSER(cap, bytes->len - (size_t)offset) : 0;
    if (*len > 0) memcpy(buf, bytes->text + offset, *len);
    return FRL_OK;
}

frl_source frl_source_of(const frl_str *bytes) {
    return (frl_source){.read = read_memory, .from = (void *)bytes};
}

frl_status frli_transfer(frl_job *job, uint64_t *size, frli_target target, frl_hasher *hasher,
                         frl_source source, uint64_t limit) {
    *size = 0;
    if (limit == 0) return FRL_OK;
    size_t cap = job->buffer_size ? job->buffer_size : LARGEST_BLOCK;
    char *spare = NULL;
    if (!target.buffer) {
        cap = (size_t)FRL_LESSER(limit, FRL_LESSER(cap, frli_room(job)));
        spare = cap > 0 ? frli_borrow(job, cap) : NULL;
        if (!spare) return frli_no_memory(job);
    }
    frl_status status = FRL_OK;
    while (*size < limit && status == FRL_OK) {
        char *block = spare ? spare : target.buffer + *size;
        size_t len;
        status = source.read(source.from, block, (size_t)FRL_LESSER(limit - *size, cap), &len, *size);
        if (status != FRL_OK || len == 0) break;
        if (hasher) frl_hasher_update(hasher, block, len);
        if (target.append) status = target.append(target.to, block, len);
        *size += len;
        if (*size > LARGEST_BLOCK) frli_progress(job, *size, limit == UINT64_MAX ? 0 : limit, "bytes");
    }
    if (spare) frli_give_back(job, spare);
    return status;
}

frl_status frli_measure(frl_job *job, frl_blob *out, frli_target target, frl_source source, uint64_t limit) {
    frl_hasher hasher;
    frl_hasher_begin(&hasher, job->store->records.ports, out->digest.algorithm);
    frl_status status = frli_transfer(job, &out->size, target, &hasher, source, limit);
    frl_status hashed = frl_hasher_finish(&hasher, &out->digest);
    return status == FRL_OK ? hashed : status;
}

frl_status frli_transfer_verified(frl_job *job, frli_target target, frl_source source, const frl_blob *blob) {
    frl_blob found = *blob;
    FRL_REQUIRE(frli_measure(job, &found, target, source, blob->size));
    char surplus;
    size_t surplus_len;
    FRL_REQUIRE(source.read(source.from, &surplus, 1, &surplus_len, found.size));
    bool is_same =
        surplus_len == 0 && found.size == blob->size && frl_digest_equal(&found.digest, &blob->digest);
    return is_same ? FRL_OK : FRL_DIGEST_MISMATCH;
}
