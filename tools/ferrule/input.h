/* Reads a file, or standard input for "-": whole, in blocks, or in lines. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "frl_value.h"

typedef struct cli_input {
    const char *path;
    int error;       /* The errno of the first failure. It ends the input. */
    bool is_regular; /* A file of `total` bytes, and no pipe. */
    uint64_t total;
    bool keeps_blocks; /* Set it before the first block of a pipe, so that cli_input_rewind can go back. */
    /* Private. The bytes from `start` to `end` of `buffer` are unread, and a NUL follows them. */
    int descriptor;
    char *buffer;
    size_t start, end, capacity;
    uint64_t done;
    size_t given; /* Where the next block starts in `buffer`. */
    bool has_ended, follows_cr;
} cli_input;

/* A failure shows as an input that is empty, and has `error` set. */
cli_input cli_input_open(const char *path);

/* Frees the text. If reading failed, prints that as a refusal with the code `failure` and returns false. */
bool cli_input_close(cli_input *input, frl_status failure);

/* What these give lasts until the next call. Text over `limit` may be cut, but still exceeds `limit`. */
frl_json cli_input_whole(cli_input *input, size_t limit);
bool cli_input_block(cli_input *input, frl_str *block);
/* A line ends at LF, CRLF or CR, and comes without them. */
bool cli_input_line(cli_input *input, frl_json *line, size_t limit);

/* Goes back to the start, and clears `keeps_blocks`. */
void cli_input_rewind(cli_input *input);

/* After cli_input_whole: hands its text over to the caller, who frees it. Only closing may follow. */
frl_json cli_input_keep(cli_input *input);

#endif
