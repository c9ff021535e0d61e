#include "frl_s3_curl.h"

#include "frl_s3_error.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

#ifdef __APPLE__
#define LIBRARY "libcurl.4.dylib"
#else
#define LIBRARY "libcurl.so.4"
#endif

/* 7.87.0. Earlier releases sign a request without regard to its x-amz-content-sha256. */
enum { OLDEST_VERSION = 0x075700 };

frli_curl_functions frli_curl;
static char problem[200];

static bool look_up(void *library, void *function, const char *name) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static void load(void) {
    void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (!library) {
        snprintf(problem, sizeof problem, "it cannot be loaded: %s", dlerror());
        return;
    }
    bool is_whole = true;
#define LOOK_UP(name) is_whole &= look_up(library, &frli_curl.name, "curl_" #name);
    FRLI_CURL_FUNCTIONS(LOOK_UP)
#undef LOOK_UP
    if (!is_whole || frli_curl.version_info(CURLVERSION_NOW)->version_num < OLDEST_VERSION)
        snprintf(problem, sizeof problem, "this system's is older");
    else if (frli_curl.global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        snprintf(problem, sizeof problem, "it failed to start");
}

frl_status frli_curl_load(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return *problem ? frli_s3_fail("S3 needs libcurl 7.87 or later, and %s", problem) : FRL_OK;
}
