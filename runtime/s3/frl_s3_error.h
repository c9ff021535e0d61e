/* What frl_s3_error tells. */
#ifndef FRL_S3_ERROR_H
#define FRL_S3_ERROR_H

#include "internal/layers/frl_result.h"

#include <string.h>

/* Saves the cause for this thread, and returns FRL_IO_ERROR. */
__attribute__((format(printf, 1, 2))) frl_status frli_s3_fail(const char *format, ...);

frl_status frli_s3_no_memory(void);

#endif
