/* Looks inside an frl_json. Open it once, then walk its nodes.
 *
 * A value that is not there is a NULL node, and every function takes one, so look-ups chain:
 * frl_node_int64(&port, frl_node_member(frl_node_member(root, "broker"), "port")). */
#ifndef FRL_JSON_H
#define FRL_JSON_H

#include "frl_value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether two texts are the same JSON value: the order of members, escapes, whitespace and the spelling of
 * numbers do not count. It needs no memory. Text that is not JSON is read safely, with either answer. */
bool frl_json_equal(frl_json a, frl_json b);

/* Lays JSON text out over lines, with two spaces to a level. Its members are private. */
typedef struct frl_indenter {
    frl_appender *append;
    void *to;
    size_t depth;
    frl_status status;
    char last;
    bool in_string, escaping;
} frl_indenter;

FRL_TINY frl_indenter frl_indenter_for(frl_appender *append, void *to) {
    frl_indenter indenter = {append, to, 0, FRL_OK, '\0', false, false};
    return indenter;
}

/* An frl_appender whose `to` is an frl_indenter. Give it to N_write, or call it with text in any pieces. */
frl_status frl_indent(void *to, const void *bytes, size_t len);

typedef struct frl_node frl_node;

typedef enum frl_json_type {
    FRL_JSON_ABSENT,
    FRL_JSON_NULL,
    FRL_JSON_BOOLEAN,
    FRL_JSON_NUMBER,
    FRL_JSON_STRING,
    FRL_JSON_ARRAY,
    FRL_JSON_OBJECT
} frl_json_type;

/* Each value and each member name takes one node, and at least two bytes of text with its separator. */
#define FRL_NODE_SIZE (sizeof(void *) + 16U)

/* Memory that always suffices to open `len` bytes. */
#define FRL_JSON_OPEN_MEMORY(len)                                                                            \
    FRL_MEMORY_SUM(FRL_JSON_MEMORY(len), (FRL_LENGTH(len) / 2 + 1) * FRL_NODE_SIZE)

/* Checks that `json` is strict JSON, and indexes it in the arena. The nodes point into the text, and last
 * until frl_context_reset. After a failure `*root` is NULL, and the memory is as it was. */
FRL_NODISCARD frl_status frl_json_open(frl_context *cx, const frl_node **root, frl_json json);

frl_json_type frl_node_type(const frl_node *node);

/* The node's own text, with no NUL after it; empty for NULL. */
frl_json frl_node_json(const frl_node *node);

/* The number of items or members; 0 for anything else. */
size_t frl_node_count(const frl_node *node);

/* Step through an array's items or an object's values, in constant time each, until NULL. */
const frl_node *frl_node_first(const frl_node *container);
const frl_node *frl_node_next(const frl_node *node);

/* The name of an object's value, as a string node; NULL for anything else. */
const frl_node *frl_node_name(const frl_node *node);

/* These search from the start. `name` is plain UTF-8, and matches however the text escapes it. */
const frl_node *frl_node_item(const frl_node *array, size_t index);
const frl_node *frl_node_member(const frl_node *object, const char *name);

/* Whether the node is this string. */
bool frl_node_equals(const frl_node *node, const char *text);

/* False, with `*out` unchanged, for another type or a value that does not fit. 1.0 and 1e2 are integers, and
 * a double is read like a `number` member. */
bool frl_node_boolean(bool *out, const frl_node *node);
bool frl_node_int64(int64_t *out, const frl_node *node);
bool frl_node_uint64(uint64_t *out, const frl_node *node);
bool frl_node_double(double *out, const frl_node *node);

/* Writes the string without its escapes and with a NUL, and its length to `len` unless that is NULL. False,
 * with both unchanged, for another type or if `cap` is too small; frl_node_json(node).len suffices. */
bool frl_node_string(char *out, size_t cap, size_t *len, const frl_node *node);

#ifdef __cplusplus
}
#endif

#endif
