/* What the program needs from its board. A real one would use a UART or a radio. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stddef.h>

/* Waits for a line and stores it without its newline; false once the input has ended. `*len` is the length of
 * the whole line, of which at most `cap` bytes are stored. */
bool board_receive(char *line, size_t cap, size_t *len);

/* The same for a line of any length, which comes `cap` bytes at a time. */
bool board_receive_fragment(char *fragment, size_t cap, size_t *len, bool *is_last);

void board_send(const void *bytes, size_t len);

_Noreturn void board_stop(bool success);

#endif
