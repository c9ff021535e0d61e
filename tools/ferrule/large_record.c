/* The kind must be known before the stream starts, so the input is first read as far as its header, and then
 * from the start again. Unlike a whole text, a stream is refused at its first fault. */
#include "large_record.h"

#include "document.h"
#include "frl_stream.h"
#include "header.h"
#include "internal/layers/frl_result.h"
#include "workspace.h"

#include <stdio.h>

enum { HEADER_MEMORY = 256 << 10 };

typedef struct validation {
    const cli_call *call;
    cli_input *input;
    frl_verdict *verdict;
    cli_header header;
    frl_error header_error;
    uint64_t len; /* Read so far. */
} validation;

bool cli_is_large(const cli_call *call, cli_input *input) {
    if (call->records.max_size <= FRL_DEFAULT_RECORD_SIZE) return false;
    if (input->is_regular)
        return input->total > FRL_DEFAULT_RECORD_SIZE && input->total <= call->records.max_size;
    return cli_input_whole(input, FRL_DEFAULT_RECORD_SIZE).len > FRL_DEFAULT_RECORD_SIZE;
}

static void rewind_input(validation *v) {
    cli_input_rewind(v->input);
    v->len = 0;
}

/* False at the end, and past --max-size. */
static bool read_block(validation *v, frl_str *block) {
    if (v->len > v->call->records.max_size || !cli_input_block(v->input, block)) return false;
    v->len += block->len;
    return v->len <= v->call->records.max_size;
}

/* Whether the whole input could be read. If not, this says why, unless closing the input will. */
static frl_status check_reading(const validation *v) {
    if (v->input->error == 0 && v->len <= v->call->records.max_size) return FRL_OK;
    cli_refuse_unread(v->call, v->input);
    return v->input->error ? FRL_IO_ERROR : FRL_LIMIT_EXCEEDED;
}

static frl_status check_header(validation *v) {
    static char memory[HEADER_MEMORY];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    cli_kind named = cli_named_kind(v->call);
    frl_status status = frl_record_check_header(&cx, v->verdict, &v->call->records, named.name, named.version,
                                                cli_header_json(&v->header));
    v->header_error = cx.error;
    return status;
}

static frl_status refuse_header(validation *v) {
    cli_document document = {.path = v->input->path, .json = cli_header_json(&v->header)};
    cli_fault fault = cli_fault_in(document, &v->header_error, NULL);
    fault.position.line = 0;
    cli_refuse_fault(&fault, v->verdict, v->call->json);
    return v->header_error.status;
}

/* A record that is set aside is named by the digest of all its bytes. */
static frl_status quarantine(validation *v) {
    frl_hasher hasher;
    frl_hasher_begin(&hasher, v->call->records.ports, v->call->records.algorithm);
    for (frl_str block; read_block(v, &block);) frl_hasher_update(&hasher, block.text, block.len);
    if (frl_hasher_finish(&hasher, &v->verdict->blob) != FRL_OK) v->header_error.status = FRL_INTERNAL_ERROR;
    FRL_REQUIRE(check_reading(v));
    return refuse_header(v);
}

/* Counts as frl_error_position does. Its line is 0 for a pipe, which cannot be read again. */
static frl_position find_position(validation *v, size_t offset) {
    if (!v->input->is_regular) return (frl_position){0, 0};
    rewind_input(v);
    frl_position position = {1, 1};
    bool follows_cr = false;
    for (frl_str block; offset > 0 && read_block(v, &block);) {
        size_t len = FRL_LESSER(block.len, offset);
        size_t mark_len =
            v->len == block.len && len >= 3 && memcmp(block.text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        for (size_t i = mark_len; i < len; i++) {
            char c = block.text[i];
            if (c == '\r' || c == '\n')
                position = (frl_position){position.line + (c == '\r' || !follows_cr), 1};
            else
                position.column += (c & 0xc0) != 0x80;
            follows_cr = c == '\r';
        }
        offset -= len;
    }
    return position;
}

static frl_status refuse_stream(validation *v, const frl_stream *stream, frl_error error) {
    cli_fault fault = {.path = v->input->path, .error = error, .position = find_position(v, error.offset)};
    frl_stream_describe(fault.cause, sizeof fault.cause, stream, v->verdict->kind->schema);
    snprintf(fault.pointer, sizeof fault.pointer, "%s", frl_stream_pointer(stream));
    cli_refuse_fault(&fault, NULL, v->call->json);
    return error.status;
}

static frl_status stream(validation *v) {
    /* A stream cannot be given more memory later. Only the names of an open object, and the items of an array
     * that must be unique, touch more than the first pages. */
    frl_context *cx =
        cli_usual_context(v->input->is_regular ? (size_t)v->input->total : v->call->records.max_size);
    frl_stream stream;
    v->verdict->kind->validate_begin(cx, &stream);
    memset(&v->header, 0, sizeof v->header);
    for (frl_str block; read_block(v, &block) && frl_stream_feed(&stream, block.text, block.len) == FRL_OK;)
        cli_header_feed(&v->header, block);
    frl_status status = frl_stream_end(&stream);
    FRL_REQUIRE(check_reading(v));
    if (status != FRL_OK) return refuse_stream(v, &stream, cx->error);
    return check_header(v) == FRL_OK ? FRL_OK : refuse_header(v);
}

bool cli_validate_large(frl_status *status, frl_verdict *out, const cli_call *call, cli_input *input) {
    validation v = {.call = call, .input = input, .verdict = out};
    input->keeps_blocks = true;
    frl_status found = check_header(&v);
    for (frl_str block; found == FRL_MISSING_DISCRIMINATOR && read_block(&v, &block);
         found = check_header(&v))
        cli_header_feed(&v.header, block);
    *status = check_reading(&v);
    if (*status != FRL_OK) return true;
    rewind_input(&v);

    if (frl_is_quarantined(found))
        *status = quarantine(&v);
    else if (!out->kind || found == FRL_INTERNAL_ERROR)
        *status = refuse_header(&v);
    else if (!out->kind->validate_begin || frl_kind_has_check(&call->records, out->kind))
        return false;
    else
        *status = stream(&v);
    return true;
}
