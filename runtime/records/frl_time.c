/* Firmware has no timegm or gmtime_r, so the calendar is here. */
#include "frl_time.h"

#include <string.h>

enum { DAY = 86400, DAYS_BEFORE_1970 = 719162, LAST_YEAR = 9999, NANOSECOND_DIGITS = 9 };
enum { YEAR, MONTH, DAY_OF_MONTH, HOUR, MINUTE, SECOND, FIELDS };

/* Each 0 stands for a digit, and each other character ends a field. */
static const char layout[] = "0000-00-00T00:00:00";
static const char offset_layout[] = "00:00";

static int days_in_month(int year, int month) {
    static const uint8_t days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

/* Counts from the first day of the year 1. */
static int days_before(int year, int month) {
    int past = year - 1;
    int days = past * 365 + past / 4 - past / 100 + past / 400;
    while (--month > 0) days += days_in_month(year, month);
    return days;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* `fields` start at 0. */
static bool read_fields(int *fields, const char *shape, const char *text) {
    for (; *shape; shape++, text++) {
        if (*shape == '0' ? !is_digit(*text) : *text != *shape) return false;
        if (*shape == '0')
            *fields = *fields * 10 + (*text - '0');
        else
            fields++;
    }
    return true;
}

/* Returns the end of the digits. */
static const char *read_fraction(frl_time *time, const char *p, const char *end) {
    for (int place = 0; place < NANOSECOND_DIGITS; place++)
        time->nanoseconds = time->nanoseconds * 10 + (uint32_t)(p < end && is_digit(*p) ? *p++ - '0' : 0);
    time->finer.text = p;
    while (p < end && is_digit(*p)) p++;
    time->finer.len = (size_t)(p - time->finer.text);
    return p;
}

static bool read_zone(int *seconds_ahead, const char *p, size_t len) {
    int offset[2] = {0};
    *seconds_ahead = 0;
    if (len == 1) return *p == 'Z';
    if (len != sizeof offset_layout || (*p != '+' && *p != '-') || !read_fields(offset, offset_layout, p + 1))
        return false;
    *seconds_ahead = (*p == '-' ? -60 : 60) * (offset[0] * 60 + offset[1]);
    return offset[0] < 24 && offset[1] < 60;
}

frl_status frl_time_parse(frl_time *out, frl_str text) {
    int f[FIELDS] = {0};
    if (text.len < sizeof layout || !read_fields(f, layout, text.text) || f[YEAR] < 1 || f[MONTH] < 1 ||
        f[MONTH] > 12 || f[DAY_OF_MONTH] < 1 || f[DAY_OF_MONTH] > days_in_month(f[YEAR], f[MONTH]) ||
        f[HOUR] > 23 || f[MINUTE] > 59 || f[SECOND] > 59)
        return FRL_INVALID_TIME;

    frl_time time = {0};
    const char *p = text.text + sizeof layout - 1;
    const char *end = text.text + text.len;
    if (*p == '.' && p + 1 < end && is_digit(p[1])) p = read_fraction(&time, p + 1, end);
    int ahead;
    if (!read_zone(&ahead, p, (size_t)(end - p))) return FRL_INVALID_TIME;
    int64_t days = days_before(f[YEAR], f[MONTH]) + f[DAY_OF_MONTH] - 1 - DAYS_BEFORE_1970;
    time.seconds = days * DAY + (f[HOUR] * 3600 + f[MINUTE] * 60 + f[SECOND] - ahead);
    *out = time;
    return FRL_OK;
}

frl_status frl_time_now(frl_time *out, const frl_ports *ports) {
    int64_t unix_ms;
    if (!ports->clock || !ports->clock->now(ports->clock->user, &unix_ms) || unix_ms < 0)
        return FRL_CLOCK_RANGE;
    *out = (frl_time){.seconds = unix_ms / 1000, .nanoseconds = (uint32_t)(unix_ms % 1000) * 1000000};
    return FRL_OK;
}

int frl_time_compare(frl_time a, frl_time b) {
    if (a.seconds != b.seconds) return a.seconds < b.seconds ? -1 : 1;
    if (a.nanoseconds != b.nanoseconds) return a.nanoseconds < b.nanoseconds ? -1 : 1;
    for (size_t i = 0; i < a.finer.len || i < b.finer.len; i++) {
        int order = (i < a.finer.len ? a.finer.text[i] : '0') - (i < b.finer.len ? b.finer.text[i] : '0');
        if (order != 0) return order;
    }
    return 0;
}

frl_status frl_time_format(char out[FRL_TIME_SIZE], frl_time time) {
    const int64_t first = -(int64_t)DAYS_BEFORE_1970 * DAY;
    if (time.seconds < first || time.seconds >= first + (int64_t)days_before(LAST_YEAR + 1, 1) * DAY)
        return FRL_INVALID_TIME;
    int day = (int)((time.seconds - first) / DAY);
    int second = (int)((time.seconds - first) % DAY);
    int f[FIELDS] = {day / 366 + 1, 1, 0, second / 3600, second / 60 % 60, second % 60};
    while (days_before(f[YEAR] + 1, 1) <= day) f[YEAR]++;
    while (f[MONTH] < 12 && days_before(f[YEAR], f[MONTH] + 1) <= day) f[MONTH]++;
    f[DAY_OF_MONTH] = day - days_before(f[YEAR], f[MONTH]) + 1;

    memcpy(out, layout, sizeof layout);
    memcpy(out + sizeof layout - 1, "Z", sizeof "Z");
    int *field = &f[SECOND];
    for (size_t i = sizeof layout - 1; i-- > 0;) {
        if (layout[i] == '0') {
            out[i] = (char)('0' + *field % 10);
            *field /= 10;
        } else {
            field--;
        }
    }
    return FRL_OK;
}
