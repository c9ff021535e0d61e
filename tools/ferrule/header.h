/* Collects a record's header from text that arrives in blocks, in constant memory.
 *
 * It follows only brackets and quotes. What it collects from text that is no JSON means nothing. */
#ifndef CLI_HEADER_H
#define CLI_HEADER_H

#include "internal/frl_skim.h"
#include "internal/layers/frl_record_header.h"

enum { CLI_LONGEST_HEADER_MEMBER = 4096 }; /* A longer one counts as absent, which no check accepts. */

/* Zero it to begin. */
typedef struct cli_header {
    bool is_open; /* The outermost bracket has come. */
    frl_skimmer skimmer;
    char member[CLI_LONGEST_HEADER_MEMBER + sizeof "{}"]; /* The current top-level member, from index 1. */
    size_t member_len;
    char text[FRL_HEADER_PICK_COUNT * (CLI_LONGEST_HEADER_MEMBER + 1) + sizeof "{}"];
    size_t len;
    unsigned found; /* A bit for each member in `text`. */
} cli_header;

void cli_header_feed(cli_header *header, frl_str block);

/* An object of the header's members so far. */
frl_json cli_header_json(cli_header *header);

#endif
