/* The emulated board has no clock that tells the date, no random number generator and no flash chip. A real
 * one must use its own, or the IDs in its store would repeat after a reset. */
#ifndef STAND_INS_H
#define STAND_INS_H

#include "frl_ports.h"

extern const frl_clock_port stand_in_clock;
extern const frl_entropy_port stand_in_entropy;

/* The board's external RAM. */
#define STAND_IN_FLASH ((void *)0x21000000)
#define STAND_IN_FLASH_SIZE ((size_t)16 << 20)

#endif
