#include "internal/layers/frl_tree_path.h"

frl_status frl_tree_path_check(const frl_ports *ports, frl_str path) {
    bool is_ascii = true;
    size_t component = 0;
    size_t dots = 0;
    for (size_t i = 0; i <= path.len; i++) {
        unsigned char c = i < path.len ? (unsigned char)path.text[i] : '/';
        if (c == '\0' || c == '\\' || (c == '/' && component == dots && dots <= 2))
            return FRL_INVALID_CANDIDATE_PATH;
        component = c == '/' ? 0 : component + 1;
        dots = c == '/' ? 0 : dots + (c == '.');
        is_ascii &= c < 0x80;
    }
    if (is_ascii) return FRL_OK;
    const frl_unicode_port *unicode = ports->unicode;
    bool is_nfc;
    if (!unicode || !unicode->check_nfc(unicode->user, &is_nfc, path.text, path.len))
        return FRL_INTERNAL_ERROR;
    return is_nfc ? FRL_OK : FRL_INVALID_CANDIDATE_PATH;
}

/* Bytes EE and EF start U+E000 to U+FFFF, which UTF-16 puts after the characters that need surrogates. */
static int utf16_weight(char c) {
    int byte = (unsigned char)c;
    return byte == 0xee || byte == 0xef ? byte + 0x100 : byte;
}

/* A slash sorts first, so that "a/b" comes straight after a file "a", with which it collides. */
static int folded_weight(char c) {
    return c == '/' ? -1 : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

FRL_INLINE int compare_by(int (*weight)(char c), frl_str a, frl_str b) {
    for (size_t i = 0; i < a.len && i < b.len; i++) {
        int order = weight(a.text[i]) - weight(b.text[i]);
        if (order != 0) return order;
    }
    return (a.len > b.len) - (a.len < b.len);
}

int frl_compare_utf16(frl_str a, frl_str b) {
    return compare_by(utf16_weight, a, b);
}

int frl_tree_path_compare_folded(frl_str a, frl_str b) {
    return compare_by(folded_weight, a, b);
}

bool frl_tree_paths_collide(frl_str a, frl_str b) {
    frl_str shorter = a.len < b.len ? a : b;
    frl_str longer = a.len < b.len ? b : a;
    bool case_differs = false;
    for (size_t i = 0; i < shorter.len; i++) {
        if (folded_weight(a.text[i]) != folded_weight(b.text[i])) return false;
        if (a.text[i] == '/' && case_differs) return true;
        case_differs |= a.text[i] != b.text[i];
    }
    return longer.len == shorter.len || longer.text[shorter.len] == '/';
}
