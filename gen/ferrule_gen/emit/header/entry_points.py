"""The functions that each unit gets: their prototypes, and what the header says of them."""

from dataclasses import dataclass

from ...types.layout import LOCAL_NAMES


def parameter_type(name: str) -> str:
    """A unit's type. Where a parameter could hide that name, the header has a second typedef for it."""
    return f"{name}_root" if name in LOCAL_NAMES else name


@dataclass(frozen=True)
class EntryPoint:
    """In `parameters`, T stands for the unit's type."""

    suffix: str
    result: str
    parameters: str
    manual: str

    def prototype(self, name: str) -> str:
        parameters = self.parameters.replace("T *", f"{parameter_type(name)} *")
        return f"{self.result} {name}_{self.suffix}({parameters})"

    def declaration(self, name: str) -> str:
        return f"{'FRL_NODISCARD ' * (self.result == 'frl_status')}{self.prototype(name)};"


ENTRY_POINTS = (
    EntryPoint(
        "validate",
        "frl_status",
        "frl_context *cx, const char *json, size_t len",
        "Checks the text, and keeps nothing. After a failure, cx->error tells what and where.",
    ),
    EntryPoint(
        "parse",
        "frl_status",
        "frl_context *cx, T *out, const char *json, size_t len",
        "Checks the text and fills `out`, which may then point into the context's memory but never into the "
        "text. After a failure `out` is zeroed, and the memory is as it was.",
    ),
    EntryPoint(
        "validate_begin",
        "void",
        "frl_context *cx, frl_stream *in",
        "Starts to check a text that arrives in pieces. See frl_stream.h.",
    ),
    EntryPoint(
        "parse_begin",
        "void",
        "frl_context *cx, frl_stream *in, T *out",
        "Starts to parse one. `out` must stay in place, and is not final until frl_stream_end gives FRL_OK.",
    ),
    EntryPoint(
        "encode",
        "frl_status",
        "frl_context *cx, const T *in, char *buf, size_t cap, size_t *len",
        "Writes the value, with no NUL, and checks the text. "
        "If `cap` is too small, `*len` is the size needed.",
    ),
    EntryPoint(
        "write",
        "frl_status",
        "frl_context *cx, const T *in, frl_appender *append, void *to",
        "Gives the same text to `append` in pieces. The last one is given only if all of the text is valid.",
    ),
    EntryPoint(
        "copy",
        "frl_status",
        "frl_context *cx, T *out, const T *in",
        "Makes a deep copy in the context's memory. After a failure `out` and the memory are as they were.",
    ),
    EntryPoint("equal", "bool", "const T *a, const T *b", "Whether the two are the same JSON value."),
    EntryPoint(
        "merge_patch",
        "frl_status",
        "frl_context *cx, T *value, const char *patch, size_t len",
        "Applies a JSON Merge Patch (RFC 7396) if the result is valid. Otherwise nothing changes, and "
        "cx->error points into the patch.",
    ),
    EntryPoint(
        "make_patch",
        "frl_status",
        "frl_context *cx, const T *from, const T *to, char *buf, size_t cap, size_t *len",
        "Writes the merge patch that turns one value into the other. `*len` is as for encoding.",
    ),
)
