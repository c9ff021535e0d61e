"""Seeded unions whose branches have tags, in every form that a reader might look ahead for, and instances."""

from decimal import Decimal
from random import Random

from support.mutation import mutated

_TAGS = ["a", "b", "c", "é", 'q"', 0, 1, -2]
_MEMBERS = {
    "n": ({"type": "integer", "maximum": 9}, [1, 10]),
    "s": ({"type": "string", "maxLength": 3}, ["x", "],{\\", "long"]),
    "list": ({"type": "array", "items": {"type": "integer"}}, [[], [1, 2], [{"t": "a"}]]),
    "free": ({}, [{"t": "b", "x": ["}"]}, None]),
    "next": ({"$ref": "#"}, []),
}
_STRAYS = [None, True, "z", 7, Decimal("1.0"), Decimal("0.5"), [], {}, *_TAGS]


def _tag_schema(rng: Random, values):
    own = rng.sample(values, rng.choice([1, 1, 1, 2]))
    schema = {"const": own[0]} if len(own) == 1 else {"enum": own}
    if all(isinstance(value, int) for value in own) and rng.randrange(2):
        schema["type"] = "integer"
    return schema


def _object_branch(rng: Random, values, names):
    properties = {"t": _tag_schema(rng, values)} if rng.randrange(12) else {}
    if rng.randrange(3) == 0:
        properties["u"] = _tag_schema(rng, values)
    own = rng.sample(names, rng.randint(0, 2))
    properties |= {name: _MEMBERS[name][0] for name in own}
    branch = {"properties": properties, "required": ["t"] * bool(rng.randrange(6)) + own[: rng.randrange(2)]}
    return branch | ({"additionalProperties": False} if rng.randrange(3) == 0 else {})


def _tuple_branch(rng: Random, values, names):
    items = [_tag_schema(rng, values), _MEMBERS[rng.choice(names)][0], _tag_schema(rng, values)]
    items = items[: rng.randint(1, 3)]
    return {"prefixItems": items, "minItems": rng.choice([0, len(items)]), "items": rng.choice([False, {}])}


def tagged_schema(rng: Random):
    values = rng.sample(_TAGS, 4)
    names = [name for name in _MEMBERS if name != "next" or rng.randrange(3) == 0]
    form = rng.choice(["oneOf", "oneOf", "anyOf", "tuple", "if", "nested"])
    if form == "tuple":
        return {"type": "array", "oneOf": [_tuple_branch(rng, values, names) for _ in range(4)]}
    schema = {"type": "object"} if rng.randrange(5) else {}
    if rng.randrange(2):
        schema |= {"properties": {"t": {"enum": values[:3]}, "n": {"type": "integer"}}, "required": ["t"]}
    branches = [_object_branch(rng, values, names) for _ in range(rng.randint(2, 4))]
    if form == "if":
        tests = [{"properties": {"t": {"const": value}}} for value in values]
        tests = [test | {"required": ["t"]} if rng.randrange(3) else test for test in tests]
        schema["allOf"] = [{"if": test, "then": then} for test, then in zip(tests, branches, strict=False)]
    elif form == "nested":
        schema["oneOf"] = [{"anyOf": branches[:2]}, *branches[2:], _object_branch(rng, values, names)]
    else:
        schema[form] = branches
    return schema | ({"unevaluatedProperties": False} if rng.randrange(5) == 0 else {})


def _value(rng: Random, is_tuple: bool, tags, depth: int):
    def member(name):
        return rng.choice(_MEMBERS[name][1] or [_value(rng, is_tuple, tags, depth - 1) if depth else None])

    if is_tuple:
        return [rng.choice(tags), member(rng.choice(list(_MEMBERS))), rng.choice(tags)][: rng.randint(1, 3)]
    members = [(name, member(name)) for name in rng.sample(list(_MEMBERS), rng.randint(0, 2))]
    members += [(name, rng.choice(tags)) for name, odds in (("t", 0.9), ("u", 0.3)) if rng.random() < odds]
    rng.shuffle(members)
    return dict(members)


def tagged_instances(rng: Random, schema, is_valid, count: int):
    """Values with their verdicts, about as many valid as not."""
    values = [_value(rng, schema.get("type") == "array", _TAGS, 2) for _ in range(10 * count)]
    valid = [value for value in values if is_valid(value)][: count // 2]
    others = values[: count // 4]
    others += [mutated(rng, value, ["t", "u", *_MEMBERS], _STRAYS) for value in valid[: count // 4]]
    return [(value, True) for value in valid] + [(value, is_valid(value)) for value in others]
