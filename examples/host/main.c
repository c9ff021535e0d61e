/* Parses a route, reads it, adds a step and encodes it again. The types come from route.json and
 * options.json. */
#include "route.h"

#include "frl_json.h"

#include <stdio.h>
#include <stdlib.h>

#define LONGEST_MESSAGE 512

static void print_step(const route_step *step, float speed) {
    switch (step->variant) {
    case ROUTE_STEP_IS_DRIVE: printf("drive for %.1f s\n", step->as.drive.metres / speed); break;
    case ROUTE_STEP_IS_LIFT: printf("lift a %s\n", route_step_lift_load_name(step->as.lift.load)); break;
    }
}

/* The schema says nothing of `vendor`, so it arrives as text. */
static frl_status print_horn(frl_context *cx, frl_json vendor) {
    const frl_node *settings;
    int64_t volume;
    frl_status status = frl_json_open(cx, &settings, vendor);
    if (frl_node_int64(&volume, frl_node_member(frl_node_member(settings, "horn"), "volume")))
        printf("horn at %lld\n", (long long)volume);
    return status;
}

static frl_status add_way_home(frl_context *cx, route *plan) {
    float outward = 0;
    for (size_t i = 0; i < plan->steps.count; i++)
        if (plan->steps.items[i].variant == ROUTE_STEP_IS_DRIVE)
            outward += plan->steps.items[i].as.drive.metres;
    route_step *step = FRL_APPEND(cx, plan->steps);
    if (!step) return FRL_NO_SPACE;
    *step = (route_step){.variant = ROUTE_STEP_IS_DRIVE, .as.drive.metres = outward};
    return FRL_SET_STRING(cx, plan->id, "there-and-back");
}

static frl_status handle(frl_context *cx, const char *json, size_t len) {
    route plan;
    frl_status status = route_parse(cx, &plan, json, len);
    if (status != FRL_OK) {
        char reason[256];
        frl_error_format(reason, sizeof reason, &cx->error, &route_schema, json, len);
        printf("refused: %s\n", reason);
        return status;
    }
    for (size_t i = 0; i < plan.steps.count; i++)
        print_step(&plan.steps.items[i], route_get_max_speed(&plan));
    if (plan.has_vendor) status = print_horn(cx, plan.vendor);
    if (status == FRL_OK) status = add_way_home(cx, &plan);

    char reply[LONGEST_MESSAGE];
    size_t reply_len;
    if (status == FRL_OK) status = route_encode(cx, &plan, reply, sizeof reply, &reply_len);
    if (status == FRL_OK) printf("%.*s\n", (int)reply_len, reply);
    return status;
}

int main(void) {
    static char memory[ROUTE_PARSE_MEMORY(LONGEST_MESSAGE) + FRL_JSON_OPEN_MEMORY(LONGEST_MESSAGE) +
                       ROUTE_ENCODE_MEMORY(LONGEST_MESSAGE)];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);

    const char *good = "{\"routeId\":\"there\",\"vendor\":{\"horn\":{\"volume\":3}},\"steps\":["
                       "{\"do\":\"drive\",\"metres\":2.5},{\"load\":\"crate\",\"do\":\"lift\"}]}";
    if (handle(&cx, good, strlen(good)) != FRL_OK) return EXIT_FAILURE;
    frl_context_reset(&cx);

    const char *bad = "{\"routeId\":\"there\",\"steps\":[{\"do\":\"lift\",\"load\":\"piano\"}]}";
    return handle(&cx, bad, strlen(bad)) == FRL_SCHEMA_VALIDATION ? EXIT_SUCCESS : EXIT_FAILURE;
}
