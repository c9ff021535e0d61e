/* Stands in for libFuzzer: hands each named file to the target once. */
#include "fuzz.h"

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        static char buffer[1 << 20];
        FILE *file = fopen(argv[i], "rb");
        if (!file) return 1;
        size_t size = fread(buffer, 1, sizeof buffer, file);
        REQUIRE(feof(file) && fclose(file) == 0);
        (void)fprintf(stderr, "%s\n", argv[i]);
        char *data = memcpy(allocate(size), buffer, size);
        LLVMFuzzerTestOneInput((const uint8_t *)data, size);
        free(data);
    }
    return 0;
}
