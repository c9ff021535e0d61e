/* Pointers and lists in the arena. See FRL_NEW_BOX. */
#include "frl_frames.h"

/* The scan is the machine's first member. */
FRL_TINY frl_machine *machine_of(frl_scan *s) {
    return (frl_machine *)s;
}

bool frl_new_box(frl_scan *s, void *out, const frl_token *token, const void *wrapper) {
    frl_machine *m = machine_of(s);
    (void)token;
    m->out = frl_take(s, frl_token_start(m), ((const frl_wrapper_table *)wrapper)->size);
    memcpy(out, &m->out, sizeof m->out);
    return m->out != NULL;
}

bool frl_add_list_item(frl_scan *s, void *out, const frl_token *token, const void *list) {
    frl_machine *m = machine_of(s);
    (void)out, (void)token;
    m->out =
        frl_add_item(s, m->p, m->frame->base, m->frame->used - 1, ((const frl_array_table *)list)->item_size);
    return m->out != NULL;
}

bool frl_keep_list(frl_scan *s, void *out, const frl_token *token, const void *list) {
    const frl_frame *frame = machine_of(s)->frame;
    (void)token;
    frl_keep_items(s, out, frame->base, frame->used, ((const frl_array_table *)list)->item_size);
    return true;
}
