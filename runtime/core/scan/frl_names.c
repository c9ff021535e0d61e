#include "internal/frl_names.h"

#include "frl_keys.h"

/* Returns the opening quote of a wide object's first repeated name, or NULL. */
static const char *find_repeat(frl_scan *s, frl_names *names) {
    frl_key_list list = {names->keys, names->count, names->stride, s->start, frl_compare_strings};
    const char *repeat = frl_find_repeat(s, &list);
    return repeat ? repeat - 1 : NULL;
}

#if FRL_VECTOR_TARGET
enum { SHORT_NAME = 24 };

/* Hashes a short name with no branch on its length. It reads the SHORT_NAME bytes before the name's end. */
FRL_INLINE uint32_t hash_short_name(const char *end, size_t len) {
    static const unsigned char masks[2 * SHORT_NAME] = {[SHORT_NAME] = 255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255,
                                                        255};
    const uint64_t odd = 0x9e3779b97f4a7c15U;
    uint64_t hash = len;
    hash = (hash ^ (frl_load64(end - 24) & frl_load64(masks + len))) * odd;
    hash = (hash ^ hash >> 32 ^ (frl_load64(end - 16) & frl_load64(masks + len + 8))) * odd;
    hash = (hash ^ hash >> 32 ^ (frl_load64(end - 8) & frl_load64(masks + len + 16))) * odd;
    return (uint32_t)((hash ^ hash >> 32) * odd >> 32);
}
#endif

/* For a wide object. `is_roomy` tells that SHORT_NAME bytes before the text may be read. */
FRL_INLINE uint32_t hash_in_full(const char *text, size_t len, bool is_roomy) {
#if FRL_VECTOR_TARGET
    if (FRL_LIKELY(len <= SHORT_NAME)) {
        if (is_roomy) return hash_short_name(text + len, len);
        char copy[SHORT_NAME] = {0};
        memcpy(copy + SHORT_NAME - len, text, len);
        return hash_short_name(copy + SHORT_NAME, len);
    }
#else
    (void)is_roomy;
#endif
    return frl_hash(text, len);
}

static bool hash_name(frl_scan *s, frl_text name, bool wide, uint32_t *hash) {
    frl_str plain = frl_plain(s, name);
    if (!plain.text) return frl_fail(s, name.at - 1, FRL_NO_SPACE);
#if FRL_VECTOR_TARGET
    if (!wide) {
        char quoted[] =
            "\"\"\"\"\""; /* A glance reads the quotes of a short name, which unescaping has dropped. */
        bool needs_quotes = name.escaped && plain.len < 4;
        if (needs_quotes) memcpy(quoted + 1, plain.text, plain.len);
        *hash = (uint32_t)(frl_glance(needs_quotes ? quoted + 1 : plain.text, plain.len) >> 32);
        return true;
    }
#else
    (void)wide;
#endif
    *hash = hash_in_full(plain.text, plain.len, false);
    return true;
}

static bool turn_wide(frl_scan *s, frl_names *names, size_t count, uint32_t stride) {
#if FRL_VECTOR_TARGET
    /* From here on every name comes to frl_names_insert, and is hashed in full. */
    memset(names->filter, 0xff, sizeof names->filter);
    for (size_t i = 0; i < count; i++) {
        frl_key *key = &names->keys[i * stride];
        frl_text name;
        frl_string(s, s->start + key->offset - 1, &name);
        if (!hash_name(s, name, true, &key->hash)) return false;
    }
#endif
    names->outer = s->wide;
    names->count = (uint32_t)count;
    names->stride = stride;
    s->wide = names;
    return true;
}

FRL_NOINLINE static frl_key *insert(frl_scan *s, frl_names *names, const char *at, size_t len, bool escaped,
                                    uint32_t stride) {
    frl_key *top = (frl_key *)(void *)s->top;
    size_t span = (size_t)(top - names->keys);
    if (s->wide != names && span >= (size_t)FRL_NARROW * stride &&
        !turn_wide(s, names, span / stride, stride))
        return NULL;

    bool wide = s->wide == names;
    uint32_t hash = 0;
    if (!hash_name(s, (frl_text){at, len, escaped}, wide, &hash)) return NULL;
    bool is_new = wide; /* Until the object closes. */
#if FRL_VECTOR_TARGET
    is_new = is_new || frl_filter_add(names, (uint64_t)hash << 32);
#endif
    for (const frl_key *key = names->keys; !is_new && key < top; key += stride) {
        if (key->hash == hash && frl_compare_strings(s->start + key->offset, at) == 0) {
            frl_fail(s, at - 1, FRL_DUPLICATE_KEY);
            return NULL;
        }
    }
    FRL_TRY(frl_push(s, at - 1, stride * sizeof *top));
    *top = (frl_key){hash, (uint32_t)(at - s->start)};
    if (wide) names->count++;
    return top;
}

frl_key *frl_names_insert(frl_scan *s, frl_names *names, const char *at, size_t len, bool escaped,
                          uint32_t stride) {
    frl_key *key = (frl_key *)(void *)s->top;
    if (!FRL_FOR_SPEED || s->wide != names || escaped || frl_room(s) < stride * sizeof *key)
        return insert(s, names, at, len, escaped, stride);
    s->top = (unsigned char *)(key + stride);
    names->count++;
    /* FRL_NARROW names come before this one. */
    *key = (frl_key){hash_in_full(at, len, true), (uint32_t)(at - s->start)};
    return key;
}

bool frl_names_close_wide(frl_scan *s, frl_names *names) {
    const char *repeat = find_repeat(s, names);
    s->wide = names->outer;
    if (repeat) frl_fail(s, repeat, FRL_DUPLICATE_KEY);
    return !repeat;
}
