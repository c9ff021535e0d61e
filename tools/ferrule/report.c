#include "report.h"

#include "command.h"
#include "internal/layers/frl_report.h"
#include "progress.h"
#include "workspace.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { LONGEST_MESSAGE = 8192, REPLACEMENT = 0xfffd, REPLACEMENT_BYTES = 3 };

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
    char cause[CLI_LONGEST_CAUSE];
    frl_refusal_describe(cause, sizeof cause, why);
    drop_code(cause, why->error.status);
    if (why->path) return cli_refuse(status, "%s: %.700s: %s", file, why->path, cause);
    if (why->text.len == 0) return cli_refuse(status, "%s: %s", file, cause);
    frl_position position = frl_error_position(&why->error, why->text.text, why->text.len);
    return cli_refuse(status, "%s:%zu:%zu: %s", file, position.line, position.column, cause);
}

cli_fault cli_fault_in(cli_document document, const frl_error *error, const frl_schema *schema) {
    frl_json json = document.json;
    cli_fault fault = {
        .path = document.path, .error = *error, .position = frl_error_position(error, json.text, json.len)};
    if (document.line > 0) fault.position.line = document.line;
    frl_error_pointer(fault.pointer, sizeof fault.pointer, error, json.text, json.len);
    frl_refusal_describe(fault.cause, sizeof fault.cause,
                         &(frl_refusal){.error = *error, .text = json, .schema = schema});
    return fault;
}

int cli_refuse_fault(cli_fault *fault, const frl_verdict *verdict, bool as_json) {
    frl_status status = fault->error.status;
    frl_position position = fault->position;
    drop_code(fault->cause, status);
    bool is_quarantined = verdict && frl_is_quarantined(status);
    frl_digest_text blob = is_quarantined ? frl_digest_format(&verdict->blob) : (frl_digest_text){0};
    if (as_json) {
        cli_print_json("{\"file\":", fault->path);
        printf(",\"valid\":false,\"code\":\"%s\"", frl_status_name(status));
        if (position.line > 0) printf(",\"line\":%zu,\"column\":%zu", position.line, position.column);
        cli_print_json(",\"pointer\":", fault->pointer);
        if (fault->error.keyword != FRL_KW_NONE)
            cli_print_json(",\"keyword\":", frl_keyword_name(fault->error.keyword));
        if (is_quarantined) cli_print_json(",\"digest\":", blob.text);
        cli_print_json(",\"message\":", fault->cause);
        puts("}");
    }
    char place[sizeof ":18446744073709551615:18446744073709551615"] = "";
    if (position.line > 0) snprintf(place, sizeof place, ":%zu:%zu", position.line, position.column);
    return cli_refuse(status, "%s%s: %s%s%s%s", fault->path, place, fault->cause, remedy(status),
                      is_quarantined ? "; quarantined as " : "", blob.text);
}

int cli_refuse_document(cli_document document, const frl_error *error, const frl_verdict *verdict,
                        bool as_json) {
    cli_fault fault = cli_fault_in(document, error, verdict ? verdict->schema : NULL);
    return cli_refuse_fault(&fault, verdict, as_json);
}
