#include "frl_rope.h"

#include "../scan/frl_keys.h"
#include "internal/frl_token.h"

/* Text from one cut to the next. A member's piece starts with the '{' or ',' before it. */
typedef struct frl_piece {
    uint32_t
        back; /* How far before the piece itself its text starts, so that a comparison needs nothing else. */
    uint32_t next; /* The piece that follows in the result. */
    /* While the member's object is open: the member before it, or for the first one the member that holds the
     * object. While the object is sorted: the last piece of the member's value. */
    uint32_t link;
    uint32_t outer_arrays; /* Of a first member: the open arrays between its object and the holder. */
} piece;

typedef struct builder {
    char *out;
    piece *first, *last; /* Memory between `out` and `last` is free. */
    size_t least_room;   /* For frl_context_peak. */
} builder;

enum { CHUNK = 32 }; /* Short text is copied as one whole chunk, which is quicker than copying it exactly. */

FRL_INLINE char *text_of(const piece *member) {
    return (char *)member - member->back;
}

FRL_INLINE bool has_room(builder *b, size_t len) {
    const size_t room = (size_t)((char *)b->last - b->out);
    const size_t needed = len + FRL_ROPE_SLACK + 2 * sizeof(piece);
    b->least_room = FRL_LESSER(b->least_room, room - needed);
    return room >= needed;
}

FRL_INLINE uint32_t cut(builder *b, uint32_t link) {
    piece *added = --b->last;
    uint32_t index = (uint32_t)(b->first - added);
    *added = (piece){(uint32_t)((char *)added - b->out), index + 1, link, 0};
    return index;
}

FRL_INLINE char *append(char *out, const char *from, size_t len, const char *readable_end) {
    if (FRL_FOR_SPEED && FRL_LIKELY(len <= CHUNK && readable_end - from >= CHUNK))
        memcpy(out, from, CHUNK);
    else
        memcpy(out, from, len);
    return out + len;
}

/* The result is no longer than the input. */
static char *respell(char *out, const char *from, const char *end) {
    while (from < end) {
        if (*from == '\\')
            out += frl_put_escaped(out, frl_decode(&from));
        else
            *out++ = *from++;
    }
    return out;
}

FRL_INLINE const char *put_string(frl_scan *s, builder *b, const char *p) {
    frl_text text;
    const char *after = frl_string(s, p, &text);
    FRL_TRY(after);
    if (!has_room(b, text.len)) return frl_fail(s, p, FRL_NO_SPACE);
    b->out = text.escaped ? respell(b->out, p, after) : append(b->out, p, text.len + 2, s->end);
    return after;
}

FRL_INLINE const char *put_scalar(frl_scan *s, builder *b, const char *p, frl_number_writer *write_number) {
    bool rewrite = write_number && frl_is_number(*p);
    frl_number number;
    const char *after = rewrite              ? frl_read_number(s, p, &number)
                        : frl_is_boolean(*p) ? frl_boolean(s, p)
                                             : frl_skip_scalar(s, p);
    FRL_TRY(after);
    if (!has_room(b, (size_t)(after - p))) return frl_fail(s, p, FRL_NO_SPACE);
    b->out =
        rewrite ? b->out + write_number(b->out, &number) : append(b->out, p, (size_t)(after - p), s->end);
    return after;
}

static int compare_members(const char *a, const char *b) {
    return frl_compare_strings(text_of((const piece *)(const void *)a) + 2,
                               text_of((const piece *)(const void *)b) + 2);
}

/* A number that never orders two names otherwise than frl_compare_strings does: their first four characters.
 */
FRL_INLINE uint32_t rank_of(const char *name) {
    const uint32_t ones = 0x01010101;
    const unsigned char *bytes = (const unsigned char *)name;
    uint32_t rank = (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
    if (!((rank | ((rank ^ ones * '"') - ones) | ((rank ^ ones * '\\') - ones)) & ones * 0x80)) return rank;
    rank = 0;
    for (int shift = 24; shift >= 0 && *name != '"'; shift -= 8) {
        uint32_t code_point = frl_decode(&name);
        if (code_point >= 0x80) return rank | 0x80U << shift;
        rank |= code_point << shift;
    }
    return rank;
}

/* The names of a wide object tend to start alike, which would leave their ranks telling nothing. */
static void rank_past_prefix(const frl_key_list *list) {
    const piece *lowest = (const piece *)(const void *)list->base;
    const char *first = text_of(lowest + list->keys[0].offset / sizeof(piece)) + 2;
    size_t shared = 0;
    while ((unsigned char)first[shared] < 0x80 && first[shared] != '"' && first[shared] != '\\') shared++;
    for (size_t i = 1; i < list->count; i++) {
        const char *name = text_of(lowest + list->keys[i].offset / sizeof(piece)) + 2;
        size_t same = 0;
        while (same < shared && name[same] == first[same]) same++;
        shared = same;
    }
    for (size_t i = 0; i < list->count; i++)
        list->keys[i].hash = rank_of(text_of(lowest + list->keys[i].offset / sizeof(piece)) + 2 + shared);
}

/* Chains the members of `sorted` between the piece before their object and a new piece for its end. */
static bool relink(builder *b, const frl_key_list *sorted, uint32_t first_member) {
    piece *lowest = b->last;
    uint32_t tail = first_member - 1;
    for (size_t i = 0; i < sorted->count; i++) {
        const frl_key *key = &sorted->keys[i];
        if (i > 0 && key->hash == key[-1].hash &&
            compare_members(sorted->base + key->offset, sorted->base + key[-1].offset) == 0)
            return false;
        piece *member = lowest + key->offset / sizeof(piece);
        *text_of(member) = i == 0 ? '{' : ',';
        (b->first - tail)->next = (uint32_t)(b->first - member);
        tail = member->link;
    }
    (b->first - tail)->next = cut(b, 0);
    return true;
}

/* Puts the text of the object that was just relinked in order, while it is still in the cache, and frees its
 * pieces. A long array of records then needs hardly any. Only a short object is worth copying twice. */
FRL_INLINE void flatten(builder *b, uint32_t first_member) {
    enum { LONGEST = 4096 };
    char *text = text_of(b->first - first_member);
    size_t len = (size_t)(b->out - text);
    if (len > LONGEST || !has_room(b, len)) return;
    piece *before = b->first - (first_member - 1);
    char *sorted = b->out + CHUNK;
    char *out = sorted;
    for (const piece *at = b->first - before->next; at != b->last; at = b->first - at->next)
        out = append(out, text_of(at), (size_t)(text_of(at - 1) - text_of(at)), sorted);
    memcpy(text, sorted, len);
    before->next = first_member;
    b->last = before;
}

/* Sorts the object whose last member is `*member`, and goes back to the member and the arrays that hold it.
 */
FRL_INLINE frl_status close_object(builder *b, uint32_t *member, size_t *arrays) {
    frl_key *end = (frl_key *)(void *)(b->last - 1); /* Leaves room for one more cut. */
    frl_key *keys = end;
    const char *base = (const char *)b->last;
    uint32_t newest = (uint32_t)(b->first - b->last);
    uint32_t index = *member;
    bool ordered = true;
    for (uint32_t last_piece = newest;; last_piece = index - 1, index = *member) {
        piece *current = b->first - index;
        if ((char *)keys - b->out < FRL_ROPE_SLACK) return FRL_NO_SPACE;
        *--keys = (frl_key){rank_of(text_of(current) + 2), (uint32_t)((const char *)current - base)};
        if (ordered && keys + 1 < end && keys[0].hash >= keys[1].hash)
            ordered = keys[0].hash == keys[1].hash &&
                      compare_members(base + keys[0].offset, base + keys[1].offset) < 0;
        *member = current->link;
        current->link = last_piece;
        if (*text_of(current) == '{') break;
    }
    b->least_room = FRL_LESSER(b->least_room, (size_t)((char *)(keys + 1) - b->out) - FRL_ROPE_SLACK);
    *arrays = (b->first - index)->outer_arrays;

    frl_key_list list = {keys, (size_t)(end - keys), 1, base, compare_members};
    if (ordered) {
        if (newest - index + 1 == list.count) b->last += list.count; /* Nothing inside was moved either. */
        return FRL_OK;
    }
    if (FRL_FOR_SPEED && list.count > FRL_NARROW) rank_past_prefix(&list);
    frl_sort_keys(&list);
    if (!relink(b, &list, index)) return FRL_DUPLICATE_KEY;
    if (FRL_FOR_SPEED && *arrays > 0) flatten(b, index);
    return FRL_OK;
}

static const char *build(frl_scan *s, builder *result, const char *p, frl_number_writer *write_number) {
    builder b = *result;
    uint32_t member = 0; /* The innermost open member, or 0. */
    size_t arrays = 0;   /* Open arrays inside it. */
    bool more;

value:
    if (*p == '"') {
        FRL_TRY(p = put_string(s, &b, p));
    } else if (*p == '{' || *p == '[') {
        char opener = *p;
        char closer = opener == '{' ? '}' : ']';
        if (!has_room(&b, 0)) return frl_fail(s, p, FRL_NO_SPACE);
        FRL_TRY(p = frl_first(s, p, closer, &more));
        if (more && opener == '{') {
            member = cut(&b, member);
            b.last->outer_arrays = (uint32_t)arrays;
            arrays = 0;
            *b.out++ = '{';
            goto name;
        }
        *b.out++ = opener;
        if (more) {
            arrays++;
            goto value;
        }
        *b.out++ = closer;
    } else {
        FRL_TRY(p = put_scalar(s, &b, p, write_number));
    }

after_value:
    if (!has_room(&b, 0)) return frl_fail(s, p, FRL_NO_SPACE);
    if (arrays > 0) {
        FRL_TRY(p = frl_next(s, p, ']', &more));
        *b.out++ = more ? ',' : ']';
        if (more) goto value;
        arrays--;
        goto after_value;
    }
    if (!member) {
        *result = b;
        return p;
    }
    FRL_TRY(p = frl_next(s, p, '}', &more));
    if (!more) {
        builder closing = b; /* Keeps `b` in registers. */
        frl_status status = close_object(&closing, &member, &arrays);
        if (status) return frl_fail(s, p - 1, status);
        b.last = closing.last;
        b.least_room = closing.least_room;
        *b.out++ = '}';
        goto after_value;
    }
    member = cut(&b, member);
    *b.out++ = ',';

name:
    if (*p != '"') return frl_fail(s, p, FRL_INVALID_JSON);
    FRL_TRY(p = put_string(s, &b, p));
    *b.out++ = ':';
    FRL_TRY(p = frl_colon(s, p));
    goto value;
}

const char *frl_rope_build(frl_scan *s, const char *p, frl_number_writer *write_number, frl_rope *rope) {
    size_t room = frl_room(s) & ~(sizeof(piece) - 1);
    if (room > UINT32_MAX / 16 * 16) room = UINT32_MAX / 16 * 16;
    if (room < FRL_ROPE_SLACK + 3 * sizeof(piece)) return frl_fail(s, p, FRL_NO_SPACE);
    piece *end = (piece *)(void *)(s->top + room);
    builder b = {(char *)s->top, end - 1, end, room};
    cut(&b, 0);
    FRL_TRY(p = build(s, &b, p, write_number));
    /* In a smaller block, rounding the room may cost up to one more piece. */
    frl_track_room(s->cx, b.least_room - FRL_LESSER(b.least_room, sizeof(piece)));
    uint32_t count = cut(&b, 0); /* Only marks the end of the piece before it. */
    *rope =
        (frl_rope){(char *)s->top, (size_t)(b.out - (char *)s->top), b.first, count, (const char *)b.last};
    return p;
}

void frl_rope_copy(const frl_rope *rope, char *out) {
    const char *end = out + rope->len;
    for (const piece *at = rope->pieces; out < end; at = rope->pieces - at->next) {
        const char *text = text_of(at);
        size_t len = (size_t)(text_of(at - 1) - text);
        out = append(out, text, len, end - out >= CHUNK ? rope->limit : text);
    }
}

void frl_rope_stream(const frl_rope *rope, frl_sink *sink, void *user) {
    char batch[FRL_FOR_SPEED ? 1024 : 64]; /* Most pieces are too short to be worth a call each. */
    size_t held = 0;
    for (uint32_t index = 0; index < rope->piece_count; index = (rope->pieces - index)->next) {
        const char *text = text_of(rope->pieces - index);
        size_t len = (size_t)(text_of(rope->pieces - index - 1) - text);
        if (held > 0 && held + len + CHUNK > sizeof batch) {
            sink(user, batch, held);
            held = 0;
        }
        if (rope->piece_count == 1 || len + CHUNK > sizeof batch)
            sink(user, text, len);
        else
            held = (size_t)(append(batch + held, text, len, rope->limit) - batch);
    }
    if (held > 0) sink(user, batch, held);
}
