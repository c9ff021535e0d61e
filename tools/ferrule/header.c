#include "header.h"

#include "internal/frl_pick.h"
#include "internal/frl_token.h"

/* Adds the member that has just ended to the header, if it belongs there. */
static void end_member(cli_header *header) {
    size_t len = header->member_len;
    header->member_len = 0;
    if (len > CLI_LONGEST_HEADER_MEMBER) return;
    header->member[0] = '{';
    header->member[len + 1] = '}';
    char memory[FRL_JSON_MEMORY(sizeof header->member)];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    frl_pick picks[] = {FRL_HEADER_PICKS};
    if (frl_pick_members(&cx, picks, FRL_HEADER_PICK_COUNT, NULL, (frl_json){header->member, len + 2}) !=
        FRL_OK)
        return;
    for (unsigned i = 0; i < FRL_HEADER_PICK_COUNT; i++) {
        if (!picks[i].at || header->found >> i & 1) continue;
        header->found |= 1U << i;
        header->text[header->len++] = ',';
        memcpy(header->text + header->len, header->member + 1, len);
        header->len += len;
    }
}

static void add_to_member(cli_header *header, const char *bytes, size_t len) {
    if (header->member_len + len <= CLI_LONGEST_HEADER_MEMBER)
        memcpy(header->member + 1 + header->member_len, bytes, len);
    header->member_len += len;
}

void cli_header_feed(cli_header *header, frl_str block) {
    for (const char *p = block.text, *end = p + block.len; p < end;) {
        if (!header->is_open) {
            header->is_open = *p == '{' || *p == '[';
            p++;
        } else if (frl_is_outside(&header->skimmer) && (*p == ',' || *p == '}' || frl_is_space(*p))) {
            if (!frl_is_space(*p++)) end_member(header);
        } else {
            const char *from = p;
            if (!(p = frl_skim(&header->skimmer, p, end))) p = end;
            add_to_member(header, from, (size_t)(p - from));
        }
    }
}

frl_json cli_header_json(cli_header *header) {
    size_t len = header->len > 0 ? header->len : 1;
    header->text[0] = '{'; /* In place of the first member's comma. */
    header->text[len] = '}';
    return (frl_json){header->text, len + 1};
}
