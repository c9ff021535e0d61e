#include "frl_ports.h"
#include "frl_time.h"

frl_status frl_time_now(frl_time *out, const frl_ports *ports) {
    int64_t unix_ms;
    if (!ports->clock || !ports->clock->now(ports->clock->user, &unix_ms) || unix_ms < 0)
        return FRL_CLOCK_RANGE;
    *out = frl_time_of_ms(unix_ms);
    return FRL_OK;
}
