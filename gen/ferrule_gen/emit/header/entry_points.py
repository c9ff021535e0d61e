"""The functions that each unit gets: their prototypes, and what the header says of them."""

from dataclasses import dataclass

from ...types.layout import LOCAL_NAMES

VALUE, CONST_VALUE = "{} *", "const {} *"  # Pointers to the unit's type.


def parameter_type(name: str) -> str:
    """A unit's type. Where a parameter could hide that name, the header has a second typedef for it."""
    return f"{name}_root" if name in LOCAL_NAMES else name


@dataclass(frozen=True)
class EntryPoint:
    suffix: str
    result: str
    parameters: dict[str, str]  # The C type of each, by its name.
    manual: str

    @property
    def is_writer(self) -> bool:
        return self.parameters.get("in") == CONST_VALUE

    def declarations(self, type_name: str) -> list[str]:
        return [c_type.format(type_name) + name for name, c_type in self.parameters.items()]

    def prototype(self, name: str) -> str:
        parameters = ", ".join(self.declarations(parameter_type(name)))
        return f"{self.result} {name}_{self.suffix}({parameters})"

    def declaration(self, name: str) -> str:
        return f"{'FRL_NODISCARD ' * (self.result == 'frl_status')}{self.prototype(name)};"


ENTRY_POINTS = (
    EntryPoint(
        "validate",
        "frl_status",
        {"cx": "frl_context *", "json": "const char *", "len": "size_t "},
        "Checks the text, and keeps nothing. After a failure, cx->error tells what and where.",
    ),
    EntryPoint(
        "parse",
        "frl_status",
        {"cx": "frl_context *", "out": VALUE, "json": "const char *", "len": "size_t "},
        "Checks the text and fills `out`, which may then point into the context's memory but never into the "
        "text. After a failure `out` is zeroed, and the memory is as it was.",
    ),
    EntryPoint(
        "validate_begin",
        "void",
        {"cx": "frl_context *", "in": "frl_stream *"},
        "Starts to check a text that arrives in pieces. See frl_stream.h.",
    ),
    EntryPoint(
        "parse_begin",
        "void",
        {"cx": "frl_context *", "in": "frl_stream *", "out": VALUE},
        "Starts to parse one. `out` must stay in place, and is not final until frl_stream_end gives FRL_OK.",
    ),
    EntryPoint(
        "encode",
        "frl_status",
        {"cx": "frl_context *", "in": CONST_VALUE, "buf": "char *", "cap": "size_t ", "len": "size_t *"},
        "Writes the value, with no NUL, and checks the text. "
        "If `cap` is too small, `*len` is the size needed.",
    ),
    EntryPoint(
        "write",
        "frl_status",
        {"cx": "frl_context *", "in": CONST_VALUE, "append": "frl_appender *", "to": "void *"},
        "Gives the same text to `append` in pieces. The last one is given only if all of the text is valid.",
    ),
    EntryPoint(
        "copy",
        "frl_status",
        {"cx": "frl_context *", "out": VALUE, "in": CONST_VALUE},
        "Makes a deep copy in the context's memory. After a failure `out` and the memory are as they were.",
    ),
    EntryPoint(
        "equal", "bool", {"a": CONST_VALUE, "b": CONST_VALUE}, "Whether the two are the same JSON value."
    ),
    EntryPoint(
        "merge_patch",
        "frl_status",
        {"cx": "frl_context *", "value": VALUE, "patch": "const char *", "len": "size_t "},
        "Applies a JSON Merge Patch (RFC 7396) if the result is valid. Otherwise nothing changes, and "
        "cx->error points into the patch.",
    ),
    EntryPoint(
        "make_patch",
        "frl_status",
        {
            "cx": "frl_context *",
            "from": CONST_VALUE,
            "to": CONST_VALUE,
            "buf": "char *",
            "cap": "size_t ",
            "len": "size_t *",
        },
        "Writes the merge patch that turns one value into the other. `*len` is as for encoding.",
    ),
)
