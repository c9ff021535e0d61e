#include "frl_files.h"

#include "frl_time.h"
#include "internal/frl_pick.h"

static frl_status read_text(frl_job *job, frl_json *out, frli_object *object, size_t size) {
    char *text = frli_allocate(job, size);
    if (!text) return frli_no_memory(job);
    size_t done = 0;
    for (size_t len = 1; len > 0 && done < size; done += len)
        FRL_REQUIRE(frli_read(object, text + done, size - done, &len, done));
    *out = (frl_json){text, done - (done > 0 && text[done - 1] == '\n')};
    return FRL_OK;
}

frl_status frli_load(frl_job *job, frl_json *out, frli_file *file, size_t limit) {
    frli_object *object;
    frl_status status = frli_open(job, &object, &file->facts, &file->path);
    file->exists = status == FRL_OK;
    if (status == FRL_STORE_CORRUPT) return frli_fail(job, status, "a stored file is no regular file");
    FRL_REQUIRE(status);
    status = file->facts.size > limit ? frli_fail(job, FRL_STORE_CORRUPT, "a stored file is too large")
                                      : read_text(job, out, object, (size_t)file->facts.size);
    frli_close(object);
    return status;
}

/* The text and its LF go in one write where memory allows. */
static frl_status append_line(frl_job *job, frli_object *staged, frl_json text) {
    char *line = text.len < FRLI_LONGEST_SMALL_FILE ? frli_borrow(job, text.len + 1) : NULL;
    if (!line) {
        FRL_REQUIRE(frli_append(staged, text.text, text.len));
        return frli_append(staged, "\n", 1);
    }
    memcpy(line, text.text, text.len);
    line[text.len] = '\n';
    frl_status status = frli_append(staged, line, text.len + 1);
    frli_give_back(job, line);
    return status;
}

frl_status frli_stage_text(frl_job *job, frli_object **out, const frli_path *path, frl_json text) {
    FRL_REQUIRE(frli_stage(job, out, path, FRL_TEMPORARY_PREFIX, text.len + 1));
    frl_status status = append_line(job, *out, text);
    if (status != FRL_OK) {
        frli_close(*out);
        *out = NULL;
    }
    return status;
}

frl_status frli_save_unsettled(frl_job *job, const frli_file *file, frl_json text) {
    frli_object *staged;
    FRL_REQUIRE(frli_stage_text(job, &staged, &file->path, text));
    frl_status status = frli_flush(staged);
    if (status == FRL_OK)
        status = frli_has_locks(job) || file->exists ? frli_replace(staged, &file->facts.tag)
                                                     : frli_publish(staged);
    frli_close(staged);
    return status;
}

frl_status frli_save(frl_job *job, const frli_file *file, frl_json text) {
    FRL_REQUIRE(frli_save_unsettled(job, file, text));
    return frli_settle(job, file->path.folder);
}

frl_status frli_parsed(const frli_attempt *attempt, const char *cause) {
    if (attempt->status == FRL_OK || frli_is_fatal(attempt->status)) return attempt->status;
    return frli_fail(attempt->job, FRL_STORE_CORRUPT, cause);
}

frl_status frli_pick(frl_job *job, frl_str *out, frl_json object, const char *name) {
    frl_pick pick = {.name = name};
    frli_attempt attempt = {.job = job};
    while (frli_try(&attempt)) {
        attempt.status = frl_pick_members(&attempt.cx, &pick, 1, NULL, object);
        if (attempt.status == FRL_OK) attempt.status = frl_pick_string(&attempt.cx, out, &pick);
    }
    if (attempt.status != FRL_OK || !pick.at)
        *out = (frl_str){NULL, 0};
    else if (!out->text)
        *out = (frl_str){pick.value.text, pick.value.len};
    return frli_is_fatal(attempt.status) ? attempt.status : FRL_OK;
}

frl_status frli_new_id(frl_job *job, frl_str *out, const char *prefix) {
    size_t size = FRL_ID_SIZE(strlen(prefix));
    char *id = frli_allocate(job, size);
    if (!id) return frli_no_memory(job);
    *out = (frl_str){id, size - 1};
    return frl_id_new(&job->store->ids, id, size, prefix);
}

/* In whole seconds. Cutting the text spares a microcontroller a 64-bit division. */
static frl_status format_now(char out[FRL_TIME_MS_SIZE], const frl_clock_port *clock) {
    int64_t unix_ms;
    if (!clock || !clock->now(clock->user, &unix_ms)) return FRL_CLOCK_RANGE;
    FRL_REQUIRE(frl_time_format_ms(out, unix_ms));
    memcpy(out + FRL_TIME_SIZE - sizeof "Z", "Z", sizeof "Z");
    return FRL_OK;
}

frl_status frli_time_stamp(frl_job *job, frl_str *out, const char *stated) {
    frl_time time;
    char now[FRL_TIME_MS_SIZE];
    if (!stated) FRL_REQUIRE(format_now(now, job->store->records.ports->clock));
    frl_str text = frl_str_of(stated ? stated : now);
    if (frl_time_parse_strict(&time, text) != FRL_OK || text.text[text.len - 1] != 'Z')
        return frli_fail(job, FRL_INVALID_TIME, "a time must look like 2026-01-31T12:00:00Z");
    *out = (frl_str){frli_copy(job, text), text.len};
    return out->text ? FRL_OK : frli_no_memory(job);
}
