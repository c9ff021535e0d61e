/* Suspects are bodies that no record may need. They are gathered in bounded memory, so that one pass over the
 * store's records decides for many. */
#ifndef FRL_SUSPECTS_H
#define FRL_SUSPECTS_H

#include "frl_layout.h"

typedef struct frli_suspect {
    frl_digest digest;
    uint32_t revision; /* Of its custody file. */
    bool is_named;     /* A record names this body. */
} frli_suspect;

typedef struct frli_suspects {
    frli_suspect *items;
    size_t count, capacity;
} frli_suspects;

/* Borrows a part of the job's memory. Give `items` back. */
frl_status frli_suspects_begin(frl_job *job, frli_suspects *out);

/* Returns whether there is room for another. */
bool frli_suspects_add(frli_suspects *suspects, const frl_digest *digest, uint32_t revision);

/* Needed before frli_suspects_find. */
void frli_suspects_sort(frli_suspects *suspects);

/* `text` is a digest or a locator. NULL if it is no suspect's. */
frli_suspect *frli_suspects_find(const frli_suspects *suspects, frl_str text);

/* Sets `is_named`, if the text is a suspect's. */
void frli_suspects_name(const frli_suspects *suspects, frl_str text);

#endif
