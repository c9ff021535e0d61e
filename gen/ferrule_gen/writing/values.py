"""A value in a struct, as C expressions: where it lies, and what its parts are."""

from dataclasses import dataclass

from ..types.layout import Layout, extra_name, has_flag, null_flag
from ..types.shapes import Array, Entry, Field, Nullable, Shape, Struct, Union, Variant, without_null
from .conditions import NO, YES


@dataclass(frozen=True)
class StoredValue:
    lvalue: str
    shape: Shape  # Never nullable.
    is_null: str = NO
    is_present: str = YES
    is_boxed: bool = False  # Its holder has only a pointer to it.

    @property
    def address(self) -> str:
        return self.lvalue[1:] if self.lvalue.startswith("*") else f"&{self.lvalue}"

    def member(self, name: str) -> str:
        return f"{self.lvalue[1:]}->{name}" if self.lvalue.startswith("*") else f"{self.lvalue}.{name}"

    @property
    def text(self) -> str:
        """The two arguments that give a string of either sort."""
        return f"{self.member('text')}, {self.member('len')}"


def standing_alone(lvalue: str, shape: Shape) -> StoredValue:
    """An item, a variant or a root, which a nullable wraps in a struct."""
    whole = StoredValue(lvalue, shape)
    if isinstance(shape, Nullable):
        return StoredValue(whole.member("value"), shape.value, _flag(whole.member("is_null")))
    return whole


def field_of(layout: Layout, holder: StoredValue, field: Field) -> StoredValue:
    name, is_boxed = layout.members[field], field in layout.storage.boxed
    return StoredValue(
        "*" * is_boxed + holder.member(name),
        without_null(field.shape),
        _flag(holder.member(null_flag(name))) if isinstance(field.shape, Nullable) else NO,
        YES if field.required else _flag(holder.member(has_flag(name))),
        is_boxed,
    )


def variant_of(layout: Layout, union: StoredValue, variant: Variant) -> StoredValue:
    return standing_alone(union.member(f"as.{layout.members[variant]}"), variant.shape)


def rest_of(struct: StoredValue) -> StoredValue | None:
    """The list of undeclared members, or of the items after a tuple's own."""
    assert isinstance(struct.shape, Struct)
    extra = struct.shape.extra
    return StoredValue(struct.member(extra_name(struct.shape)), extra) if extra else None


def item_of(items: StoredValue, item: str = "") -> StoredValue:
    """The one at `i`, unless another is named. Of a list of entries, its value."""
    assert isinstance(items.shape, Array)
    lvalue, shape = item or f"{items.member('items')}[i]", items.shape.item
    if not isinstance(shape, Entry):
        return standing_alone(lvalue, shape)
    is_null = _flag(f"{lvalue}.{null_flag('value')}") if isinstance(shape.value, Nullable) else NO
    return StoredValue(f"{lvalue}.value", without_null(shape.value), is_null)


def is_container(shape: Shape) -> bool:
    return isinstance(shape, (Array, Struct, Union))


def _flag(lvalue: str) -> str:
    return f"FRL_FLAG({lvalue})"
