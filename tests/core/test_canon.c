/* Canonical JSON in every amount of memory and output space. */
#include "check.h"
#include "frl_canon.h"

#include <string.h>

enum { LONGEST = 256 };

static const struct {
    const char *json, *canonical;
} cases[] = {
    {" true ", "true"},
    {"[1E2, -0.0, 1e20, 1e21, 0.00000010]", "[100,0,100000000000000000000,1e+21,1e-7]"},
    {"{\"b\":[{\"z\":{},\"y\":[]}], \"ab\":{\"d\":1,\"c\":null}, \"a\":\"\\/\\u000A\\u001F\", \"\":0}",
     "{\"\":0,\"a\":\"/\\n\\u001f\",\"ab\":{\"c\":null,\"d\":1},\"b\":[{\"y\":[],\"z\":{}}]}"},
    {"{\"\\ue000\":1,\"\\ud83d\\ude00\":2}", "{\"\xf0\x9f\x98\x80\":2,\"\xee\x80\x80\":1}"},
};

static void append(void *text, const char *bytes, size_t len) {
    strncat(text, bytes, len);
}

static void sweep_memory(const char *json, frl_status verdict, const char *canonical) {
    size_t json_len = strlen(json);
    for (size_t size = 0; size <= FRL_CANON_MEMORY(json_len); size++) {
        char *memory = size ? malloc(size) : NULL;
        char out[LONGEST] = "";
        char streamed[LONGEST] = "";
        size_t len;
        frl_context cx;
        frl_context_init(&cx, memory, size);
        frl_status status = frl_canon(&cx, &frl_profile_rfc8785, out, sizeof out, &len, json, json_len);
        bool is_short = status == FRL_NO_SPACE && size < FRL_CANON_MEMORY(json_len);
        CHECK(is_short || status == verdict, "%s in %zu bytes: %s", json, size, frl_status_name(status));
        CHECK(strcmp(out, is_short ? "" : canonical) == 0 && len == strlen(out), "%s in %zu bytes", json,
              size);
        CHECK(frl_canon_stream(&cx, &frl_profile_rfc8785, append, streamed, json, json_len) == status &&
                  strcmp(streamed, out) == 0,
              "%s streamed in %zu bytes", json, size);
        free(memory);
    }
}

static void sweep_output(const char *json, const char *canonical) {
    static char memory[FRL_CANON_MEMORY(LONGEST)];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    for (size_t cap = 0; cap <= strlen(canonical); cap++) {
        char text[LONGEST];
        size_t len;
        snprintf(text, sizeof text, "%s", json);
        frl_status status = frl_canon(&cx, &frl_profile_rfc8785, text, cap, &len, text, strlen(text));
        CHECK(len == strlen(canonical) && status == (cap < len ? FRL_NO_SPACE : FRL_OK), "%s into %zu", json,
              cap);
        CHECK(cap < len ? strcmp(text, json) == 0 : memcmp(text, canonical, len) == 0, "%s in place", json);
    }
}

int main(void) {
    for (size_t i = 0; i < COUNT(cases); i++) {
        sweep_memory(cases[i].json, FRL_OK, cases[i].canonical);
        sweep_memory(cases[i].canonical, FRL_OK, cases[i].canonical);
        sweep_output(cases[i].json, cases[i].canonical);
    }
    sweep_memory("{\"b\":1,\"a\":2,\"\\u0062\":3}", FRL_DUPLICATE_KEY, "");
    sweep_memory("{\"b\":1,\"a\":[2,]}", FRL_INVALID_JSON, "");
    sweep_memory("[1e400]", FRL_UNSAFE_NUMBER, "");
    return 0;
}
