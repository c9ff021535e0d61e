/* The program of test_fetching.py. It prints the one document that is valid. */
#include "doc.h"

#include "writing.h"

static size_t bad_row = SIZE_MAX;
static frl_status row_status = FRL_OK;

static frl_status get_cell(void *user, size_t index, uint8_t *cell) {
    (void)user;
    *cell = (uint8_t)index;
    return FRL_OK;
}

static frl_status get_row(void *user, size_t index, doc_rows_item *row) {
    char name[32];
    snprintf(name, sizeof name, "row %zu", index);
    EXPECT(!row->has_name && row->tags.count == 0);
    row->id = index == bad_row ? 201 : (uint8_t)(index % 200);
    *doc_rows_item_set_cells(user, row) = (doc_rows_item_cells){index % 3, get_cell, NULL};
    for (const char *tag = "abc"; *tag; tag++)
        EXPECT(FRL_SET_BYTES(user, *FRL_APPEND(user, *doc_rows_item_set_tags(user, row)), tag, 1) == FRL_OK);
    EXPECT(doc_rows_item_set_name(user, row, name) == FRL_OK);
    return index == 7 ? row_status : FRL_OK;
}

static frl_status get_piece(void *user, size_t offset, char *bytes, size_t len) {
    for (size_t i = 0; i < len; i++) bytes[i] = ((const char *)user)[(offset + i) % 4];
    return FRL_OK;
}

static frl_status refuse_third_piece(void *to, const void *bytes, size_t len) {
    return sent.pieces == 2 ? FRL_IO_ERROR : receive(to, bytes, len);
}

static void expect_refusal(const doc *v, const char *start) {
    sent.len = 0;
    EXPECT(doc_write(&cx, v, receive, &sent) != FRL_OK && cx.arena == cx.high && cx.low == cx.bottom);
    frl_error_describe(words, sizeof words, &cx.error, &doc_schema, NULL, 0);
    CHECK(strncmp(words, start, strlen(start)) == 0, "%s", words);
    EXPECT(frl_json_validate(&cx, sent.text, sent.len) != FRL_OK);
}

int main(void) {
    doc v = {0};
    doc copy;
    frl_context_init(&cx, memory, 512);
    *doc_set_rows(&cx, &v) = (doc_rows){3000, get_row, &cx};
    *doc_set_image(&cx, &v) = (doc_image){8000, get_piece, "é\"\n"};
    size_t size;
    EXPECT(doc_encode(&cx, &v, NULL, 0, &size) == FRL_NO_SPACE && cx.error.cause == FRL_CAUSE_OUTPUT);
    EXPECT(doc_write(&cx, &v, receive, &sent) == FRL_OK && sent.len == size && cx.arena == cx.high);
    fwrite(sent.text, 1, sent.len, stdout);
    EXPECT(doc_copy(&cx, &copy, &v) == FRL_OK && doc_equal(&copy, &v));

    sent.len = sent.pieces = 0;
    EXPECT(doc_write(&cx, &v, refuse_third_piece, &sent) == FRL_IO_ERROR && sent.pieces == 2);
    EXPECT(cx.error.cause == FRL_CAUSE_CALLBACK && cx.arena == cx.high);
    v.image.len -= 3; /* It now ends inside a character. */
    expect_refusal(&v, "/image: ");
    v.rows.count++;
    expect_refusal(&v, "/rows: must");
    bad_row = 2999;
    expect_refusal(&v, "/rows/2999/id: must be at most 200");
    row_status = FRL_IO_ERROR;
    expect_refusal(&v, "/rows/7: a callback gave this status [IO_ERROR]");
    v.rows.get = NULL;
    expect_refusal(&v, "/rows/0: a streamed value that is not empty needs its .get");
    return 0;
}
