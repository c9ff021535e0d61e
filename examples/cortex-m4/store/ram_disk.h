/* Stands in for littlefs on a flash chip, which the emulated board lacks. It forgets everything at a reset.
 */
#ifndef RAM_DISK_H
#define RAM_DISK_H

#include "frl_device.h"

extern const frl_file_system ram_disk;

/* Empties the disk, which lives in `memory` from now on. That must be aligned for a pointer. */
void ram_disk_format(void *memory, size_t size);

#endif
