/* Skims an object or a tuple for its union's tag. See note [tags]. */
#include "frl_frames.h"

#include "internal/frl_token.h"

#if FRL_VECTOR
#include "../scan/frl_vector.h"
#endif

/* A search, and why it has ended if its cursor is NULL. */
typedef struct skimmer {
    frl_scan *s;
    int32_t outcome;
} skimmer;

FRL_TINY const char *stop_with(skimmer *k, int32_t outcome) {
    k->outcome = outcome;
    return NULL;
}

FRL_INLINE const char *skim_space(skimmer *k, const char *p) {
    while (p != k->s->end && !frl_is_visible(*p)) p++;
    return p == k->s->end ? stop_with(k, FRL_TAG_CUT_SHORT) : p;
}

FRL_INLINE const char *skim_string(skimmer *k, const char *p, frl_text *text) {
    if ((p = frl_string(k->s, p, text))) return p;
    return stop_with(k, k->s->cx->error.offset == frl_offset_of(k->s, k->s->end) ? FRL_TAG_CUT_SHORT
                                                                                 : FRL_TAG_ABSENT);
}

/* Returns the byte after the comma that follows the value. frl_skim would pass its strings more slowly. */
FRL_INLINE const char *skim_value(skimmer *k, const char *p, bool passes_containers) {
    frl_text text;
    for (size_t depth = 0; p != k->s->end;) {
        if (*p == '"') {
            FRL_TRY(p = skim_string(k, p, &text));
            continue;
        }
        const char c = *p++;
        if (c == ',' && depth == 0) return p;
        if ((c | 0x20) == '}' && depth-- == 0) return stop_with(k, FRL_TAG_ABSENT);
        if ((c | 0x20) == '{' && depth++ == 0 && !passes_containers) return stop_with(k, FRL_TAG_UNFOUND);
    }
    return stop_with(k, FRL_TAG_CUT_SHORT);
}

/* Returns the first byte of the tag's value. */
FRL_INLINE const char *skim_to_tag(skimmer *k, const char *p, const frl_tag *tag) {
    const frl_enum_table name = {.count = 1, .values = &tag->name};
    for (uint32_t position = 0;; position++) {
        bool is_tag = position == tag->position;
        FRL_TRY(p = skim_space(k, p));
        if (tag->name) {
            frl_text text;
            if (*p != '"') return stop_with(k, FRL_TAG_ABSENT);
            const char *after = frl_pass_known(tag->name, p + 1, k->s->end);
            if (!(is_tag = after)) {
                FRL_TRY(after = skim_string(k, p, &text));
                is_tag = text.escaped && frl_find_listed(k->s, &text, &name) == 0;
            }
            FRL_TRY(p = skim_space(k, after));
            if (*p != ':') return stop_with(k, FRL_TAG_ABSENT);
            FRL_TRY(p = skim_space(k, p + 1));
        }
        if (is_tag) return *p == ']' ? stop_with(k, FRL_TAG_ABSENT) : p;
        FRL_TRY(p = skim_value(k, p, tag->passes_containers));
    }
}

FRL_INLINE int32_t classify_tag(skimmer *k, const char *p, const frl_tag *tag) {
    const size_t string_count = tag->strings ? tag->strings->count : 0;
    if (*p == '"' && tag->strings) {
        frl_text text;
        if (!skim_string(k, p, &text)) return k->outcome;
        const size_t found = frl_find_listed(k->s, &text, tag->strings);
        return found < string_count ? FRL_TAG_LISTED + (int32_t)found : FRL_TAG_OTHER;
    }
    if (!frl_is_number(*p) || !tag->numbers) return FRL_TAG_OTHER;
    frl_number number;
    int64_t value;
    if (frl_number_read(&number, p, k->s->end) == k->s->end) return FRL_TAG_CUT_SHORT;
    if (number.len == 0 || !frl_number_to_int64(&number, &value)) return FRL_TAG_OTHER;
    for (size_t i = 0; i < tag->number_count; i++)
        if (tag->numbers[i] == value) return FRL_TAG_LISTED + (int32_t)(string_count + i);
    return FRL_TAG_OTHER;
}

int32_t frl_find_tag(frl_scan *s, const char *p, const frl_tag *tag) {
    const frl_error earlier = s->cx->error; /* A rerun's error must survive the search. */
    skimmer k = {s, FRL_TAG_ABSENT};
    p = skim_to_tag(&k, p + 1, tag);
    const int32_t found = p ? classify_tag(&k, p, tag) : k.outcome;
    if (found < FRL_TAG_LISTED) s->cx->error = earlier;
    return found;
}

#if FRL_VECTOR
FRL_INLINE uint64_t bytes_equal_to(frl_block block, char first, char second) {
    return frl_block_either(block, (char)(first ^ 0x80), (char)(INT8_MIN + 1), second);
}

/* Before the first brace or backslash, every name belongs to this object and is spelt plainly. */
const char *frl_spot_later_tag(const frl_scan *s, const char *p, const char *quoted_name, size_t len) {
    FRL_TRY(s->end - s->start >= 64);
    for (; s->end - p > 1; p += FRL_LESSER(s->end - p, 63)) {
        const char *from = s->end - p >= 64 ? p : s->end - 64;
        const frl_block block = frl_block_load(from);
        const uint64_t obstacles =
            (bytes_equal_to(block, '{', '}') | bytes_equal_to(block, '\\', '\\')) >> (p - from);
        uint64_t starts =
            bytes_equal_to(block, '"', '"') & bytes_equal_to(block, quoted_name[1], quoted_name[1]) >> 1;
        for (starts = starts >> (p - from) & (obstacles ^ (obstacles - 1)); starts; starts &= starts - 1) {
            const char *name = p + __builtin_ctzll(starts);
            FRL_TRY((size_t)(s->end - name) >= len + 3);
            if (memcmp(name, quoted_name, len) == 0) return frl_tag_after(name, len);
        }
        if (obstacles) break;
    }
    return NULL;
}
#else
const char *frl_spot_later_tag(const frl_scan *s, const char *p, const char *quoted_name, size_t len) {
    (void)s, (void)p, (void)quoted_name, (void)len;
    return NULL;
}
#endif

static frl_action wait_for_tag(frl_machine *m) {
    const frl_dispatch_table *table = (const frl_dispatch_table *)m->table;
    const int32_t found = frl_find_tag(&m->scan, frl_token_start(m), table->tag);
    if (found == FRL_TAG_CUT_SHORT && m->is_partial) {
        m->hold = FRL_HOLD_UNTIL_READY;
        return FRL_DO_HOLD;
    }
    m->table = table->branches[found == FRL_TAG_CUT_SHORT ? FRL_TAG_ABSENT : found];
    return FRL_DO_VISIT;
}

const frl_logic frl_by_tag = {.visit = wait_for_tag};
