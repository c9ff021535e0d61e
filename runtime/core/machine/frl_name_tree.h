/* The members of an open object that its schema does not declare.
 *
 * Note [name tree]. Their names are copied to the frame's scratch, since a stream drops each piece it has
 * read. They form a splay tree, which finds a repeat at once, takes n log n comparisons whatever the names
 * are, and has the newest name at its root. If the members are stored, each name is followed by its entry. */
#ifndef FRL_NAME_TREE_H
#define FRL_NAME_TREE_H

#include "frl_frames.h"

typedef struct frl_name_node {
    uint32_t sides[2]; /* The lesser and the greater names: the offset of a node's text, or 0. */
    uint32_t len;
} frl_name_node;

FRL_TINY frl_name_node *frl_name_node_at(const frl_frame *frame, uint32_t text_offset) {
    return (frl_name_node *)(void *)(frame->base + text_offset) - 1;
}

/* Adds the token to the innermost frame's names, unless it is a repeat. With `stored`, it also starts an
 * entry, and points `m->out` to its value. */
frl_action frl_add_name(frl_machine *m, const frl_struct_extras *stored);

/* Moves the innermost frame's entries to the arena. */
void frl_keep_names(frl_machine *m, const frl_struct_extras *stored);

#endif
