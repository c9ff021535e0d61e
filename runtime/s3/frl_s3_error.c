#include "frl_s3_error.h"

#include "frl_s3.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local char cause[512];

frl_status frli_s3_fail(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    return FRL_IO_ERROR;
}

frl_status frli_s3_no_memory(void) {
    return frli_s3_fail("out of memory");
}

const char *frl_s3_error(void) {
    return cause;
}
