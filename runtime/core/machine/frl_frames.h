/* What the parts of the machine share: frames, refusals, lists and the look-up of names. */
#ifndef FRL_FRAMES_H
#define FRL_FRAMES_H

#include "internal/frl_logic.h"
#include "internal/frl_parse.h"

_Static_assert(sizeof(frl_frame) == FRL_FRAME_MEMORY, "the memory macros count frames at this size");

/* Pushes a frame for the value at the token, with `words` (at least 1) zeroed uint32_t. NULL on failure. */
frl_frame *frl_push_frame(frl_machine *m, size_t words);

/* The same for an opening bracket, which counts against the depth limit. */
frl_action frl_open_container(frl_machine *m, size_t words);

/* Frees the innermost frame and its scratch. Its value becomes the machine's current one again. */
void frl_pop_frame(frl_machine *m);

/* Fails the current value, whose table is `m->table`, for breaking a keyword. See frl_error for `detail`. */
FRL_COLD frl_action frl_reject(frl_machine *m, unsigned keyword, const void *detail);

/* Fails at the token. */
FRL_COLD frl_action frl_fail_token(frl_machine *m, frl_status status);

/* Gives the next item of the innermost frame a zeroed place in the list at `out`, and makes that `m->out`. */
FRL_INLINE bool frl_place_item(frl_machine *m, const frl_array_table *list, char *out) {
    const size_t index = m->frame->used++;
    if (!list->capacity) return m->decoders[FRL_ADD_ITEM](&m->scan, out, NULL, list);
    if (index >= list->capacity) return frl_no_space(&m->scan, m->p, FRL_CAUSE_CAPACITY);
    *(size_t *)(void *)out = index + 1;
    m->out = out + list->items_offset + index * list->item_size;
    return true;
}

/* Moves the innermost frame's items, of which there must be one or more, from scratch to the arena. */
FRL_INLINE void frl_close_list(frl_machine *m, const frl_array_table *list, char *out) {
    if (!list->capacity) m->decoders[FRL_KEEP_LIST](&m->scan, out, NULL, list);
}

/* A list of names or enum values: `count` structs, `stride` bytes apart, each of which starts with one. */
typedef struct frl_lexicon {
    const void *first;
    size_t stride, count;
    FRL_INDEX_MEMBER
} frl_lexicon;

#if FRL_VECTOR_TARGET
#define FRL_LEXICON(table, list, count)                                                                      \
    { (table)->list, sizeof *(table)->list, count, (table)->index }
#else
#define FRL_LEXICON(table, list, count)                                                                      \
    { (table)->list, sizeof *(table)->list, count }
#endif

/* The token's index in the lexicon, or `count` if it is absent. Tries `guess` (at most `count`) first. */
size_t frl_look_up(const frl_machine *m, const frl_lexicon *lexicon, size_t guess);

/* The token's length in code points. */
size_t frl_token_length(const frl_machine *m);

FRL_TINY uint32_t frl_offset_of(const frl_scan *s, const char *p) {
    return s->origin + (uint32_t)(p - s->start);
}

/* The byte at an offset of the document, which must be in memory. */
FRL_TINY const char *frl_byte_at(const frl_scan *s, uint32_t offset) {
    return s->start + (offset - s->origin);
}

/* A frame's words, which go on past the end of the struct. */
FRL_TINY uint32_t *frl_words_of(frl_frame *frame) {
    return (uint32_t *)(void *)((char *)frame + offsetof(frl_frame, words));
}

FRL_TINY bool frl_bit(const uint32_t *words, size_t bit) {
    return words[bit / 32] >> bit % 32 & 1;
}

FRL_TINY void frl_set_bit(uint32_t *words, size_t bit) {
    words[bit / 32] |= UINT32_C(1) << bit % 32;
}

FRL_TINY const char *frl_token_start(const frl_machine *m) {
    return frl_byte_at(&m->scan, m->at);
}

/* Returns the byte after `known` and a closing quote, if the text at `at` starts with them; else NULL. */
FRL_INLINE const char *frl_pass_known(const char *known, const char *at, const char *end) {
#if FRL_VECTOR && FRL_FOR_SPEED
    for (; FRL_LIKELY(end - at >= 8); known += 8, at += 8) {
        const uint64_t word = frl_load64(known);
        const uint64_t zeros = (word - FRL_EACH_BYTE(1)) & ~word & FRL_EACH_BYTE(0x80);
        const uint64_t differences = word ^ frl_load64(at);
        if (zeros) {
            const unsigned bits = (unsigned)__builtin_ctzll(zeros) - 7;
            return differences << (56 - bits) == (uint64_t)'"' << 56 ? at + bits / 8 + 1 : NULL;
        }
        if (differences) return NULL;
    }
#endif
    for (char expected; at != end;) {
        const char given = *at++;
        if (!(expected = *known++)) return given == '"' ? at : NULL;
        if (given != expected) break;
    }
    return NULL;
}

/* Marks a declared member as seen, or refuses a repeat, and points `m->out` to its field. */
FRL_INLINE frl_action frl_enter_member(frl_machine *m, size_t seen_bit, int32_t offset, uint32_t has) {
    frl_frame *frame = m->frame;
    if (FRL_UNLIKELY(frl_bit(frl_words_of(frame), seen_bit))) return frl_fail_token(m, FRL_DUPLICATE_KEY);
    frl_set_bit(frl_words_of(frame), seen_bit);
    m->out = NULL;
    if (frame->out && offset >= 0) {
        m->out = frame->out + offset;
        if (has) frame->out[has] = true;
    }
    return FRL_DO_COLON;
}

/* The bodies of frl_push_frame, frl_open_container and frl_pop_frame, which a fast build's loop inlines. */
FRL_INLINE frl_frame *frl_push_frame_inline(frl_machine *m, size_t words) {
    const size_t size = FRL_ALIGNED(offsetof(frl_frame, words) + words * sizeof(uint32_t));
    frl_frame *frame = (frl_frame *)(void *)m->spare;
    const bool is_spare = size <= (size_t)(m->spare_end - m->spare);
    if (FRL_LIKELY(is_spare))
        m->spare += size;
    else
        FRL_TRY(frame = frl_push(&m->scan, frl_token_start(m), size));
    frame->table = m->table;
    frame->out = m->out;
    frame->outer = m->frame;
    frame->base = m->scan.top;
    frame->start = m->at;
    frame->used = frame->count = frame->newest_name = 0;
    frame->member = 0;
    frame->closer = 0;
    frame->is_spare = is_spare;
    do frl_words_of(frame)[--words] = 0;
    while (words > 0);
    return m->frame = frame;
}

FRL_TINY frl_action frl_open_container_inline(frl_machine *m, size_t words) {
    if (FRL_UNLIKELY(m->scan.depth_left == 0)) return frl_fail_token(m, FRL_LIMIT_EXCEEDED);
    frl_frame *frame = frl_push_frame_inline(m, words);
    if (!frame) return FRL_DO_FAIL;
    m->scan.depth_left--;
    frame->closer = (char)(m->first + ('}' - '{')); /* The same step leads from '[' to ']'. */
    return FRL_DO_FIRST;
}

FRL_TINY void frl_pop_frame_inline(frl_machine *m) {
    frl_frame *frame = m->frame;
    frl_release(&m->scan, frame->is_spare ? frame->base : (unsigned char *)frame);
    if (frame->is_spare) m->spare = (char *)frame;
    m->scan.depth_left += frame->closer != 0;
    m->table = frame->table;
    m->out = frame->out;
    m->at = frame->start;
    m->frame = frame->outer;
}

/* What frl_test_bound answers. */
FRL_TINY bool frl_reaches_bound(const frl_number *number, const frl_test *test) {
    const frl_bound *bound = test->operand;
    /* Most numbers and most bounds are small integers, and then no digits need scaling. */
    if (test->is_small && ((uint64_t)number->exponent | number->digits >> 31) == 0) {
        const int32_t value = number->negative ? -(int32_t)number->digits : (int32_t)number->digits;
        return value - test->is_strict >= test->small;
    }
    return frl_number_compare(number, test->is_small ? test->small : bound->digits,
                              test->is_small ? 0 : bound->exponent) >= test->is_strict;
}

/* Stores the low `size` bytes of an integer or an enum. */
void frl_store_integer(void *out, size_t size, uint64_t value);

#endif
