#include "frl_token_slots.h"

#include "internal/layers/frl_result.h"

enum { RANDOM_BYTES = 32, TOKEN_LEN = FRL_TOKEN_SIZE - 1 };

static frl_status mint(char token[FRL_TOKEN_SIZE], const frl_entropy_port *entropy) {
    static const char base64url[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    uint8_t random[RANDOM_BYTES + 1] = {0}; /* The last character reads two bits past the end. */
    if (!entropy || !entropy->fill(entropy->user, random, RANDOM_BYTES)) return FRL_ENTROPY_RANGE;
    memcpy(token, "cap_", sizeof "cap_");
    char *next = token + sizeof "cap_" - 1;
    for (unsigned bit = 0; bit < 8 * RANDOM_BYTES; bit += 6) {
        unsigned pair = (unsigned)random[bit / 8] << 8 | random[bit / 8 + 1];
        *next++ = base64url[pair >> (10 - bit % 8) & 63];
    }
    *next = '\0';
    return FRL_OK;
}

static void lock(const frl_provider *provider) {
    const frl_lock_port *port = provider->records->ports->lock;
    if (port) port->acquire(port->user);
}

static void unlock(const frl_provider *provider) {
    const frl_lock_port *port = provider->records->ports->lock;
    if (port) port->release(port->user);
}

static char *grant_of(const frl_provider *provider, const frl_token_slot *slot) {
    return provider->grants + (size_t)(slot - provider->slots) * provider->grant_size;
}

static frl_token_slot *vacancy(const frl_provider *provider, frl_time now) {
    frl_token_slot *expired = NULL;
    for (size_t i = 0; i < provider->slot_count; i++) {
        frl_token_slot *slot = &provider->slots[i];
        if (slot->grant_len == 0) return slot;
        if (slot->expiry_second < now.seconds) expired = slot;
    }
    return expired;
}

frl_status frli_slots_add(frl_provider *provider, char token[FRL_TOKEN_SIZE], frl_json grant, frl_time expiry,
                          frl_time now) {
    if (grant.len > provider->grant_size) return FRL_NO_SPACE;
    frl_token_slot filled = {.expiry_second = expiry.seconds, .grant_len = grant.len};
    FRL_REQUIRE(mint(filled.token, provider->records->ports->entropy));
    lock(provider);
    frl_token_slot *slot = vacancy(provider, now);
    if (slot) {
        *slot = filled;
        memcpy(grant_of(provider, slot), grant.text, grant.len);
        memcpy(token, filled.token, FRL_TOKEN_SIZE);
    }
    unlock(provider);
    return slot ? FRL_OK : FRL_NO_SPACE;
}

/* Takes the same time wherever the two differ. */
static bool is_same_token(const char *a, const char *b) {
    volatile unsigned difference = 0;
    for (size_t i = 0; i < TOKEN_LEN; i++) difference |= (unsigned char)(a[i] ^ b[i]);
    return difference == 0;
}

size_t frli_slots_spend(frl_provider *provider, char *grant, frl_str token) {
    if (token.len != TOKEN_LEN) return 0;
    size_t len = 0;
    lock(provider);
    for (size_t i = 0; i < provider->slot_count; i++) {
        frl_token_slot *slot = &provider->slots[i];
        if (!is_same_token(slot->token, token.text) || slot->grant_len == 0) continue;
        len = slot->grant_len;
        memcpy(grant, grant_of(provider, slot), len);
        *slot = (frl_token_slot){0};
    }
    unlock(provider);
    return len;
}
