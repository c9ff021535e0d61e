/* Every prefix of a document, between pages that cannot be read: no byte outside the input is touched. */
#define _DEFAULT_SOURCE

#include "documents.h"

#include <sys/mman.h>
#include <unistd.h>

static char *first, *past;

static void open_pages(void) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 4 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED, "mmap");
    first = pages + page;
    past = first + 2 * page;
    CHECK(mprotect(first, 2 * page, PROT_READ | PROT_WRITE) == 0, "mprotect");
}

static void expect_at(const char *json, size_t len, bool is_whole) {
    static char memory[FRL_JSON_MEMORY(8192)];
    frl_context cx;
    frl_context_init(&cx, memory, FRL_JSON_MEMORY(len));
    frl_status status = frl_json_validate(&cx, json, len);
    CHECK(is_whole ? status == FRL_OK : status == FRL_INVALID_JSON && cx.error.offset == len,
          "%.*s\n  gave %s at %zu", (int)len, json, frl_status_name(status), cx.error.offset);
    if (is_whole) return;
    char message[200];
    frl_error_format(message, sizeof message, &cx.error, NULL, json, len);
    CHECK(strstr(message, len ? "the text ends too early" : "the input is empty"), "%s", message);
}

/* No proper prefix of `json` is a document. */
static void cut_from(size_t shortest, const char *json, size_t whole) {
    for (size_t len = shortest; len <= whole; len++) {
        expect_at(memcpy(first, json, len), len, len == whole);
        expect_at(memcpy(past - len, json, len), len, len == whole);
    }
}

static const char mixed[] = "{\"a\":[true,false,null,-12345678901234567890.125e+10,0,{},[]], \"\\u00e9\\n\" "
                            ": \"\\ud83d\\ude00\\\\\",\r\n"
                            "                   \"\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80\": {\"a name of many "
                            "bytes\": 1, \"\": \"\\\"\"}}";

int main(void) {
    static const char *const scalars[] = {"true", "false", "null", "-1", "\"\"", "\"\xf0\x9f\x98\x80\""};
    static draft document;
    open_pages();
    for (size_t i = 0; i < COUNT(scalars); i++) cut_from(0, scalars[i], strlen(scalars[i]));
    cut_from(0, TEXT(mixed));

    /* The same tokens across the end of the scanner's window, after one long string or much whitespace. */
    for (size_t filler = 1900; filler <= 2040; filler += 35) {
        document.len = 0;
        add(&document, filler % 2 ? "[\"" : "[ ");
        repeat(&document, " ", filler);
        size_t start = add(&document, filler % 2 ? "\"," : "");
        add(&document, mixed);
        add(&document, "]");
        cut_from(start, document.text, document.len);
    }
    return 0;
}
