/* The program behind `ferrule-gen --try`: validates each file, or each line of a .jsonl file, and measures
 * the memory that parsing takes. Its arguments are the size limit, a path for temporary data, and the files.
 */
#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64

#include "trial.h"

#include "internal/frl_handlers.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIECE_SIZE = 1 << 20, FIRST_MEMORY = 1 << 20, PARSING_MEMORY = 16 << 20 };

static const char byte_order_mark[] = "\xef\xbb\xbf";

/* A stretch of a regular file, so that it can be read more than once. */
typedef struct document {
    const char *path;
    int file;
    off_t start, len;
    size_t line; /* Where it starts in its file. */
} document;

/* A block that only grows. */
typedef struct block {
    char *bytes;
    size_t size;
} block;

typedef struct session {
    off_t max_size;
    const char *spool_path;
    block memory, message, value, piece;
    frl_context cx;
    frl_stream stream;
    size_t peak;    /* The most that a document of the current file took to parse. */
    bool is_parsed; /* Whether all its valid documents fitted their struct. */
} session;

static _Noreturn void give_up(const char *subject) {
    perror(subject);
    exit(EXIT_FAILURE);
}

static char *grow(block *held, size_t size) {
    if (size > held->size) {
        free(held->bytes);
        *held = (block){malloc(size), size};
        if (!held->bytes) give_up("ferrule-gen");
    }
    return held->bytes;
}

/* The piece of the document that starts at `offset`. It lasts until the next one is read. */
static frl_str read_piece(session *run, const document *doc, off_t offset) {
    const size_t len = (size_t)FRL_LESSER(doc->len - offset, PIECE_SIZE);
    char *text = grow(&run->piece, PIECE_SIZE);
    errno = EIO; /* For a file that has shrunk. */
    if (pread(doc->file, text, len, doc->start + offset) != (ssize_t)len) give_up(doc->path);
    return (frl_str){text, len};
}

static frl_status feed_document(session *run, const document *doc) {
    for (off_t offset = 0; offset < doc->len; offset += PIECE_SIZE) {
        const frl_str piece = read_piece(run, doc, offset);
        if (frl_stream_feed(&run->stream, piece.text, piece.len) != FRL_OK) break;
    }
    return frl_stream_end(&run->stream);
}

/* Counts as frl_error_position does, a piece at a time. */
static frl_position find_position(session *run, const document *doc, size_t target) {
    frl_position position = {doc->line, 1};
    bool follows_cr = false;
    for (size_t offset = 0; offset < target; offset += PIECE_SIZE) {
        const frl_str piece = read_piece(run, doc, (off_t)offset);
        const size_t len = FRL_LESSER(piece.len, target - offset);
        const bool has_mark = offset == 0 && len >= 3 && memcmp(piece.text, byte_order_mark, 3) == 0;
        for (size_t i = has_mark ? 3 : 0; i < len; i++) {
            const char c = piece.text[i];
            if (c == '\r' || c == '\n')
                position = (frl_position){position.line + (c == '\r' || !follows_cr), 1};
            else
                position.column += (c & 0xc0) != 0x80;
            follows_cr = c == '\r';
        }
    }
    return position;
}

static void print_fault(session *run, const document *doc, const char *preface) {
    const frl_position position = find_position(run, doc, run->cx.error.offset);
    fprintf(stderr, "%s:%zu:%zu: %s%s\n", doc->path, position.line, position.column, preface,
            run->message.bytes);
}

static void print_stream_fault(session *run, const document *doc, const char *preface) {
    const size_t size = frl_stream_describe(NULL, 0, &run->stream, &trial_schema) + 1;
    frl_stream_describe(grow(&run->message, size), size, &run->stream, &trial_schema);
    print_fault(run, doc, preface);
}

/* A text that is at hand as a whole gets the best message for its fault. */
static bool validate_whole(session *run, const document *doc) {
    const frl_str json = read_piece(run, doc, 0);
    size_t size = TRIAL_VALIDATE_MEMORY(json.len);
    frl_context_init(&run->cx, grow(&run->memory, size), size);
    if (trial_validate(&run->cx, json.text, json.len) == FRL_OK) return true;
    const frl_error *error = &run->cx.error;
    size = frl_error_describe(NULL, 0, error, &trial_schema, json.text, json.len) + 1;
    frl_error_describe(grow(&run->message, size), size, error, &trial_schema, json.text, json.len);
    print_fault(run, doc, "");
    return false;
}

/* A stream cannot be given more memory on its way, so one that runs out starts again. */
static bool validate_in_pieces(session *run, const document *doc) {
    for (size_t size = FIRST_MEMORY;; size = FRL_MEMORY(4 * (uint64_t)size)) {
        frl_context_init(&run->cx, grow(&run->memory, size), size);
        trial_validate_begin(&run->cx, &run->stream);
        if (feed_document(run, doc) == FRL_OK) return true;
        if (run->cx.error.cause != FRL_CAUSE_MEMORY) break;
    }
    print_stream_fault(run, doc, "");
    return false;
}

static bool accept_delivery(const void *handlers, frl_delivery *delivery) {
    (void)handlers, (void)delivery;
    return true;
}

/* Nothing is larger on a 32-bit target than here, but the room for frames is smaller there. With only that
 * much room, this machine's peak is a bound for both. */
static void narrow_frames(frl_stream *stream) {
    enum { NARROW_FRAME = FRL_FRAME_MEMORY - 4 * (sizeof(void *) - 4) };
    frl_machine *machine = (frl_machine *)(void *)stream;
    machine->spare_end = machine->spare + (size_t)FRL_CONTEXT_FRAMES * NARROW_FRAME;
}

static void measure_parsing(session *run, const document *doc) {
    frl_context_init(&run->cx, grow(&run->memory, PARSING_MEMORY), PARSING_MEMORY);
    run->cx.deliver = accept_delivery;
    trial_parse_begin(&run->cx, &run->stream, (void *)grow(&run->value, sizeof(trial)));
    narrow_frames(&run->stream);
    if (feed_document(run, doc) == FRL_OK) {
        const size_t peak = FRL_LESSER(frl_context_peak(&run->cx), TRIAL_PARSE_MEMORY(doc->len));
        if (peak > run->peak) run->peak = peak;
    } else if (run->cx.error.cause == FRL_CAUSE_MEMORY) {
        run->peak = SIZE_MAX;
    } else {
        print_stream_fault(run, doc, "warning: valid, but does not fit its struct: ");
        run->is_parsed = false;
    }
}

static bool judge(session *run, const document *doc) {
    if (doc->len > run->max_size) {
        fprintf(stderr, "%s:%zu:1: larger than %lld bytes; see --max-size [LIMIT_EXCEEDED]\n", doc->path,
                doc->line, (long long)run->max_size);
        return false;
    }
    if (!(doc->len <= PIECE_SIZE ? validate_whole : validate_in_pieces)(run, doc)) return false;
    measure_parsing(run, doc);
    return true;
}

/* Reads past a line, and sets its length without the LF, CRLF or CR. False at the end of the file. */
static bool measure_line(FILE *file, document *doc, bool *is_blank) {
    off_t len = 0;
    off_t mark_len = 0;
    off_t blanks = 0;
    int c;
    doc->start = ftello(file);
    while ((c = getc_unlocked(file)) != EOF && c != '\n' && c != '\r') {
        mark_len += len < 3 && c == (unsigned char)byte_order_mark[len];
        blanks += c == ' ' || c == '\t';
        len++;
    }
    if (c == '\r') {
        const int next = getc_unlocked(file);
        if (next != '\n') ungetc(next, file);
    }
    doc->len = len;
    *is_blank = blanks + (mark_len == 3 ? 3 : 0) == len;
    return c != EOF || len > 0;
}

static bool judge_lines(session *run, document doc, FILE *file) {
    size_t valid = 0;
    size_t invalid = 0;
    for (bool is_blank; measure_line(file, &doc, &is_blank); doc.line++)
        if (!is_blank) ++*(judge(run, &doc) ? &valid : &invalid);
    if (ferror(file)) give_up(doc.path);
    printf("%s: %zu valid, %zu invalid\n", doc.path, valid, invalid);
    run->is_parsed &= valid > 0;
    return invalid == 0;
}

static void print_peak(const session *run, const char *path) {
    if (run->peak == SIZE_MAX)
        printf("%s: peak memory of a parse: more than %d MiB\n", path, PARSING_MEMORY >> 20);
    else
        printf("%s: peak memory of a parse: at most %zu bytes, on a 32-bit target too\n", path, run->peak);
}

static bool has_suffix(const char *path, const char *suffix) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, suffix) == 0;
}

/* Copies a pipe to a file, and stops once that has more than `most` bytes. NULL if it cannot be read. */
static FILE *spool(session *run, FILE *pipe, off_t most) {
    FILE *copy = fopen(run->spool_path, "w+b");
    char *piece = grow(&run->piece, PIECE_SIZE);
    if (!copy) give_up(run->spool_path);
    for (size_t len; ftello(copy) <= most && !feof(pipe);) {
        len = fread(piece, 1, PIECE_SIZE, pipe);
        if (ferror(pipe)) {
            fclose(copy);
            return NULL;
        }
        if (fwrite(piece, 1, len, copy) != len) give_up(run->spool_path);
    }
    if (fseeko(copy, 0, SEEK_SET) != 0) give_up(run->spool_path);
    return copy;
}

static bool judge_regular_file(session *run, const char *path, FILE *file, bool has_lines) {
    struct stat facts;
    if (fstat(fileno(file), &facts) != 0) give_up(path);
    const off_t start = ftello(file);
    const document doc = {path, fileno(file), start, facts.st_size - start, 1};
    run->peak = 0;
    run->is_parsed = true;
    if (!(has_lines ? judge_lines(run, doc, file) : judge(run, &doc))) return false;
    if (!has_lines) printf("%s: valid\n", path);
    if (run->is_parsed) print_peak(run, path);
    return true;
}

static bool judge_file(session *run, const char *path) {
    const bool has_lines = has_suffix(path, ".jsonl") || has_suffix(path, ".ndjson");
    FILE *given = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    FILE *file = given;
    struct stat facts;
    /* The files of /proc claim to be empty. */
    if (given && (fstat(fileno(given), &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size == 0))
        file = spool(run, given, has_lines ? INT64_MAX : run->max_size);
    if (!file) fprintf(stderr, "%s: cannot be read: %s [IO_ERROR]\n", path, strerror(errno));
    const bool is_valid = file && judge_regular_file(run, path, file, has_lines);
    if (file && file != given) fclose(file);
    if (given && given != stdin) fclose(given);
    return is_valid;
}

int main(int argc, char **argv) {
    static session run;
    bool all_valid = true;
    run.max_size = strtoll(argv[1], NULL, 10);
    run.spool_path = argv[2];
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 3; i < argc; i++) all_valid &= judge_file(&run, argv[i]);
    return all_valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
