"""The functions that each unit gets: their prototypes, and what the header says of them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EntryPoint:
    """In `parameters`, T stands for the unit's type."""

    suffix: str
    result: str
    parameters: str
    manual: str

    def prototype(self, name: str) -> str:
        return f"{self.result} {name}_{self.suffix}({self.parameters.replace('T *', f'{name} *')})"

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
)
