/* A blob digest through the hash port. */
#include "each_document.h"
#include "hosted_records.h"

static bool accepts(document input) {
    frl_digest digest;
    return frl_digest_blob(&digest, hosted.ports, FRL_BLAKE2B_256, input.json, input.len) == FRL_OK;
}
