#include "frl_digest.h"

#include "internal/layers/frl_hex.h"

static const frl_str names[FRL_ALGORITHM_COUNT] = {{"blake2b-256", sizeof "blake2b-256" - 1},
                                                   {"sha256", sizeof "sha256" - 1}};

const char *frl_algorithm_name(frl_algorithm algorithm) {
    return (unsigned)algorithm < FRL_ALGORITHM_COUNT ? names[algorithm].text : "?";
}

frl_status frl_algorithm_parse(frl_algorithm *out, frl_str name) {
    size_t index = frl_find_text(names, FRL_ALGORITHM_COUNT, name.text, name.len);
    if (index == FRL_ALGORITHM_COUNT) return FRL_INVALID_DIGEST;
    *out = (frl_algorithm)index;
    return FRL_OK;
}

frl_status frl_digest_parse(frl_digest *out, frl_str text) {
    if (text.len <= 2 * sizeof out->hash) return FRL_INVALID_DIGEST;
    size_t colon = text.len - 2 * sizeof out->hash - 1;
    if (text.text[colon] != ':' || !frl_hex_read(out->hash, sizeof out->hash, text.text + colon + 1))
        return FRL_INVALID_DIGEST;
    return frl_algorithm_parse(&out->algorithm, (frl_str){text.text, colon});
}

frl_digest_text frl_digest_format(const frl_digest *digest) {
    frl_str name = frl_str_of(frl_algorithm_name(digest->algorithm));
    frl_digest_text formatted = {.len = name.len + 1 + 2 * sizeof digest->hash};
    memcpy(formatted.text, name.text, name.len);
    formatted.text[name.len] = ':';
    frl_hex_write(formatted.text + name.len + 1, digest->hash, sizeof digest->hash);
    return formatted;
}

bool frl_digest_equal(const frl_digest *a, const frl_digest *b) {
    return a->algorithm == b->algorithm && memcmp(a->hash, b->hash, sizeof a->hash) == 0;
}
