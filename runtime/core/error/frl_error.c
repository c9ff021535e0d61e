/* Puts an error into words. */
#include "frl_locate.h"

#include "internal/frl_string.h"
#include "internal/frl_token.h"

static const frl_site *site_of(const frl_error *error, const frl_schema *schema) {
    bool has_site = schema && error->status == FRL_SCHEMA_VALIDATION && error->site < schema->site_count;
    return has_site && schema->sites[error->site].location ? &schema->sites[error->site] : NULL;
}

const char *frl_error_location(const frl_error *error, const frl_schema *schema) {
    const frl_site *site = site_of(error, schema);
    return site ? site->location : NULL;
}

static char fold(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static bool is_letter(char c) {
    return fold(c) >= 'a' && fold(c) <= 'z';
}

static bool expects_token(char mark) {
    return mark == '\0' || mark == '{' || mark == '[' || mark == ',' || mark == ':';
}

/* For a fault between strings, with `left` bytes from `at` on. */
static const char *token_cause(const char *json, const char *at, size_t left) {
    if (*at == '/' || *at == '#') return "JSON has no comments";
    if (*at == '\'') return "strings take double quotes";
    if (left >= 3 && memcmp(at, "\xe2\x80\x9c", 3) == 0) return "strings take straight double quotes";
    if ((left >= 3 && memcmp(at, "NaN", 3) == 0) || (left >= 8 && memcmp(at, "Infinity", 8) == 0))
        return "JSON has no NaN or Infinity";
    if (at > json && at[-1] == '0' && *at >= '0' && *at <= '9') return "a number cannot have a leading zero";

    /* A word that starts like a literal is blamed only where the two part. */
    const char *word = at;
    while (is_letter(*at) && word > json && is_letter(word[-1])) word--;
    char before = frl_mark_before(json, word);
    char bracket = frl_enclosing_bracket(json, word);
    if (before == ',' && (*at == '}' || *at == ']')) return "JSON allows no trailing comma";
    if (expects_token(before)) {
        if (!is_letter(*at)) return "unexpected character";
        return bracket == '{' && before != ':' ? "a member name needs double quotes"
                                               : "a word other than true, false or null needs double quotes";
    }
    bool follows_value =
        before == '"' || before == '}' || before == ']' || frl_is_space(word[-1]) || *at == '"';
    if (!follows_value) return "unexpected character";
    return bracket ? "unexpected text; a comma, colon or bracket may be missing"
                   : "more text follows the document";
}

static const char *syntax_cause(const char *json, size_t len, size_t offset) {
    if (len >= 2 && offset < 2 && (!json[0] || !json[1] || (unsigned char)json[0] >= 0xfe))
        return "the text looks like UTF-16 or UTF-32; save it as UTF-8";
    if (len == 0) return "the input is empty";
    if (offset >= len) return "the text ends too early";

    const char *at = json + offset;
    unsigned char byte = (unsigned char)*at;
    if (frl_enclosing_string(json, at))
        return byte == '\\'  ? "bad escape"
               : byte < 0x20 ? "a control character in a string must be escaped"
                             : "ill-formed UTF-8";
    return token_cause(json, at, len - offset);
}

enum { LONGEST_COMPARED = 64 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours between the two, ignoring ASCII case. */
static size_t edit_distance(const char *given, size_t len, const char *known) {
    uint8_t rows[3][LONGEST_COMPARED + 1];
    size_t i = 0;
    for (size_t j = 0; j <= len; j++) rows[0][j] = (uint8_t)j;
    while (known[i]) {
        if (++i > 2 * (size_t)LONGEST_COMPARED) return SIZE_MAX;
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i - 1) % 3];
        row[0] = (uint8_t)i;
        for (size_t j = 1; j <= len; j++) {
            size_t cost = least(least(above[j], row[j - 1]) + 1,
                                above[j - 1] + (size_t)(fold(known[i - 1]) != fold(given[j - 1])));
            if (i > 1 && j > 1 && known[i - 1] == given[j - 2] && known[i - 2] == given[j - 1])
                cost = least(cost, rows[(i - 2) % 3][j - 2] + (size_t)1);
            row[j] = (uint8_t)cost;
        }
    }
    return rows[i % 3][len];
}

/* The declared name nearest to the one at `quote`, unless more than about half of it would have to change. */
static const char *nearest_name(const char *const *names, const char *quote) {
    const char *end = quote + 1;
    while (*end != '"') end += *end == '\\' ? 2 : 1;
    char given[LONGEST_COMPARED];
    size_t len = frl_unescape(given, sizeof given, quote + 1, (size_t)(end - quote - 1));
    if (len > sizeof given) return NULL;

    const char *nearest = NULL;
    for (size_t bound = least(len / 2 + 2, len); *names; names++) {
        size_t distance = edit_distance(given, len, *names);
        if (distance < bound) {
            bound = distance;
            nearest = *names;
        }
    }
    return nearest;
}

static void put_cause(frl_line *line, const frl_error *error, const frl_site *site, const char *json,
                      size_t len) {
    if (site) {
        frl_line_text(line, site->cause);
        const char *nearest =
            site->names && error->offset < len ? nearest_name(site->names, json + error->offset) : NULL;
        if (nearest) {
            frl_line_text(line, "; did you mean \"");
            frl_line_text(line, nearest);
            frl_line_text(line, "\"?");
        }
    } else if (error->status == FRL_INVALID_JSON) {
        frl_line_text(line, syntax_cause(json, len, error->offset));
    } else if (error->status == FRL_LIMIT_EXCEEDED) {
        frl_line_text(line, error->offset > 0 ? "nested more deeply than the limit"
                                              : frl_status_meaning(error->status));
    } else {
        frl_line_text(line, frl_status_meaning(error->status));
    }
}

static void put_description(frl_line *line, const frl_error *error, const frl_schema *schema,
                            const char *json, size_t len) {
    size_t before = line->len;
    frl_line_pointer(line, error, json, len);
    if (line->len > before) frl_line_text(line, ": ");

    const frl_site *site = site_of(error, schema);
    put_cause(line, error, site, json, len);
    frl_line_text(line, " [");
    frl_line_text(line, frl_status_name(error->status));
    frl_line_text(line, "]");
    if (error->keyword != FRL_KW_NONE) {
        frl_line_text(line, " (");
        frl_line_text(line, site ? site->location : frl_keyword_name(error->keyword));
        frl_line_text(line, ")");
    }
}

size_t frl_error_describe(char *out, size_t cap, const frl_error *error, const frl_schema *schema,
                          const char *json, size_t len) {
    frl_line line = {out, cap, 0};
    put_description(&line, error, schema, json, len);
    return frl_line_end(&line);
}

size_t frl_error_format(char *out, size_t cap, const frl_error *error, const frl_schema *schema,
                        const char *json, size_t len) {
    frl_line line = {out, cap, 0};
    frl_position position = frl_error_position(error, json, len);
    frl_line_text(&line, "line ");
    frl_line_number(&line, position.line);
    frl_line_text(&line, ", column ");
    frl_line_number(&line, position.column);
    frl_line_text(&line, ": ");
    put_description(&line, error, schema, json, len);
    return frl_line_end(&line);
}
