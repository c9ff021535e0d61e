/* Prints a new Note record whose text is the argument. */
#include "frl_hosted.h"
#include "frl_record.h"
#include "frl_registry.h"
#include "kinds.h"
#include "note.h"

#include <stdio.h>

static frl_status print_note(const char *text) {
    static const frl_records records = {.registry = &kinds, .ports = &frl_hosted_ports};
    static char memory[16 << 10];
    frl_context cx;
    frl_context_init(&cx, memory, sizeof memory);

    note value = {.classification = NOTE_CLASSIFICATION_PUBLIC, .text = frl_str_of(text)};
    frl_id_generator ids = {.ports = &frl_hosted_ports};
    frl_status status = frl_id_new(&ids, value.id.text, sizeof value.id.text, "note");
    if (status != FRL_OK) return status;
    value.id.len = strlen(value.id.text);

    const frl_kind *kind = frl_registry_find(&kinds, frl_str_of("Note"));
    char json[NOTE_ENCODED_MAX];
    size_t len;
    frl_verdict verdict;
    status = frl_record_write(&cx, &verdict, &records, kind, &value, json, sizeof json, &len);
    if (status == FRL_OK) printf("%.*s\n", (int)len, json);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    frl_status status = print_note(argv[1]);
    if (status != FRL_OK) fprintf(stderr, "%s\n", frl_status_name(status));
    return status != FRL_OK;
}
