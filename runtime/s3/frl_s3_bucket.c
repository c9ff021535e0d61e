#define _DEFAULT_SOURCE

#include "frl_s3_bucket.h"

#include <stdlib.h>
#include <unistd.h>
#include <utf8proc.h>

enum {
    DEFAULT_TIMEOUT_MS = 10000,
    DEFAULT_PART_SIZE = 8 << 20,
    LONGEST_BUCKET = 255,
    LONGEST_REGION = 63,
    LONGEST_PREFIX = 1024 - FRL_FOLDER_SIZE - FRL_NAME_SIZE /* A key has at most 1,024 bytes. */
};

static frl_status refuse(const char *subject, const char *fault) {
    frli_s3_fail("%s %s", subject, fault);
    return FRL_STORE_PATH_INVALID;
}

static bool consists_of(const char *text, size_t len, const char *characters) {
    return strspn(text, characters) >= len;
}

/* An empty variable counts as none. */
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* These go into URLs and headers, where a stray line end would start another header. */
static frl_status read_setting(const char **out, const char *name) {
    *out = variable(name);
    for (const char *c = *out; c && *c; c++)
        if ((uint8_t)*c <= ' ' || (uint8_t)*c > '~')
            return refuse(name, "holds a space, a line end or a character beyond ASCII");
    return FRL_OK;
}

static frl_status keep(char **out, const char *value) {
    *out = value ? strdup(value) : NULL;
    return *out || !value ? FRL_OK : frli_s3_no_memory();
}

static frl_status read_credential(char **out, const char *name, bool is_required) {
    const char *value;
    FRL_REQUIRE(read_setting(&value, name));
    return value || !is_required ? keep(out, value) : refuse(name, "is not set");
}

static frl_status read_region(frli_s3_bucket *bucket) {
    const char *region;
    FRL_REQUIRE(read_setting(&region, "AWS_REGION"));
    if (!region) region = "us-east-1";
    if (strlen(region) > LONGEST_REGION || !consists_of(region, strlen(region), FRLI_LETTERS_AND_DIGITS "-_"))
        return refuse("AWS_REGION", "must look like eu-central-1");
    return keep(&bucket->region, region);
}

static bool is_utf8(const char *text) {
    utf8proc_int32_t code_point;
    for (utf8proc_ssize_t len; *text; text += len)
        if ((len = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code_point)) < 0) return false;
    return true;
}

/* Refuses parts that are empty, "." or "..": servers that keep objects in folders disagree on them. */
static frl_status read_prefix(frli_s3_text *out, const char *path) {
    frli_s3_add(out, "", 0);
    if (!is_utf8(path)) return refuse("the prefix", "is not UTF-8");
    while (path[strspn(path, "/")]) {
        size_t len = strcspn(++path, "/");
        if (len <= strlen("..") && consists_of(path, len, "."))
            return refuse("the prefix", "has a part that is empty, \".\" or \"..\"");
        for (size_t i = 0; i < len; i++)
            if ((uint8_t)path[i] < ' ') return refuse("the prefix", "holds a control character");
        frli_s3_add(out, path, len);
        frli_s3_add(out, "/", 1);
        path += len;
    }
    return out->len <= LONGEST_PREFIX ? FRL_OK : refuse("the prefix", "is too long for the keys below it");
}

void frli_s3_print_aws_url(frli_s3_text *out, frl_str name, const char *region) {
    const char *domain = strncmp(region, "cn-", strlen("cn-")) == 0 ? "amazonaws.com.cn" : "amazonaws.com";
    /* AWS's wildcard certificate covers one DNS label, so a name with a dot goes in the path. */
    if (consists_of(name.text, name.len, "abcdefghijklmnopqrstuvwxyz0123456789-"))
        frli_s3_print(out, "https://%.*s.s3.%s.%s", (int)name.len, name.text, region, domain);
    else
        frli_s3_print(out, "https://s3.%s.%s/%.*s", region, domain, (int)name.len, name.text);
}

static frl_status read_address(frli_s3_bucket *bucket, frl_str name) {
    const char *endpoint;
    FRL_REQUIRE(read_setting(&endpoint, "AWS_ENDPOINT_URL"));
    if (!endpoint) {
        frli_s3_print_aws_url(&bucket->url, name, bucket->region);
        return FRL_OK;
    }
    size_t len = strlen(endpoint);
    while (len > 0 && endpoint[len - 1] == '/') len--;
    size_t scheme = strncmp(endpoint, "https://", strlen("https://")) == 0 ? strlen("https://")
                    : strncmp(endpoint, "http://", strlen("http://")) == 0 ? strlen("http://")
                                                                           : len;
    /* Messages show the endpoint, so it must not hold a password. */
    if (len <= scheme || strpbrk(endpoint, "@?#"))
        return refuse("AWS_ENDPOINT_URL", "must look like https://HOST or http://HOST:PORT");
    frli_s3_print(&bucket->url, "%.*s/%.*s", (int)len, endpoint, (int)name.len, name.text);
    return FRL_OK;
}

static frl_status read_settings(frli_s3_bucket *bucket, const char *url) {
    if (strncmp(url, FRL_S3_SCHEME, strlen(FRL_S3_SCHEME)) != 0)
        return refuse("the URL", "must look like s3://BUCKET/PREFIX");
    frl_str name = {url + strlen(FRL_S3_SCHEME), 0};
    name.len = strcspn(name.text, "/");
    if (name.len > LONGEST_BUCKET || !consists_of(name.text, name.len, FRLI_LETTERS_AND_DIGITS "-._") ||
        consists_of(name.text, name.len, "."))
        return refuse("the bucket's name",
                      "must be letters, digits, dots and hyphens, as in s3://BUCKET/PREFIX");
    FRL_REQUIRE(keep(&bucket->name, url));
    FRL_REQUIRE(read_prefix(&bucket->prefix, name.text + name.len));
    FRL_REQUIRE(read_credential(&bucket->key_id, "AWS_ACCESS_KEY_ID", true));
    FRL_REQUIRE(read_credential(&bucket->secret, "AWS_SECRET_ACCESS_KEY", true));
    FRL_REQUIRE(read_credential(&bucket->token, "AWS_SESSION_TOKEN", false));
    FRL_REQUIRE(keep(&bucket->ca_bundle, variable("AWS_CA_BUNDLE")));
    FRL_REQUIRE(read_region(bucket));
    FRL_REQUIRE(read_address(bucket, name));
    return bucket->url.has_failed || bucket->prefix.has_failed ? frli_s3_no_memory() : FRL_OK;
}

frl_status frli_s3_new_bucket(frli_s3_bucket **out, const char *url, frl_s3_options options) {
    frli_s3_bucket *bucket = *out = calloc(1, sizeof *bucket);
    if (!bucket) return frli_s3_no_memory();
    pthread_mutex_init(&bucket->mutex, NULL);
    bucket->options = (frl_s3_options){options.timeout_ms ? options.timeout_ms : DEFAULT_TIMEOUT_MS,
                                       options.part_size ? options.part_size : DEFAULT_PART_SIZE};
    return read_settings(bucket, url);
}

/* A forked child shares its parent's connections. Using or even closing one would garble the parent's. */
static void forget_inherited_handles(frli_s3_bucket *bucket) {
    pid_t process = getpid();
    if (bucket->process != process) bucket->idle_count = 0;
    bucket->process = process;
}

void frli_s3_free_bucket(frli_s3_bucket *bucket) {
    if (!bucket) return;
    forget_inherited_handles(bucket);
    for (size_t i = 0; i < bucket->idle_count; i++) frli_curl.easy_cleanup(bucket->idle[i]);
    pthread_mutex_destroy(&bucket->mutex);
    char *const texts[] = {bucket->name,   bucket->url.text, bucket->prefix.text, bucket->region,
                           bucket->key_id, bucket->secret,   bucket->token,       bucket->ca_bundle};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) free(texts[i]);
    free(bucket);
}

CURL *frli_s3_take_handle(frli_s3_bucket *bucket) {
    pthread_mutex_lock(&bucket->mutex);
    forget_inherited_handles(bucket);
    CURL *handle = bucket->idle_count > 0 ? bucket->idle[--bucket->idle_count] : NULL;
    pthread_mutex_unlock(&bucket->mutex);
    return handle ? handle : frli_curl.easy_init();
}

void frli_s3_return_handle(frli_s3_bucket *bucket, CURL *handle) {
    frli_curl.easy_reset(handle);
    pthread_mutex_lock(&bucket->mutex);
    bool is_kept = bucket->idle_count < FRLI_S3_MOST_AT_ONCE;
    if (is_kept) bucket->idle[bucket->idle_count++] = handle;
    pthread_mutex_unlock(&bucket->mutex);
    if (!is_kept) frli_curl.easy_cleanup(handle);
}
