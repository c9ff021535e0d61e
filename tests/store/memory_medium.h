/* Stores in memory that promise no more than frl_storage.h asks. One port has a single lock, as a device
 * does. The other has none, as an object store does, and can lose replies and carry out requests late. */
#ifndef MEMORY_MEDIUM_H
#define MEMORY_MEDIUM_H

#include "medium.h"

enum { MOST_KEYS = 512, MOST_LATE = 64, KEY_SIZE = 128 };

typedef struct bytes {
    struct bytes *older; /* They all last until the medium is erased. */
    size_t size;
    char data[];
} bytes;

/* One change to a key. Without `value` it is a removal. */
typedef struct request {
    char key[KEY_SIZE];
    const bytes *value;
    enum { ALWAYS, IF_FREE, IF_TAGGED } condition;
    frl_object_tag tag;
} request;

static struct memory {
    request keys[MOST_KEYS], late[MOST_LATE];
    size_t key_count, late_count;
    bytes *newest;
    bool is_locked;
    uint64_t mishaps; /* The seed of lost replies and late requests, or 0 for none. */
} memory;

typedef struct memory_object {
    request request;
    bytes *filling;
    size_t filled;
    bool is_lock;
} memory_object;

static void memory_key(char *out, const char *store, frl_place place) {
    snprintf(out, KEY_SIZE, "%s/%s%s%s", store, place.folder, *place.folder ? "/" : "", place.name);
}

static request *memory_entry(const char *key) {
    for (size_t i = 0; i < memory.key_count; i++)
        if (strcmp(memory.keys[i].key, key) == 0) return &memory.keys[i];
    return NULL;
}

/* Equal bytes have equal tags, as on S3. */
static frl_object_tag memory_tag(const bytes *value) {
    uint64_t hash = 0;
    for (size_t i = 0; i < FRL_LESSER(value->size, 512U); i++)
        hash = hash * 1099511628211U + (uint8_t)value->data[i];
    frl_object_tag tag = {{0}};
    snprintf(tag.text, sizeof tag.text, "%llx", (unsigned long long)hash);
    return tag;
}

static frl_status memory_apply(const request *change) {
    request *entry = memory_entry(change->key);
    if (change->condition == IF_FREE && entry) return FRL_OUTPUT_EXISTS;
    if (change->condition == IF_TAGGED && (!entry || strcmp(entry->tag.text, change->tag.text) != 0))
        return FRL_OUTPUT_EXISTS;
    if (!change->value) {
        if (entry) *entry = memory.keys[--memory.key_count];
        return FRL_OK;
    }
    CHECK(memory.key_count < MOST_KEYS, "too many keys");
    if (!entry) entry = &memory.keys[memory.key_count++];
    *entry = *change;
    entry->tag = memory_tag(change->value);
    return FRL_OK;
}

static void memory_deliver_late(bool delivers_all) {
    while (memory.late_count > 0 && (delivers_all || next_random(&memory.mishaps) % 200 == 0)) {
        request *chosen = &memory.late[next_random(&memory.mishaps) % memory.late_count];
        memory_apply(chosen);
        *chosen = memory.late[--memory.late_count];
    }
}

static frl_status memory_send(const request *change) {
    unsigned luck = memory.mishaps ? (unsigned)(next_random(&memory.mishaps) % 40) : 40;
    /* A removal often has a first try that is still on its way. */
    if (memory.mishaps && memory.late_count < MOST_LATE && (luck == 0 || (!change->value && luck < 30)))
        memory.late[memory.late_count++] = *change;
    if (luck == 0) return FRL_IO_ERROR;
    frl_status status = memory_apply(change);
    return luck == 1 ? FRL_IO_ERROR : luck == 2 && change->value ? FRL_OUTPUT_EXISTS : status;
}

static frl_status memory_list(void *store, const char *folder, frl_visitor *visit, void *visitor) {
    char prefix[KEY_SIZE];
    memory_key(prefix, store, (frl_place){folder, ""});
    char(*names)[FRL_NAME_SIZE] = malloc((memory.key_count + 1) * sizeof *names);
    CHECK(names, "no memory");
    size_t count = 0;
    for (size_t i = 0; i < memory.key_count; i++) {
        if (strncmp(memory.keys[i].key, prefix, strlen(prefix)) != 0) continue;
        const char *rest = memory.keys[i].key + strlen(prefix);
        snprintf(names[count], sizeof *names, "%.*s", (int)strcspn(rest, "/"), rest);
        size_t same = 0;
        while (strcmp(names[same], names[count]) != 0) same++;
        count += same == count;
    }
    frl_status status = count ? FRL_OK : FRL_ARTIFACT_UNAVAILABLE;
    for (size_t i = 0; i < count && status == FRL_OK; i++) status = visit(visitor, names[i]);
    free(names);
    return status;
}

static frl_status memory_open(void *store, void *object, frl_object_facts *facts, frl_place place) {
    memory_deliver_late(false);
    char key[KEY_SIZE];
    memory_key(key, store, place);
    const request *entry = memory_entry(key);
    if (!entry) return FRL_ARTIFACT_UNAVAILABLE;
    *(memory_object *)object = (memory_object){.request = *entry};
    facts->size = entry->value->size;
    facts->tag = entry->tag;
    return FRL_OK;
}

static frl_status memory_find(void *store, frl_object_facts *facts, frl_place place) {
    return memory_open(store, &(memory_object){0}, facts, place);
}

static frl_status memory_remove(void *store, frl_place place) {
    request change = {.condition = ALWAYS};
    memory_key(change.key, store, place);
    return memory_send(&change);
}

static frl_status memory_stage(void *store, void *object, frl_place place, const char *prefix,
                               uint64_t size) {
    (void)prefix;
    bytes *value = malloc(sizeof *value + (size_t)size);
    CHECK(value, "no memory");
    *value = (bytes){memory.newest, (size_t)size};
    memory.newest = value;
    memory_object *staged = object;
    *staged = (memory_object){.request.value = value, .filling = value};
    memory_key(staged->request.key, store, place);
    return FRL_OK;
}

static frl_status memory_scratch(void *store, void *object) {
    enum { ROOM = 1 << 20 };
    frl_status status = memory_stage(store, object, (frl_place){"", ""}, "", ROOM);
    ((memory_object *)object)->request.value = NULL;
    return status;
}

static frl_status memory_read(void *from, void *buf, size_t cap, size_t *len, uint64_t offset) {
    const memory_object *object = from;
    const bytes *value = object->filling ? object->filling : object->request.value;
    size_t size = object->filling ? object->filled : value->size;
    *len = offset < size ? FRL_LESSER(cap, size - (size_t)offset) : 0;
    if (*len > 0) memcpy(buf, value->data + offset, *len);
    return FRL_OK;
}

static frl_status memory_append(void *to, const void *data, size_t len) {
    memory_object *object = to;
    CHECK(len <= object->filling->size - object->filled, "more bytes than were announced");
    memcpy(object->filling->data + object->filled, data, len);
    object->filled += len;
    return FRL_OK;
}

static frl_status memory_flush(void *handle) {
    const memory_object *object = handle;
    CHECK(object->filled == object->filling->size, "fewer bytes than were announced");
    return FRL_OK;
}

static frl_status memory_publish(void *handle) {
    memory_object *object = handle;
    object->request.condition = IF_FREE;
    return memory_send(&object->request);
}

static frl_status memory_swap(void *handle, const frl_object_tag *old) {
    memory_object *object = handle;
    object->request.condition = IF_TAGGED;
    object->request.tag = *old;
    return memory_send(&object->request);
}

static frl_status memory_replace(void *handle, const frl_object_tag *old) {
    (void)old;
    CHECK(memory.is_locked, "a write without the lock");
    return memory_apply(&((memory_object *)handle)->request);
}

static frl_status memory_lock(void *store, void *object, frl_place place) {
    (void)store;
    (void)place;
    CHECK(!memory.is_locked, "the one lock is taken twice");
    memory.is_locked = true;
    *(memory_object *)object = (memory_object){.is_lock = true};
    return FRL_OK;
}

static void memory_close_object(void *object) {
    if (((memory_object *)object)->is_lock) memory.is_locked = false;
}

static inline void memory_erase(void) {
    while (memory.newest) {
        bytes *older = memory.newest->older;
        free(memory.newest);
        memory.newest = older;
    }
    memory.key_count = memory.late_count = 0;
    memory.mishaps = 0;
}

static inline frl_status open_without_locks(frl_storage_port *out, const char *name, frl_store_mode mode) {
    (void)mode;
    *out = (frl_storage_port){.user = (void *)name,
                              .name = name,
                              .object_size = sizeof(memory_object),
                              .verifies_writes = true,
                              .list = memory_list,
                              .find = memory_find,
                              .remove = memory_remove,
                              .open = memory_open,
                              .stage = memory_stage,
                              .scratch = memory_scratch,
                              .read = memory_read,
                              .append = memory_append,
                              .flush = memory_flush,
                              .publish = memory_publish,
                              .replace = memory_swap,
                              .close = memory_close_object};
    return FRL_OK;
}

static inline frl_status open_with_one_lock(frl_storage_port *out, const char *name, frl_store_mode mode) {
    frl_status status = open_without_locks(out, name, mode);
    out->verifies_writes = false;
    out->has_one_lock = out->is_private = true;
    out->lock = memory_lock;
    out->replace = memory_replace;
    return status;
}

static inline void memory_close(frl_storage_port *storage) {
    (void)storage;
}

#define WITHOUT_LOCKS ((medium){memory_erase, open_without_locks, memory_close, 0})
#define WITH_ONE_LOCK ((medium){memory_erase, open_with_one_lock, memory_close, 16 << 10})

#endif
