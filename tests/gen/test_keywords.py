"""Each keyword, on both sides of what it allows. The verdicts follow the drafts' specifications."""

import unittest

from support.harness import CLANG, GCC, INVALID, VALID, Group, Instance
from support.verdicts import assert_verdicts

# A schema, then valid instances and invalid ones. Spaces separate the instances.
CURRENT = [
    ("true", "null {}", ""),
    ("false", "", "null {}"),
    ('{"type":"integer"}', "1 1.0 -0 1e2 12.5e1", '1.5 1e-1 "1" true'),
    ('{"type":["number","null"]}', "1.5 1e400 null", '"1" false []'),
    ('{"type":["boolean","string","array","object"]}', 'true false "" [] {}', "0 null"),
    ('{"const":{"a":[1,"b"]}}', r'{"a":[1.0,"\u0062"]}', '{"a":[1]} {"a":["b",1]} {"a":[1,"b"],"c":0} {}'),
    ('{"enum":[1,"1",false,null,[],{}]}', '1.0 "1" false null [] {}', 'true 0 "" [0] {"":0}'),
    ('{"const":9007199254740993}', "9007199254740993", "9007199254740992"),
    ('{"minimum":-1.5,"maximum":2}', '-1.5 2.0 "9"', "-1.51 2.00000000000000000001"),
    ('{"exclusiveMinimum":0,"exclusiveMaximum":1}', "1e-400 0.99999999999999999999", "0 -0 1"),
    ('{"multipleOf":0.01}', "0.07 0 -19.99 1e400", "0.075 1e-3"),
    ('{"minLength":2,"maxLength":3}', r'"ab" "😀😀😀" "\ud83d\ude00\n" 1', r'"😀" "\u0061" "abcd"'),
    ('{"pattern":"b+c$"}', r'"abbc" "\u0062c" 1', r'"bcd" "bc\n"'),
    ('{"format":"date"}', '"tomorrow"', ""),
    ('{"minItems":1,"maxItems":2}', "[0] [0,[]] {}", "[] [0,0,0]"),
    ('{"uniqueItems":true}', '[1,true,"1"] [[1,2],[2,1]]', '[1,1.0] [{"a":1,"b":2},0,{"b":2,"a":1}]'),
    ('{"prefixItems":[{"type":"string"}],"items":{"type":"null"}}', '[] [""] ["",null]', '[null] ["",""]'),
    ('{"contains":{"const":1}}', "[0,1] {}", "[] [0]"),
    ('{"contains":{"const":1},"minContains":2,"maxContains":3}', "[1,0,1] [1,1,1]", "[1] [1,1,1,1]"),
    ('{"contains":false,"minContains":0}', "[] [1]", ""),
    ('{"minProperties":1,"maxProperties":2}', '{"a":0} {"a":0,"b":0} []', '{} {"a":0,"b":0,"c":0}'),
    ('{"required":["a",""]}', r'{"":0,"\u0061":null} []', '{"a":0} {"":0,"A":0}'),
    ('{"properties":{"a":{"type":"null"},"b":false}}', '{} {"a":null,"c":0}', '{"a":0} {"b":null}'),
    (
        (
            '{"properties":{"ab":{"maximum":5}},"patternProperties":{"^a":{"minimum":1},"b$":{"type":"integer"}},'
            '"additionalProperties":{"type":"null"}}'
        ),
        '{"ab":5} {"ax":1.5} {"xb":0} {"axb":6} {"x":null}',
        '{"ab":6} {"ab":0} {"ab":1.5} {"axb":0} {"axb":1.5} {"x":1}',
    ),
    ('{"propertyNames":{"maxLength":1}}', r'{"\u0061":"long"}', '{"ab":0}'),
    ('{"dependentRequired":{"a":["b"]}}', '{} {"b":0} {"b":0,"a":0}', '{"a":0}'),
    ('{"dependentSchemas":{"a":{"maxProperties":1}}}', '{"a":0} {"b":0,"c":0}', '{"b":0,"a":0}'),
    ('{"allOf":[{"minimum":1},{"multipleOf":2}]}', "2", "0 1"),
    ('{"anyOf":[{"minimum":5},{"multipleOf":2}]}', "2 5 6", "1"),
    ('{"oneOf":[{"minimum":5},{"multipleOf":2}]}', "2 5", "1 6 null"),
    ('{"not":{"items":{"type":"null"}}}', "[null,0]", "[] [null] 0"),
    ('{"if":{"minimum":5},"then":{"multipleOf":2},"else":{"multipleOf":3}}', "3 8", "2 9"),
    (
        '{"anyOf":[{"properties":{"a":{"const":1}}},{"properties":{"b":true}}],"unevaluatedProperties":false}',
        '{"a":1,"b":0} {"b":0}',
        '{"a":2} {"c":0}',
    ),
    ('{"prefixItems":[true],"contains":{"const":1},"unevaluatedItems":false}', "[0,1,1]", "[1,0]"),
    ('{"type":"array","items":{"$ref":"#"}}', "[[],[[]]]", "[[],[[0]]]"),
    ('{"$ref":"#/$defs/a~1b%20","$defs":{"a/b ":{"minimum":1}},"maximum":2}', "1 2", "0 3"),
    ('{"$ref":"#a","$defs":{"x":{"$anchor":"a","type":"null"}}}', "null", "0"),
    (
        (
            '{"$id":"urn:outer","$ref":"urn:list","$defs":{"a":{"$dynamicAnchor":"item","type":"null"},"list":'
            '{"$id":"urn:list","items":{"$dynamicRef":"#item"},"$defs":{"a":{"$dynamicAnchor":"item"}}}}}'
        ),
        "[null]",
        "[0]",
    ),
    ('{"contentMediaType":"application/json","contentSchema":false,"default":0,"readOnly":true}', '"{"', ""),
    ('{"maxLength":1e999999999,"maxItems":1e30,"contains":{},"maxContains":1e5000}', '"abc" [1]', "[]"),
    ('{"maxItems":0}', "[]", "[0]"),
    ('{"minLength":1e999999999,"minProperties":18446744073709551616}', "0", '"" {}'),
    # The entries' type is that of the pattern alone, so their required member has no field.
    (
        (
            '{"patternProperties":{"^p":{"properties":{"a":{"type":"integer"}}}},"allOf":['
            '{"patternProperties":{"q$":true},"additionalProperties":{"required":["b"]}}],'
            '"additionalProperties":false}'
        ),
        '{"p":{"a":1,"b":2,"c":3}} {"pq":{"a":1}}',
        '{"p":{"a":1}}',
    ),
]

OLDER = [
    (
        "2019-09",
        (
            '{"$id":"urn:outer","$recursiveAnchor":true,"$ref":"urn:list","maxItems":1,'
            '"$defs":{"list":{"$id":"urn:list","$recursiveAnchor":true,"items":{"$recursiveRef":"#"}}}}'
        ),
        "[[0]]",
        "[[0,0]]",
    ),
    ("2019-09", '{"contains":{"const":1},"unevaluatedItems":false}', "", "[1]"),
    ("7", '{"items":[{"type":"null"}],"additionalItems":false}', "[] [null]", "[0] [null,null]"),
    (
        "7",
        '{"dependencies":{"a":["b"],"c":{"maxProperties":1}}}',
        '{"a":0,"b":0} {"c":0}',
        '{"a":0} {"b":0,"c":0}',
    ),
    ("7", '{"$ref":"#/definitions/a","maximum":1,"definitions":{"a":{"minimum":1}}}', "2", "0"),
    ("7", '{"properties":{"a":{"$id":"#/a","type":"null"},"b":{"$id":"#/a"}}}', '{"b":0}', '{"a":0}'),
    ("6", '{"if":true,"then":false}', "0", ""),
    ("4", '{"minimum":0,"exclusiveMinimum":true,"maximum":1,"exclusiveMaximum":false}', "0.5 1", "0 2"),
    ("4", '{"const":0,"items":{"$ref":"#a"},"definitions":{"x":{"id":"#a","type":"null"}}}', "[null]", "[0]"),
    ("4", '{"properties":{"a":{"id":"x","type":"null"},"b":{"id":"x"}}}', '{"b":0}', '{"a":0}'),
]


def group(schema, valid, invalid, **options):
    sides = ((valid, VALID), (invalid, INVALID))
    instances = [Instance(text.encode(), status) for texts, status in sides for text in texts.split()]
    return Group(schema, schema.encode(), instances, options)


class Keywords(unittest.TestCase):
    def test_verdicts(self):
        groups = [group(*case) for case in CURRENT]
        groups += [group(*case, draft=draft) for draft, *case in OLDER]
        groups.append(group('{"format":"date"}', '"2024-02-29" 0', '"2023-02-29"', assert_formats=True))
        assert_verdicts(groups, GCC, CLANG)
