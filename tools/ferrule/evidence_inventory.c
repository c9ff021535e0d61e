/* What there is: the records in the public sources, and the kinds in the registry. */
#include "evidence.h"
#include "frl_classification.h"
#include "frl_registry.h"
#include "internal/layers/frl_report.h"
#include "report.h"
#include "workspace.h"

#include <stdlib.h>

static int by_kind(const void *a, const void *b) {
    return strcmp(((const frl_migration_row *)a)->source->kind, ((const frl_migration_row *)b)->source->kind);
}

static int by_digest(const void *a, const void *b) {
    const frl_digest *first = &((const frl_migration_row *)a)->record_digest;
    return memcmp(first->hash, ((const frl_migration_row *)b)->record_digest.hash, sizeof first->hash);
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const frl_migration_row *)a)->source->path, ((const frl_migration_row *)b)->source->path);
}

static void write_counts(FILE *out, frl_migration_row *rows, size_t count) {
    qsort(rows, count, sizeof *rows, by_kind);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && by_kind(&rows[start], &rows[end]) == 0) end++;
        frl_report_string(out, start ? "," : "", frl_str_of(rows[start].source->kind));
        frl_report_count(out, ":", end - start);
    }
}

static frl_status digest_records(frl_digest *out, const frl_records *records, frl_migration_row *rows,
                                 size_t count) {
    qsort(rows, count, sizeof *rows, by_digest);
    frl_hasher hasher;
    frl_hasher_begin(&hasher, records->ports, records->algorithm);
    frl_hasher_update(&hasher, "[", 1);
    for (size_t i = 0; i < count; i++) {
        frl_digest_text digest = frl_digest_format(&rows[i].record_digest);
        if (i > 0) frl_hasher_update(&hasher, ",", 1);
        frl_hasher_update(&hasher, "\"", 1);
        frl_hasher_update(&hasher, digest.text, digest.len);
        frl_hasher_update(&hasher, "\"", 1);
    }
    frl_hasher_update(&hasher, "]", 1);
    return frl_hasher_finish(&hasher, out);
}

static void write_paths(FILE *out, frl_migration_row *rows, size_t count) {
    qsort(rows, count, sizeof *rows, by_path);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || by_path(&rows[i - 1], &rows[i]) != 0)
            frl_report_string(out, i ? "," : "", frl_str_of(rows[i].source->path));
}

int cli_write_inventory(FILE *out, const frl_records *records, const frl_dry_run *run) {
    for (size_t i = 0; i < run->count; i++)
        if (!run->rows[i].is_valid) return CLI_REFUSED; /* The run has told why. */
    frl_migration_row *rows = cli_or_exit(calloc(run->count + 1, sizeof *rows));
    for (size_t i = 0; i < run->count; i++) rows[i] = run->rows[i];
    frl_digest digest;
    frl_status status = digest_records(&digest, records, rows, run->count);
    fputs("{\"counts_by_adapter\":{", out);
    write_counts(out, rows, run->count);
    frl_report_count(out, "},\"record_count\":", run->count);
    frl_report_digest(out, ",\"records_digest\":", &digest);
    fputs(",\"result\":\"pass\",\"schema_version\":\"1.0.0\",\"source_paths\":[", out);
    write_paths(out, rows, run->count);
    fputs("]}", out);
    free(rows);
    return status == FRL_OK ? CLI_DONE : cli_refuse(status, "hashing failed");
}

void cli_write_matrix(FILE *out, const frl_registry *registry) {
    fputs("# Compatibility matrix\n\n"
          "Written by `ferrule evidence --write`.\n\n"
          "| Kind | Version | Owner | Status | Compatibility | ID prefix | Classifications |\n"
          "|---|---|---|---|---|---|---|\n",
          out);
    for (const frl_kind *kind = registry->kinds; kind < registry->kinds + registry->count; kind++) {
        const char *cells[] = {kind->name,
                               kind->version,
                               kind->owner_spec,
                               frl_lifecycle_name(kind->lifecycle),
                               frl_compatibility_name(kind->compatibility),
                               kind->id_prefix ? kind->id_prefix : "none"};
        fputs("| ", out);
        for (size_t i = 0; i < sizeof cells / sizeof *cells; i++) {
            fputs(cells[i], out);
            fputs(" | ", out);
        }
        for (unsigned each = 0, written = 0; each < FRL_CLASSIFICATION_COUNT; each++) {
            if (!(kind->classifications >> each & 1)) continue;
            fputs(written++ ? ", " : "", out);
            fputs(frl_classification_name((frl_classification)each), out);
        }
        fputs(kind->classifications ? " |\n" : "unchecked |\n", out);
    }
}
