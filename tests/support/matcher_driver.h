/* The table that matchers.py writes for matcher_driver.c. */
#ifndef MATCHER_DRIVER_H
#define MATCHER_DRIVER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct matcher {
    bool (*plain)(const char *text, size_t len);
    bool (*with_work)(const char *text, size_t len, void *work);
    size_t fixed, per_byte;
} matcher;

extern const matcher matchers[];

#endif
