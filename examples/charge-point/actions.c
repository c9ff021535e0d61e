#include "actions.h"

#include "board.h"

enum { MOST_TOKENS = 5000, REPORTED_VARIABLES = 200 };

static union {
    ocpp_send_local_list_request send_local_list;
    ocpp_get_base_report_request get_base_report;
} request;

frl_status send_bytes(void *to, const void *bytes, size_t len) {
    (void)to;
    board_send(bytes, len);
    return FRL_OK;
}

void send_text(const char *text) {
    board_send(text, strlen(text));
}

/* The local list. A real charge point has two banks of flash, and writes the tokens to the idle one. This
 * one only counts them. */

typedef struct bank {
    int64_t version;
    size_t token_count;
} bank;

static bank staged, committed;

/* A later byte may still make the request invalid, so a token is only staged here. */
static frl_status stage_token(void *user, size_t index, const ocpp_authorization_data *entry) {
    (void)user, (void)entry;
    if (index >= MOST_TOKENS) return FRL_LIMIT_EXCEEDED;
    staged.token_count++;
    return FRL_OK;
}

static void begin_send_local_list(frl_context *cx, frl_stream *in) {
    static const ocpp_handlers handlers = {.send_local_list_request_local_authorization_list = stage_token};
    staged.token_count = 0;
    ocpp_set_handlers(cx, &handlers);
    ocpp_send_local_list_request_parse_begin(cx, in, &request.send_local_list);
}

static frl_status commit_local_list(frl_context *cx) {
    ocpp_send_local_list_response response = {.status = OCPP_SEND_LOCAL_LIST_STATUS_ENUM_TYPE_FAILED};
    if (request.send_local_list.update_type == OCPP_UPDATE_ENUM_TYPE_FULL) {
        staged.version = request.send_local_list.version_number;
        committed = staged;
        response.status = OCPP_SEND_LOCAL_LIST_STATUS_ENUM_TYPE_ACCEPTED;
    }
    return ocpp_send_local_list_response_write(cx, &response, send_bytes, NULL);
}

static frl_status tell_list_version(frl_context *cx) {
    const ocpp_get_local_list_version_response response = {.version_number = committed.version};
    return ocpp_get_local_list_version_response_write(cx, &response, send_bytes, NULL);
}

/* The report. */

static void begin_get_base_report(frl_context *cx, frl_stream *in) {
    ocpp_get_base_report_request_parse_begin(cx, in, &request.get_base_report);
}

static frl_status accept_report(frl_context *cx) {
    const ocpp_get_base_report_response response = {.status =
                                                        OCPP_GENERIC_DEVICE_MODEL_STATUS_ENUM_TYPE_ACCEPTED};
    return ocpp_get_base_report_response_write(cx, &response, send_bytes, NULL);
}

static frl_str decimal(char *end, size_t number) {
    char *start = end;
    do *--start = (char)('0' + number % 10);
    while (number /= 10);
    return (frl_str){start, (size_t)(end - start)};
}

/* What this puts in the context is freed once the item has been sent. */
static frl_status describe_variable(void *user, size_t index, ocpp_report_data_type *item) {
    frl_context *cx = user;
    char digits[20];
    item->component.name = frl_str_of("LocalAuthListCtrlr");
    item->variable.name = frl_str_of(index == 0 ? "Entries" : "Spare");
    ocpp_variable_attribute_type *attribute = FRL_APPEND(cx, item->variable_attribute);
    if (!attribute) return FRL_NO_SPACE;
    attribute->has_value = true;
    return FRL_SET_STR(cx, attribute->value,
                       decimal(digits + sizeof digits, index == 0 ? committed.token_count : index));
}

static frl_status send_report(frl_context *cx) {
    const ocpp_notify_report_request report = {
        .request_id = request.get_base_report.request_id,
        .generated_at = 0, /* This board has no clock. */
        .has_report_data = true,
        .report_data = {.count = REPORTED_VARIABLES, .get = describe_variable, .user = cx},
    };
    send_text("[2,\"report\",\"NotifyReport\",");
    const frl_status status = ocpp_notify_report_request_write(cx, &report, send_bytes, NULL);
    send_text("]\n");
    return status;
}

const action *find_action(frl_str name) {
    static const action actions[] = {
        {"SendLocalList", &ocpp_send_local_list_request_schema, begin_send_local_list, commit_local_list,
         NULL},
        {"GetLocalListVersion", &ocpp_get_local_list_version_request_schema,
         ocpp_get_local_list_version_request_validate_begin, tell_list_version, NULL},
        {"GetBaseReport", &ocpp_get_base_report_request_schema, begin_get_base_report, accept_report,
         send_report},
    };
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++)
        if (FRL_EQUALS(name, actions[i].name)) return &actions[i];
    return NULL;
}
