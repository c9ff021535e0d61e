/* A folder is the keys with one prefix, up to their next slash. S3 lists them a page at a time, and each page
 * is held until its names have been visited. */
#define _DEFAULT_SOURCE

#include "frl_s3_objects.h"
#include "frl_s3_read_ahead.h"

#include <stdlib.h>

/* There is room for a server that counts only the files of a page, and not its folders. */
enum { PAGE_SIZE_ASKED = 1000, MOST_IN_A_PAGE = 2 * PAGE_SIZE_ASKED, LARGEST_READ_AHEAD = 64 << 10 };

typedef struct listing {
    const char *folder;
    frl_visitor *visit;
    void *visitor;
    frli_s3_request page;
    frli_s3_text prefix, key;
    frli_s3_text token; /* Where the next page starts; empty for the first. */
    frli_s3_entry *entries;
    size_t count;
    bool has_names;
} listing;

static frl_status request_page(listing *names) {
    frli_s3_text *query = &names->page.query;
    query->len = 0;
    if (names->token.len > 0) {
        frli_s3_print(query, "continuation-token=");
        frli_s3_add_encoded(query, names->token.text, false);
        frli_s3_print(query, "&");
    }
    frli_s3_print(query, "delimiter=%%2F&encoding-type=url&list-type=2&max-keys=%d&prefix=", PAGE_SIZE_ASKED);
    frli_s3_add_encoded(query, names->prefix.text, false);
    FRL_REQUIRE(frli_s3_send(&names->page));
    /* A truncated page must fail: gc would free the bodies that the missing files need. */
    return strstr(names->page.reply_body.text, "</ListBucketResult>") ? FRL_OK
                                                                      : frli_s3_explain(&names->page);
}

static frl_status add_entry(listing *names, frl_str key, bool is_url_encoded, bool is_small_file) {
    frli_s3_decode(&names->key, key, is_url_encoded);
    if (names->key.has_failed) return frli_s3_no_memory();
    if (strncmp(names->key.text, names->prefix.text, names->prefix.len) != 0)
        return frli_s3_fail("the server lists a key outside the prefix that was asked for");
    const char *name = names->key.text + names->prefix.len;
    size_t len = strcspn(name, "/");
    /* Web consoles represent a folder by an empty object with the folder's own name. */
    if (len == 0) return FRL_OK;
    if (names->count == MOST_IN_A_PAGE) return frli_s3_fail("the server lists more keys than were asked for");
    names->has_names = true;
    names->entries[names->count] = (frli_s3_entry){strndup(name, len), is_small_file};
    return names->entries[names->count++].name ? FRL_OK : frli_s3_no_memory();
}

static frl_status read_entries(listing *names, const char *entry_name, const char *key_name) {
    const char *rest = names->page.reply_body.text;
    bool is_url_encoded = frli_s3_element_is(rest, "EncodingType", "url");
    frl_status status = FRL_OK;
    for (frl_str entry; status == FRL_OK && frli_s3_next_element(&entry, &rest, entry_name);) {
        char *end = (char *)rest - 1;
        *end = '\0'; /* For now, so that no search leaves the entry. */
        frl_str key;
        frl_str size;
        bool is_small_file = frli_s3_next_element(&size, &(const char *){entry.text}, "Size") &&
                             strtoull(size.text, NULL, 10) <= LARGEST_READ_AHEAD;
        status = frli_s3_next_element(&key, &entry.text, key_name)
                     ? add_entry(names, key, is_url_encoded, is_small_file)
                     : frli_s3_explain(&names->page);
        *end = '>';
    }
    return status;
}

static frl_status visit_page(listing *names) {
    frl_status status = read_entries(names, "Contents", "Key");
    if (status == FRL_OK) status = read_entries(names, "CommonPrefixes", "Prefix");
    if (status == FRL_OK)
        status = frli_s3_visit_entries(names->page.bucket, names->folder, names->entries, names->count,
                                       names->visit, names->visitor);
    while (names->count > 0) free(names->entries[--names->count].name);
    return status;
}

/* Leaves the token empty after the last page. */
static frl_status turn_page(listing *names) {
    const char *xml = names->page.reply_body.text;
    if (frli_s3_element_is(xml, "IsTruncated", "false")) {
        names->token.len = 0;
        return FRL_OK;
    }
    frl_str content = {"", 0};
    frli_s3_next_element(&content, &xml, "NextContinuationToken");
    frli_s3_decode(&names->key, content, false);
    if (names->key.has_failed) return frli_s3_no_memory();
    if (content.len == 0 ||
        frl_same_text(names->key.text, names->key.len, names->token.text, names->token.len))
        return frli_s3_fail("the server cuts a listing short, and does not say where it goes on");
    frli_s3_text last = names->token;
    names->token = names->key;
    names->key = last;
    return FRL_OK;
}

static frl_status visit_pages(listing *names) {
    if (names->prefix.has_failed || !names->entries) return frli_s3_no_memory();
    do {
        FRL_REQUIRE(request_page(names));
        FRL_REQUIRE(visit_page(names));
        FRL_REQUIRE(turn_page(names));
    } while (names->token.len > 0);
    return names->has_names ? FRL_OK : FRL_ARTIFACT_UNAVAILABLE;
}

frl_status frli_s3_list(void *bucket, const char *folder, frl_visitor *visit, void *visitor) {
    listing names = {.folder = folder,
                     .visit = visit,
                     .visitor = visitor,
                     .entries = malloc(MOST_IN_A_PAGE * sizeof *names.entries),
                     .page = {.bucket = bucket, .method = "GET"}};
    frli_s3_print(&names.prefix, "%s%s%s", names.page.bucket->prefix.text, folder, *folder ? "/" : "");
    frl_status status = visit_pages(&names);
    free(names.entries);
    free(names.prefix.text);
    free(names.key.text);
    free(names.token.text);
    return frli_s3_end(&names.page, status);
}
