/* Parses its argument as a reading, such as {"kpa":250}. */
#include "reading.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    static char memory[4096];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);
    reading value;
    frl_status status = reading_parse(&cx, &value, argv[1], strlen(argv[1]));
    if (status == FRL_OK)
        printf("%d kPa\n", (int)value.kpa);
    else
        puts(frl_status_name(status));
    return status != FRL_OK;
}
