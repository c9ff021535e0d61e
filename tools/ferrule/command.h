/* What a subcommand is, and what it gets. Each has a file of its own, and a line in commands.c. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "frl_record.h"

enum { CLI_DONE, CLI_REFUSED, CLI_WRONG_USAGE };
enum { CLI_MOST_OPTIONS = 16 };

typedef struct cli_option {
    const char *name;
    const char *argument; /* What --help calls its value; NULL for a flag. */
    const char *help;
} cli_option;

/* The dispatcher applies these three to `call->records` and `call->json`, for a command that lists them. */
#define CLI_ALGORITHM_OPTION                                                                                 \
    { "algorithm", "A", "blake2b-256 (the default) or sha256" }
#define CLI_MAX_SIZE_OPTION                                                                                  \
    { "max-size", "BYTES", "refuse a larger document (default: 16 MiB)" }
#define CLI_JSON_OPTION                                                                                      \
    { "json", NULL, "print results as JSON, one object to a line" }
/* Read by cli_profile. */
#define CLI_PROFILE_OPTION                                                                                   \
    { "profile", "P", "jcs-rfc8785-integer-v1 (the default), jcs-integer64-v1 or jcs-rfc8785-v1" }

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;
    const char *operands; /* For --help: a line for each form. */
    const char *summary;
    const char *details; /* Follows the options in --help. */
    cli_option options[CLI_MOST_OPTIONS];
    int (*run)(const cli_call *call); /* Returns the exit status. */
} cli_command;

struct cli_call {
    const cli_command *command;
    char *const *operands;
    size_t operand_count;
    frl_records records;
    bool json;
    const char *values[CLI_MOST_OPTIONS]; /* Read through cli_value. */
};

/* Both end in NULL. */
extern const cli_command *const cli_commands[];
extern const struct frl_rule *const cli_rules[];

/* What was given for an option: "" for a flag, and NULL if nothing. */
const char *cli_value(const cli_call *call, const char *option);

/* Whether the first operand is `action`, and from `least` to `most` more follow. */
bool cli_is_action(const cli_call *call, const char *action, size_t least, size_t most);

/* The functions below end the process with CLI_WRONG_USAGE if a value is unusable. */

uint64_t cli_number(const cli_call *call, const char *option, uint64_t fallback, uint64_t most);
const frl_profile *cli_profile(const cli_call *call);
const char *cli_only_file(const cli_call *call);

/* From --kind K[@VERSION]. Each part is NULL if it was not given. */
typedef struct cli_kind {
    const char *name, *version;
} cli_kind;
cli_kind cli_named_kind(const cli_call *call);

_Noreturn void cli_wrong_usage(const cli_call *call, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
