#include "header.h"

#include "internal/frl_pick.h"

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

/* In a member that is too long to keep, only quotes, backslashes, brackets and top-level commas matter. */
static const char *pass_plain_bytes(const char *p, const char *end, bool is_top_level) {
    static const bool matters[256] = {
        ['"'] = true, ['\\'] = true, ['['] = true, [']'] = true, ['{'] = true, ['}'] = true};
    while (p < end && !matters[(unsigned char)*p] && !(is_top_level && *p == ',')) p++;
    return p;
}

void cli_header_feed(cli_header *header, frl_str block) {
    for (const char *p = block.text, *end = p + block.len; p < end; p++) {
        bool is_kept = header->member_len <= CLI_LONGEST_HEADER_MEMBER;
        if (!is_kept && !header->follows_backslash &&
            (p = pass_plain_bytes(p, end, header->depth == 1)) == end)
            return;
        char c = *p;
        bool is_member = header->depth > 0;
        if (header->is_in_string) {
            header->is_in_string = c != '"' || header->follows_backslash;
            header->follows_backslash = c == '\\' && !header->follows_backslash;
        } else if (header->depth == 1 && (c == ',' || c == '}')) {
            end_member(header);
            is_member = false;
        } else {
            header->is_in_string = c == '"';
            header->depth += c == '{' || c == '[';
            header->depth -= (c == '}' || c == ']') && header->depth > 0;
            is_member &= (unsigned char)c > ' ';
        }
        if (is_member && is_kept) header->member[++header->member_len] = c;
    }
}

frl_json cli_header_json(cli_header *header) {
    size_t len = header->len > 0 ? header->len : 1;
    header->text[0] = '{'; /* In place of the first member's comma. */
    header->text[len] = '}';
    return (frl_json){header->text, len + 1};
}
