/* Firmware that validates a record on each line against a host's table, and answers with the status.
 * Without PROBE_TABLE it is the same program without ferrule. */
#include "board.h"

#ifndef PROBE_TABLE
static int check(const char *text, size_t len) {
    return text[len / 2];
}
#else
#include "frl_record.h"
#include "kinds.h"

/* Its kinds need no hash, and it gives no digest of a quarantined record. */
static int check(const char *text, size_t len) {
    static const frl_ports ports = {0};
    static const frl_records records = {.registry = &PROBE_TABLE, .ports = &ports};
    static char memory[4 << 10];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    frl_verdict verdict;
    return (int)frl_record_validate(&cx, &verdict, &records, NULL, NULL, (frl_json){text, len});
}
#endif

int main(void) {
    static char line[1024];
    for (size_t len; board_receive(line, sizeof line, &len);) {
        char status = (char)check(line, len);
        board_send(&status, 1);
    }
    return 0;
}
