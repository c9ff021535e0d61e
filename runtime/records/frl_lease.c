#include "frl_lease.h"

#include "internal/frl_line.h"

struct frl_leased_secret {
    size_t len;
    char text[];
};

frl_status frli_lease_seal(frl_context *cx, frl_lease *lease, frl_str secret) {
    lease->sealed = frl_allocate(cx, sizeof *lease->sealed + secret.len + 1);
    if (!lease->sealed) return FRL_NO_SPACE;
    lease->sealed->len = secret.len;
    memcpy(lease->sealed->text, secret.text, secret.len);
    return FRL_OK;
}

frl_str frl_lease_secret(const frl_lease *lease) {
    return lease->sealed ? (frl_str){lease->sealed->text, lease->sealed->len} : (frl_str){NULL, 0};
}

size_t frl_lease_format(char *out, size_t cap, const frl_lease *lease) {
    const frl_str parts[] = {lease->operation,     frl_str_of(" on "),   lease->resource,
                             frl_str_of(" with "), lease->credential_id, frl_str_of(", secret <redacted>")};
    frl_line line = {out, cap, 0};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        frl_line_bytes(&line, parts[i].text, parts[i].len);
    return frl_line_end(&line);
}

void frl_lease_release(frl_lease *lease) {
    if (!lease->sealed) return;
    volatile char *text = lease->sealed->text; /* A memset of dead memory may be optimised away. */
    for (size_t i = 0; i < lease->sealed->len; i++) text[i] = 0;
    lease->sealed = NULL;
}
