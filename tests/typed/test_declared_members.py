"""Every member that a schema declares gets a field, wherever it is declared."""

import unittest
from functools import partial
from random import Random

from jsonschema import Draft202012Validator

from ferrule_gen.compiler import Job, lower_job
from ferrule_gen.deep_stack import on_deep_stack
from ferrule_gen.front.constraints import (
    AllOf,
    AnyOf,
    At,
    Conditional,
    Dependent,
    Each,
    JsonType,
    Named,
    Names,
    Test,
)
from ferrule_gen.logic.demands import Gatherer
from ferrule_gen.logic.expand import Expander
from ferrule_gen.logic.formula import FALSE
from ferrule_gen.types.options import Options
from ferrule_gen.types.shapes import Array, Entry, Nullable, Struct, Union, json_types_of
from ferrule_gen.types.shaping import Shaper
from support.exact_json import dumps
from support.harness import SANITIZED, Group, Instance, verdict
from support.places import outside_data
from support.typed import BOOLEAN, BYTE, INTEGER, STRING, array, closed, ref, run_both_tiers
from support.verdicts import assert_verdicts


def in_place(constraint):
    match constraint:
        case AllOf(nodes) | AnyOf(_, nodes):
            return nodes
        case Conditional(_, then, otherwise):
            return filter(None, (then, otherwise))
        case Dependent(_, node):
            return (node,)
    return ()


def containers(shapes):
    for shape in shapes:
        if isinstance(shape, (Union, Nullable, Entry)):
            yield from containers(shape.parts())
        else:
            yield shape


def holders(shapes, json_type, selector):
    """The shapes that may hold the members or items that the selector picks."""
    for shape in containers(shapes):
        if isinstance(shape, Array) and json_type is JsonType.ARRAY:
            yield shape.item
        elif isinstance(shape, Struct) and shape.json_type is json_type:
            key = selector.name if isinstance(selector, Named) else getattr(selector, "index", None)
            if isinstance(selector, (Named, At)) and key in shape.fields:
                yield shape.fields[key].shape
            elif shape.extra and not isinstance(selector, Named):
                yield shape.extra.item


def is_impossible(expander, gatherer, shape, json_type, selector):
    """Whether other subschemas constraint out the container, or the member."""
    if json_type not in json_types_of(shape):
        return True
    if not (isinstance(shape, Struct) and isinstance(selector, Named)):
        return False
    demands = gatherer.gather(shape.nodes, json_type).applying(selector.name)
    return not expander.json_types(*(demand.each.node for demand in demands))


def members_without_a_field(schema):
    """Walks the subschemas and the types side by side."""
    lowered = lower_job(Job((schema,), name="doc"))
    expander = Expander(lowered.graph)
    gatherer = Gatherer(expander)
    shaper = Shaper(expander, gatherer, Options(None), only_integers=False)
    queue = [(node, frozenset([shaper.shape(node)])) for node in lowered.roots.values()]
    seen, lacking, held = set(queue), set(), set()
    for node, shapes in queue:
        following = [(other, shapes) for constraint in node.constraints for other in in_place(constraint)]
        for constraint in node.constraints:
            if (
                not (isinstance(constraint, Test) and isinstance(each := constraint.atom, Each))
                or each.selector == Names()
            ):
                continue
            if expander.holds(node, constraint.json_type) is FALSE or not expander.json_types(each.node):
                continue
            if all(
                is_impossible(expander, gatherer, shape, constraint.json_type, each.selector)
                for shape in containers(shapes)
            ):
                continue
            inner = frozenset(holders(shapes, constraint.json_type, each.selector))
            if isinstance(each.selector, Named):
                (held if inner else lacking).add(each.node.location.pointer)
            following.append((each.node, inner))
        queue += [pair for pair in following if pair not in seen]
        seen.update(following)
    return sorted(lacking), held


def when(name, then):
    return {"if": {"properties": {name: {"const": True}}, "required": [name]}, "then": {"properties": then}}


def members(**properties):
    return {"type": "object", "properties": properties}


def tagged(tag, value, **own):
    return {"properties": {tag: {"const": value}, **own}, "required": [tag, *own]}


NETWORK = {
    **members(fixed=BOOLEAN, tls=BOOLEAN),
    **when("fixed", {"ip": STRING, "prefix": BYTE, "dns": array(closed({"port": BYTE}))}),
    "allOf": [{"if": {"required": ["fixed"]}, "else": members(lease={"enum": ["short", "long", None]})}],
    "dependentSchemas": {"tls": {"properties": {"port": BYTE}}},
}


class ConditionalMembers(unittest.TestCase):
    def test_under_then_else_and_a_dependent_schema(self):
        run_both_tiers(
            NETWORK,
            """
            ROUND_TRIP(v, {"fixed":true,"tls":true,"port":1,"ip":"10.0.0.2","prefix":24,"dns":[{"port":53}]});
            EXPECT(v.has_ip && FRL_EQUALS(v.ip, "10.0.0.2") && v.prefix == 24 && v.port == 1);
            EXPECT(v.dns.items[0].port == 53 && v.extra.count == 0);
            ROUND_TRIP(v, {"lease":"long"});
            EXPECT(v.lease == DOC_LEASE_LONG);
            ROUND_TRIP(v, {"lease":null});
            EXPECT(v.has_lease && v.lease_is_null);
            EXPECT(PARSED(v, JSON({"prefix":256,"fixed":true})) == FRL_SCHEMA_VALIDATION);
            EXPECT(cx.error.keyword == FRL_KW_MAXIMUM);

            v = (doc){.fixed = true, .has_fixed = true, .prefix = 8, .has_prefix = true};
            EXPECT_JSON(v, {"fixed":true,"prefix":8});
            """,
        )

    def test_a_valid_value_that_breaks_the_declaration_is_an_extra_member(self):
        run_both_tiers(
            NETWORK,
            """
            ROUND_TRIP(v, {"port":7,"ip":5,"other":0,"prefix":1.5,"dns":[{"port":53},{"port":-1}]});
            EXPECT(v.has_port && !v.has_ip && !v.has_prefix && !v.has_dns && v.extra.count == 4);
            EXPECT(FRL_EQUALS(FRL_FIND(v.extra, "prefix")->value, "1.5"));
            ROUND_TRIP(v, {"fixed":true,"lease":"forever"});
            EXPECT(!v.has_lease && v.extra.count == 1);
            EXPECT(PARSED(v, JSON({"ip":"a","ip":5})) == FRL_DUPLICATE_KEY);

            PARSE(v, {"ip":5});
            v.has_ip = true;
            v.ip = frl_str_of("a");
            EXPECT(ENCODED(v) == FRL_DUPLICATE_KEY);
            """,
        )

    def test_in_a_second_union(self):
        links = [tagged("link", "wifi", ssid=STRING), tagged("link", "lte", apn=STRING)]
        powers = [tagged("power", "mains", hz=BYTE), tagged("power", "battery", mah=INTEGER)]
        run_both_tiers(
            {"type": "object", "allOf": [{"oneOf": links}, {"oneOf": powers}]},
            """
            ROUND_TRIP(v, {"link":"lte","apn":"x","power":"battery","mah":900});
            EXPECT(v.variant == DOC_IS_LTE && v.as.lte.mah == 900 && !v.as.lte.has_hz);
            EXPECT(v.as.lte.power == DOC_POWER_BATTERY && v.as.lte.extra.count == 0);
            ROUND_TRIP(v, {"link":"lte","apn":"x","power":"mains","hz":50,"mah":"none"});
            EXPECT(v.as.lte.hz == 50 && v.as.lte.extra.count == 1);
            """,
        )

    def test_beside_unevaluated_properties(self):
        run_both_tiers(
            {**members(), **when("fixed", {"prefix": BYTE}), "unevaluatedProperties": False},
            """
            ROUND_TRIP(v, {"fixed":true,"prefix":24});
            EXPECT(v.fixed && v.prefix == 24);
            EXPECT(PARSED(v, JSON({"prefix":24})) == FRL_SCHEMA_VALIDATION);
            """,
        )

    def test_a_placeholder_gets_the_type_that_a_branch_gives_it(self):
        run_both_tiers(
            {
                **closed({"any": True}, fixed=BOOLEAN, prefix=True),
                **when("fixed", {"prefix": BYTE, "any": {"minimum": 1}}),
            },
            """
            ROUND_TRIP(v, {"any":2,"fixed":true,"prefix":24});
            EXPECT(v.prefix == 24 && FRL_EQUALS(v.any, "2"));
            ROUND_TRIP(v, {"any":[],"prefix":"none"});
            EXPECT(!v.has_prefix && v.extra.count == 1);
            EXPECT(PARSED(v, JSON({"any":1,"other":1})) == FRL_SCHEMA_VALIDATION);
            """,
        )

    def test_inside_a_member_that_is_always_declared(self):
        run_both_tiers(
            {
                **members(fixed=BOOLEAN, net={"type": "object"}, all=array(members(a=BYTE))),
                **when("fixed", {"net": members(mtu=INTEGER), "all": {"items": members(b=BYTE)}}),
            },
            """
            ROUND_TRIP(v, {"fixed":true,"net":{"mtu":1500},"all":[{"a":1,"b":2}]});
            EXPECT(v.net.mtu == 1500 && v.all.items[0].b == 2);
            """,
        )

    def test_a_definition_keeps_its_type_where_a_branch_narrows_it(self):
        run_both_tiers(
            {
                **members(fixed=BOOLEAN, net=ref("net")),
                **when("fixed", {"net": members(mtu=INTEGER)}),
                "$defs": {"net": members(ip=STRING)},
            },
            """
            EXPECT_TYPE(v.net, doc_net);
            ROUND_TRIP(v, {"fixed":true,"net":{"ip":"a","mtu":1500}});
            EXPECT(v.net.extra.count == 1);
            """,
        )

    def test_seeded_documents_come_back(self):
        """Unions inside screened members and around them, recursion, and every way for a value not to fit."""
        leaf = {"oneOf": [closed({"a": BYTE}), closed({"b": STRING}), STRING]}
        inner = {**members(on=BOOLEAN), **when("on", {"a": BYTE, "b": leaf, "c": {"$ref": "#"}})}
        schemas = [
            inner,
            {**inner, "unevaluatedProperties": False},
            {**inner, "unevaluatedProperties": STRING},
            {**inner, "patternProperties": {"^a": INTEGER}},
            {**inner, **closed({"a": True}, on=BOOLEAN, b=True, c=True)},
            {**closed(on=BOOLEAN), "allOf": [{"anyOf": [closed({"on": True}), inner]}]},
            {**inner, **closed({"a": True}, c=True), "anyOf": [members(a=BYTE), members(a=STRING)]},
            {"anyOf": [{**inner, "required": ["c"]}, {**inner, **members(c=BYTE)}]},
        ]
        rng = Random(1)

        def value(depth):
            if depth == 0 or rng.random() < 0.3:
                return rng.choice([True, False, None, 1, 256, 1.5, "x", "long " * 40, []])
            names = rng.sample(["on", "a", "b", "c"], rng.randint(0, 3))
            return {name: rng.random() < 0.5 if name == "on" else value(depth - 1) for name in names}

        def group(schema):
            is_valid = Draft202012Validator(schema).is_valid
            values = [value(4) for _ in range(150)]
            return Group(
                "conditional", dumps(schema), [Instance(dumps(v), verdict(is_valid(v))) for v in values]
            )

        assert_verdicts([group(schema) for schema in schemas], SANITIZED)


class RealSchemas(unittest.TestCase):
    def test_no_declared_member_lacks_a_field(self):
        firmware = outside_data("firmware").rglob("*.json")
        schemas = [
            *outside_data("corpus").glob("*/schema.json"),
            *(
                path
                for path in firmware
                if b'"properties"' in path.read_bytes() and "example" not in str(path)
            ),
            *outside_data("protocols").glob("ocpp/*/*.json"),
            *outside_data("protocols").glob("*/*.yaml"),
        ]
        count = 0
        for schema in schemas:
            with self.subTest(schema):
                lacking, held = on_deep_stack(partial(members_without_a_field, schema), schema)
                self.assertEqual(lacking, [])
                count += len(held)
        self.assertGreater(count, 4000)
