#include "report.h"

#include "command.h"
#include "internal/layers/frl_report.h"
#include "progress.h"
#include "workspace.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { LONGEST_MESSAGE = 8192, LONGEST_CAUSE = 2048, REPLACEMENT = 0xfffd, REPLACEMENT_BYTES = 3 };

int cli_refuse(frl_status status, const char *format, ...) {
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses va_start in all but its first file. */
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cli_progress_clear();
    fflush(stdout); /* Keeps the order where both streams go to one place. */
    fprintf(stderr, "[%s] %s\n", frl_status_name(status), message);
    return CLI_REFUSED;
}

void cli_print_json(const char *before, const char *text) {
    if (!text) {
        printf("%snull", before);
        return;
    }
    utf8proc_uint8_t *mended = cli_or_exit(malloc(REPLACEMENT_BYTES * strlen(text) + 1));
    utf8proc_ssize_t mended_len = 0;
    while (*text) {
        utf8proc_int32_t code_point;
        utf8proc_ssize_t len = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code_point);
        mended_len += utf8proc_encode_char(len > 0 ? code_point : REPLACEMENT, mended + mended_len);
        text += len > 0 ? len : 1;
    }
    frl_report_string(stdout, before, (frl_str){(const char *)mended, (size_t)mended_len});
    free(mended);
}

/* The core puts the code after the cause, but here it starts the line. */
static void drop_code(char *cause, frl_status status) {
    char code[64];
    size_t len = (size_t)snprintf(code, sizeof code, " [%s]", frl_status_name(status));
    char *found = strstr(cause, code);
    if (found) memmove(found, found + len, strlen(found + len) + 1);
}

static const char *remedy(frl_status status) {
    switch (status) {
    case FRL_MISSING_DISCRIMINATOR: return "; a kind without a header needs --kind";
    case FRL_UNKNOWN_KIND:
    case FRL_UNSUPPORTED_MAJOR: return "; see `ferrule registry list`";
    default: return "";
    }
}

int cli_refuse_for(frl_status status, const char *file, const frl_refusal *why) {
    char cause[LONGEST_CAUSE];
    frl_refusal_describe(cause, sizeof cause, why);
    drop_code(cause, why->error.status);
    if (why->path) return cli_refuse(status, "%s: %.700s: %s", file, why->path, cause);
    if (why->text.len == 0) return cli_refuse(status, "%s: %s", file, cause);
    frl_position position = frl_error_position(&why->error, why->text.text, why->text.len);
    return cli_refuse(status, "%s:%zu:%zu: %s", file, position.line, position.column, cause);
}

int cli_refuse_document(cli_document document, const frl_error *error, const frl_verdict *verdict,
                        bool as_json) {
    frl_json json = document.json;
    const frl_schema *schema = verdict ? verdict->schema : NULL;
    frl_position position = frl_error_position(error, json.text, json.len);
    if (document.line > 0) position.line = document.line;
    char cause[LONGEST_CAUSE];
    frl_refusal_describe(cause, sizeof cause,
                         &(frl_refusal){.error = *error, .text = json, .schema = schema});
    drop_code(cause, error->status);
    bool is_quarantined = verdict && frl_is_quarantined(error->status);
    frl_digest_text blob = is_quarantined ? frl_digest_format(&verdict->blob) : (frl_digest_text){0};

    if (as_json) {
        char pointer[LONGEST_CAUSE];
        frl_error_pointer(pointer, sizeof pointer, error, json.text, json.len);
        cli_print_json("{\"file\":", document.path);
        printf(",\"valid\":false,\"code\":\"%s\",\"line\":%zu,\"column\":%zu", frl_status_name(error->status),
               position.line, position.column);
        cli_print_json(",\"pointer\":", pointer);
        if (error->keyword != FRL_KW_NONE) cli_print_json(",\"keyword\":", frl_keyword_name(error->keyword));
        if (is_quarantined) cli_print_json(",\"digest\":", blob.text);
        cli_print_json(",\"message\":", cause);
        puts("}");
    }
    return cli_refuse(error->status, "%s:%zu:%zu: %s%s%s%s", document.path, position.line, position.column,
                      cause, remedy(error->status), is_quarantined ? "; quarantined as " : "", blob.text);
}
