#include "internal/frl_pattern.h"

bool frl_edges_match(const frl_edge *edges, const char *text, size_t len) {
    const frl_edge *state = edges;
    unsigned repeats = 0;
    for (size_t at = 0; at < len; at++) {
        unsigned byte = (unsigned char)text[at];
        if ((byte & 0xC0) == 0x80) continue;
        const frl_edge *edge = state;
        for (; byte < edge->first || byte > edge->last; edge++)
            if (edge->is_last) return false;
        if (repeats++ < edge->repeats) continue;
        if (edge->next == FRL_EDGE_ACCEPTS) return true;
        state = edges + edge->next;
        repeats = 0;
    }
    return state->accepts;
}
