#include "frl_classification.h"

#define NAME(CONSTANT, name) {name, sizeof(name) - 1},

static const frl_str names[FRL_CLASSIFICATION_COUNT] = {FRL_CLASSIFICATIONS(NAME)};

static bool is_classification(frl_classification value) {
    return (unsigned)value < FRL_CLASSIFICATION_COUNT;
}

const char *frl_classification_name(frl_classification classification) {
    return is_classification(classification) ? names[classification].text : "?";
}

frl_status frl_classification_parse(frl_classification *out, frl_str name) {
    size_t index = frl_find_text(names, FRL_CLASSIFICATION_COUNT, name.text, name.len);
    if (index == FRL_CLASSIFICATION_COUNT) return FRL_UNKNOWN_CLASSIFICATION;
    *out = (frl_classification)index;
    return FRL_OK;
}

bool frl_classification_within(frl_classification classification, frl_classification ceiling) {
    if (!is_classification(classification) || !is_classification(ceiling)) return false;
    return classification <= ceiling || classification == FRL_PUBLIC_DERIVED;
}
