/* Strings and raw text, for dedicated encoders. */
#include "internal/frl_output.h"

#include "../value/frl_list.h"
#include "internal/frl_token.h"

#define ONES (UINT64_MAX / 255)

/* Sets the top bit of some byte if any is a quote, a backslash, a control character or not ASCII. Flipping
 * bit 1 swaps the quote with the space, which puts it right above the control characters. */
FRL_TINY uint64_t unplain_bytes(uint64_t word) {
    return (word | ((word ^ ONES * 2) - ONES * 0x21) | ((word ^ ONES * '\\') - ONES)) & ONES * 0x80;
}

#if FRL_VECTOR
typedef signed char block __attribute__((vector_size(16)));
typedef uint64_t block_halves __attribute__((vector_size(16)));

FRL_TINY block copy_block(char *to, const char *text) {
    block bytes;
    memcpy(&bytes, text, sizeof bytes);
    memcpy(to, &bytes, sizeof bytes);
    return (bytes < ' ') | (bytes == '"') | (bytes == '\\');
}

FRL_TINY bool has_any(block marks) {
    return (((block_halves)marks)[0] | ((block_halves)marks)[1]) != 0;
}
#endif

/* Copies the text, and tells whether each byte stands for itself and is ASCII. The last step overlaps the one
 * before, so nothing is read past the end. */
FRL_TINY bool copy_if_plain(char *to, const char *text, size_t len) {
#if FRL_VECTOR
    if (len >= sizeof(block)) {
        block marks = copy_block(to + len - sizeof(block), text + len - sizeof(block));
        for (size_t i = 0; i + sizeof(block) < len; i += sizeof(block)) marks |= copy_block(to + i, text + i);
        return !has_any(marks);
    }
#endif
    if (len >= 8) {
        uint64_t marks = unplain_bytes(frl_load64(memcpy(to + len - 8, text + len - 8, 8)));
        for (size_t i = 0; i < (FRL_VECTOR ? 1 : len - 8); i += 8)
            marks |= unplain_bytes(frl_load64(memcpy(to + i, text + i, 8)));
        return !marks;
    }
    if (len >= 4) {
        const uint32_t head = frl_load32(text);
        const uint32_t tail = frl_load32(text + len - 4);
        memcpy(to, &head, 4);
        memcpy(to + len - 4, &tail, 4);
        return !unplain_bytes((uint64_t)head << 32 | tail);
    }
    if (len == 0) return true;
    const unsigned char bytes[] = {(unsigned char)text[0], (unsigned char)text[len / 2],
                                   (unsigned char)text[len - 1]};
    to[0] = text[0];
    to[len / 2] = text[len / 2];
    to[len - 1] = text[len - 1];
    return !unplain_bytes(ONES * 'a' << 24 | (uint64_t)bytes[0] << 16 | (uint64_t)bytes[1] << 8 | bytes[2]);
}

FRL_NOINLINE static char *write_escaping(frl_output *o, char *p, const char *text, size_t len) {
    unsigned seen = 0;
    for (size_t i = 0; i < len;) {
        FRL_NEED_ROOM(o, p);
        size_t stop = FRL_LESSER(i + 16, len);
        for (; i + 8 <= stop && !unplain_bytes(frl_load64(text + i)); i += 8, p += 8) memcpy(p, text + i, 8);
        for (stop = FRL_LESSER(i + 8, stop); i < stop; i++) {
            const unsigned char byte = (unsigned char)text[i];
            seen |= byte;
            *p = (char)byte;
            p += frl_needs_escape(byte) ? frl_put_escaped(p, byte) : 1;
        }
    }
    if (seen >= 0x80 && !frl_is_utf8(text, len)) return NULL;
    *p++ = '"';
    FRL_NEED_ROOM(o, p);
    return p;
}

FRL_TINY char *write_string(frl_output *o, char *p, const char *text, size_t len) {
    if (FRL_UNLIKELY(len > FRL_MAX_SIZE || (ptrdiff_t)len > o->limit - p - 2)) return frl_out_full(o);
    *p++ = '"';
    if (FRL_UNLIKELY(!copy_if_plain(p, text, len))) return write_escaping(o, p, text, len);
    p[len] = '"';
    return p + len + 1;
}

char *frl_out_string(frl_output *o, char *p, const char *text, size_t len) {
    return FRL_LIKELY(text || len == 0) ? write_string(o, p, text, len) : NULL;
}

char *frl_out_inline_string(frl_output *o, char *p, const void *string, uint32_t capacity) {
    const char *text = (const char *)string + FRL_INLINE_TEXT;
    const uint32_t len = frl_load32(string);
    if (FRL_UNLIKELY(len - 1 >= capacity) && (len > 0 || *text)) return NULL;
    return write_string(o, p, text, len);
}

/* Whether valid text is certain to have no whitespace outside its strings. Such whitespace is a control
 * character, or a space at one end, or a space beside a comma, a colon or a bracket. */
static bool is_minified(const char *text, size_t len) {
    unsigned char found = frl_is_space(text[0]) || frl_is_space(text[len - 1]);
    for (size_t i = 1; i + 1 < len; i++) {
        const unsigned char before = (unsigned char)text[i - 1];
        const unsigned char after = (unsigned char)text[i + 1];
        const unsigned char c = (unsigned char)text[i];
        const bool is_beside = (before == ',') | (before == ':') | ((before | 0x20) == '{') | (after == ',') |
                               (after == ':') | ((after | 0x20) == '}');
        found |= (c < ' ') | ((c == ' ') & is_beside);
    }
    return !found;
}

FRL_NOINLINE static char *write_any_json(frl_output *o, char *p, frl_json json, uint32_t depth) {
    frl_context *cx = o->cx;
    const uint32_t max_depth = cx->max_depth;
    cx->max_depth = depth;
    const bool is_valid = *json.text != '\xef' && frl_json_validate(cx, json.text, json.len) == FRL_OK;
    cx->max_depth = max_depth;
    if (!is_valid) return NULL;
    return is_minified(json.text, json.len) ? frl_out_bytes(o, p, json.text, json.len)
                                            : frl_out_coded(o, p, frl_encode_json, &json, NULL);
}

char *frl_out_json(frl_output *o, char *p, frl_json json, uint32_t depth) {
    const char *text = json.text;
    const size_t len = json.len;
    if (FRL_UNLIKELY(!text || len == 0 || len > FRL_MAX_SIZE)) return NULL;
    if (FRL_UNLIKELY((ptrdiff_t)len > o->limit - p)) return frl_out_full(o);
    if (*text == '"' && len >= 2 && text[len - 1] == '"' && copy_if_plain(p + 1, text + 1, len - 2)) {
        p[0] = p[len - 1] = '"';
        return p + len;
    }
    const bool is_literal = frl_is_text(text, len, "true", 4) || frl_is_text(text, len, "false", 5) ||
                            frl_is_text(text, len, "null", 4);
    if (is_literal || (frl_is_number(*text) && frl_number_skip(text, text + len) == text + len)) {
        copy_if_plain(p, text, len);
        return p + len;
    }
    return write_any_json(o, p, json, depth);
}

char *frl_out_members(frl_output *o, char *p, const frl_members *members, frl_declared_names declared,
                      uint32_t depth) {
    FRL_TRY(FRL_IS_SOUND(*members));
    FRL_NEED_ROOM(o, p);
    for (size_t i = 0; i < members->count; i++) {
        const frl_member *member = &members->items[i];
        *p++ = ',';
        FRL_TRY(p = frl_out_string(o, p, member->name.text, member->name.len));
        *p++ = ':';
        FRL_TRY(p = frl_out_json(o, p, member->value, depth));
    }
    FRL_PROVE(o, frl_names_are_new(members->items, members->count, sizeof *members->items, declared));
    return p;
}
