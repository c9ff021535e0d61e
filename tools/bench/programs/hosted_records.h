/* What the contenders that handle records work with. */
#ifndef HOSTED_RECORDS_H
#define HOSTED_RECORDS_H

#include "frl_hosted.h"
#include "frl_kinds.h"
#include "frl_record.h"

static const frl_records hosted = {.registry = &frl_kinds, .ports = &frl_hosted_ports};

#endif
