/* Paths and folders on a device. On littlefs a folder costs two blocks, so each is made for its first file
 * and removed after its last. All but the first three functions need the mutex held. */
#ifndef FRL_DEVICE_FOLDERS_H
#define FRL_DEVICE_FOLDERS_H

#include "frl_device.h"
#include "internal/layers/frl_result.h"

void frli_device_lock(const frl_device *device);
/* Returns `status`. */
frl_status frli_device_unlock(const frl_device *device, frl_status status);

typedef struct frli_device_path {
    char text[FRL_DEVICE_LONGEST_ROOT + 1 + FRL_FOLDER_SIZE + FRL_NAME_SIZE];
} frli_device_path;

/* That of the folder if the name is "". NULL for a name that is longer than any that the store makes. */
char *frli_device_path_of(frli_device_path *out, const frl_device *device, frl_place place);

/* A result of the file system as a status. FRL_FS_NO_ENTRY gives `if_absent`. */
frl_status frli_device_status(frl_device *device, int result, frl_status if_absent);

/* Makes the root, and the folders from there to this one. */
int frli_device_make_folder(const frl_device *device, const char *folder);

/* Removes the folder and its parent if they are empty; or, while they are listed, once that ends. */
void frli_device_prune(frl_device *device, const char *folder);

frl_status frli_device_list(frl_device *device, const char *folder, frl_visitor *visit, void *visitor);

#endif
