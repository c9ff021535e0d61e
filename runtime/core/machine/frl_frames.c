#include "frl_frames.h"

#include "internal/frl_token.h"

FRL_INLINE frl_frame *push_frame(frl_machine *m, size_t words) {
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

frl_frame *frl_push_frame(frl_machine *m, size_t words) {
    return push_frame(m, words);
}

frl_action frl_open_container(frl_machine *m, size_t words) {
    if (FRL_UNLIKELY(m->scan.depth_left == 0)) return frl_fail_token(m, FRL_LIMIT_EXCEEDED);
    frl_frame *frame = push_frame(m, words);
    if (!frame) return FRL_DO_FAIL;
    m->scan.depth_left--;
    frame->closer = (char)(m->first + ('}' - '{')); /* The same step leads from '[' to ']'. */
    return FRL_DO_FIRST;
}

void frl_pop_frame(frl_machine *m) {
    frl_frame *frame = m->frame;
    frl_release(&m->scan, frame->is_spare ? frame->base : (unsigned char *)frame);
    if (frame->is_spare) m->spare = (char *)frame;
    m->scan.depth_left += frame->closer != 0;
    m->table = frame->table;
    m->out = frame->out;
    m->at = frame->start;
    m->frame = frame->outer;
}

frl_action frl_fail_token(frl_machine *m, frl_status status) {
    frl_fail(&m->scan, m->scan.start, status);
    m->scan.cx->error.offset = m->at;
    return FRL_DO_FAIL;
}

frl_action frl_reject(frl_machine *m, unsigned keyword, const void *detail) {
    const frl_table *sited = m->table;
    frl_error *error = &m->scan.cx->error;
    frl_fail_token(m, FRL_SCHEMA_VALIDATION);
    error->keyword = (frl_keyword)keyword;
    error->table = sited;
    error->detail = detail;
    /* See note [sites]. */
    const frl_frame *frame = sited->form == FRL_FORM_LOGIC ? NULL : m->frame;
    for (; !sited->site && frame; frame = frame->outer) {
        sited = frame->table;
        if (sited->form == FRL_FORM_ARRAY)
            error->arrays++;
        else if (sited->form == FRL_FORM_OBJECT)
            error->member = ((const frl_struct_table *)sited)->slots[frame->member].name;
    }
    error->site = sited->site;
    return FRL_DO_FAIL;
}

void frl_store_integer(void *out, size_t size, uint64_t value) {
    /* Bytes may alias an enum, whatever integer type the compiler has chosen for it. */
    const union {
        uint16_t one;
        unsigned char is_little_endian;
    } order = {1};
    for (size_t i = 0; i < size; i++, value >>= 8)
        ((unsigned char *)out)[order.is_little_endian ? i : size - 1 - i] = (unsigned char)value;
}
