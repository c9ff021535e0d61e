/* Holds each vector path and the portable one to a plain reading of RFC 3629 and RFC 8259, at every
 * alignment. */
#include "documents.h"
#include "internal/frl_scan.h"

/* The length of the character at `p`, or 0 if it is ill-formed. */
static size_t character_length(const unsigned char *p) {
    static const uint32_t least[] = {0, 0x20, 0x80, 0x800, 0x10000};
    size_t len = *p < 0x80 ? 1 : *p < 0xc0 ? 0 : *p < 0xe0 ? 2 : *p < 0xf0 ? 3 : *p < 0xf8 ? 4 : 0;
    uint32_t value = len == 1 ? *p : *p & 0x7fU >> len;
    for (size_t i = 1; i < len; i++) {
        if (p[i] >> 6 != 2) return 0;
        value = value << 6 | (p[i] & 0x3fU);
    }
    return value < least[len] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff) ? 0 : len;
}

/* The code unit of the \uXXXX at `p`, or -1. */
static long escaped_unit(const char *p) {
    if (p[0] != '\\' || p[1] != 'u' || strspn(p + 2, "0123456789abcdefABCDEF") < 4) return -1;
    return strtol((char[]){p[2], p[3], p[4], p[5], '\0'}, NULL, 16);
}

/* The first fault in the string that `p` lies inside. Its offset counts from `json`. */
static frl_error reference(const char *json, const char *p) {
    while (*p != '"') {
        long unit = escaped_unit(p);
        size_t len = unit >= 0 ? 6 : character_length((const unsigned char *)p);
        if (*p == '\\' && unit < 0) len = p[1] && strchr("\"\\/bfnrt", p[1]) ? 2 : 0;
        if (len == 0) return (frl_error){.status = FRL_INVALID_JSON, .offset = (size_t)(p - json)};
        if (unit >= 0xd800 && unit <= 0xdfff) {
            long low = escaped_unit(p + 6);
            if (unit >= 0xdc00 || low < 0xdc00 || low > 0xdfff)
                return (frl_error){.status = FRL_INVALID_UNICODE, .offset = (size_t)(p - json)};
            len = 12;
        }
        p += len;
    }
    return (frl_error){.status = FRL_OK};
}

static draft document;

/* Starts a string that is `offset` bytes of input long so far, filled with the character `filler`. */
static void lead_up_to(size_t offset, const char *filler) {
    document.len = 0;
    add(&document, "[\"");
    repeat(&document, "x", (offset - 2) % strlen(filler));
    repeat(&document, filler, (offset - 2) / strlen(filler));
}

static void check_sample(const char *sample, size_t len, const char *ending) {
    size_t at = document.len;
    memcpy(document.text + at, sample, len);
    document.len += len;
    add(&document, ending);
    document.text[document.len] = '\0';
    frl_error right = reference(document.text, document.text + at);
    expect(document.text, document.len, right.status, right.offset);
    document.len = at;
}

static const char *const samples[] = {
    "",
    "\x7f",
    "\x1f",
    "\t",
    "\xc2\x80",
    "\xdf\xbf",
    "\xe0\xa0\x80",
    "\xed\x9f\xbf",
    "\xef\xbf\xbf",
    "\xf0\x90\x80\x80",
    "\xf4\x8f\xbf\xbf",
    "\x80",
    "\xc1\xbf",
    "\xc2",
    "\xc2\x80\x80",
    "\xe0\x9f\xbf",
    "\xe2\x82",
    "\xed\xa0\x80",
    "\xf0\x8f\xbf\xbf",
    "\xf0\x9f\x98",
    "\xf4\x90\x80\x80",
    "\xff",
    "\xe2\\n",
    "\\n\xac",
    "\\\"",
    "\\\\",
    "\\\\\\\"",
    "\\/",
    "\\a",
    "\\\xc3\xa9",
    "\\u0000",
    "\\u12",
    "\\u12g4",
    "\\uD83D\\uDE00",
    "\\ud83d",
    "\\ude00",
    "\\ud83d\\ud83d",
    "\\ud83d\\n",
};

static const char short_ending[] = "\"]";
static const char long_ending[] =
    "..................................................................\xc3\xa9\",\"\"]";

static void test_alignments(size_t from, size_t to, const char *filler) {
    for (size_t offset = from; offset <= to; offset++) {
        lead_up_to(offset, filler);
        for (size_t i = 0; i < COUNT(samples); i++) {
            check_sample(samples[i], strlen(samples[i]), short_ending);
            check_sample(samples[i], strlen(samples[i]), long_ending);
        }
    }
}

static void test_every_byte(size_t offset) {
    lead_up_to(offset, "x");
    for (int byte = 0; byte < 256; byte++) {
        if (byte != '"' && byte != '\\') check_sample((char[]){(char)byte}, 1, long_ending);
        check_sample((char[]){'\\', (char)byte}, 2, long_ending);
        if (byte != '"') check_sample((char[]){'\\', 'u', '0', '0', (char)byte, '0'}, 6, long_ending);
    }
}

/* Each lead byte before each high nibble, which is all that a table-driven check looks at, then the tails. */
static void test_sequences(size_t offset) {
    lead_up_to(offset, "x");
    for (int lead = 0x80; lead < 0x100; lead++)
        for (int second = 0x70; second <= 0xd0; second += 0x10)
            for (size_t len = 2; len <= 4; len++)
                check_sample((char[]){(char)lead, (char)second, '\x80', '\xbf'}, len, long_ending);
}

/* Strings that start, not only end, on each side of the window's edge. */
static void test_many_short_strings(void) {
    for (size_t shift = 0; shift < 8; shift++) {
        document.len = 0;
        add(&document, "[");
        repeat(&document, " ", shift);
        repeat(&document, "\"\xe2\x82\xac\",\"\",", FRL_WINDOW / 4);
        add(&document, "\"");
        check_sample(TEXT("\xe2\x82\xac"), short_ending);
        check_sample(TEXT("\xe2\x82"), short_ending);
    }
}

int main(void) {
    static const char *const fillers[] = {"x", "\xe2\x82\xac"};
    for (size_t i = 0; i < COUNT(fillers); i++) {
        test_alignments(2, 132, fillers[i]);
        test_alignments(FRL_WINDOW - 13, FRL_WINDOW + 4, fillers[i]);
    }
    test_alignments(2 * FRL_WINDOW - 6, 2 * FRL_WINDOW + 1, "\xf0\x9f\x98\x80");
    for (size_t offset = 61; offset <= 64; offset++) {
        test_every_byte(offset);
        test_sequences(offset);
    }
    test_sequences(15);
    test_sequences(30);
    test_many_short_strings();
    return 0;
}
