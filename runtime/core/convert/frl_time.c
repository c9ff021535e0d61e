/* The one reader and writer of RFC 3339 instants. Firmware has no timegm or gmtime_r, so the calendar is
 * here.
 */
#include "frl_time.h"

#include <string.h>

enum { DAY_MINUTES = 24 * 60, DAY_SECONDS = DAY_MINUTES * 60, BILLION = 1000000000 };
enum { TIME_FIXED_LEN = sizeof "1970-01-01T00:00:00" - 1, TIME_OFFSET_LEN = sizeof "+00:00" - 1 };

/* What the text says, before any arithmetic. */
typedef struct civil_time {
    unsigned year, month, day, hour, minute, second;
    int minutes_ahead; /* Of UTC. */
    frl_str fraction;  /* The digits after the point. */
} civil_time;

FRL_INLINE bool is_time_digit(char c) {
    return (unsigned)(unsigned char)c - '0' < 10;
}

/* More than 9999 unless both are digits. */
FRL_INLINE unsigned two_digits(const char *p) {
    return is_time_digit(p[0]) && is_time_digit(p[1]) ? (unsigned)((p[0] - '0') * 10 + (p[1] - '0')) : 10000;
}

FRL_INLINE unsigned days_in_month(unsigned year, unsigned month) {
    if (month != 2) return 30 + ((month + (month >> 3)) & 1);
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
}

FRL_INLINE bool read_zone(civil_time *out, const char *p, size_t len) {
    out->minutes_ahead = 0;
    if (len == 1) return *p == 'Z' || *p == 'z';
    if (len != TIME_OFFSET_LEN || (*p != '+' && *p != '-') || p[3] != ':') return false;
    const unsigned hours = two_digits(p + 1);
    const unsigned minutes = two_digits(p + 4);
    out->minutes_ahead = (*p == '-' ? -1 : 1) * (int)(hours * 60 + minutes);
    return hours < 24 && minutes < 60;
}

FRL_INLINE bool read_civil_time(civil_time *out, const char *text, size_t len) {
    if (len <= TIME_FIXED_LEN || text[4] != '-' || text[7] != '-' || (text[10] != 'T' && text[10] != 't') ||
        text[13] != ':' || text[16] != ':')
        return false;
    out->year = two_digits(text) * 100 + two_digits(text + 2);
    out->month = two_digits(text + 5);
    out->day = two_digits(text + 8);
    out->hour = two_digits(text + 11);
    out->minute = two_digits(text + 14);
    out->second = two_digits(text + 17);
    if (out->year > 9999 || out->month - 1 >= 12 || out->day - 1 >= days_in_month(out->year, out->month) ||
        out->hour > 23 || out->minute > 59 || out->second > 60)
        return false;

    size_t at = TIME_FIXED_LEN;
    out->fraction = (frl_str){text + at + 1, 0};
    if (text[at] == '.') {
        while (++at < len && is_time_digit(text[at])) out->fraction.len++;
        if (out->fraction.len == 0) return false;
    }
    if (!read_zone(out, text + at, len - at)) return false;
    /* A 60th second exists only in the last minute of a UTC day. */
    const int utc_minute = (int)(out->hour * 60 + out->minute) - out->minutes_ahead;
    return out->second < 60 || utc_minute == -1 || utc_minute == DAY_MINUTES - 1;
}

bool frl_is_date_time(const char *text, size_t len) {
    civil_time civil;
    return read_civil_time(&civil, text, len);
}

/* Note [march years]. Days are counted in years that start on 1 March, so that a leap day comes last, and
 * from the year -400, so that no count is negative. Five months from March on have 153 days. */
enum { YEARS_BEFORE_0 = 400, DAYS_BEFORE_1970 = 865565, DAYS_IN_4_YEARS = 1461 };

FRL_INLINE unsigned days_before_march_year(unsigned year) {
    return year * 365 + year / 4 - year / 100 + year / 400;
}

FRL_INLINE unsigned days_before_march_month(unsigned month) {
    return (153 * month + 2) / 5;
}

static int32_t days_since_1970(const civil_time *civil) {
    const unsigned year = civil->year + YEARS_BEFORE_0 - (civil->month < 3);
    const unsigned month = civil->month < 3 ? civil->month + 9 : civil->month - 3;
    return (int32_t)(days_before_march_year(year) + days_before_march_month(month) + civil->day - 1) -
           DAYS_BEFORE_1970;
}

static void set_date(civil_time *out, unsigned days) {
    unsigned year = days * 4 / DAYS_IN_4_YEARS; /* Never too late. */
    while (days_before_march_year(year + 1) <= days) year++;
    days -= days_before_march_year(year);
    const unsigned month = (5 * days + 2) / 153;
    out->day = days - days_before_march_month(month) + 1;
    out->month = month < 10 ? month + 3 : month - 9;
    out->year = year - YEARS_BEFORE_0 + (out->month < 3);
}

frl_status frl_time_parse(frl_time *out, frl_str text) {
    enum { NANOSECOND_DIGITS = 9 };
    civil_time civil;
    if (!read_civil_time(&civil, text.text, text.len)) return FRL_INVALID_TIME;
    const bool is_leap = civil.second == 60;
    const int minutes = (int)(civil.hour * 60 + civil.minute) - civil.minutes_ahead;
    const frl_str fraction = civil.fraction;
    const size_t used = fraction.len < NANOSECOND_DIGITS ? fraction.len : NANOSECOND_DIGITS;
    uint32_t nanoseconds = is_leap;
    for (size_t i = 0; i < NANOSECOND_DIGITS; i++)
        nanoseconds = nanoseconds * 10 + (uint32_t)(i < used ? fraction.text[i] - '0' : 0);
    out->seconds =
        (int64_t)days_since_1970(&civil) * DAY_SECONDS + (minutes * 60 + (int)civil.second - is_leap);
    out->nanoseconds = nanoseconds;
    out->finer = (frl_str){fraction.text + used, fraction.len - used};
    return FRL_OK;
}

frl_status frl_time_parse_strict(frl_time *out, frl_str text) {
    frl_time time;
    if (frl_time_parse(&time, text) != FRL_OK || time.nanoseconds >= BILLION || text.text[10] != 'T' ||
        text.text[text.len - 1] == 'z' || memcmp(text.text, "0000", 4) == 0)
        return FRL_INVALID_TIME;
    *out = time;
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

int64_t frl_time_to_ms(frl_time time) {
    return time.seconds * 1000 + (time.nanoseconds < BILLION ? time.nanoseconds / 1000000 : 999);
}

frl_time frl_time_of_ms(int64_t unix_ms) {
    const int rest = (int)(unix_ms % 1000);
    return (frl_time){.seconds = unix_ms / 1000 - (rest < 0),
                      .nanoseconds = (uint32_t)(rest < 0 ? rest + 1000 : rest) * 1000000};
}

/* Returns the place after the digits and the byte that follows them. */
static char *put_time_field(char *out, size_t digits, unsigned value, char following) {
    for (size_t i = digits; i-- > 0; value /= 10) out[i] = (char)('0' + value % 10);
    out[digits] = following;
    return out + digits + 1;
}

frl_status frl_time_format_ms(char out[FRL_TIME_MS_SIZE], int64_t unix_ms) {
    const uint64_t day_ms = (uint64_t)DAY_SECONDS * 1000;
    if (unix_ms < FRL_TIME_MS_MIN || unix_ms > FRL_TIME_MS_MAX) return FRL_INVALID_TIME;
    const uint64_t counted = (uint64_t)unix_ms + DAYS_BEFORE_1970 * day_ms;
    /* Long division in 32 bits, since a microcontroller would link 700 bytes to divide 64. */
    const uint32_t day_units = (uint32_t)(day_ms >> 10);
    const uint32_t high = (uint32_t)(counted >> 18);
    const uint32_t low = (high % day_units) << 8 | (uint8_t)(counted >> 10);
    const unsigned days = (high / day_units) << 8 | low / day_units;
    const unsigned ms = (unsigned)(counted - days * day_ms);
    civil_time civil;
    set_date(&civil, days);
    char *p = put_time_field(out, 4, civil.year, '-');
    p = put_time_field(p, 2, civil.month, '-');
    p = put_time_field(p, 2, civil.day, 'T');
    p = put_time_field(p, 2, ms / 3600000, ':');
    p = put_time_field(p, 2, ms / 60000 % 60, ':');
    p = put_time_field(p, 2, ms / 1000 % 60, ms % 1000 ? '.' : 'Z');
    if (ms % 1000) p = put_time_field(p, 3, ms % 1000, 'Z');
    *p = '\0';
    return FRL_OK;
}

frl_status frl_time_format(char out[FRL_TIME_SIZE], frl_time time) {
    char text[FRL_TIME_MS_SIZE];
    if (time.seconds < FRL_TIME_MS_MIN / 1000 || time.seconds > FRL_TIME_MS_MAX / 1000 ||
        frl_time_format_ms(text, time.seconds * 1000) != FRL_OK)
        return FRL_INVALID_TIME;
    memcpy(out, text, FRL_TIME_SIZE);
    return FRL_OK;
}
