#include "frl_s3_read_ahead.h"

#include <stdlib.h>

typedef struct visit {
    const frli_s3_bucket *bucket;
    frl_place place;
    frli_s3_request *fetched; /* NULL if the file was not fetched ahead. */
    uint64_t sent_before;
    bool has_opened;
} visit_in_progress;

static _Thread_local visit_in_progress *current;

bool frli_s3_take_fetched(frli_s3_request *get) {
    if (!current || current->has_opened || current->sent_before != frli_s3_sent_by_thread() ||
        get->bucket != current->bucket || strcmp(get->place.name, current->place.name) != 0 ||
        strcmp(get->place.folder, current->place.folder) != 0)
        return false;
    current->has_opened = true;
    frli_s3_request *fetched = current->fetched;
    if (!fetched || frli_s3_await(fetched) != FRL_OK) return false;
    get->reply = fetched->reply;
    get->reply_body = fetched->reply_body;
    fetched->reply_body = (frli_s3_text){0};
    return true;
}

static void fetch(frli_s3_request *request, frli_s3_bucket *bucket, frl_place place) {
    frli_s3_end(request, FRL_OK);
    *request = (frli_s3_request){
        .bucket = bucket, .method = "GET", .place = place, .range.size = bucket->options.part_size};
    frli_s3_start(request);
}

frl_status frli_s3_visit_entries(frli_s3_bucket *bucket, const char *folder, const frli_s3_entry *entries,
                                 size_t count, frl_visitor *visit, void *visitor) {
    frli_s3_request *requests = calloc(FRLI_S3_MOST_AT_ONCE, sizeof *requests);
    if (!requests) return frli_s3_no_memory();
    visit_in_progress *outer = current;
    frl_status status = FRL_OK;
    /* How many files to fetch ahead. It grows only as visits open their files, so few are fetched in vain. */
    size_t reach = 0;
    for (size_t i = 0, next = 0; i < count && status == FRL_OK; i++) {
        for (next = next > i ? next : i + 1; next < count && next <= i + reach; next++)
            if (entries[next].is_small_file)
                fetch(&requests[next % FRLI_S3_MOST_AT_ONCE], bucket,
                      (frl_place){folder, entries[next].name});
        frli_s3_request *own = &requests[i % FRLI_S3_MOST_AT_ONCE];
        visit_in_progress this_visit = {.bucket = bucket,
                                        .place = {folder, entries[i].name},
                                        .fetched = own->place.name == entries[i].name ? own : NULL,
                                        .sent_before = frli_s3_sent_by_thread()};
        current = &this_visit;
        status = visit(visitor, entries[i].name);
        current = outer;
        reach = this_visit.has_opened ? FRL_LESSER(2 * reach + 1, FRLI_S3_MOST_AT_ONCE - 1U) : 0;
    }
    for (size_t i = 0; i < FRLI_S3_MOST_AT_ONCE; i++) frli_s3_cancel(&requests[i]);
    for (size_t i = 0; i < FRLI_S3_MOST_AT_ONCE; i++) frli_s3_end(&requests[i], FRL_OK);
    free(requests);
    return status;
}
