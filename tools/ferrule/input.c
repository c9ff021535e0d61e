#include "input.h"

#include "progress.h"
#include "report.h"
#include "workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 128 << 10, MIB_SHIFT = 20 };

cli_input cli_input_open(const char *path) {
    cli_input input = {.path = path, .capacity = 2 * (size_t)BLOCK};
    input.buffer = cli_or_exit(malloc(input.capacity));
    input.buffer[0] = '\0';
    input.descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    struct stat facts = {0};
    if (input.descriptor < 0 || fstat(input.descriptor, &facts) != 0) input.error = errno;
    if (input.error || !S_ISREG(facts.st_mode)) return input;
    /* Standard input may be a file of which the caller has read a part. */
    off_t start = lseek(input.descriptor, 0, SEEK_CUR);
    input.is_regular = start >= 0 && start < facts.st_size;
    if (input.is_regular) input.total = (uint64_t)(facts.st_size - start);
    return input;
}

bool cli_input_close(cli_input *input, frl_status failure) {
    cli_progress_clear();
    free(input->buffer);
    if (input->descriptor >= 0) close(input->descriptor);
    if (input->error) cli_refuse(failure, "%s: %s", input->path, strerror(input->error));
    return !input->error;
}

/* Adds a block after the unread bytes, which may move. False at the end. */
static bool read_more(cli_input *input) {
    if (input->has_ended || input->error) return false;
    if (input->start > 0) {
        input->end -= input->start;
        memmove(input->buffer, input->buffer + input->start, input->end);
        input->start = 0;
    }
    if (input->capacity - input->end <= BLOCK) {
        input->capacity *= 2;
        input->buffer = cli_or_exit(realloc(input->buffer, input->capacity));
    }
    ssize_t count = read(input->descriptor, input->buffer + input->end, BLOCK);
    if (count < 0) input->error = errno;
    input->has_ended = count <= 0;
    if (count > 0) {
        input->end += (size_t)count;
        input->done += (size_t)count;
        cli_progress(input->path, input->done >> MIB_SHIFT, input->total >> MIB_SHIFT, "MiB");
    }
    input->buffer[input->end] = '\0';
    return !input->has_ended;
}

/* Makes room for a large file at once, on huge pages: faults for small ones take longer than reading it. */
static void reserve_whole(cli_input *input) {
    enum { HUGE_PAGE = 2 << 20 };
    size_t capacity = ((size_t)input->total + BLOCK) / HUGE_PAGE * HUGE_PAGE + HUGE_PAGE;
    if (input->total < HUGE_PAGE || input->done > 0) return;
    free(input->buffer);
    input->buffer = cli_or_exit(aligned_alloc(HUGE_PAGE, capacity));
    input->capacity = capacity;
    madvise(input->buffer, capacity, MADV_HUGEPAGE); /* It is only a hint. */
}

frl_json cli_input_whole(cli_input *input, size_t limit) {
    if (input->total <= limit && !input->error) reserve_whole(input);
    while (input->end <= limit && read_more(input)) continue;
    cli_progress_clear();
    return (frl_json){input->buffer, input->end};
}

frl_json cli_input_keep(cli_input *input) {
    frl_json text = {cli_or_exit(realloc(input->buffer, input->end + 1)), input->end};
    input->buffer = NULL;
    return text;
}

bool cli_input_block(cli_input *input, frl_str *block) {
    if (input->given == input->end) {
        if (input->is_regular || !input->keeps_blocks) input->given = input->end = 0;
        read_more(input);
    }
    *block = (frl_str){input->buffer + input->given, input->end - input->given};
    input->given = input->end;
    return block->len > 0;
}

void cli_input_rewind(cli_input *input) {
    input->keeps_blocks = false;
    input->given = 0;
    if (!input->is_regular) return;
    if (lseek(input->descriptor, -(off_t)input->done, SEEK_CUR) < 0) input->error = errno;
    input->end = 0;
    input->done = 0;
    input->has_ended = false;
}

bool cli_input_line(cli_input *input, frl_json *line, size_t limit) {
    if (input->start == input->end && !read_more(input)) return false;
    if (input->follows_cr && input->buffer[input->start] == '\n') input->start++;
    size_t len = 0;
    for (;;) {
        const char *text = input->buffer + input->start;
        len += strcspn(text + len, "\r\n");
        if (input->start + len == input->end) {
            if (len > limit) { /* The rest of such a line is read and dropped. */
                len = limit + 1;
                input->end = input->start + len;
            }
            if (!read_more(input)) break;
        } else if (text[len] == '\0') {
            len++;
        } else {
            break;
        }
    }
    *line = (frl_json){input->buffer + input->start, len};
    bool is_terminated = input->start + len < input->end;
    input->follows_cr = line->text[len] == '\r';
    input->start += len + is_terminated;
    return is_terminated || (len > 0 && !input->error);
}
