/* Writes a value into the context's own memory. */
#include "frl_writer.h"

#include "../value/frl_list.h"
#include "internal/frl_scratch.h"

static frl_status draft_aside(frl_context *cx, frl_json *text, const void *in, const frl_table *table,
                              const frl_encoding *encoding, bool in_arena) {
    /* Measuring first leaves the rest of the memory to the encoder. */
    size_t size;
    *text = (frl_json){"", 0};
    const frl_status status = frl_draft(cx, in, NULL, 0, &size, table, encoding);
    if (cx->error.cause != FRL_CAUSE_OUTPUT) return status;
    char *draft = in_arena ? frl_take_aligned(cx->low, &cx->arena, size) : frl_scratch_take(cx, size, 1);
    if (!draft) {
        cx->error.cause = FRL_CAUSE_MEMORY;
        return FRL_NO_SPACE;
    }
    text->text = draft;
    return frl_draft(cx, in, draft, size, &text->len, table, encoding);
}

frl_status frl_draft_in_scratch(frl_context *cx, frl_json *text, const void *in, const frl_table *table,
                                const frl_encoding *encoding) {
    return draft_aside(cx, text, in, table, encoding, false);
}

frl_status frl_draft_in_arena(frl_context *cx, frl_json *text, const void *in, const frl_table *table,
                              const frl_encoding *encoding) {
    return draft_aside(cx, text, in, table, encoding, true);
}
