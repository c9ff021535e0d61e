/* Validates a good and a bad message with the code that ferrule-gen makes from thermostat.json. */
#include "thermostat.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static frl_status check(const char *json) {
    frl_context cx;
    /* The header says how much working memory a schema needs. This one needs none. */
    _Static_assert(THERMOSTAT_VALIDATE_MEMORY(4096) == 0, "give the context some memory");
    frl_context_init(&cx, NULL, 0);

    size_t len = strlen(json);
    frl_status status = thermostat_validate(&cx, json, len);

    char verdict[256] = "valid";
    if (status != FRL_OK) frl_error_format(verdict, sizeof verdict, &cx.error, &thermostat_schema, json, len);
    printf("%s\n    %s\n", json, verdict);
    return status;
}

int main(void) {
    const char *good =
        "{\"room\":\"hall\",\"mode\":\"heat\",\"schedule\":[{\"from\":\"06:30\",\"celsius\":20.7}]}";
    const char *bad =
        "{\"room\":\"hall\",\"mode\":\"heat\",\"schedule\":[{\"from\":\"06:30\",\"celsius\":207}]}";
    return check(good) == FRL_OK && check(bad) == FRL_SCHEMA_VALIDATION ? EXIT_SUCCESS : EXIT_FAILURE;
}
