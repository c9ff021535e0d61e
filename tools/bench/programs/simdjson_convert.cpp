// What a program does without ferrule's conversions: simdjson parses, and the C library or OpenSSL converts.
// A document is an object of one array, whose name tells the conversion.
#include "contender.h"

#include <cmath>
#include <cstdlib>
#include <ctime>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <simdjson.h>
#include <vector>

namespace {
simdjson::dom::parser parser;
std::vector<simdjson::padded_string> padded;
unsigned char bytes[1 << 16];
volatile long long sink;

bool tenths(simdjson::dom::element value) {
    sink = std::llround(double(value) * 10);
    return true;
}

bool milliseconds(simdjson::dom::element value) {
    std::tm fields{};
    const char *rest = strptime(value.get_c_str().value(), "%Y-%m-%dT%H:%M:%S.", &fields);
    if (rest) sink = timegm(&fields) * 1000 + std::strtol(rest, nullptr, 10);
    return rest != nullptr;
}

bool base64(simdjson::dom::element value) {
    const std::string_view text = value;
    return EVP_DecodeBlock(bytes, reinterpret_cast<const unsigned char *>(text.data()), int(text.size())) >=
           0;
}

bool hex(simdjson::dom::element value) {
    return OPENSSL_hexstr2buf_ex(bytes, sizeof bytes, nullptr, value.get_c_str().value(), '-') == 1;
}
} // namespace

void contender_prepare(const document *documents, size_t count) {
    for (size_t i = 0; i < count; i++) padded.emplace_back(documents[i].json, documents[i].len);
}

tally contender_pass(const document * /*documents*/, size_t /*count*/) {
    size_t accepted = 0;
    for (const auto &text : padded) {
        const simdjson::dom::object root = parser.parse(text);
        const std::string_view name = root.begin().key();
        const auto convert = name == "fixed"       ? tenths
                             : name == "date-time" ? milliseconds
                             : name == "base64"    ? base64
                                                   : hex;
        bool is_converted = true;
        for (const auto value : simdjson::dom::array(root.begin().value())) is_converted &= convert(value);
        accepted += is_converted;
    }
    return {accepted, 0};
}
