#include "frl_name_tree.h"

FRL_INLINE int compare_names(const frl_name_node *a, const frl_name_node *b) {
    if (a->len != b->len) return a->len < b->len ? -1 : 1;
    const unsigned char *first = (const unsigned char *)(a + 1);
    const unsigned char *second = (const unsigned char *)(b + 1);
    size_t same = 0;
    while (same < a->len && first[same] == second[same]) same++;
    return same < a->len ? first[same] - second[same] : 0;
}

/* Splits the tree around a new name, which becomes its root (top-down splaying). False for a repeat. */
static bool insert_name(frl_frame *frame, uint32_t added) {
    frl_name_node *root = frl_name_node_at(frame, added);
    uint32_t *tips[2] = {&root->sides[0],
                         &root->sides[1]}; /* Where the next lesser and greater nodes hang. */
    uint32_t *above = NULL; /* The link to the previous node, if it was the first step to this side. */
    int last_side = 0;
    uint32_t at = frame->newest_name;
    frame->newest_name = added;
    while (at) {
        frl_name_node *node = frl_name_node_at(frame, at);
        const int order = compare_names(root, node);
        if (order == 0) return false;
        const int side = order > 0;
        const uint32_t next = node->sides[side];
        if (above && side == last_side) { /* Two steps to one side rotate, which halves the path. */
            *tips[!side] = node->sides[!side];
            node->sides[!side] = *above;
            *above = at;
            above = NULL;
        } else {
            above = tips[!side];
            *above = at;
        }
        tips[!side] = &node->sides[side];
        last_side = side;
        at = next;
    }
    *tips[0] = *tips[1] = 0;
    return true;
}

FRL_INLINE size_t node_size(size_t len) {
    return FRL_ALIGNED(sizeof(frl_name_node) + len);
}

frl_action frl_add_name(frl_machine *m, const frl_struct_extras *stored) {
    frl_scan *s = &m->scan;
    frl_frame *frame = m->frame;
    const frl_text *name = &m->token.text;
    const char *quote = name->at - 1;
    const size_t len = name->escaped ? frl_unescape(NULL, 0, name->at, name->len) : name->len;
    const size_t entry_size = stored ? FRL_ALIGNED((size_t)stored->rest->item_size) : 0;
    const size_t size = node_size(len) + entry_size;

    /* A stream may have left the name itself above the earlier ones, where its node is about to go. */
    s->top = frame->base + frame->used;
    if (size > UINT32_MAX - frame->used) return frl_fail_token(m, FRL_LIMIT_EXCEEDED);
    frl_name_node *node = frl_push(s, quote, size);
    if (!node) return FRL_DO_FAIL;
    char *text = (char *)(node + 1);
    if (name->escaped)
        frl_unescape(text, len, name->at, name->len);
    else
        memmove(text, name->at, len);
    node->len = (uint32_t)len;
    const uint32_t added = frame->used + (uint32_t)sizeof *node;
    frame->used += (uint32_t)size;
    m->token.text = (frl_text){text, len, false};
    if (!insert_name(frame, added)) return frl_fail_token(m, FRL_DUPLICATE_KEY);

    m->out = NULL;
    if (!stored) return FRL_DO_COLON;
    char *entry = memset(s->top - entry_size, 0, entry_size);
    m->out = entry + stored->value_offset;
    return frl_store_text(s, quote, text, len, (frl_str *)(void *)entry) ? FRL_DO_COLON : FRL_DO_FAIL;
}

void frl_keep_names(frl_machine *m, const frl_struct_extras *stored) {
    const frl_frame *frame = m->frame;
    const size_t size = stored->rest->item_size;
    size_t count = 0;
    for (size_t at = 0; at < frame->used; at += FRL_ALIGNED(size)) {
        at += node_size(((const frl_name_node *)(void *)(frame->base + at))->len);
        /* An entry without a name has been withdrawn. See note [screening]. */
        if (((const frl_str *)(void *)(frame->base + at))->text)
            memmove(frame->base + count++ * size, frame->base + at, size);
    }
    frl_keep_items(&m->scan, frame->out + stored->rest_offset, frame->base, count, size);
}
