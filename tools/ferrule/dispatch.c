/* Finds the subcommand, and has argp read its options. */
#include "frl_cli.h"

#include "command.h"
#include "frl_hosted.h"
#include "report.h"

#include <argp.h>
#include <errno.h>
#include <stdlib.h>

#define EXIT_STATUSES "Exit status: 0 if done or valid, 1 if refused, 2 for wrong usage."

enum { FIRST_KEY = 256, LONGEST_HELP = 2048 }; /* A lower key would also be a short option. */

static const cli_command *command_named(const char *name) {
    const cli_command *const *command = cli_commands;
    while (*command && strcmp((*command)->name, name) != 0) command++;
    return *command;
}

static error_t take_command(int key, char *value, struct argp_state *state) {
    cli_call *call = state->input;
    if (key == ARGP_KEY_NO_ARGS) argp_error(state, "name a command");
    if (key != ARGP_KEY_ARG) return ARGP_ERR_UNKNOWN;
    call->command = command_named(value);
    if (!call->command) argp_error(state, "there is no command \"%s\"", value);
    call->operand_count = (size_t)(state->argc - state->next);
    state->next = state->argc;
    return 0;
}

static void parse_command(cli_call *call, int argc, char **argv) {
    enum { MOST_COMMANDS = 32 };
    struct argp_option listing[1 + MOST_COMMANDS + 1] = {{.doc = "Commands:", .group = 1}};
    for (int i = 0; i < MOST_COMMANDS && cli_commands[i]; i++)
        listing[1 + i] = (struct argp_option){.name = cli_commands[i]->name,
                                              .flags = OPTION_DOC | OPTION_NO_USAGE,
                                              .doc = cli_commands[i]->summary,
                                              .group = 1};
    struct argp parser = {.options = listing,
                          .parser = take_command,
                          .args_doc = "COMMAND [ARGUMENT...]",
                          .doc = "Checks, names and digests JSON records.\vEach command has its own --help. "
                                 "A FILE of - is standard input.\n" EXIT_STATUSES};
    argp_parse(&parser, argc, argv, ARGP_IN_ORDER, NULL, call);
}

static error_t take_option(int key, char *value, struct argp_state *state) {
    if (key < FIRST_KEY || key >= FIRST_KEY + CLI_MOST_OPTIONS) return ARGP_ERR_UNKNOWN;
    cli_call *call = state->input;
    call->values[key - FIRST_KEY] = value ? value : "";
    return 0;
}

/* `argv` starts at the command's name. */
static void parse_options(cli_call *call, int argc, char **argv) {
    const cli_command *command = call->command;
    struct argp_option options[CLI_MOST_OPTIONS + 1] = {{0}};
    for (int i = 0; i < CLI_MOST_OPTIONS && command->options[i].name; i++) {
        cli_option option = command->options[i];
        options[i] = (struct argp_option){
            .name = option.name, .key = FIRST_KEY + i, .arg = option.argument, .doc = option.help};
    }
    static char name[64];
    char help[LONGEST_HELP];
    snprintf(name, sizeof name, "ferrule %s", command->name);
    snprintf(help, sizeof help, "%s.\v%s\n\n" EXIT_STATUSES, command->summary, command->details);
    argv[0] = name;
    struct argp parser = {
        .options = options, .parser = take_option, .args_doc = command->operands, .doc = help};
    int first_operand;
    argp_parse(&parser, argc, argv, 0, &first_operand, call);
    call->operands = argv + first_operand;
    call->operand_count = (size_t)(argc - first_operand);
}

static void apply_shared_options(cli_call *call) {
    const char *algorithm = cli_value(call, "algorithm");
    if (algorithm && frl_algorithm_parse(&call->records.algorithm, frl_str_of(algorithm)) != FRL_OK)
        cli_wrong_usage(call, "--algorithm takes blake2b-256 or sha256");
    call->records.max_size = (uint32_t)cli_number(call, "max-size", FRL_DEFAULT_RECORD_SIZE, FRL_MAX_SIZE);
    call->json = cli_value(call, "json");
}

int frl_cli_main(const frl_registry *registry, int argc, char **argv) {
    argp_program_version = "ferrule " FERRULE_VERSION;
    argp_err_exit_status = CLI_WRONG_USAGE;
    cli_call call = {.records = {.registry = registry, .ports = &frl_hosted_ports, .rules = cli_rules}};
    parse_command(&call, argc, argv);
    int own_count = (int)call.operand_count + 1;
    parse_options(&call, own_count, argv + argc - own_count);
    apply_shared_options(&call);

    int status = call.command->run(&call);
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_refuse(FRL_IO_ERROR, "standard output: %s", strerror(errno));
    return status;
}
