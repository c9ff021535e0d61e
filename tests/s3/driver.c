/* The S3 port through its C interface.
 *
 *     driver suite|duels|model URL                   the tests that every port must pass, in stores below URL
 *     driver put URL TIMEOUT_MS PART_SIZE            stores standard input, and prints its digest
 *     driver get URL TIMEOUT_MS PART_SIZE DIGEST     prints that blob
 *     driver fork URL                                a parent and its child use one open store at once
 *     driver aws BUCKET REGION                       prints the bucket's URL on AWS, and sends nothing */
#define _DEFAULT_SOURCE

#include "../../runtime/s3/frl_s3_bucket.h"
#include "../store/store_model.h"
#include "../store/store_suite.h"

#include <sys/wait.h>
#include <unistd.h>

static const char *base_url;
static unsigned generation;
static frl_s3_options options;

static void move_on(void) {
    generation++;
}

static frl_status open_below_base(frl_storage_port *out, const char *name, frl_store_mode mode) {
    (void)mode;
    char url[200];
    snprintf(url, sizeof url, "%s/%u/%s", base_url, generation, name);
    return frl_s3_open(out, url, &options);
}

static const medium on_s3 = {move_on, open_below_base, frl_s3_close, 0};

static frl_status read_input(void *from, void *buf, size_t cap, size_t *len, uint64_t offset) {
    (void)offset;
    *len = fread(buf, 1, cap, from);
    return FRL_OK;
}

static frl_status write_output(void *to, const void *bytes, size_t len) {
    return fwrite(bytes, 1, len, to) == len ? FRL_OK : FRL_INTERNAL_ERROR;
}

static int move_blob(const char *digest) {
    session store;
    frl_blob blob;
    frl_status status = begin_session(&store, &on_s3, "blobs", FRL_STORE_CREATE);
    if (status == FRL_OK && digest)
        status = frl_store_stream_blob(&store.job, &blob, write_output, stdout,
                                       (frl_blob_query){.digest = digest, .authority = &owner});
    if (status == FRL_OK && !digest)
        status =
            frl_store_put_blob(&store.job, &blob, (frl_source){read_input, stdin, true}, FRL_PUBLIC, NULL);
    if (status != FRL_OK) {
        fprintf(stderr, "[%s] %s\n", frl_status_name(status), store.job.why.cause ? store.job.why.cause : "");
    } else if (!digest) {
        frl_digest_text text = frl_digest_format(&blob.digest);
        fputs(text.text, stdout);
    }
    end_session(&store);
    return status != FRL_OK;
}

static void share_with_a_child(void) {
    session store;
    EXPECT(FRL_OK, begin_session(&store, &on_s3, "forked", FRL_STORE_CREATE));
    pid_t child = fork();
    frl_json own = text_of(child ? "the parent's bytes" : "the child's");
    EXPECT(FRL_OK, put_blob(&store.job, own, FRL_PUBLIC));
    for (int i = 0; i < 20; i++) EXPECT(FRL_OK, get_blob(&store.job, NULL, own));
    end_session(&store);
    if (!child) _exit(0);
    int outcome;
    CHECK(waitpid(child, &outcome, 0) == child && outcome == 0, "the child failed");
}

static void print_aws_url(const char *bucket, const char *region) {
    frli_s3_text url = {0};
    frli_s3_print_aws_url(&url, frl_str_of(bucket), region);
    fputs(url.text, stdout);
    free(url.text);
}

int main(int argc, char **argv) {
    CHECK(argc > 2, "see the top of driver.c");
    base_url = argv[2];
    if (argc > 4) {
        options = (frl_s3_options){(unsigned)strtoul(argv[3], NULL, 10), strtoul(argv[4], NULL, 10)};
        return move_blob(argv[5]);
    }
    if (strcmp(argv[1], "suite") == 0)
        run_store_suite(&on_s3);
    else if (strcmp(argv[1], "duels") == 0)
        run_store_duels(&on_s3);
    else if (strcmp(argv[1], "model") == 0)
        run_store_model(&on_s3, 10, NULL);
    else if (strcmp(argv[1], "fork") == 0)
        share_with_a_child();
    else
        print_aws_url(argv[2], argv[3]);
}
