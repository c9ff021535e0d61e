/* device_config as one would write it by hand over cJSON: every keyword of the schema is checked and a struct
 * is filled, in one walk over each object. What cJSON lets through, such as ill-formed UTF-8, stays
 * unchecked. */
#include "check.h"
#include "contender.h"

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define TEXT_BYTES(code_points) (4 * (code_points) + 1)

/* In each struct, bit n of `present` is set if member n was there. */
typedef struct sensor {
    unsigned present, kind;
    int64_t channel;
    double gain, alarm_above;
    bool alarm_above_is_null, enabled;
} sensor;

typedef struct mqtt {
    unsigned present;
    char host[TEXT_BYTES(64)];
    int64_t port;
    bool tls;
} mqtt;

typedef struct network {
    unsigned present;
    char ssid[TEXT_BYTES(32)];
    int64_t tx_power_dbm;
    mqtt mqtt;
} network;

typedef struct config {
    unsigned present, mode, log_level;
    char device_id[TEXT_BYTES(12)], label[TEXT_BYTES(32)], tags[4][TEXT_BYTES(16)];
    bool label_is_null;
    int64_t revision, issued_at, report_interval_s;
    network network;
    sensor sensors[8];
    size_t sensor_count, tag_count;
} config;

/* `names` ends in NULL. */
static bool find_name(unsigned *index, const char *name, const char *const *names) {
    for (*index = 0; names[*index]; ++*index)
        if (strcmp(name, names[*index]) == 0) return true;
    return false;
}

static bool read_enum(unsigned *out, const cJSON *item, const char *const *names) {
    return cJSON_IsString(item) && find_name(out, item->valuestring, names);
}

static bool read_bool(bool *out, const cJSON *item) {
    *out = cJSON_IsTrue(item);
    return cJSON_IsBool(item);
}

static bool read_number(double *out, const cJSON *item, double min, double max) {
    *out = item->valuedouble;
    return cJSON_IsNumber(item) && *out >= min && *out <= max;
}

static bool read_integer(int64_t *out, const cJSON *item, double min, double max) {
    double number;
    if (!read_number(&number, item, min, max)) return false;
    *out = (int64_t)number;
    return (double)*out == number;
}

static bool read_text(char *out, const cJSON *item, size_t min, size_t max) {
    if (!cJSON_IsString(item)) return false;
    size_t len = 0, code_points = 0;
    for (; item->valuestring[len]; len++) code_points += (item->valuestring[len] & 0xc0) != 0x80;
    if (code_points < min || code_points > max || len >= TEXT_BYTES(max)) return false;
    memcpy(out, item->valuestring, len + 1);
    return true;
}

static bool is_device_id(const char *id) {
    for (size_t i = 0; i < 3; i++)
        if (id[i] < 'A' || id[i] > 'Z') return false;
    return id[3] == '-' && strspn(id + 4, "0123456789abcdef") == 8;
}

typedef bool member_reader(void *out, unsigned index, const cJSON *item);

/* Refuses unknown and repeated members. The first `required` names must be there. */
static bool read_object(void *out, unsigned *present, const cJSON *object, const char *const *names,
                        unsigned required, member_reader *read_member) {
    if (!cJSON_IsObject(object)) return false;
    *present = 0;
    for (const cJSON *item = object->child; item; item = item->next) {
        unsigned index;
        if (!find_name(&index, item->string, names) || *present >> index & 1) return false;
        if (!read_member(out, index, item)) return false;
        *present |= 1U << index;
    }
    return (~*present & ((1U << required) - 1)) == 0;
}

static const char *const sensor_names[] = {"channel", "kind", "gain", "alarmAbove", "enabled", NULL};

static bool read_sensor_member(void *target, unsigned index, const cJSON *item) {
    enum { CHANNEL, KIND, GAIN, ALARM_ABOVE };
    static const char *const kinds[] = {"temperature", "humidity", "pressure", "co2", NULL};
    sensor *out = target;
    switch (index) {
    case CHANNEL: return read_integer(&out->channel, item, 0, 15);
    case KIND: return read_enum(&out->kind, item, kinds);
    case GAIN: return read_number(&out->gain, item, 0, 100) && out->gain > 0;
    case ALARM_ABOVE:
        out->alarm_above_is_null = cJSON_IsNull(item);
        return out->alarm_above_is_null || read_number(&out->alarm_above, item, -1000, 200000);
    default: return read_bool(&out->enabled, item);
    }
}

static const char *const mqtt_names[] = {"host", "tls", "port", NULL};

static bool read_mqtt_member(void *target, unsigned index, const cJSON *item) {
    enum { HOST, TLS };
    mqtt *out = target;
    switch (index) {
    case HOST: return read_text(out->host, item, 1, 64);
    case TLS: return read_bool(&out->tls, item);
    default: return read_integer(&out->port, item, 1, 65535);
    }
}

static const char *const network_names[] = {"ssid", "mqtt", "txPowerDbm", NULL};

static bool read_network_member(void *target, unsigned index, const cJSON *item) {
    enum { SSID, MQTT };
    network *out = target;
    switch (index) {
    case SSID: return read_text(out->ssid, item, 1, 32);
    case MQTT: return read_object(&out->mqtt, &out->mqtt.present, item, mqtt_names, 2, read_mqtt_member);
    default: return read_integer(&out->tx_power_dbm, item, -20, 20);
    }
}

static bool read_sensors(config *out, const cJSON *array) {
    if (!cJSON_IsArray(array)) return false;
    for (const cJSON *item = array->child; item; item = item->next) {
        if (out->sensor_count == COUNT(out->sensors)) return false;
        sensor *next = &out->sensors[out->sensor_count++];
        if (!read_object(next, &next->present, item, sensor_names, 3, read_sensor_member)) return false;
    }
    return out->sensor_count > 0;
}

static bool read_tags(config *out, const cJSON *array) {
    if (!cJSON_IsArray(array)) return false;
    for (const cJSON *item = array->child; item; item = item->next)
        if (out->tag_count == COUNT(out->tags) || !read_text(out->tags[out->tag_count++], item, 0, 16))
            return false;
    return true;
}

static const char *const config_names[] = {"deviceId",        "revision", "issuedAt", "mode",
                                           "network",         "sensors",  "label",    "logLevel",
                                           "reportIntervalS", "tags",     NULL};

static bool read_config_member(void *target, unsigned index, const cJSON *item) {
    enum { DEVICE_ID, REVISION, ISSUED_AT, MODE, NETWORK, SENSORS, LABEL, LOG_LEVEL, REPORT_INTERVAL };
    static const char *const modes[] = {"normal", "low-power", "maintenance", NULL};
    static const char *const log_levels[] = {"error", "warn", "info", "debug", NULL};
    config *out = target;
    switch (index) {
    case DEVICE_ID: return read_text(out->device_id, item, 12, 12) && is_device_id(out->device_id);
    case REVISION: return read_integer(&out->revision, item, 0, 4294967295.0);
    case ISSUED_AT: return read_integer(&out->issued_at, item, 0, 9007199254740991.0);
    case MODE: return read_enum(&out->mode, item, modes);
    case NETWORK:
        return read_object(&out->network, &out->network.present, item, network_names, 2, read_network_member);
    case SENSORS: return read_sensors(out, item);
    case LABEL:
        out->label_is_null = cJSON_IsNull(item);
        return out->label_is_null || read_text(out->label, item, 0, 32);
    case LOG_LEVEL: return read_enum(&out->log_level, item, log_levels);
    case REPORT_INTERVAL: return read_integer(&out->report_interval_s, item, 1, 86400);
    default: return read_tags(out, item);
    }
}

config parsed; /* External, so that the stores are not optimised away. */

void contender_prepare(const document *documents, size_t count) {
    (void)documents, (void)count;
}

tally contender_pass(const document *documents, size_t count) {
    tally done = {0};
    for (size_t i = 0; i < count; i++) {
        cJSON *tree = cJSON_ParseWithLength(documents[i].json, documents[i].len);
        parsed.sensor_count = parsed.tag_count = 0;
        done.accepted += read_object(&parsed, &parsed.present, tree, config_names, 6, read_config_member);
        cJSON_Delete(tree);
    }
    return done;
}
