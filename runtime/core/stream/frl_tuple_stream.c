/* Cuts an array into its items, by brackets and quotes alone. Each item's own stream judges its text. */
#include "frl_tuple_stream.h"

#include "internal/frl_machine.h"
#include "internal/frl_skim.h"
#include "internal/frl_token.h"

enum { BEFORE_TUPLE, BEFORE_FIRST_ITEM, BEFORE_ITEM, AFTER_TUPLE, IN_ITEM, TUPLE_REFUSED };

void frl_tuple_begin(frl_context *cx, frl_tuple_stream *in, frl_item_opener *open, void *user) {
    in->count = 0;
    in->cx = cx;
    in->open = open;
    in->user = user;
    in->skimmer = (frl_skimmer){0};
    in->place = BEFORE_TUPLE;
}

/* A failure outside an item is also left in a stream, where the caller looks for it. */
static frl_status refuse_tuple(frl_tuple_stream *in, frl_status status, frl_cause cause) {
    static const frl_table unread = {.form = FRL_FORM_BOOLEAN};
    frl_begin_validating(in->cx, &in->item, &unread);
    return frl_stream_abort(&in->item, status, cause);
}

/* Passes the byte at `*p`, unless it starts an item. */
static frl_status read_between_items(frl_tuple_stream *in, const char **p) {
    const char c = **p;
    if (in->place == BEFORE_TUPLE && c == '[') {
        in->place = BEFORE_FIRST_ITEM;
    } else if (in->place == BEFORE_FIRST_ITEM && c == ']') {
        in->place = AFTER_TUPLE;
    } else if (!frl_is_space(c)) {
        /* An item's stream would take a byte-order mark. */
        if (in->place == BEFORE_TUPLE || in->place == AFTER_TUPLE || c == '\xef' || c == ',' || c == ']')
            return refuse_tuple(in, FRL_INVALID_JSON, FRL_CAUSE_NOT_A_TUPLE);
        const frl_status status = in->open(in->user, in->count, &in->item);
        in->place = IN_ITEM;
        return status == FRL_OK ? FRL_OK : refuse_tuple(in, status, FRL_CAUSE_CALLBACK);
    }
    ++*p;
    return FRL_OK;
}

/* Returns the comma or the bracket that ends the item, or `end`. */
static const char *find_item_end(frl_tuple_stream *in, const char *p, const char *end) {
    while (p < end && !(frl_is_outside(&in->skimmer) && (*p == ',' || *p == ']')))
        if (!(p = frl_skim(&in->skimmer, p, end))) return end;
    return p;
}

static frl_status read_in_item(frl_tuple_stream *in, const char **p, const char *end) {
    const char *from = *p;
    *p = find_item_end(in, from, end);
    frl_status status = frl_stream_feed(&in->item, from, (size_t)(*p - from));
    if (status != FRL_OK || *p == end) return status;
    in->place = *(*p)++ == ',' ? BEFORE_ITEM : AFTER_TUPLE;
    status = frl_stream_end(&in->item);
    in->count += status == FRL_OK;
    return status;
}

frl_status frl_tuple_feed(frl_tuple_stream *in, const char *bytes, size_t len) {
    if (in->place == TUPLE_REFUSED) return frl_stream_end(&in->item);
    if (len == 0) return FRL_OK;
    frl_status status = FRL_OK;
    for (const char *p = bytes, *end = bytes + len; p < end && status == FRL_OK;)
        status = in->place == IN_ITEM ? read_in_item(in, &p, end) : read_between_items(in, &p);
    if (status != FRL_OK) in->place = TUPLE_REFUSED;
    return status;
}

frl_status frl_tuple_end(frl_tuple_stream *in) {
    const uint8_t place = in->place;
    if (place == AFTER_TUPLE) return FRL_OK;
    in->place = TUPLE_REFUSED;
    if (place == TUPLE_REFUSED) return frl_stream_end(&in->item);
    if (place != IN_ITEM) return refuse_tuple(in, FRL_INVALID_JSON, FRL_CAUSE_NOT_A_TUPLE);
    return frl_stream_abort(&in->item, FRL_INVALID_JSON, FRL_CAUSE_NOT_A_TUPLE);
}
