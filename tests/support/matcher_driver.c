/* Answers each pair of frames, a matcher's index in decimal and a text, with 0 or 1. Text and work memory get
 * blocks of their exact size, so that the sanitizer sees any access outside them; the work memory is dirty
 * and takes every alignment. */
#include "matcher_driver.h"

#include "frames.h"

#include <string.h>

int main(void) {
    size_t len;
    char *index;
    for (size_t request = 0; (index = read_frame(&len, stdin)); request++) {
        const matcher *m = &matchers[strtoul(index, NULL, 10)];
        char *text = read_frame(&len, stdin);
        size_t skew = 1 + request % 4, size = skew + m->fixed + m->per_byte * len;
        char *work = malloc(size);
        CHECK(text && work, "request %zu", request);
        memset(work, request % 3 ? 0xFF : 0x55, size);
        putchar('0' + (m->plain ? m->plain(text, len) : m->with_work(text, len, work + skew)));
        free(index);
        free(text);
        free(work);
    }
    return EXIT_SUCCESS;
}
