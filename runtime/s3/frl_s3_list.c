/* A folder is the keys with one prefix, up to their next slash. S3 lists them a page at a time, and each page
 * is held until its names have been visited. */
#include "frl_s3_objects.h"

#include <stdlib.h>

typedef struct listing {
    frl_visitor *visit;
    void *visitor;
    frli_s3_request page;
    frli_s3_text prefix, key;
    frli_s3_text token; /* Where the next page starts; empty for the first. */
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
    frli_s3_print(query, "delimiter=%%2F&encoding-type=url&list-type=2&prefix=");
    frli_s3_add_encoded(query, names->prefix.text, false);
    FRL_REQUIRE(frli_s3_send(&names->page));
    /* gc frees what no listed file needs, so nothing but a whole page may pass for one. */
    return strstr(names->page.reply_body.text, "</ListBucketResult>") ? FRL_OK
                                                                      : frli_s3_explain(&names->page);
}

static frl_status visit_key(listing *names, frl_str content, bool is_url_encoded) {
    frli_s3_decode(&names->key, content, is_url_encoded);
    if (names->key.has_failed) return frli_s3_no_memory();
    if (strncmp(names->key.text, names->prefix.text, names->prefix.len) != 0)
        return frli_s3_fail("the server lists a key outside the prefix that was asked for");
    char *name = names->key.text + names->prefix.len;
    name[strcspn(name, "/")] = '\0';
    /* Consoles stand for a folder by an empty object with the folder's own name. */
    if (!*name) return FRL_OK;
    names->has_names = true;
    return names->visit(names->visitor, name);
}

static frl_status visit_entries(listing *names, const char *entry_name, const char *key_name) {
    const char *rest = names->page.reply_body.text;
    bool is_url_encoded = frli_s3_element_is(rest, "EncodingType", "url");
    for (frl_str entry, key; frli_s3_next_element(&entry, &rest, entry_name);) {
        if (!frli_s3_next_element(&key, &entry.text, key_name)) return frli_s3_explain(&names->page);
        FRL_REQUIRE(visit_key(names, key, is_url_encoded));
    }
    return FRL_OK;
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
    if (names->prefix.has_failed) return frli_s3_no_memory();
    do {
        FRL_REQUIRE(request_page(names));
        FRL_REQUIRE(visit_entries(names, "Contents", "Key"));
        FRL_REQUIRE(visit_entries(names, "CommonPrefixes", "Prefix"));
        FRL_REQUIRE(turn_page(names));
    } while (names->token.len > 0);
    return names->has_names ? FRL_OK : FRL_ARTIFACT_UNAVAILABLE;
}

frl_status frli_s3_list(void *bucket, const char *folder, frl_visitor *visit, void *visitor) {
    listing names = {.visit = visit, .visitor = visitor, .page = {.bucket = bucket, .method = "GET"}};
    frli_s3_print(&names.prefix, "%s%s%s", names.page.bucket->prefix.text, folder, *folder ? "/" : "");
    frl_status status = visit_pages(&names);
    free(names.prefix.text);
    free(names.key.text);
    free(names.token.text);
    return frli_s3_end(&names.page, status);
}
