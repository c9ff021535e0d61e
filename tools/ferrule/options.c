/* Reads the values of options and operands. */
#include "command.h"

#include "workspace.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void cli_wrong_usage(const cli_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "ferrule %s: ", call->command->name);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses va_start in all but its first file. */
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nTry `ferrule %s --help' for more information.\n", call->command->name);
    va_end(arguments);
    exit(CLI_WRONG_USAGE);
}

const char *cli_value(const cli_call *call, const char *option) {
    const cli_option *options = call->command->options;
    for (size_t i = 0; i < CLI_MOST_OPTIONS && options[i].name; i++)
        if (strcmp(options[i].name, option) == 0) return call->values[i];
    return NULL;
}

bool cli_is_action(const cli_call *call, const char *action, size_t least, size_t most) {
    return call->operand_count > least && call->operand_count - 1 <= most &&
           strcmp(call->operands[0], action) == 0;
}

uint64_t cli_number(const cli_call *call, const char *option, uint64_t fallback, uint64_t most) {
    const char *text = cli_value(call, option);
    if (!text) return fallback;
    char *end;
    errno = 0;
    uintmax_t number = strtoumax(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || number < 1 || number > most)
        cli_wrong_usage(call, "--%s takes a whole number from 1 to %" PRIu64, option, most);
    return number;
}

const frl_profile *cli_profile(const cli_call *call) {
    const char *name = cli_value(call, "profile");
    const frl_profile *profile = name ? frl_profile_named(name, strlen(name)) : &frl_profile_safe_integer;
    if (!profile)
        cli_wrong_usage(call, "--profile takes %s, %s or %s", frl_profile_safe_integer.name,
                        frl_profile_integer64.name, frl_profile_rfc8785.name);
    return profile;
}

const char *cli_only_file(const cli_call *call) {
    if (call->operand_count != 1) cli_wrong_usage(call, "name one FILE, or - for standard input");
    return call->operands[0];
}

cli_kind cli_named_kind(const cli_call *call) {
    static char *name; /* Lasts as long as the arguments do. */
    const char *given = cli_value(call, "kind");
    const char *at = given ? strchr(given, '@') : NULL;
    if (!at) return (cli_kind){given, NULL};
    if (!name) name = cli_or_exit(strndup(given, (size_t)(at - given)));
    return (cli_kind){name, at + 1};
}
