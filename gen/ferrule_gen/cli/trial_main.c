/* The program behind `ferrule-gen --try`: validates each file, or each line of a .jsonl file. */
#define _POSIX_C_SOURCE 200809L

#include "trial.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* A block that only grows. */
typedef struct block {
    char *bytes;
    size_t size;
} block;

static char *grow(block *held, size_t size) {
    if (size > held->size) {
        char *grown = realloc(held->bytes, size);
        if (!grown) {
            perror("ferrule-gen");
            exit(EXIT_FAILURE);
        }
        *held = (block){grown, size};
    }
    return held->bytes;
}

/* `line` is where the document starts in its file. */
static bool judge(block *memory, const char *path, size_t line, const char *json, size_t len) {
    frl_context cx;
    size_t size = len <= FRL_MAX_SIZE ? TRIAL_VALIDATE_MEMORY(len) : 0;
    frl_context_init(&cx, grow(memory, size), size);
    if (trial_validate(&cx, json, len) == FRL_OK) return true;

    frl_error error = cx.error;
    size = frl_error_describe(NULL, 0, &error, &trial_schema, json, len) + 1;
    frl_error_describe(grow(memory, size), size, &error, &trial_schema, json, len);
    frl_position position = frl_error_position(&error, json, len);
    fprintf(stderr, "%s:%zu:%zu: %s\n", path, line - 1 + position.line, position.column, memory->bytes);
    return false;
}

static bool judge_lines(block *memory, block *text, const char *path, FILE *file) {
    size_t valid = 0;
    size_t invalid = 0;
    ssize_t length;
    for (size_t line = 1; (length = getline(&text->bytes, &text->size, file)) >= 0; line++) {
        size_t len = (size_t)length;
        while (len > 0 && (text->bytes[len - 1] == '\n' || text->bytes[len - 1] == '\r')) len--;
        size_t mark = strncmp(text->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        if (mark + strspn(text->bytes + mark, " \t\r") >= len) continue;
        ++*(judge(memory, path, line, text->bytes, len) ? &valid : &invalid);
    }
    if (!feof(file)) return false;
    printf("%s: %zu valid, %zu invalid\n", path, valid, invalid);
    return invalid == 0;
}

static bool judge_whole(block *memory, block *text, const char *path, FILE *file) {
    enum { STEP = 1 << 16 };
    size_t len = 0;
    while (!feof(file) && len <= FRL_MAX_SIZE) {
        len += fread(grow(text, 2 * len + STEP) + len, 1, len + STEP, file);
        if (ferror(file)) return false;
    }
    return judge(memory, path, 1, text->bytes, len) && printf("%s: valid\n", path) > 0;
}

static bool has_suffix(const char *path, const char *suffix) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, suffix) == 0;
}

int main(int argc, char **argv) {
    block memory = {0};
    block text = {0};
    bool all_valid = true;
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 1; i < argc; i++) {
        const char *path = argv[i];
        FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
        bool has_lines = has_suffix(path, ".jsonl") || has_suffix(path, ".ndjson");
        all_valid &= file && (has_lines ? judge_lines : judge_whole)(&memory, &text, path, file);
        if (!file || ferror(file))
            fprintf(stderr, "%s: cannot be read: %s [IO_ERROR]\n", path, strerror(errno));
        if (file && file != stdin) fclose(file);
    }
    free(memory.bytes);
    free(text.bytes);
    return all_valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
