/* A stream that is split at random must end as the whole text does. `stored` and `handed` are streams.json
 * without and with its options; `shapes` has every other kind of type. */
#include "check.h"
#include "fuzz.h"
#include "handed.h"
#include "shapes.h"
#include "stored.h"
#include "subject.h"

DEFINE_SUBJECT(shapes, SHAPES)
DEFINE_SUBJECT(stored, STORED)
DEFINE_SUBJECT(handed, HANDED)

enum { POINTER_BYTES = 190 }; /* A stream cuts a longer one. */

typedef struct reading {
    frl_context cx;
    char *block;
    void *value;    /* NULL to validate. */
    uint64_t heard; /* A digest of what the handlers got. */
    char pointer[POINTER_BYTES];
} reading;

static frl_status hear(void *user, size_t position, const char *bytes, size_t len) {
    uint64_t *heard = user;
    for (size_t i = 0; i < len; i++) *heard = (*heard + position + i) * 31 + (unsigned char)bytes[i];
    return FRL_OK;
}

static frl_status hear_row(void *user, size_t index, const handed_rows_item *row) {
    hear(user, index, (const char *)&row->id, 1);
    hear(user, index, row->name.text, row->name.len);
    return hear(user, index + row->extra.count + (size_t)row->step.variant, "", 1);
}

/* A `seed` of 0 reads the whole text. Each piece of a stream is freed as soon as it has been fed. */
static void read_text(reading *r, const subject *subject, frl_str json, uint64_t seed) {
    const handed_handlers handlers = {&r->heard, .rows = hear_row, .image = hear};
    handed_set_handlers(&r->cx, &handlers);
    if (!seed) {
        if (r->value ? subject->parse(&r->cx, r->value, json.text, json.len)
                     : subject->validate(&r->cx, json.text, json.len))
            frl_error_pointer(r->pointer, sizeof r->pointer, &r->cx.error, json.text, json.len);
        return;
    }
    frl_stream in;
    const size_t longest = (size_t)1 << next_random(&seed) % 11;
    frl_status status = FRL_OK;
    subject->begin(&r->cx, &in, r->value);
    for (size_t at = 0, len; at < json.len && status == FRL_OK; at += len) {
        len = next_random(&seed) % (FRL_LESSER(longest, json.len - at) + 1);
        char *piece = memcpy(allocate(len), json.text + at, len);
        status = frl_stream_feed(&in, piece, len);
        free(piece);
    }
    const frl_status verdict = frl_stream_end(&in);
    REQUIRE(verdict == r->cx.error.status && (status == FRL_OK || status == verdict));
    char words[512];
    if (verdict) REQUIRE(frl_stream_describe(words, sizeof words, &in, subject->schema) > 0);
    (void)snprintf(r->pointer, sizeof r->pointer, "%s", frl_stream_pointer(&in));
}

static void start_reading(reading *r, const subject *subject, bool parses, size_t size) {
    *r = (reading){.value = parses ? allocate(subject->size) : NULL};
    r->block = open_context(&r->cx, size);
}

static void end_reading(reading *r) {
    REQUIRE(r->cx.low == r->cx.bottom && ((r->value && !r->cx.error.status) || r->cx.arena == r->cx.high));
    free(r->value);
    free(r->block);
}

static frl_status hear_written(void *user, const void *bytes, size_t len) {
    for (size_t i = 0; i < len; i++) hear(user, 0, (const char *)bytes + i, 1);
    return FRL_OK;
}

/* A digest of the parsed value. */
static uint64_t outcome_of(const reading *r, const subject *subject, size_t len) {
    uint64_t digest = r->heard;
    if (!r->value || subject == &handed_subject) return digest;
    frl_context cx;
    char *block = open_context(&cx, subject->memory(6 * len).encode);
    REQUIRE(subject->write(&cx, r->value, hear_written, &digest) == FRL_OK);
    free(block);
    return digest;
}

static void compare(const subject *subject, bool parses, frl_str json, uint64_t *state) {
    const subject_memory promised = subject->memory(json.len);
    const size_t size = parses ? promised.parse : promised.validate;
    reading whole, split;
    start_reading(&whole, subject, parses, size);
    read_text(&whole, subject, json, 0);
    REQUIRE(whole.cx.error.cause != FRL_CAUSE_MEMORY);
    const frl_status status = whole.cx.error.status;

    start_reading(&split, subject, parses, size);
    read_text(&split, subject, json, next_random(state) | 1);
    REQUIRE(same_error(&whole.cx.error, &split.cx.error) && whole.cx.error.cause == split.cx.error.cause);
    REQUIRE(strncmp(whole.pointer, split.pointer, POINTER_BYTES - 8) == 0);
    const uint64_t outcome = status ? 0 : outcome_of(&whole, subject, json.len);
    REQUIRE(status || outcome_of(&split, subject, json.len) == outcome);
    end_reading(&split);

    /* With too little memory, a stream may find no room, or have a vaguer error. It never has another value.
     */
    start_reading(&split, subject, parses, next_random(state) % (2 * json.len + 400));
    read_text(&split, subject, json, next_random(state) | 1);
    REQUIRE(split.cx.error.cause == FRL_CAUSE_MEMORY || !split.cx.error.status == !status);
    REQUIRE(split.cx.error.status || outcome_of(&split, subject, json.len) == outcome);
    end_reading(&split);
    end_reading(&whole);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const frl_str json = {(const char *)data, size};
    uint64_t state = dice(json.text, size);
    compare(&stored_subject, false, json, &state);
    compare(&stored_subject, true, json, &state);
    compare(&handed_subject, true, json, &state);
    compare(&shapes_subject, false, json, &state);
    compare(&shapes_subject, true, json, &state);
    return 0;
}
