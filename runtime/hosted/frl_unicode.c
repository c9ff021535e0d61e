#include "frl_hosted.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* utf8proc 2.8 drops this vowel after a syllable. It combines with nothing, so text may be cut at it. */
enum { HANGUL_O_YAE = 0x11a7 };

static bool check_piece(bool *is_nfc, const utf8proc_uint8_t *start, const utf8proc_uint8_t *end) {
    utf8proc_uint8_t *normal;
    utf8proc_ssize_t normal_len =
        utf8proc_map(start, end - start, &normal, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    *is_nfc = normal_len == end - start && memcmp(normal, start, (size_t)normal_len) == 0;
    free(normal);
    return normal_len >= 0;
}

static int combining_class(utf8proc_int32_t code_point) {
    return utf8proc_get_property(code_point)->combining_class;
}

/* NFC holds no mark out of order, and no starter that decomposes to marks. utf8proc would take quadratic time
 * to sort a run of either. */
static bool may_follow(int previous_class, utf8proc_int32_t code_point) {
    int own_class = combining_class(code_point);
    if (own_class != 0) return own_class >= previous_class;
    utf8proc_int32_t first = 0;
    utf8proc_decompose_char(code_point, &first, 1, UTF8PROC_DECOMPOSE, NULL);
    return combining_class(first) == 0;
}

static bool check_nfc(void *user, bool *is_nfc, const char *text, size_t len) {
    (void)user;
    const utf8proc_uint8_t *piece = (const utf8proc_uint8_t *)text;
    const utf8proc_uint8_t *end = piece + len;
    int previous_class = 0;
    for (const utf8proc_uint8_t *p = piece; p < end;) {
        utf8proc_int32_t code_point;
        utf8proc_ssize_t size = utf8proc_iterate(p, end - p, &code_point);
        *is_nfc = size > 0 && may_follow(previous_class, code_point);
        if (*is_nfc && code_point == HANGUL_O_YAE) {
            if (!check_piece(is_nfc, piece, p)) return false;
            piece = p + size;
        }
        if (!*is_nfc) return true;
        previous_class = combining_class(code_point);
        p += size;
    }
    return check_piece(is_nfc, piece, end);
}

const frl_unicode_port frl_hosted_unicode = {NULL, check_nfc};
