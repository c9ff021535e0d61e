/* A board whose input and output are those of the debugger or emulator, through Arm semihosting. */
#include "board.h"

#include <stdint.h>

enum operation { SYS_OPEN = 0x01, SYS_WRITE = 0x05, SYS_READ = 0x06, SYS_EXIT = 0x18 };
enum open_mode { READ = 0, WRITE = 4 };
enum exit_reason { RUN_TIME_ERROR = 0x20023, APPLICATION_EXIT = 0x20026 };

static uintptr_t call_host(enum operation operation, uintptr_t argument) {
    uintptr_t result;
    __asm__ volatile("mov r0, %1\n mov r1, %2\n bkpt 0xab\n mov %0, r0"
                     : "=r"(result)
                     : "r"((uintptr_t)operation), "r"(argument)
                     : "r0", "r1", "memory");
    return result;
}

static uintptr_t call_with_block(enum operation operation, uintptr_t a, uintptr_t b, uintptr_t c) {
    const uintptr_t block[] = {a, b, c};
    return call_host(operation, (uintptr_t)block);
}

static uintptr_t open_console(enum open_mode mode) {
    static const char name[] = ":tt";
    return call_with_block(SYS_OPEN, (uintptr_t)name, mode, sizeof name - 1);
}

static bool receive_byte(char *byte) {
    static uintptr_t input;
    if (!input) input = open_console(READ);
    return call_with_block(SYS_READ, input, (uintptr_t)byte, 1) == 0;
}

bool board_receive(char *line, size_t cap, size_t *len) {
    for (*len = 0;; ++*len) {
        char byte = 0;
        if (!receive_byte(&byte)) return *len > 0;
        if (byte == '\n') return true;
        if (*len < cap) line[*len] = byte;
    }
}

bool board_receive_fragment(char *fragment, size_t cap, size_t *len, bool *is_last) {
    *is_last = true;
    for (*len = 0; *len < cap; ++*len) {
        if (!receive_byte(&fragment[*len])) return *len > 0;
        if (fragment[*len] == '\n') return true;
    }
    *is_last = false;
    return true;
}

void board_send(const void *bytes, size_t len) {
    static uintptr_t output;
    if (!output) output = open_console(WRITE);
    if (call_with_block(SYS_WRITE, output, (uintptr_t)bytes, len)) board_stop(false);
}

void board_stop(bool success) {
    for (;;) call_host(SYS_EXIT, success ? APPLICATION_EXIT : RUN_TIME_ERROR);
}
