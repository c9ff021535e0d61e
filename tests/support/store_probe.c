/* Firmware that validates the record on each line, and then uses a store on the device port, unless
 * PROBE_NO_STORE is set. With PROBE_BLOBS, a line is instead a blob's size and the job's memory, as hex.
 *
 * It answers with the status and the stack that was used, and at the end sends the store's files. */
#include "board.h"
#include "frl_kinds.h"
#include "internal/layers/frl_hex.h"
#include "internal/layers/frl_result.h"
#include "records/sha256.h"
#include "store/ram_disk.h"
#include "store/stand_ins.h"

extern volatile uint32_t stack_bottom[];
enum { UNTOUCHED = 0x5a5a5a5a };

static const frl_ports ports = {
    .sha256 = &sha256_port, .clock = &stand_in_clock, .entropy = &stand_in_entropy};
static const frl_records records = {
    .registry = &frl_kinds_only_credential_ref, .ports = &ports, .algorithm = FRL_SHA256};
static char memory[8 << 10];

static void send_number(uint32_t number) {
    board_send(&number, sizeof number);
}

#ifndef PROBE_NO_STORE
static const char *const operations[] = {"artifact.read", NULL};
static const char *const resources[] = {"*", NULL};
static const frl_authority reader = {"probe", operations, resources, FRL_SECRET_REFERENCE};
static frl_device device;
static frl_job job;

static frl_status open_store(size_t memory_size) {
    job = (frl_job){.memory = memory, .memory_size = memory_size};
    FRL_REQUIRE(frl_device_init(&device, &ram_disk, "/store", FRL_STORE_CREATE));
    return frl_store_open(&job, &device.storage, &records, FRL_STORE_CREATE, NULL);
}
#endif

#ifdef PROBE_BLOBS
static frl_status give(void *from, void *buf, size_t cap, size_t *len, uint64_t offset) {
    *len = FRL_LESSER(cap, *(size_t *)from - (size_t)offset);
    for (size_t i = 0; i < *len; i++) ((uint8_t *)buf)[i] = (uint8_t)(((size_t)offset + i) % 251);
    return FRL_OK;
}

static frl_status take(void *to, const void *bytes, size_t len) {
    size_t *offset = to;
    for (size_t i = 0; i < len; i++)
        if (((const uint8_t *)bytes)[i] != (*offset)++ % 251) return FRL_INTERNAL_ERROR;
    return FRL_OK;
}

static FRL_NOINLINE frl_status use(const char *line, size_t len) {
    uint32_t asked[2];
    if (len != 2 * sizeof asked || !frl_hex_read((uint8_t *)asked, sizeof asked, line))
        return FRL_INTERNAL_ERROR;
    size_t size = asked[0];
    size_t received = 0;
    frl_blob blob;
    ram_disk_format(STAND_IN_FLASH, STAND_IN_FLASH_SIZE);
    FRL_REQUIRE(open_store(asked[1]));
    FRL_REQUIRE(frl_store_put_blob(&job, &blob, (frl_source){give, &size, false}, FRL_PUBLIC, NULL));
    frl_job_clear(&job);
    frl_digest_text digest = frl_digest_format(&blob.digest);
    FRL_REQUIRE(frl_store_stream_blob(&job, &blob, take, &received,
                                      (frl_blob_query){.digest = digest.text, .authority = &reader}));
    return received == size ? FRL_OK : FRL_INTERNAL_ERROR;
}
#else
#ifndef PROBE_NO_STORE
static frl_status ignore_listed(void *user, const frl_listed *listed) {
    (void)user, (void)listed;
    return FRL_OK;
}

static frl_status discard(void *to, const void *bytes, size_t len) {
    (void)to, (void)bytes, (void)len;
    return FRL_OK;
}

/* Every other record is tombstoned and collected. */
static FRL_NOINLINE frl_status keep(frl_json record, const char *id) {
    static unsigned count;
    static frl_artifact artifact;
    FRL_REQUIRE(open_store(sizeof memory));
    FRL_REQUIRE(frl_store_put(&job, &artifact, &(frl_submission){.body = record, .created_by = "probe"}));
    frl_job_clear(&job);
    FRL_REQUIRE(frl_store_get(&job, &artifact, id, &reader));
    frl_job_clear(&job);
    FRL_REQUIRE(frl_store_list(&job, ignore_listed, NULL, (frl_list_query){.authority = &reader}));
    if (count++ % 2) FRL_REQUIRE(frl_store_tombstone(&job, id));
    FRL_REQUIRE(frl_store_gc(&job, &(frl_gc_totals){0}, NULL, false));
    frl_blob blob;
    frl_str bytes = frl_str_of(id);
    FRL_REQUIRE(frl_store_put_blob(&job, &blob, frl_source_of(&bytes), FRL_PUBLIC, NULL));
    frl_digest_text digest = frl_digest_format(&blob.digest);
    return frl_store_stream_blob(&job, &blob, discard, NULL,
                                 (frl_blob_query){.digest = digest.text, .authority = &reader});
}
#endif

static FRL_NOINLINE frl_status use(const char *line, size_t len) {
    static frl_context cx;
    static frl_verdict verdict;
    frl_context_init(&cx, memory, sizeof memory);
    FRL_REQUIRE(frl_record_validate(&cx, &verdict, &records, NULL, NULL, (frl_json){line, len}));
#ifdef PROBE_NO_STORE
    return FRL_OK;
#else
    static char id[FRL_ID_SIZE(16)];
    memcpy(id, verdict.id.text, verdict.id.len);
    return keep((frl_json){line, len}, id);
#endif
}
#endif

/* Each file is its path, a NUL, its size and its bytes. `folder` has room for the paths below it. */
static bool send_entry(void *folder, const char *name) { /* NOLINT(misc-no-recursion) */
    char *path = folder;
    char *end = path + strlen(path);
    *end = '/';
    memcpy(end + 1, name, strlen(name) + 1);
    max_align_t file[2];
    uint64_t size;
    if (ram_disk.open(NULL, file, &size, path) == 0) {
        board_send(path, strlen(path) + 1);
        send_number((uint32_t)size);
        for (ptrdiff_t len; (len = ram_disk.read(NULL, file, memory, sizeof memory)) > 0;)
            board_send(memory, (size_t)len);
    } else {
        ram_disk.list(NULL, path, send_entry, path);
    }
    *end = '\0';
    return true;
}

int main(void) {
    static char line[1024];
    ram_disk_format(STAND_IN_FLASH, STAND_IN_FLASH_SIZE);
    for (size_t len; board_receive(line, sizeof line, &len);) {
        volatile uint32_t *top;
        __asm__ volatile("mov %0, sp" : "=r"(top));
        volatile uint32_t *word = stack_bottom;
        while (word < top) *word++ = UNTOUCHED;
        frl_status status = use(line, len);
        for (word = stack_bottom; *word == UNTOUCHED;) word++;
        send_number(status);
        send_number((uint32_t)(top - word) * sizeof *word);
    }
    line[0] = '\0';
    send_entry(line, "store");
    return 0;
}
