#include "frl_classification.h"

#define NAME(literal)                                                                                        \
    { literal, sizeof(literal) - 1 }

static const frl_str names[FRL_CLASSIFICATION_COUNT] = {
    NAME("public"),        NAME("public_derived"),    NAME("private_operational"),
    NAME("private_human"), NAME("restricted_source"), NAME("secret_reference"),
};

const char *frl_classification_name(frl_classification classification) {
    return names[classification].text;
}

frl_status frl_classification_parse(frl_classification *out, frl_str name) {
    size_t index = frl_find_text(names, FRL_CLASSIFICATION_COUNT, name.text, name.len);
    if (index == FRL_CLASSIFICATION_COUNT) return FRL_UNKNOWN_CLASSIFICATION;
    *out = (frl_classification)index;
    return FRL_OK;
}

bool frl_classification_within(frl_classification classification, frl_classification ceiling) {
    return classification <= ceiling || classification == FRL_PUBLIC_DERIVED;
}
