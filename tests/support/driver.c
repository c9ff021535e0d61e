/* Judges instances for harness.py. Frames come in pairs: an index into `subjects`, then an instance. Each
 * pair gets one line: status, keyword, offset and message, between tabs. */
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

static void judge(const subject *subject, const char *json, size_t len) {
    /* The promised size and no more, at an odd address and not zeroed. */
    size_t size = subject->validate_memory(len);
    char *block = malloc(size + 1);
    CHECK(block, "%zu bytes", size);
    memset(block, 0xa5, size + 1);

    frl_context cx;
    frl_context_init(&cx, size ? block + 1 : NULL, size);
    frl_status status = subject->validate(&cx, json, len);
    if (status == FRL_OK) {
        /* Checks that hold for every accepted instance belong here. */
        puts("OK\t\t0\t");
    } else {
        print_failure(status, &cx.error, subject->schema, json, len);
    }
    free(block);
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
