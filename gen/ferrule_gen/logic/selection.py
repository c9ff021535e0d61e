"""Sorts members and items into classes that every selector treats alike."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from ..front.constraints import At, From, Matching, Named, Names, Other, Selector
from ..patterns import Pattern

T = TypeVar("T")

# Names a class: a declared member, an item's index, the undeclared names that match only this pattern, or
# (None) those that match no pattern.
Key = str | int | Pattern | None


def selects(selector: Selector, key: Key) -> bool:
    match selector:
        case Named(name):
            return key == name
        case Matching(pattern):
            return pattern.matches(key) if isinstance(key, str) else key == pattern
        case Other(names, patterns):
            return key not in names and not (
                patterns and any(selects(Matching(each), key) for each in patterns)
            )
        case At(index):
            return key == index
        case From(index):
            return isinstance(key, int) and key >= index
        case Names():
            return False


def declared_names(selectors: list[Selector]) -> list[str]:
    named = [selector.name for selector in selectors if isinstance(selector, Named)]
    spared = [
        name for selector in selectors if isinstance(selector, Other) for name in sorted(selector.names)
    ]
    return list(dict.fromkeys(named + spared))


def name_patterns(selectors: list[Selector]) -> list[Pattern]:
    matched = [selector.pattern for selector in selectors if isinstance(selector, Matching)]
    spared = [
        pattern for selector in selectors if isinstance(selector, Other) for pattern in selector.patterns
    ]
    return list(dict.fromkeys(matched + spared))


def prefix_length(selectors: list[Selector]) -> int:
    return max(
        (each.index + isinstance(each, At) for each in selectors if isinstance(each, (At, From))), default=0
    )


class Index(Generic[T]):
    """Finds the selectors that apply to a key, without trying each `Named` and `At` in turn."""

    def __init__(self, pairs: Iterable[tuple[Selector, T]]) -> None:
        self._exact: dict[Key, list[T]] = {}
        self._broad: list[tuple[Selector, T]] = []
        for selector, value in pairs:
            if isinstance(selector, (Named, At)):
                self._exact.setdefault(
                    selector.name if isinstance(selector, Named) else selector.index, []
                ).append(value)
            else:
                self._broad.append((selector, value))

    def selecting(self, key: Key) -> list[T]:
        return self._exact.get(key, []) + [value for selector, value in self._broad if selects(selector, key)]
