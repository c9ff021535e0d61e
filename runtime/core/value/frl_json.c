/* jsmn finds the values in text that the scanner has accepted. Its tokens then turn into nodes. */
#include "frl_json.h"

#include "internal/frl_double.h"
#include "internal/frl_string.h"

/* Without parent links jsmn is quadratic. Its strict mode stays off, since that refuses a bare number. */
#define JSMN_STATIC
#define JSMN_PARENT_LINKS
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#endif
#include "jsmn.h"
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

/* Nodes lie in the order of the text, so a member's name is the node before its value. */
struct frl_node {
    const char *text; /* A string's includes its quotes. */
    uint32_t len, count;
    uint32_t span; /* This node and all inside it. */
    bool is_member, has_next;
};

_Static_assert(sizeof(frl_node) <= FRL_NODE_SIZE, "FRL_JSON_OPEN_MEMORY is too small");
_Static_assert(sizeof(jsmntok_t) <= sizeof(frl_node), "the tokens must fit where their nodes go");

/* The nodes after `node` are already made. */
static void make_node(frl_node *node, jsmntok_t token, const char *text) {
    bool is_string = token.type == JSMN_STRING;
    bool is_object = token.type == JSMN_OBJECT;
    *node = (frl_node){.text = text + token.start - is_string,
                       .len = (uint32_t)(token.end - token.start + 2 * is_string),
                       .count = is_string ? 0 : (uint32_t)token.size, /* jsmn counts a name's value. */
                       .span = 1};
    for (uint32_t left = node->count; left > 0; left--) {
        frl_node *value = node + node->span + is_object;
        value->is_member = is_object;
        value->has_next = left > 1;
        node->span += is_object + value->span;
    }
}

/* Returns the number of tokens. With no `tokens` it only counts. */
static size_t tokenize(void *tokens, size_t count, frl_json json) {
    jsmn_parser parser;
    jsmn_init(&parser);
    return (size_t)jsmn_parse(&parser, json.text, json.len, tokens, (unsigned)count);
}

frl_status frl_json_open(frl_context *cx, const frl_node **root, frl_json json) {
    *root = NULL;
    frl_status status = frl_json_validate(cx, json.text, json.text ? json.len : 0);
    if (status != FRL_OK || !json.text) return status;
    if (json.text[0] == '\xef') json = (frl_json){json.text + 3, json.len - 3}; /* A byte-order mark. */

    size_t count = tokenize(NULL, 0, json);
    frl_node *nodes = count <= SIZE_MAX / sizeof *nodes ? frl_allocate(cx, count * sizeof *nodes) : NULL;
    if (!nodes) return cx->error.status = FRL_NO_SPACE;
    tokenize(nodes, count, json);
    /* Backwards, so that a node overwrites only tokens that have been read. */
    while (count-- > 0) {
        jsmntok_t token;
        memcpy(&token, (const char *)nodes + count * sizeof token, sizeof token);
        make_node(&nodes[count], token, json.text);
    }
    *root = nodes;
    return FRL_OK;
}

frl_json_type frl_node_type(const frl_node *node) {
    if (!node) return FRL_JSON_ABSENT;
    switch (node->text[0]) {
    case 'n': return FRL_JSON_NULL;
    case 't':
    case 'f': return FRL_JSON_BOOLEAN;
    case '"': return FRL_JSON_STRING;
    case '[': return FRL_JSON_ARRAY;
    case '{': return FRL_JSON_OBJECT;
    default: return FRL_JSON_NUMBER;
    }
}

frl_json frl_node_json(const frl_node *node) {
    return node ? (frl_json){node->text, node->len} : (frl_json){"", 0};
}

size_t frl_node_count(const frl_node *node) {
    return node ? node->count : 0;
}

const frl_node *frl_node_first(const frl_node *container) {
    if (frl_node_count(container) == 0) return NULL;
    return container + 1 + (frl_node_type(container) == FRL_JSON_OBJECT);
}

const frl_node *frl_node_next(const frl_node *node) {
    return node && node->has_next ? node + node->span + node->is_member : NULL;
}

const frl_node *frl_node_name(const frl_node *node) {
    return node && node->is_member ? node - 1 : NULL;
}

const frl_node *frl_node_item(const frl_node *array, size_t index) {
    const frl_node *item = frl_node_type(array) == FRL_JSON_ARRAY ? frl_node_first(array) : NULL;
    for (; item && index > 0; index--) item = frl_node_next(item);
    return item;
}

const frl_node *frl_node_member(const frl_node *object, const char *name) {
    const frl_node *value = frl_node_type(object) == FRL_JSON_OBJECT ? frl_node_first(object) : NULL;
    while (value && !frl_node_equals(frl_node_name(value), name)) value = frl_node_next(value);
    return value;
}

bool frl_node_equals(const frl_node *node, const char *text) {
    if (frl_node_type(node) != FRL_JSON_STRING) return false;
    for (const char *p = node->text + 1; *p != '"';) {
        char bytes[4];
        size_t count = frl_put_utf8(bytes, frl_decode(&p));
        for (size_t i = 0; i < count; i++, text++)
            if (*text == '\0' || *text != bytes[i]) return false;
    }
    return *text == '\0';
}

bool frl_node_boolean(bool *out, const frl_node *node) {
    if (frl_node_type(node) != FRL_JSON_BOOLEAN) return false;
    *out = node->text[0] == 't';
    return true;
}

static bool read_number(frl_number *number, const frl_node *node) {
    if (frl_node_type(node) != FRL_JSON_NUMBER) return false;
    frl_number_read(number, node->text, node->text + node->len);
    return true;
}

bool frl_node_int64(int64_t *out, const frl_node *node) {
    frl_number number;
    return read_number(&number, node) && frl_number_to_int64(&number, out);
}

bool frl_node_uint64(uint64_t *out, const frl_node *node) {
    frl_number number;
    return read_number(&number, node) && frl_number_to_uint64(&number, out);
}

bool frl_node_double(double *out, const frl_node *node) {
    frl_number number;
    return read_number(&number, node) && frl_number_to_double(&number, out);
}

bool frl_node_string(char *out, size_t cap, size_t *len, const frl_node *node) {
    if (frl_node_type(node) != FRL_JSON_STRING) return false;
    const char *spelt = node->text + 1;
    size_t spelt_len = node->len - 2;
    if (spelt_len >= cap && frl_unescape(out, 0, spelt, spelt_len) >= cap) return false;
    size_t written = frl_unescape(out, cap, spelt, spelt_len);
    out[written] = '\0';
    if (len) *len = written;
    return true;
}
