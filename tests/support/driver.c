/* Judges instances for harness.py. Frames come in pairs: an index into `subjects`, then an instance. Each
 * pair gets one line: status, keyword, offset and message, between tabs. For a valid instance the message is
 * the text that parsing and encoding give back, or the status that prevented it. */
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

static void print_encoded(const subject *subject, const void *value, size_t parsed_len) {
    frl_context cx;
    char *memory = open_context(&cx, subject->memory(parsed_len).encode);
    size_t needed = 0;
    frl_status status = subject->encode(&cx, value, NULL, 0, &needed);
    CHECK(status == FRL_NO_SPACE && needed > 0, "measuring gave %s", frl_status_name(status));
    free(memory);

    memory = open_context(&cx, subject->memory(needed > parsed_len ? needed : parsed_len).encode);
    char *text = malloc(needed);
    size_t len = 0;
    status = subject->encode(&cx, value, text, needed, &len);
    if (status == FRL_OK) {
        CHECK(len == needed, "%zu bytes were asked for, and %zu written", needed, len);
        fwrite(text, 1, len, stdout);
    } else {
        printf("encode: %s", frl_status_name(status));
    }
    free(text);
    free(memory);
}

/* Parsing gives the verdict that validating gave, or FRL_NO_SPACE. */
static void round_trip(const subject *subject, frl_status verdict, const char *json, size_t len) {
    frl_context cx;
    char *memory = open_context(&cx, subject->memory(len).parse);
    void *value = malloc(subject->size);
    char *copy = malloc(len + !len);
    CHECK(value && copy, "%zu bytes", subject->size);
    frl_status status = subject->parse(&cx, value, memcpy(copy, json, len), len);
    free(copy); /* Nothing parsed may point into it. */

    CHECK(status == verdict || status == FRL_NO_SPACE, "parsing gave %s at %zu", frl_status_name(status),
          cx.error.offset);
    CHECK(status == FRL_OK || cx.arena == cx.high, "a failed parse kept memory");
    if (status == FRL_OK)
        print_encoded(subject, value, len);
    else if (verdict == FRL_OK)
        printf("parse: %s at %zu", frl_status_name(status), cx.error.offset);
    free(value);
    free(memory);
}

static void judge(const subject *subject, const char *json, size_t len) {
    frl_context cx;
    char *memory = open_context(&cx, subject->memory(len).validate);
    frl_status status = subject->validate(&cx, json, len);
    if (status == FRL_OK) fputs("OK\t\t0\t", stdout);
    round_trip(subject, status, json, len);
    if (status == FRL_OK)
        putchar('\n');
    else
        print_failure(status, &cx.error, subject->schema, json, len);
    free(memory);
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
