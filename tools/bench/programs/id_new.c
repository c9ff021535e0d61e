/* Mints an ID for each document, with the hosted clock, entropy and lock. */
#include "each_document.h"
#include "frl_hosted.h"
#include "frl_id.h"

static bool accepts(document input) {
    (void)input;
    static frl_id_generator generator = {.ports = &frl_hosted_ports};
    char id[FRL_ID_SIZE(3)];
    return frl_id_new(&generator, id, sizeof id, "rec") == FRL_OK;
}
