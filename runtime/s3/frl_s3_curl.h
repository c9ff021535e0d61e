/* libcurl, loaded when the first bucket is opened. Linking it would load some thirty libraries at the start
 * of every run, which takes ten times as long as starting the command. */
#ifndef FRL_S3_CURL_H
#define FRL_S3_CURL_H

#include "frl_core.h"

#include <curl/curl.h>

#define FRLI_CURL_FUNCTIONS(X)                                                                               \
    X(global_init)                                                                                           \
    X(version_info)                                                                                          \
    X(easy_init)                                                                                             \
    X(easy_reset)                                                                                            \
    X(easy_setopt)                                                                                           \
    X(easy_perform)                                                                                          \
    X(easy_getinfo)                                                                                          \
    X(easy_header)                                                                                           \
    X(easy_strerror)                                                                                         \
    X(easy_cleanup)                                                                                          \
    X(slist_append)                                                                                          \
    X(slist_free_all)

typedef struct frli_curl_functions {
#define FRLI_CURL_MEMBER(name) __typeof__(curl_##name) *(name);
    FRLI_CURL_FUNCTIONS(FRLI_CURL_MEMBER)
#undef FRLI_CURL_MEMBER
} frli_curl_functions;

/* Set once frli_curl_load has succeeded. */
extern frli_curl_functions frli_curl;

frl_status frli_curl_load(void);

#endif
