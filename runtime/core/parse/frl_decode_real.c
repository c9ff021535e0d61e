#include "internal/frl_parse.h"

bool frl_decode_double(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    (void)setting;
    return frl_number_to_double(&token->number, out) ||
           frl_no_space(s, token->number.text, FRL_CAUSE_PRECISION);
}

bool frl_decode_float(frl_scan *s, void *out, const frl_token *token, const void *setting) {
    (void)setting;
    return frl_number_to_float(&token->number, out) ||
           frl_no_space(s, token->number.text, FRL_CAUSE_PRECISION);
}

static bool is_within(frl_scan *s, const frl_token *token, double value, const frl_real_edges *edges) {
    return ((!edges->has_low || value > edges->low) && (!edges->has_high || value < edges->high)) ||
           frl_no_space(s, token->number.text, FRL_CAUSE_ROUNDING);
}

bool frl_decode_bounded_double(frl_scan *s, void *out, const frl_token *token, const void *edges) {
    return frl_decode_double(s, out, token, NULL) && is_within(s, token, *(double *)out, edges);
}

bool frl_decode_bounded_float(frl_scan *s, void *out, const frl_token *token, const void *edges) {
    return frl_decode_float(s, out, token, NULL) && is_within(s, token, *(float *)out, edges);
}
