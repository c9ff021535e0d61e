/* Members are written in canonical order, so the report's bytes are hashed as they stand. */
#define _DEFAULT_SOURCE

#include "frl_rows.h"
#include "internal/layers/frl_report.h"

static void write_row(FILE *out, const frl_migration_row *row) {
    fputc('{', out);
    if (row->original) {
        frl_report_string(out, "\"duplicate_of_source_path\":", frl_str_of(row->original->path));
        fputc(',', out);
    }
    frl_report_string(out, "\"kind\":", frl_str_of(row->source->kind));
    if (row->fate != FRL_FATE_QUARANTINED) frl_report_string(out, ",\"legacy_key\":", row->key);
    if (row->fate == FRL_FATE_MIGRATED) frl_report_digest(out, ",\"new_digest\":", &row->envelope_digest);
    if (*row->id) frl_report_string(out, ",\"new_id\":", frl_str_of(row->id));
    if (row->fate == FRL_FATE_MIGRATED)
        fputs(",\"rollback\":\"pass\"", out);
    else
        frl_report_string(out, ",\"reason_code\":", frl_str_of(frl_status_name(row->reason)));
    frl_report_digest(out, ",\"source_bytes_digest\":", &row->bytes_digest);
    frl_report_string(out, ",\"source_path\":", frl_str_of(row->source->path));
    if (row->is_object)
        frl_report_digest(out, ",\"source_record_digest\":", &row->record_digest);
    else
        fputs(",\"source_record_digest\":null", out);
    fputc('}', out);
}

static void write_rows(FILE *out, const frl_dry_run *run, const char *before, frl_fate fate) {
    fputs(before, out);
    fputc('[', out);
    for (size_t i = 0, written = 0; i < run->count; i++) {
        if (run->rows[i].fate != fate) continue;
        if (written++) fputc(',', out);
        write_row(out, &run->rows[i]);
    }
    fputc(']', out);
}

frl_status frli_rows_report(frl_dry_run *run, const frl_records *records) {
    static const char ending[] = ",\"schema_version\":\"1.0.0\"}";
    char *text = NULL;
    size_t len = 0;
    FILE *out = open_memstream(&text, &len);
    if (!out) return FRL_INTERNAL_ERROR;
    write_rows(out, run, "{\"deduplicated\":", FRL_FATE_DEDUPLICATED);
    frl_report_count(out, ",\"deduplicated_count\":", run->counts[FRL_FATE_DEDUPLICATED]);
    frl_report_count(out, ",\"input_count\":", run->count);
    write_rows(out, run, ",\"migrated\":", FRL_FATE_MIGRATED);
    frl_report_count(out, ",\"migrated_count\":", run->counts[FRL_FATE_MIGRATED]);
    write_rows(out, run, ",\"mode\":\"dry-run\",\"quarantined\":", FRL_FATE_QUARANTINED);
    frl_report_count(out, ",\"quarantined_count\":", run->counts[FRL_FATE_QUARANTINED]);
    fflush(out);

    frl_hasher hasher;
    frl_hasher_begin(&hasher, records->ports, records->algorithm);
    frl_hasher_update(&hasher, text, len);
    frl_hasher_update(&hasher, ending, sizeof ending - 1);
    bool is_whole = frl_hasher_finish(&hasher, &run->report_digest) == FRL_OK;
    frl_report_digest(out, ",\"report_digest\":", &run->report_digest);
    fputs(ending, out);
    is_whole &= !ferror(out);
    is_whole &= fclose(out) == 0;
    run->report = (frl_json){text, len};
    return is_whole ? FRL_OK : FRL_INTERNAL_ERROR;
}
