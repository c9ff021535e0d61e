/* Answers each request "INDEX LENGTH:TEXT" with 0 or 1. Text and work memory get blocks of their exact size,
 * so that the sanitizer sees any access outside them; the work memory is dirty and takes every alignment. */
#include "matcher_driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    size_t index, len;
    for (size_t request = 0; scanf("%zu %zu:", &index, &len) == 2; request++) {
        const matcher *m = &matchers[index];
        size_t skew = 1 + request % 4, size = skew + m->fixed + m->per_byte * len;
        char *text = malloc(len), *work = malloc(size);
        if (!text || !work || fread(text, 1, len, stdin) != len) return EXIT_FAILURE;
        memset(work, request % 3 ? 0xFF : 0x55, size);
        putchar('0' + (m->plain ? m->plain(text, len) : m->with_work(text, len, work + skew)));
        free(text);
        free(work);
    }
    return EXIT_SUCCESS;
}
