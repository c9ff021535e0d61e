#include "frl_hosted.h"

#include "frl_value.h"

#include <stdlib.h>
#include <utf8proc.h>

static bool check_nfc(void *user, bool *is_nfc, const char *text, size_t len) {
    (void)user;
    utf8proc_uint8_t *normal;
    utf8proc_ssize_t normal_len = utf8proc_map((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)len, &normal,
                                               UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    *is_nfc = normal_len >= 0 && frl_same_text((const char *)normal, (size_t)normal_len, text, len);
    free(normal);
    return normal_len >= 0 || normal_len == UTF8PROC_ERROR_INVALIDUTF8;
}

const frl_unicode_port frl_hosted_unicode = {NULL, check_nfc};
