/* Takes a streamed array's items, or a streamed string's pieces, from the program's callback. */
#include "frl_writer.h"

#include "../value/frl_list.h"

/* Every streamed string looks like this one. */
typedef struct streamed_string {
    size_t len;
    frl_status (*get)(void *user, size_t offset, char *bytes, size_t len);
    void *user;
} streamed_string;

/* The callback may have used the context. */
static bool was_fetched(frl_writer *w, frl_status status) {
    w->cx->error = (frl_error){.status = FRL_OK};
    return status == FRL_OK || frl_writer_fail(w, status, FRL_CAUSE_CALLBACK);
}

static void put_pieces(frl_writer *w, const streamed_string *string) {
    char piece[FRL_WRITE_BUFFER / 2];
    frl_put_char(w, '"');
    for (size_t offset = 0; offset < string->len && w->status == FRL_OK; offset += sizeof piece) {
        const size_t len = FRL_LESSER(string->len - offset, sizeof piece);
        if (was_fetched(w, string->get(string->user, offset, piece, len)))
            frl_put_characters(w, (frl_str){piece, len});
    }
    if (w->status == FRL_OK) frl_put_char(w, '"');
}

const char *frl_fetch(frl_writer *w, const frl_fetched_table *table, const char *value, size_t index) {
    streamed_string streamed; /* A streamed array differs only in the type of `get`. */
    memcpy(&streamed, value, sizeof streamed);
    if (!streamed.get && streamed.len > 0) {
        frl_writer_fail(w, FRL_SCHEMA_VALIDATION, FRL_CAUSE_NO_GETTER);
    } else if (!table->item) {
        put_pieces(w, &streamed);
    } else {
        char *item = frl_take_aligned(w->cx->low, &w->cx->arena, table->item_size);
        if (!item)
            frl_writer_fail(w, FRL_NO_SPACE, FRL_CAUSE_MEMORY);
        else if (was_fetched(w, table->get(value, index, memset(item, 0, table->item_size))))
            return item;
    }
    return NULL;
}
