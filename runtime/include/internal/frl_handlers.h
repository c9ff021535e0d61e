/* Note [handlers]. The option "stream" gives an array or a string no storage. The machine hands each item, or
 * each piece of the string, to a function of the user's, and then takes the memory back. */
#ifndef FRL_HANDLERS_H
#define FRL_HANDLERS_H

#include "frl_machine.h"

typedef struct frl_delivery {
    const char *recipient; /* Names the streamed type, by its address. */
    size_t position;       /* An item's index, or a piece's offset. */
    const void *data;
    size_t len;
    frl_status status; /* What the handler returned. */
} frl_delivery;

/* Has `inner` read one item of a streamed array, or a whole streamed string. */
typedef struct frl_handed_table {
    frl_logic_table base;
    const frl_table *inner;
    const char *recipient;
    uint32_t size; /* Of an item; or the most bytes that a valid string can have. */
} frl_handed_table;
extern const frl_logic frl_hand_item, frl_hand_string;

/* As frl_machine_parse, but the context stays free for calls that the handlers make. */
frl_status frl_parse_to_handlers(frl_context *cx, void *out, const char *json, size_t len,
                                 const frl_root *root);

#endif
