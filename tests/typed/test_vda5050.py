"""A VDA 5050 order handler, written against the header of the unedited schema."""

import json
import unittest

from support import exact_json
from support.places import outside_data
from support.typed import run

# Lists the released nodes with their actions, then releases the horizon as an order update would.
HANDLER = r"""
    static char text[4096];
    EXPECT(doc_parse(&cx, &v, text, fread(text, 1, sizeof text, stdin)) == FRL_OK);
    EXPECT(v.edges.count + 1 == v.nodes.count);
    for (size_t n = 0; n < v.nodes.count && v.nodes.items[n].released; n++) {
        const doc_node *node = &v.nodes.items[n];
        printf("%s", node->node_id.text);
        if (node->has_node_position) printf(" at %g,%g", node->node_position.x, node->node_position.y);
        for (size_t i = 0; i < node->actions.count; i++) {
            const doc_action *action = &node->actions.items[i];
            printf(" %s %s", doc_action_blocking_type_name(action->blocking_type), action->action_type.text);
            for (size_t j = 0; j < action->action_parameters.count; j++) {
                const doc_action_action_parameters_item *parameter = &action->action_parameters.items[j];
                if (parameter->value.variant == DOC_ACTION_ACTION_PARAMETERS_ITEM_VALUE_IS_NUMBER)
                    printf(" %s=%g", parameter->key.text, parameter->value.as.number);
            }
        }
        puts("");
    }

    v.order_update_id++;
    doc_edge *edge = &v.edges.items[0];
    edge->released = v.nodes.items[1].released = edge->has_maximum_speed = true;
    edge->maximum_speed = 0.8;
    doc_action *beep = FRL_APPEND(&cx, edge->actions);
    SET(beep->action_type, "beep");
    SET(beep->action_id, "a2");
    beep->blocking_type = DOC_ACTION_BLOCKING_TYPE_SOFT;
    EXPECT(ENCODED(v) == FRL_OK);
    printf("%.*s\n", (int)output_len, output);

    edge->has_orientation = true;
    edge->orientation = DOC_EDGE_ORIENTATION_MAX + 1;
    EXPECT(ENCODED(v) == FRL_SCHEMA_VALIDATION && cx.error.keyword == FRL_KW_MAXIMUM);
"""


class Order(unittest.TestCase):
    def test_handler(self):
        schema = exact_json.loads((outside_data("firmware") / "vda5050/order.schema.json").read_bytes())
        parameters = [{"key": "height", "value": 0.25}, {"key": "load", "value": {"id": 7}}]
        pick = {
            "actionType": "pick",
            "actionId": "a1",
            "blockingType": "HARD",
            "actionParameters": parameters,
        }
        position = {"x": 1.5, "y": -2, "mapId": "hall"}
        dock = {
            "nodeId": "dock",
            "sequenceId": 0,
            "released": True,
            "nodePosition": position,
            "actions": [pick],
        }
        shelf = {"nodeId": "shelf", "sequenceId": 2, "released": False, "actions": []}
        edge = {"edgeId": "e", "sequenceId": 1, "released": False, "actions": [], "vendorLane": [3]}
        order = {
            "headerId": 1,
            "timestamp": "2026-01-02T03:04:05.006Z",
            "version": "3.0.0",
            "manufacturer": "m",
            "serialNumber": "s",
            "orderId": "o",
            "orderUpdateId": 0,
            "nodes": [dock, shelf],
            "edges": [edge],
        }
        base, update = run(schema, HANDLER, stdin=json.dumps(order).encode()).splitlines()

        self.assertEqual(base, "dock at 1.5,-2 HARD pick height=0.25")
        beep = {"actionType": "beep", "actionId": "a2", "blockingType": "SOFT"}
        order["orderUpdateId"] = 1
        shelf["released"] = True
        edge.update(released=True, maximumSpeed=0.8, actions=[beep])
        self.assertEqual(json.loads(update), order)
