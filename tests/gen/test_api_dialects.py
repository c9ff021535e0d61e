"""What OpenAPI and AsyncAPI add to JSON Schema. The verdicts are those of their specifications."""

import json
import unittest

from support.harness import GCC, INVALID, VALID, Group, Instance
from support.verdicts import assert_verdicts

OPENAPI_3_0 = {"openapi": "3.0.3"}
OPENAPI_3_1 = {"openapi": "3.1.0"}
ASYNCAPI = {"asyncapi": "2.6.0"}
TEXT, INTEGER = {"type": "string"}, {"type": "integer"}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def holding(**members):
    return {"type": "object", "properties": members, "required": list(members)}


def heir(parent, **members):
    return {"allOf": [ref(parent), holding(**members)]}


def union(*names, keyword="oneOf", **mapping):
    return {keyword: list(map(ref, names)), "discriminator": {"propertyName": "t", "mapping": mapping}}


def case(schemas, valid, invalid, head=OPENAPI_3_0, key="It", **options):
    description = head | {"components": {"schemas": schemas}}
    instances = [
        Instance(json.dumps(value).encode(), expected)
        for values, expected in ((valid, VALID), (invalid, INVALID))
        for value in values
    ]
    return Group(
        key, json.dumps(description).encode(), instances, {"only": (key,), "is_single": True, **options}
    )


def nullable():
    peer, mark = {"Peer": holding(id=INTEGER)}, {"nullable": True}
    yield case({"It": INTEGER | mark}, [None, 1], ["1"])
    yield case({"It": INTEGER | {"nullable": False}}, [1], [None])
    yield case({"It": TEXT | mark | {"enum": ["on", None]}}, [None, "on"], ["off"])
    yield case({"It": TEXT | mark | {"enum": ["on"]}}, ["on"], [None])
    yield case({"It": INTEGER | mark}, [1], [None], OPENAPI_3_1)
    for spelling in (
        {"allOf": [ref("Peer")]} | mark,
        {"type": "object", "allOf": [ref("Peer")]} | mark,
        {"oneOf": [ref("Peer"), {"type": "boolean"}]} | mark,
        ref("Peer") | mark,
        {"allOf": [ref("Peer"), mark]},
        {"oneOf": [ref("Peer"), mark]},
    ):
        yield case(
            peer | {"It": holding(p=spelling)}, [{"p": None}, {"p": {"id": 1}}], [{"p": {}}, {"p": 1}, {}]
        )


def bounds_and_references():
    flags = {
        "type": "number",
        "minimum": 0,
        "exclusiveMinimum": True,
        "maximum": 5,
        "exclusiveMaximum": False,
    }
    yield case({"It": flags}, [0.5, 5], [0, 5.5])
    yield case({"It": flags}, [0.5, 5], [0, 5.5], OPENAPI_3_1)
    yield case({"It": {"exclusiveMinimum": 0}}, [0.5], [0], OPENAPI_3_1)
    beside = {"N": INTEGER, "It": ref("N") | {"maximum": 1}}
    yield case(beside, [2], ["2"])
    yield case(beside, [1], [2], OPENAPI_3_1)
    yield case({"N": INTEGER | {"$id": "urn:n"}, "It": {"$ref": "urn:n"}}, [1], ["1"], OPENAPI_3_1)
    yield case({"N": INTEGER, "It": holding(n=ref("N")) | {"$id": "it"}}, [{"n": 1}], [{"n": ""}], ASYNCAPI)


def one_way_members():
    user = holding(id=INTEGER | {"readOnly": True}, key=TEXT | {"writeOnly": True}, name=TEXT)
    request, response = {"key": "k", "name": "n"}, {"id": 1, "name": "n"}
    yield case({"It": user}, [request, response], [{"id": 1, "key": "k"}, response | {"id": "1"}])
    yield case({"It": user}, [request | response], [request, response], OPENAPI_3_1)
    apart = {"Id": INTEGER | {"readOnly": True}, "Base": {"properties": {"id": ref("Id")}}}
    yield case(apart | {"It": {"allOf": [ref("Base"), {"required": ["id", "name"]}]}}, [request], [{}])
    body = {"content": {"application/json": {"schema": user}}}
    paths = {
        "paths": {"/u": {"put": {"operationId": "put", "requestBody": body, "responses": {"200": body}}}}
    }
    yield case({}, [request], [response], OPENAPI_3_0 | paths, "put_request")
    yield case({}, [response], [request], OPENAPI_3_0 | paths, "put_response")


def listed_variants():
    alike = {"A": holding(t=TEXT) | {"properties": {"t": TEXT, "a": INTEGER}}, "B": {"type": "object"}}
    yield case(
        alike | {"It": union("A", "B")},
        [{"t": "A"}, {"t": "B", "a": ""}],
        [{"t": "A", "a": ""}, {"t": "C"}, {}],
    )
    yield case(alike | {"It": union("A", "B", keyword="anyOf")}, [{"t": "B"}], [{"t": "A", "a": ""}, {}])
    mapped = union("A", "B", x="#/components/schemas/A", y="A")
    yield case(
        alike | {"It": mapped}, [{"t": "x"}, {"t": "y"}, {"t": "B"}], [{"t": "A"}, {"t": "x", "a": ""}]
    )
    own = {"A": holding(t={"enum": ["one"]}), "B": holding(t={"const": "two"}, b=INTEGER)}
    yield case(
        own | {"It": union("A", "B")}, [{"t": "one"}, {"t": "two", "b": 1}], [{"t": "A"}, {"t": "two"}]
    )
    shared = {"enum": ["BIG_CAT", "DOG"]}
    pets = {"bigCat": holding(t=shared), "dog": holding(t=shared, bark=TEXT), "It": union("bigCat", "dog")}
    yield case(pets, [{"t": "BIG_CAT", "bark": ""}, {"t": "DOG", "bark": ""}], [{"t": "DOG"}])
    numbered = {
        "A": holding(t=INTEGER),
        "B": holding(t=INTEGER, b=TEXT),
        "It": union("A", "B", **{"1": "A", "2": "B"}),
    }
    yield case(numbered, [{"t": 1}, {"t": 2, "b": ""}], [{"t": 2}, {"t": "1"}, {"t": 3}])
    nested = alike | {"C": holding(t=TEXT, c=TEXT), "AB": union("A", "B"), "It": union("AB", "C")}
    yield case(nested, [{"t": "A"}, {"t": "C", "c": ""}], [{"t": "AB"}, {"t": "C"}])


def inheriting_variants():
    cat, dog, kitten = (
        {"t": "Cat", "lives": 9},
        {"t": "Dog", "bark": ""},
        {"t": "Kitten", "lives": 9, "age": 0},
    )
    heirs = {
        "Cat": heir("It", lives=INTEGER),
        "Dog": heir("It", bark=TEXT),
        "Kitten": heir("Cat", age=INTEGER),
    }
    parent = holding(t=TEXT) | {"discriminator": {"propertyName": "t"}}
    wrong = [cat | {"t": "Dog"}, cat | {"t": "Kitten"}, {"t": "Fish"}, {}]
    yield case(heirs | {"It": parent}, [cat, dog, kitten, {"t": "It"}], wrong)
    yield case(heirs | {"It": parent | {"discriminator": "t"}}, [cat, kitten], wrong, ASYNCAPI)
    yield case(heirs | {"It": parent}, [cat, kitten], [dog], key="Cat")
    yield case(heirs | {"It": holding(t=TEXT) | union("Cat", "Dog")}, [cat, dog], [*wrong, {"t": "It"}])
    yield case(heirs | {"It": holding(t=TEXT) | union("Cat", "Dog")}, [cat], [{"lives": 9}], key="Cat")
    with_enum = parent | holding(t={"enum": ["Cat", "Dog", "Fish"]})
    yield case(heirs | {"It": with_enum}, [cat, {"t": "Fish"}], [{"t": "Cat"}, {"t": "It"}, kitten])
    owner = holding(pet={"allOf": [ref("It")], "nullable": True})
    yield case(
        heirs | {"It": parent, "Owner": owner},
        [{"pet": cat}, {"pet": None}],
        [{"pet": {"t": "Cat"}}],
        key="Owner",
    )
    tree = {"It": parent, "Leaf": heir("It", n=INTEGER), "Fork": heir("It", left=ref("It"))}
    yield case(tree, [{"t": "Fork", "left": {"t": "Leaf", "n": 1}}], [{"t": "Fork", "left": {"t": "Leaf"}}])
    # Extending a union does not make a schema one of its variants.
    extended = {"Cat": holding(t=TEXT, lives=INTEGER), "Pet": union("Cat"), "It": heir("Pet", id=INTEGER)}
    yield case(extended, [cat | {"id": 1}], [cat, {"t": "Cat", "id": 1}])


def formats():
    members = {"n": INTEGER | {"format": "int32"}, "b": TEXT | {"format": "byte"}, "r": {"format": "regex"}}
    valid, invalid = (
        [{"n": 2**31 - 1}, {"n": -(2**31)}, {"b": "aGk="}, {"r": "("}],
        [{"n": 2**31}, {"b": "aGk"}],
    )
    yield case(
        {"It": {"properties": members}}, valid, invalid, assert_formats=True, skipped_formats=("regex",)
    )


def plain_mistakes():
    members = {"n": {"type": "int", "maximum": "5", "required": True}, "any": {}}
    yield case(
        {"It": {"properties": members, "additionalProperties": False}},
        [{"n": 5, "any": []}],
        [{"n": 6}, {"n": 0.5}, {}],
    )
    pair = {"items": [INTEGER, TEXT], "additionalItems": False}
    yield case({"It": pair}, [[1, ""]], [["", ""], [1, "", 1]], OPENAPI_3_1)
    elsewhere = {"Base": holding(**{"a/b c": INTEGER}), "It": {"properties": ref("Base/properties")}}
    yield case(elsewhere, [{"a/b c": 1}, {}], [{"a/b c": ""}])


def foreign_patterns():
    """Java's patterns, then a JavaScript literal, and a pattern that only looks like one."""
    for pattern, valid, invalid in (
        (r"\A\p{Alnum}[\p{XDigit}\p{Punct}]\z", ["zF", "0[", "a~"], ["éF", "zG", "zF\n"]),
        (r"^(?i)(?<n>a\d[b-d_-][^x])\x2e$", ["A1Cy.", "a1-Y."], ["a1ey.", "a1bX.", "aDby."]),
        (r"(?s)^\pL\p{IsAlphabetic}\x{21}.[.]$", ["éa!\n."], ["1a!\n.", "éa!\nx"]),
        (r"^a(?i:b)c(d(?i)e)f\.(?i)(pdf|png)$", ["aBcdEf.PnG"], ["Abcdef.pdf", "abCdef.pdf", "abcdeF.pdf"]),
        (r"/^a\\z$/i", ["A\\Z"], ["a"]),
        ("/a/", ["/a/"], ["a"]),
    ):
        yield case({"It": {"pattern": pattern}}, valid, invalid)


KINDS = (
    foreign_patterns,
    nullable,
    bounds_and_references,
    one_way_members,
    listed_variants,
    inheriting_variants,
    formats,
    plain_mistakes,
)


class Dialects(unittest.TestCase):
    def test_verdicts_and_round_trips(self):
        assert_verdicts([group for kind in KINDS for group in kind()], GCC)
