/* The host of test_upgrading.py. Its arguments are a mode and a text. */
#include "check.h"
#include "frl_hosted.h"
#include "frl_registry.h"
#include "frl_rule.h"
#include "kinds.h"
#include "kinds_read.h"

#define COPY_HEADER(type)                                                                                    \
    out->id = in->id;                                                                                        \
    out->place = in->place;                                                                                  \
    out->classification = (type##_classification)in->classification

frl_status reading_v1_0_0_to_v2_0_0(frl_context *cx, reading_v2_0_0 *out, const reading_v1_0_0 *in) {
    (void)cx;
    COPY_HEADER(reading_v2_0_0);
    out->kilopascal = in->bar * 100;
    return FRL_EQUALS(in->place, "fails") ? FRL_INVALID_TIME : FRL_OK;
}

#ifndef WITHOUT_A_STEP
frl_status reading_v2_0_0_to_v10_0_0(frl_context *cx, reading_v10_0_0 *out, const reading_v2_0_0 *in) {
    COPY_HEADER(reading);
    out->pascal_ = in->kilopascal * 1000;
    if (FRL_EQUALS(in->place, "loses its class")) out->classification = READING_CLASSIFICATION_PUBLIC;
    if (!FRL_EQUALS(in->place, "gets a new ID")) return FRL_OK;
    return FRL_SET_STRING(cx, out->id, "read_019b76da-a800-7000-8000-000000000001");
}
#endif

frl_status reading_v11_0_0_to_v10_0_0(frl_context *cx, reading_v10_0_0 *out, const reading_v11_0_0 *in) {
    (void)cx;
    COPY_HEADER(reading);
    out->pascal_ = in->hectopascal * 100;
    return FRL_OK;
}

static frl_status refuse_vacuum(const frl_subject *subject) {
    const reading *value = subject->value;
    return frl_blame(subject, "pascal", value->pascal_ == 0 ? FRL_ACCESS_DENIED : FRL_OK);
}

const frl_rule kinds_rules[] = {{"Reading", "1.0.0", NULL, NULL},
                                {"Reading", "10.0.0", refuse_vacuum, NULL},
                                {"Reading", "11.0.0", NULL, NULL},
                                {0}};

static const frl_records records = {.registry = &kinds, .ports = &frl_hosted_ports};

static frl_status stay(frl_context *cx, void *out, const void *in) {
    (void)cx;
    memcpy(out, in, sizeof(reading_v1_0_0));
    return FRL_OK;
}

static frl_status read_in(frl_context *cx, reading *out, frl_refusal *why, const char *mode, frl_json json) {
    if (strcmp(mode, "read") == 0) return kinds_read_reading(cx, out, why, &records, NULL, json);
    const frl_upgrade_step circle = {"1.0.0", "1.0.0", stay};
    const frl_upgrade_plan plan = {"Reading", "10.0.0", sizeof *out, &circle, strcmp(mode, "circle") == 0};
    return frl_record_read(cx, out, why, &records, &plan, NULL, json);
}

/* Tries each size of memory in turn: too little must give FRL_NO_SPACE, and nothing else. */
static void print_reading(const char *mode, frl_json json) {
    frl_status status = FRL_NO_SPACE;
    for (size_t size = 8; status == FRL_NO_SPACE; size += 8) {
        CHECK(size <= frl_record_memory(&kinds, json.len), "no size suffices");
        void *memory = malloc(size);
        frl_context cx;
        frl_context_init(&cx, memory, size);
        frl_mark before = frl_context_mark(&cx);
        reading value;
        frl_refusal why;
        status = read_in(&cx, &value, &why, mode, json);
        if (status == FRL_OK) {
            printf("%u Pa in %s\n", (unsigned)value.pascal_, value.place.text);
        } else {
            frl_mark after = frl_context_mark(&cx);
            CHECK(why.error.status == status && !value.id.text && memcmp(&before, &after, sizeof after) == 0,
                  "%zu bytes", size);
            char line[300];
            frl_refusal_describe(line, sizeof line, &why);
            if (status != FRL_NO_SPACE) puts(line);
        }
        free(memory);
    }
}

static void validate_in_parts(frl_json json) {
    static const frl_registry *const parts[] = {&kinds_only_capability_grant_spec, &kinds_own, NULL};
    static const frl_registry chosen = {.parts = parts};
    size_t size = frl_record_memory(&chosen, json.len);
    void *memory = malloc(size);
    frl_context cx;
    frl_context_init(&cx, memory, size);
    frl_verdict verdict;
    const frl_records few = {.registry = &chosen, .ports = &frl_hosted_ports};
    puts(frl_status_name(frl_record_validate(&cx, &verdict, &few, NULL, NULL, json)));
    free(memory);
}

int main(int argc, char **argv) {
    CHECK(argc == 3, "a mode and a text");
    frl_json json = {argv[2], strlen(argv[2])};
    if (strcmp(argv[1], "parts") == 0)
        validate_in_parts(json);
    else if (strcmp(argv[1], "digest") == 0)
        printf("%s %s\n", frl_registry_digest(&kinds, FRL_BLAKE2B_256),
               frl_registry_has_digest(&kinds, FRL_BLAKE2B_256, frl_str_of(argv[2])) ? "accepted"
                                                                                     : "refused");
    else
        print_reading(argv[1], json);
    return 0;
}
