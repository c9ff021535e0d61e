#include "frl_hosted.h"

const frl_ports frl_hosted_ports = {
    .blake2b_256 = &frl_hosted_blake2b_256,
    .sha256 = &frl_hosted_sha256,
    .sha1 = &frl_hosted_sha1,
    .clock = &frl_hosted_clock,
    .entropy = &frl_hosted_entropy,
    .lock = &frl_hosted_lock,
    .unicode = &frl_hosted_unicode,
};
