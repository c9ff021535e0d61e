/* Measures memory for peaks.py. Frames come in pairs: an index into `subjects`, then a text. Each pair gets
 * one line: for validating and then for parsing, the macro, the peak for the whole text, and the greatest
 * peak as a stream. It fails if a macro's size does not suffice. */
#include "frames.h"
#include "subject.h"

/* `step` is the size of a stream's pieces, or 0 for the whole text. */
static size_t peak_of(const subject *subject, void *value, frl_str text, size_t step, size_t size) {
    frl_context cx;
    frl_stream in;
    char *block = malloc(size + 1);
    CHECK(block, "%zu bytes", size);
    frl_context_init(&cx, block + 1, size);
    frl_status status = FRL_OK;
    if (step) {
        subject->begin(&cx, &in, value);
        for (size_t at = 0; at < text.len && status == FRL_OK; at += step)
            status = frl_stream_feed(&in, text.text + at, FRL_LESSER(step, text.len - at));
        status = frl_stream_end(&in);
    } else {
        status = value ? subject->parse(&cx, value, text.text, text.len)
                       : subject->validate(&cx, text.text, text.len);
    }
    CHECK(status == FRL_OK || cx.error.cause != FRL_CAUSE_MEMORY, "%zu bytes, in pieces of %zu, for %.*s",
          size, step, (int)FRL_LESSER(text.len, 200), text.text);
    free(block);
    return frl_context_peak(&cx);
}

static void print_sizes(const subject *subject, void *value, frl_str text, size_t size) {
    const size_t by_bytes = peak_of(subject, value, text, 1, size);
    const size_t by_fragments = peak_of(subject, value, text, 700, size);
    printf("%zu %zu %zu ", size, peak_of(subject, value, text, 0, size),
           by_bytes > by_fragments ? by_bytes : by_fragments);
}

int main(void) {
    size_t len;
    for (char *index; (index = read_frame(&len, stdin));) {
        const subject *subject = subjects[(unsigned char)*index];
        char *json = read_frame(&len, stdin);
        void *value = malloc(subject->size);
        print_sizes(subject, NULL, (frl_str){json, len}, subject->memory(len).validate);
        print_sizes(subject, value, (frl_str){json, len}, subject->memory(len).parse);
        putchar('\n');
        free(value);
        free(json);
        free(index);
    }
    return 0;
}
