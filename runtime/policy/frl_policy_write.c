/* From a value to checked text. Checking, copying and comparing all go through that text, so a value built in
 * C meets the very code that a parsed one does. */
#include "frl_policy_internal.h"

static frl_status encode_struct(frl_context *cx, const frl_policy *in, char *buf, size_t cap, size_t *len) {
    *len = 0;
    switch (in->kind) {
#define ENCODE(Name, NAME, name)                                                                             \
    case FRL_POLICY_##NAME: return frl_##name##_encode(cx, &in->as.name, buf, cap, len);
        FRL_POLICY_KINDS(ENCODE)
    default: return frl_set_status(cx, FRL_UNKNOWN_KIND);
    }
}

/* `text` is what an error refers to. */
static frl_status encode(frl_context *cx, frl_json *text, const frl_policy *in, char *buf, size_t cap) {
    frl_status status = encode_struct(cx, in, buf, cap, &text->len);
    text->text = text->len <= cap ? buf : NULL;
    if (status != FRL_OK || in->kind != FRL_POLICY_ATTACK_ACTION) return status;
    return frli_check_prerequisites(cx, &in->as.attack_action, *text);
}

frl_status frli_policy_encode_to_scratch(frl_context *cx, frl_json *text, const frl_policy *in, size_t most) {
    frl_status status = encode(cx, text, in, NULL, 0);
    size_t cap = text->len;
    if (cap > most) return frl_set_status(cx, FRL_LIMIT_EXCEEDED);
    /* A value that cannot be encoded gives no size. It is encoded again all the same, since the error points
     * into the partial text. */
    if (status != FRL_NO_SPACE) cap = frl_scratch_room(cx) / 2;
    char *buf = frl_scratch_take(cx, cap, 1);
    return buf ? encode(cx, text, in, buf, cap) : status;
}

frl_status frl_policy_check(frl_context *cx, frl_policy_refusal *why, const frl_policy *in) {
    frl_mark mark = frl_context_mark(cx);
    frl_json text;
    frl_status status = frli_policy_encode_to_scratch(cx, &text, in, SIZE_MAX);
    frl_scratch_release(cx, mark);
    return status == FRL_OK ? FRL_OK : frli_policy_refuse(cx, why, text, NULL);
}

frl_status frl_policy_copy(frl_context *cx, frl_policy *out, frl_policy_refusal *why, const frl_policy *in) {
    frl_mark mark = frl_context_mark(cx);
    frl_json text;
    frl_status status = frli_policy_encode_to_scratch(cx, &text, in, SIZE_MAX);
    if (status == FRL_OK) status = frl_policy_read(cx, out, NULL, in->kind, text);
    frl_scratch_release(cx, mark);
    if (status == FRL_OK) return FRL_OK;
    memset(out, 0, sizeof *out);
    return frli_policy_refuse(cx, why, text, NULL);
}

static frl_status prepare(frl_context *cx, frl_policy *out, const frl_policy *in) {
    *out = *in;
    return frl_set_status(cx, frli_policy_prepare(cx, out->kind, &out->as));
}

frl_status frl_policy_write(frl_context *cx, frl_policy_refusal *why, const frl_policy *in, char *buf,
                            size_t cap, size_t *len) {
    frl_mark mark = frl_context_mark(cx);
    frl_policy written;
    frl_json text = {NULL, 0};
    frl_status status = prepare(cx, &written, in);
    if (status == FRL_OK) status = encode(cx, &text, &written, buf, cap);
    frl_context_release(cx, mark);
    *len = text.len;
    return status == FRL_OK ? FRL_OK : frli_policy_refuse(cx, why, text, NULL);
}

static frl_status encode_written(frl_context *cx, frl_json *text, const frl_policy *in) {
    frl_policy written;
    FRL_REQUIRE(prepare(cx, &written, in));
    return frli_policy_encode_to_scratch(cx, text, &written, SIZE_MAX);
}

frl_status frl_policy_equal(frl_context *cx, bool *equal, const frl_policy *a, const frl_policy *b) {
    frl_mark mark = frl_context_mark(cx);
    frl_json left;
    frl_json right;
    frl_status status = encode_written(cx, &left, a);
    if (status == FRL_OK) status = encode_written(cx, &right, b);
    *equal =
        status == FRL_OK && a->kind == b->kind && frl_same_text(left.text, left.len, right.text, right.len);
    frl_context_release(cx, mark);
    return status;
}
