/* Judges instances for harness.py. Frames come in pairs: an index into `subjects`, then an instance. Each
 * pair gets one line: status, keyword, offset and message, between tabs. For a valid instance the message is
 * the text that parsing and encoding give back, or the status that prevented it.
 *
 * Each instance is also streamed, and must come to the same end: in one piece; a byte at a time, which only
 * the machine can read; and if it is short at every split in two. The struct from a whole text is encoded by
 * way of a copy, and written through a callback too. */
#include "frames.h"
#include "subject.h"

#include <string.h>

static void print_failure(frl_status status, const frl_error *error, const frl_schema *schema,
                          const char *json, size_t len) {
    CHECK(error->status == status, "the context holds %s", frl_status_name(error->status));
    CHECK(error->offset <= len, "offset %zu", (size_t)error->offset);
    char message[1024];
    (void)frl_error_format(message, sizeof message, error, schema, json, len);
    CHECK(!strchr(message, '\n'), "%s", message);
    const char *keyword = status == FRL_SCHEMA_VALIDATION ? frl_keyword_name(error->keyword) : "";
    printf("%s\t%s\t%zu\t%s\n", frl_status_name(status), keyword, (size_t)error->offset, message);
}

/* A context with the promised size and no more, at an odd address and not zeroed. The caller frees the
 * result. */
static char *open_context(frl_context *cx, size_t size) {
    char *block = malloc(size + 1);
    CHECK(block, "%zu bytes", size);
    memset(block, 0xa5, size + 1);
    frl_context_init(cx, size ? block + 1 : NULL, size);
    return block;
}

/* How a call ended, in a form that can be compared. */
typedef struct ending {
    frl_status status;
    frl_cause cause;
    size_t offset;
    char words[1024];
    char *encoded; /* After a parse. The caller frees it. */
    size_t peak;
} ending;

static char *encoded_text(const subject *subject, const void *value, size_t parsed_len) {
    enum { LONGEST_FAILURE = 64 };
    frl_context cx;
    char *memory = open_context(&cx, subject->memory(parsed_len).encode);
    size_t needed = 0;
    frl_status status = subject->encode(&cx, value, NULL, 0, &needed);
    CHECK(status == FRL_NO_SPACE && needed > 0, "measuring gave %s", frl_status_name(status));
    free(memory);

    memory = open_context(&cx, subject->memory(needed > parsed_len ? needed : parsed_len).encode);
    char *exact = malloc(needed);
    char *text = calloc(needed + LONGEST_FAILURE, 1);
    size_t len = 0;
    CHECK(exact && text, "%zu bytes", needed);
    status = subject->encode(&cx, value, exact, needed, &len);
    if (status == FRL_OK) {
        CHECK(len == needed, "%zu bytes were asked for, and %zu written", needed, len);
        memcpy(text, exact, len);
    } else {
        snprintf(text, LONGEST_FAILURE, "encode: %s", frl_status_name(status));
    }
    free(exact);
    free(memory);
    return text;
}

static frl_status expect_next(void *to, const void *bytes, size_t len) {
    const char **expected = to;
    CHECK(strncmp(*expected, bytes, len) == 0, "wrote %.*s for %s", (int)len, (const char *)bytes, *expected);
    *expected += len;
    return FRL_OK;
}

/* Frees `*memory`, which the value points into, as soon as the value is copied. */
static char *encoded_copy(const subject *subject, const void *value, char **memory, size_t parsed_len) {
    frl_context cx;
    char *own = open_context(&cx, subject->memory(parsed_len).parse);
    void *copy = malloc(subject->size);
    CHECK(subject->copy(&cx, copy, value) == FRL_OK && subject->equal(copy, value), "copying gave %s",
          frl_status_name(cx.error.status));
    free(*memory);
    char *text = encoded_text(subject, copy, parsed_len);
    const char *expected = text;
    *memory = open_context(&cx, subject->memory(strlen(text)).encode);
    if (strncmp(text, "encode: ", 8) != 0)
        CHECK(subject->write(&cx, copy, expect_next, &expected) == FRL_OK && !*expected, "writing gave %s",
              frl_status_name(cx.error.status));
    free(copy);
    free(own);
    return text;
}

/* A copy that ends where the text does, and that is freed as soon as the call returns. */
static char *exact_copy(const char *text, size_t len) {
    char *copy = malloc(len + !len);
    CHECK(copy, "%zu bytes", len);
    return memcpy(copy, text, len);
}

/* The sizes of the first piece and of the later ones; 0 and 0 for a whole text without a stream. */
typedef struct feeding {
    size_t first, later;
} feeding;

static frl_status stream_text(frl_stream *in, const char *json, size_t len, feeding way) {
    frl_status status = FRL_OK;
    for (size_t at = 0, size = way.first; at < len && status == FRL_OK; at += size, size = way.later) {
        if (size > len - at) size = len - at;
        char *piece = exact_copy(json + at, size);
        status = frl_stream_feed(in, piece, size);
        free(piece);
    }
    const frl_status verdict = frl_stream_end(in);
    CHECK(status == FRL_OK || verdict == status, "%s, then %s", frl_status_name(status),
          frl_status_name(verdict));
    return verdict;
}

static ending run(const subject *subject, bool parses, const char *json, size_t len, feeding way,
                  size_t size) {
    frl_context cx;
    ending end = {0};
    char *memory = open_context(&cx, size);
    void *value = parses ? malloc(subject->size) : NULL;
    if (way.later) {
        frl_stream in;
        subject->begin(&cx, &in, value);
        end.status = stream_text(&in, json, len, way);
        if (end.status) frl_stream_describe(end.words, sizeof end.words, &in, subject->schema);
    } else {
        char *copy = exact_copy(json, len);
        end.status = parses ? subject->parse(&cx, value, copy, len) : subject->validate(&cx, copy, len);
        free(copy);
        if (end.status)
            frl_error_describe(end.words, sizeof end.words, &cx.error, subject->schema, json, len);
    }
    CHECK(cx.error.status == end.status, "the context holds %s", frl_status_name(cx.error.status));
    CHECK(cx.low == cx.bottom && ((parses && !end.status) || cx.arena == cx.high), "memory was kept");
    end.offset = end.status ? cx.error.offset : 0;
    end.peak = frl_context_peak(&cx);
    end.cause = cx.error.cause;
    if (parses && !end.status)
        end.encoded =
            way.later ? encoded_text(subject, value, len) : encoded_copy(subject, value, &memory, len);
    free(value);
    free(memory);
    return end;
}

static void expect_same(const ending *whole, ending other, const char *how, size_t number) {
    /* A stream cuts a long pointer short, and words bad text from what little it still has. */
    const char *cut = strstr(other.words, "...: ");
    const char *pointer_end = *whole->words == '/' ? strstr(whole->words, ": ") + 1 : whole->words;
    size_t compared =
        other.status == FRL_INVALID_JSON ? (size_t)(pointer_end - whole->words) : sizeof other.words;
    if (cut) compared = (size_t)(cut - other.words);
    CHECK(other.status == whole->status && other.offset == whole->offset &&
              strncmp(other.words, whole->words, compared) == 0,
          "%s %zu: \"%s\" at %zu, but the whole text gave \"%s\" at %zu", how, number, other.words,
          other.offset, whole->words, whole->offset);
    CHECK(!whole->encoded || strcmp(other.encoded, whole->encoded) == 0,
          "%s %zu: %s, but the whole text gave %s", how, number, other.encoded, whole->encoded);
    free(other.encoded);
}

/* Returns how the whole text ended. */
static ending run_every_way(const subject *subject, bool parses, const char *json, size_t len) {
    enum { LONGEST_SPLIT = 160, LONGEST_BY_BYTES = 20000, FRAGMENT = 1460 };
    const size_t size = parses ? subject->memory(len).parse : subject->memory(len).validate;
    const ending whole = run(subject, parses, json, len, (feeding){0, 0}, size);
    expect_same(&whole, run(subject, parses, json, len, (feeding){0, 0}, whole.peak), "peak of", whole.peak);

    const size_t step = len <= LONGEST_BY_BYTES ? 1 : FRAGMENT;
    const ending stepped = run(subject, parses, json, len, (feeding){step, step}, size);
    expect_same(&whole, stepped, "pieces of", step);
    for (size_t at = len <= LONGEST_SPLIT ? 0 : len / 2; at <= len; at += len <= LONGEST_SPLIT ? 1 : len / 2)
        expect_same(&whole, run(subject, parses, json, len, (feeding){at, len + 1}, size), "split at", at);
    return whole;
}

static void judge(const subject *subject, const char *json, size_t len) {
    const ending validated = run_every_way(subject, false, json, len);
    const ending parsed = run_every_way(subject, true, json, len);
    /* Parsing gives the verdict that validating gave, or FRL_NO_SPACE. */
    if (parsed.status != FRL_NO_SPACE)
        CHECK(strcmp(parsed.words, validated.words) == 0, "parsing gave %s, not %s", parsed.words,
              validated.words);
    CHECK(!strstr(parsed.words, frl_cause_meaning(FRL_CAUSE_MEMORY)), "the memory macro is too small");
    if (validated.status) {
        frl_context cx;
        char *memory = open_context(&cx, subject->memory(len).validate);
        print_failure(subject->validate(&cx, json, len), &cx.error, subject->schema, json, len);
        free(memory);
    } else if (parsed.status) {
#define CAUSE_NAME(name, words) #name,
        static const char *const causes[] = {FRL_CAUSES(CAUSE_NAME)};
        printf("OK\t\t0\tparse: %s at %zu, %s\n", frl_status_name(parsed.status), parsed.offset,
               causes[parsed.cause]);
    } else {
        printf("OK\t\t0\t%s\n", parsed.encoded);
    }
    free(parsed.encoded);
}

int main(void) {
    /* The lines that got out tell the harness which instance caused a crash. */
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    size_t len;
    for (char *index; (index = read_frame(&len, stdin));) {
        char *json = read_frame(&len, stdin);
        CHECK(json, "an index without an instance");
        judge(subjects[(unsigned char)*index], json, len);
        free(json);
        free(index);
    }
    return 0;
}
