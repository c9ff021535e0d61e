/* The text in S3's requests and replies: URLs, and XML whose elements have no attributes. */
#ifndef FRL_S3_TEXT_H
#define FRL_S3_TEXT_H

#include "frl_value.h"

#define FRLI_LETTERS_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

/* Grows on the heap. Start it zeroed, look at `has_failed` after the last addition, and free `text`. */
typedef struct frli_s3_text {
    char *text; /* Ends in a NUL, once anything was added. */
    size_t len, cap;
    bool has_failed;
} frli_s3_text;

/* Makes room for `len` more bytes. */
bool frli_s3_reserve(frli_s3_text *out, size_t len);
void frli_s3_add(frli_s3_text *out, const void *bytes, size_t len);
__attribute__((format(printf, 2, 3))) void frli_s3_print(frli_s3_text *out, const char *format, ...);

/* Percent-encodes as Signature Version 4 does, since libcurl before 8.3 signs a URL as it is given. */
void frli_s3_add_encoded(frli_s3_text *out, const char *text, bool keeps_slashes);

/* Finds the next element of that name, gives what it holds, and moves `*rest` past it. */
bool frli_s3_next_element(frl_str *out, const char **rest, const char *name);

/* Whether the first element of that name holds just `value`. */
bool frli_s3_element_is(const char *xml, const char *name, const char *value);

/* Replaces `*out` with an element's text, without XML's escapes and, if it has them, without a URL's. */
void frli_s3_decode(frli_s3_text *out, frl_str content, bool is_url_encoded);

#endif
