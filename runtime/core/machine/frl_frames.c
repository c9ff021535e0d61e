#include "frl_frames.h"

#include "internal/frl_token.h"

frl_frame *frl_push_frame(frl_machine *m, size_t words) {
    return frl_push_frame_inline(m, words);
}

frl_action frl_open_container(frl_machine *m, size_t words) {
    return frl_open_container_inline(m, words);
}

void frl_pop_frame(frl_machine *m) {
    frl_pop_frame_inline(m);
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
