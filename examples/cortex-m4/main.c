/* A sensor node that answers each configuration with the one it will really use, or with why it refuses. */
#include "board.h"
#include "device_config.h"

#define LOW_POWER_INTERVAL_S 900

static char request[1024];
static char reply[DEVICE_CONFIG_ENCODED_MAX];

static void send_text(const char *text) {
    board_send(text, strlen(text));
}

static void refuse(const char *reason) {
    send_text("refused: ");
    send_text(reason);
}

static frl_status adapt(device_config *config) {
    if (config->mode == DEVICE_CONFIG_MODE_LOW_POWER &&
        device_config_get_report_interval_s(config) < LOW_POWER_INTERVAL_S) {
        config->report_interval_s = LOW_POWER_INTERVAL_S;
        config->has_report_interval_s = true;
    }

    config->has_tags = true;
    device_config_tags_item *tag = FRL_APPEND(NULL, config->tags);
    return tag ? FRL_SET_STRING(NULL, *tag, "applied") : FRL_NO_SPACE;
}

static void answer(size_t request_len) {
    static device_config config;
    frl_context cx;
    _Static_assert(DEVICE_CONFIG_PARSE_MEMORY(sizeof request) == 0, "give the context some memory");
    frl_context_init(&cx, NULL, 0);

    if (device_config_parse(&cx, &config, request, request_len) != FRL_OK) {
        frl_error_format(reply, sizeof reply, &cx.error, &device_config_schema, request, request_len);
        refuse(reply);
        return;
    }

    size_t reply_len = 0;
    frl_status status = adapt(&config);
    if (status == FRL_OK) status = device_config_encode(&cx, &config, reply, sizeof reply, &reply_len);
    if (status == FRL_OK)
        board_send(reply, reply_len);
    else
        refuse(frl_status_name(status));
}

int main(void) {
    for (size_t len; board_receive(request, sizeof request, &len);) {
        if (len <= sizeof request)
            answer(len);
        else
            refuse("the message is too long");
        send_text("\n");
    }
    return 0;
}
