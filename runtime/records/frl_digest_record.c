#include "frl_digest.h"

#include "frl_texts.h"
#include "internal/frl_pick.h"
#include "internal/layers/frl_result.h"

static void feed(void *hasher, const char *bytes, size_t len) {
    frl_hasher_update(hasher, bytes, len);
}

frl_status frl_digest_record(frl_context *cx, frl_digest *out, const frl_ports *ports,
                             frl_algorithm algorithm, const frl_profile *profile, frl_json json) {
    frl_hasher hasher;
    frl_hasher_begin(&hasher, ports, algorithm);
    frl_status read = frl_canon_stream(cx, profile, feed, &hasher, json.text, json.len);
    frl_status hashed = frl_hasher_finish(&hasher, out);
    return read != FRL_OK ? read : frl_set_status(cx, hashed);
}

/* The member's span in canonical text, with one of the commas beside it; empty if there is no such member. */
static frl_status find_gap(frl_context *cx, frl_str *gap, frl_json canonical, const char *const *path) {
    frl_pick member = {.value = canonical};
    *gap = (frl_str){canonical.text, 0};
    for (; *path; path++) {
        frl_json holder = member.value;
        if (*holder.text != '{') return FRL_OK;
        member.name = *path;
        FRL_REQUIRE(frl_pick_members(cx, &member, 1, NULL, holder));
        if (!member.at) return FRL_OK;
    }
    if (!member.at) return FRL_OK;
    const char *start = member.at;
    const char *end = member.value.text + member.value.len;
    if (start[-1] == ',')
        start--;
    else if (*end == ',')
        end++;
    *gap = (frl_str){start, (size_t)(end - start)};
    return FRL_OK;
}

frl_status frl_digest_record_without(frl_context *cx, frl_digest *out, const frl_ports *ports,
                                     frl_algorithm algorithm, const frl_profile *profile, frl_json json,
                                     const char *const *path) {
    frl_mark mark = frl_context_mark(cx);
    frl_json canonical;
    frl_str gap;
    frl_status status = frli_canon_in_arena(cx, &canonical, profile, json);
    if (status == FRL_OK) status = find_gap(cx, &gap, canonical, path);
    if (status == FRL_OK) {
        size_t before = (size_t)(gap.text - canonical.text);
        frl_hasher hasher;
        frl_hasher_begin(&hasher, ports, algorithm);
        frl_hasher_update(&hasher, canonical.text, before);
        frl_hasher_update(&hasher, gap.text + gap.len, canonical.len - before - gap.len);
        status = frl_set_status(cx, frl_hasher_finish(&hasher, out));
    }
    frl_context_release(cx, mark);
    return status;
}
