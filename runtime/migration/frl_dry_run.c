/* Cuts the sources into inputs, and tries each. */
#define _DEFAULT_SOURCE

#include "frl_files.h"
#include "frl_rows.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { FIRST_MEMORY = 64 << 10, FIRST_ROWS = 64 };

typedef struct runner {
    frl_dry_run *run;
    const frl_records *records;
    frl_dry_run_options options;
    size_t row_capacity;
    frl_context cx;
    void *memory;
    size_t memory_size;
} runner;

static bool is_utf8(frl_json input) {
    for (size_t at = 0; at < input.len;) {
        utf8proc_int32_t code_point;
        utf8proc_ssize_t len = utf8proc_iterate((const utf8proc_uint8_t *)input.text + at,
                                                (utf8proc_ssize_t)(input.len - at), &code_point);
        if (len <= 0) return false;
        at += (size_t)len;
    }
    return true;
}

/* `input` is accepted JSON, in which only whitespace and a byte-order mark can precede the value. */
static bool is_object(frl_json input) {
    return input.text[strspn(input.text, "\xef\xbb\xbf \t\r\n")] == '{';
}

static frl_status try_input(runner *r, frl_migration_row *row, frl_proposal *proposal, frl_json input) {
    const frl_records *records = r->records;
    frl_context *cx = &r->cx;
    frl_context_init(cx, r->memory, r->memory_size);
    frl_status status =
        frl_migrate(cx, proposal, records, row->source->kind, input, frl_str_of(row->source->path));
    row->is_valid = proposal->is_valid_source;
    if (status == FRL_OK) {
        row->is_object = true;
        row->record_digest = proposal->source_digest;
        frl_json restored;
        status = frl_rollback(cx, &restored, records, proposal->envelope);
        if (status != FRL_OK) return status;
        return frl_same_text(restored.text, restored.len, proposal->source.text, proposal->source.len)
                   ? FRL_OK
                   : FRL_ROLLBACK_MISMATCH;
    }

    /* The report gives a refused input's record digest if it has one, so parse it again without its schema.
     */
    frl_error refusal = cx->error;
    cx->max_size = records->max_size ? records->max_size : FRL_DEFAULT_RECORD_SIZE;
    frl_status parsed = frl_digest_record(cx, &row->record_digest, records->ports, records->algorithm,
                                          &frl_profile_safe_integer, input);
    if (parsed != FRL_OK) return is_utf8(input) ? parsed : FRL_LEGACY_PARSE;
    row->is_object = is_object(input);
    cx->error = refusal;
    return row->is_object ? status : FRL_LEGACY_PARSE;
}

/* The size that always suffices is hundreds of times the input, so memory grows on demand instead. */
static frl_status try_with_enough_memory(runner *r, frl_migration_row *row, frl_proposal *proposal,
                                         frl_json input) {
    for (;;) {
        frl_status status = r->memory ? try_input(r, row, proposal, input) : FRL_NO_SPACE;
        if (status != FRL_NO_SPACE) return status;
        free(r->memory);
        r->memory_size = r->memory_size ? 2 * r->memory_size : FIRST_MEMORY;
        r->memory = malloc(r->memory_size);
        if (!r->memory) return FRL_INTERNAL_ERROR;
    }
}

static bool stops_the_run(frl_status status) {
    return status == FRL_INTERNAL_ERROR || status == FRL_ROLLBACK_MISMATCH || status == FRL_SCHEMA_INACTIVE ||
           frl_is_quarantined(status);
}

static frl_migration_row *add_row(runner *r) {
    frl_dry_run *run = r->run;
    if (run->count == r->row_capacity) {
        r->row_capacity = run->count ? 2 * run->count : FIRST_ROWS;
        frl_migration_row *rows = realloc(run->rows, r->row_capacity * sizeof *rows);
        if (!rows) return NULL;
        run->rows = rows;
    }
    return &run->rows[run->count++];
}

static frl_status take_input(runner *r, const frl_legacy_file *source, size_t line, frl_json input) {
    frl_migration_row *row = add_row(r);
    if (!row) return FRL_INTERNAL_ERROR;
    *row = (frl_migration_row){.source = source, .line = line};
    if (frl_digest_blob(&row->bytes_digest, r->records->ports, r->records->algorithm, input.text,
                        input.len) != FRL_OK)
        return FRL_INTERNAL_ERROR;
    frl_proposal proposal;
    row->reason = try_with_enough_memory(r, row, &proposal, input);
    if (stops_the_run(row->reason)) return row->reason;
    if (row->reason != FRL_OK) {
        row->fate = FRL_FATE_QUARANTINED;
        frl_refusal why = {
            .error = r->cx.error, .text = input, .schema = proposal.schema, .path = source->path};
        if (why.error.status != row->reason)
            why.error = (frl_error){.status = row->reason, .offset = why.error.offset};
        if (r->options.refusal) r->options.refusal(r->options.user, row, &why);
        return FRL_OK;
    }
    if (r->options.keeps_envelopes) {
        char *text = malloc(proposal.envelope.len);
        if (!text) return FRL_INTERNAL_ERROR;
        row->envelope =
            (frl_json){memcpy(text, proposal.envelope.text, proposal.envelope.len), proposal.envelope.len};
    }
    char *key = malloc(proposal.key.len);
    if (!key) return FRL_INTERNAL_ERROR;
    row->key = (frl_str){memcpy(key, proposal.key.text, proposal.key.len), proposal.key.len};
    row->envelope_digest = proposal.envelope_digest;
    memcpy(row->id, proposal.id, sizeof row->id);
    return FRL_OK;
}

/* Just past the line's terminator. `*end` is a NUL, and the text may hold more of them. */
static const char *line_end(const char *p, const char *end) {
    while ((p += strcspn(p, "\r\n")) < end && *p == '\0') p++;
    return p == end ? end : p + 1 + (p[0] == '\r' && p[1] == '\n');
}

static bool is_blank(frl_json line) {
    const bool has_mark = line.len >= 3 && memcmp(line.text, "\xef\xbb\xbf", 3) == 0;
    for (size_t i = has_mark ? 3 : 0; i < line.len; i++)
        if (line.text[i] != ' ' && (line.text[i] < '\t' || line.text[i] > '\r')) return false;
    return true;
}

static frl_status take_lines(runner *r, const frl_legacy_file *source, const char *text, size_t len) {
    frl_status status = FRL_OK;
    for (size_t done = 0, number = 1; done < len && status == FRL_OK; number++) {
        frl_json line = {text + done, (size_t)(line_end(text + done, text + len) - text) - done};
        if (!is_blank(line)) status = take_input(r, source, number, line);
        done += line.len;
        if (r->options.progress) r->options.progress(r->options.user, source, done, len);
    }
    return status;
}

static frl_status take_source(runner *r, frl_refusal *why, const frl_legacy_file *source) {
    int descriptor = open(source->full_path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    size_t len;
    char *text = descriptor < 0 ? NULL : frli_read_all(descriptor, &len);
    if (!text)
        return frli_refuse_file(why, errno == ENOMEM ? FRL_INTERNAL_ERROR : FRL_IO_ERROR, source->path,
                                strerror(errno));
    frl_status status = source->has_lines ? take_lines(r, source, text, len)
                                          : take_input(r, source, 0, (frl_json){text, len});
    if (!source->has_lines && r->options.progress) r->options.progress(r->options.user, source, len, len);
    free(text);
    return status == FRL_OK ? FRL_OK
                            : frli_refuse_file(why, status, source->path, frl_status_meaning(status));
}

frl_status frl_dry_run_make(frl_dry_run *out, frl_refusal *why, const frl_records *records,
                            const frl_manifest *manifest, frl_dry_run_options options) {
    *out = (frl_dry_run){0};
    runner r = {.run = out, .records = records, .options = options};
    frl_status status = FRL_OK;
    for (size_t i = 0; i < manifest->count && status == FRL_OK; i++)
        status = take_source(&r, why, &manifest->sources[i]);
    free(r.memory);
    if (status == FRL_OK) {
        frli_rows_settle(out);
        status = frli_rows_report(out, records);
        if (status != FRL_OK) frli_refuse_file(why, status, NULL, "the report cannot be written");
    }
    if (status != FRL_OK) frl_dry_run_free(out);
    return status;
}

void frl_dry_run_free(frl_dry_run *run) {
    for (size_t i = 0; i < run->count; i++) {
        free((void *)run->rows[i].key.text);
        free((void *)run->rows[i].envelope.text);
    }
    free(run->rows);
    free((void *)run->report.text);
    *run = (frl_dry_run){0};
}
