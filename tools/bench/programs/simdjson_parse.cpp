// simdjson at its best: DOM parsing only, with one parser for all and the input already padded.
#include "contender.h"

#include <simdjson.h>
#include <vector>

namespace {
simdjson::dom::parser parser;
std::vector<simdjson::padded_string> padded;
} // namespace

void contender_prepare(const document *documents, size_t count) {
    for (size_t i = 0; i < count; i++) padded.emplace_back(documents[i].json, documents[i].len);
}

tally contender_pass(const document * /*documents*/, size_t /*count*/) {
    size_t accepted = 0;
    for (const auto &text : padded) accepted += parser.parse(text).error() == simdjson::SUCCESS;
    return {accepted, 0};
}
