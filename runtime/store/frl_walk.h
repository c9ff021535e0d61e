/* Goes through a store's folders in bounded memory. */
#ifndef FRL_WALK_H
#define FRL_WALK_H

#include "frl_files.h"

/* `key` is the digest that the file's name spells. What a visitor allocates is freed after it succeeds. */
typedef frl_status frli_file_visitor(void *user, frli_file *file, const frl_digest *key);
typedef frl_status frli_stray_visitor(void *user, frl_place place);

typedef struct frli_walk {
    frl_job *job;
    frli_file_visitor *visit;  /* For the files that belong in the folder. May be NULL. */
    frli_stray_visitor *stray; /* For any other name. May be NULL. */
    void *user;
} frli_walk;

/* A missing folder counts as empty, since copies may drop empty folders. After a visitor's failure,
 * `job->why.path` names the file. */
frl_status frli_walk_folder(const frli_walk *walk, const char *folder, const char *suffix);

/* All the bodies, in their folders. */
frl_status frli_walk_bodies(const frli_walk *walk);

/* Whether the name is a digest and then the suffix. `key` may be NULL. */
bool frli_is_named(frl_digest *key, const char *name, const char *suffix);

/* Whether a writer gave this name to an unfinished file. */
bool frli_is_temporary(const char *name);

#endif
