/* The message layer of a charge point: it takes each frame in fragments, and answers it. */
#include "actions.h"
#include "board.h"
#include "frame.h"
#include "frl_tuple_stream.h"

enum { CALL = 2 };
enum { KIND_ITEM, ID_ITEM, ACTION_ITEM, PAYLOAD_ITEM, CALL_ITEMS };

static char fragment[1460];
static char memory[480];
static frl_context cx;
static frl_tuple_stream frame;
static frame_kind kind;
static frame_id id;
static frame_action action_name;
static const action *called;

static frl_status open_item(void *user, size_t index, frl_stream *in) {
    (void)user;
    switch (index) {
    case KIND_ITEM: frame_kind_parse_begin(&cx, in, &kind); return FRL_OK;
    case ID_ITEM: frame_id_parse_begin(&cx, in, &id); return FRL_OK;
    case ACTION_ITEM: frame_action_parse_begin(&cx, in, &action_name); return FRL_OK;
    case PAYLOAD_ITEM:
        if (kind != CALL || !(called = find_action(action_name))) return FRL_SCHEMA_VALIDATION;
        called->begin(&cx, in);
        return FRL_OK;
    default: return FRL_SCHEMA_VALIDATION;
    }
}

static frl_status send_start(const char *start) {
    send_text(start);
    const frl_status status = frame_id_write(&cx, &id, send_bytes, NULL);
    send_text(",");
    return status;
}

static const char *error_code(frl_status status) {
    if (frame.count == PAYLOAD_ITEM && !called && cx.error.cause == FRL_CAUSE_CALLBACK)
        return "NotImplemented";
    if (frame.count != PAYLOAD_ITEM || !called) return "RpcFrameworkError";
    if (status == FRL_NO_SPACE || cx.error.cause == FRL_CAUSE_CALLBACK) return "InternalError";
    if (status != FRL_SCHEMA_VALIDATION) return "FormatViolation";
    switch (cx.error.keyword) {
    case FRL_KW_TYPE: return "TypeConstraintViolation";
    case FRL_KW_REQUIRED: return "OccurrenceConstraintViolation";
    default: return "PropertyConstraintViolation";
    }
}

static frl_status send_error(frl_status status) {
    char words[FRAME_DESCRIPTION_MAX_LENGTH + 1] = "";
    const char *code = error_code(status);
    if (called && frame.count == PAYLOAD_ITEM)
        frl_stream_describe(words, sizeof words, &frame.item, called->schema);
    const frame_description description = frl_str_of(words);

    status = frame.count > ID_ITEM ? FRL_OK : FRL_SET_STRING(NULL, id, "-1");
    if (status == FRL_OK) status = send_start("[4,");
    send_text("\"");
    send_text(code);
    send_text("\",");
    if (status == FRL_OK) status = frame_description_write(&cx, &description, send_bytes, NULL);
    send_text(",{}]\n");
    return status;
}

static frl_status answer(frl_status status) {
    if (frame.count > KIND_ITEM && kind != CALL) return FRL_OK; /* Answers get none. */
    if (status != FRL_OK || frame.count != CALL_ITEMS) return send_error(status);
    status = send_start("[3,");
    if (status == FRL_OK) status = called->answer(&cx);
    send_text("]\n");
    return status == FRL_OK && called->follow_up ? called->follow_up(&cx) : status;
}

int main(void) {
    frl_context_init(&cx, memory, sizeof memory);
    for (;;) {
        frl_context_reset(&cx);
        frl_tuple_begin(&cx, &frame, open_item, NULL);
        called = NULL;
        frl_status status = FRL_OK;
        for (bool is_last = false; !is_last;) {
            size_t len;
            if (!board_receive_fragment(fragment, sizeof fragment, &len, &is_last)) return 0;
            if (status == FRL_OK) status = frl_tuple_feed(&frame, fragment, len);
        }
        /* A frame that could be sent only in part is no JSON, and a real program would reconnect. */
        if (answer(frl_tuple_end(&frame)) != FRL_OK) return 1;
    }
}
