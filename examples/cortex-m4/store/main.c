/* A node that keeps grants in a store. It answers each of these lines with its output, and then a status:
 *
 *     put JSON    list    get ID    tombstone ID    gc */
#include "../board.h"
#include "../records/sha256.h"
#include "frl_kinds.h"
#include "ram_disk.h"
#include "stand_ins.h"

static const frl_ports ports = {
    .sha256 = &sha256_port, .clock = &stand_in_clock, .entropy = &stand_in_entropy};
static const frl_records records = {
    .registry = &frl_kinds_only_capability_grant_spec, .ports = &ports, .algorithm = FRL_SHA256};

static const char *const operations[] = {"artifact.read", NULL};
static const char *const resources[] = {"*", NULL};
static const frl_authority reader = {"node", operations, resources, FRL_PRIVATE_OPERATIONAL};

static void send_line(frl_str text) {
    board_send(text.text, text.len);
    board_send("\n", 1);
}

static frl_status put(frl_job *job, const char *json) {
    frl_artifact stored;
    frl_status status =
        frl_store_put(job, &stored, &(frl_submission){.body = {json, strlen(json)}, .created_by = "node"});
    if (status == FRL_OK) send_line(stored.ref.digest);
    return status;
}

static frl_status get(frl_job *job, const char *id) {
    frl_artifact stored;
    frl_status status = frl_store_get(job, &stored, id, &reader);
    if (status == FRL_OK) send_line((frl_str){stored.body.text, stored.body.len});
    return status;
}

static frl_status send_id(void *user, const frl_listed *listed) {
    (void)user;
    send_line(frl_str_of(listed->id));
    return FRL_OK;
}

static void send_freed(void *user, const frl_finding *finding) {
    (void)user;
    send_line(frl_str_of(finding->name));
}

/* Gives what follows `word` at the start of the line, or NULL. */
static const char *after(const char *word, const char *line) {
    while (*word && *word == *line) word++, line++;
    return *word ? NULL : line;
}

static frl_status obey(frl_job *job, const char *line) {
    frl_gc_totals freed;
    if (after("put ", line)) return put(job, after("put ", line));
    if (after("get ", line)) return get(job, after("get ", line));
    if (after("tombstone ", line)) return frl_store_tombstone(job, after("tombstone ", line));
    if (after("list", line))
        return frl_store_list(job, send_id, NULL, (frl_list_query){.authority = &reader});
    if (after("gc", line)) return frl_store_gc(job, &freed, send_freed, false);
    send_line(frl_str_of("put JSON, list, get ID, tombstone ID or gc"));
    return FRL_OK;
}

int main(void) {
    static char memory[8 << 10];
    static frl_job job = {.memory = memory, .memory_size = sizeof memory};
    static frl_device device;
    ram_disk_format(STAND_IN_FLASH, STAND_IN_FLASH_SIZE);
    if (frl_device_init(&device, &ram_disk, "/grants", FRL_STORE_CREATE) != FRL_OK ||
        frl_store_open(&job, &device.storage, &records, FRL_STORE_CREATE, NULL) != FRL_OK)
        return 1;

    static char line[1024];
    for (size_t len; board_receive(line, sizeof line, &len); frl_job_clear(&job)) {
        frl_status status = FRL_LIMIT_EXCEEDED;
        if (len < sizeof line) {
            line[len] = '\0';
            status = obey(&job, line);
        }
        send_line(frl_str_of(frl_status_name(status)));
    }
    return 0;
}
