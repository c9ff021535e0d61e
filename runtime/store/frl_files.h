/* Reads and writes a store's JSON files, each of which is canonical text and one LF. */
#ifndef FRL_FILES_H
#define FRL_FILES_H

#include "frl_objects.h"

enum { FRLI_LONGEST_SMALL_FILE = 4096, FRLI_LONGEST_RECORD = 64 << 20 };

/* A file, and what was there when it was last loaded. */
typedef struct frli_file {
    frli_path path;
    bool exists;
    frl_object_facts facts;
} frli_file;

/* Gives the text without its LF, in the job; or FRL_ARTIFACT_UNAVAILABLE. */
frl_status frli_load(frl_job *job, frl_json *out, frli_file *file, size_t limit);

/* Stages the text, ready to be flushed and committed. */
frl_status frli_stage_text(frl_job *job, frli_object **out, const frli_path *path, frl_json text);

/* Stages, flushes and commits. Without locks it gives FRL_OUTPUT_EXISTS if the file has changed since it was
 * loaded, or exists though it was never loaded. */
frl_status frli_save_unsettled(frl_job *job, const frli_file *file, frl_json text);

/* The same, and settles the folder. */
frl_status frli_save(frl_job *job, const frli_file *file, frl_json text);

/* Gives the status of parsing a stored file: any fault of its text is FRL_STORE_CORRUPT. */
frl_status frli_parsed(const frli_attempt *attempt, const char *cause);

/* Gives a member's text, or its value if it is a string. `out->text` is NULL if there is no such member. */
frl_status frli_pick(frl_job *job, frl_str *out, frl_json object, const char *name);

/* Whether the status tells of the medium or the memory, and nothing about what is stored. */
FRL_INLINE bool frli_is_fatal(frl_status status) {
    return status == FRL_IO_ERROR || status == FRL_NO_SPACE || status == FRL_INTERNAL_ERROR;
}

/* For the store's own records: a new ID, and the stated time or else the present one. */
frl_status frli_new_id(frl_job *job, frl_str *out, const char *prefix);
frl_status frli_time_stamp(frl_job *job, frl_str *out, const char *stated);

#endif
