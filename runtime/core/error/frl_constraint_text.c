/* The messages of plain constraints. gen/ferrule_gen/tables/plain.py knows them, and stores any others in a
 * site. */
#include "frl_describe.h"

#include "internal/frl_machine.h"

static void add_count(frl_line *line, bool is_most, size_t count, const char *noun) {
    frl_line_text(line, is_most ? "must have at most " : "must have at least ");
    frl_line_number(line, count);
    frl_line_text(line, noun);
    if (count != 1) frl_line_text(line, "s");
}

static void add_values(frl_line *line, const frl_enum_table *table) {
    enum { MOST_SHOWN = 12 };
    const size_t shown = table->count > MOST_SHOWN ? MOST_SHOWN : table->count;
    for (size_t i = 0; i < shown; i++) {
        frl_line_text(line, i == 0 ? "\"" : i + 1 == table->count ? " or \"" : ", \"");
        frl_line_text(line, table->values[i]);
        frl_line_text(line, "\"");
    }
    if (shown == table->count) return;
    frl_line_text(line, " or one of ");
    frl_line_number(line, table->count - shown);
    frl_line_text(line, " more");
}

static void add_bound(frl_line *line, const frl_test *test) {
    char digits[FRL_NUMBER_TEXT_MAX];
    if (test->is_strict)
        frl_line_text(line, test->expected ? "greater than " : "at most ");
    else
        frl_line_text(line, test->expected ? "at least " : "less than ");
    const int64_t bound = test->is_small ? test->small : ((const frl_bound *)test->operand)->digits;
    frl_line_bytes(line, digits, frl_int64_write(digits, bound));
}

static const char *type_of(const frl_table *table) {
    if (table->form == FRL_FORM_BOOLEAN) return "a boolean";
    if (table->form <= FRL_FORM_CODED_NUMBER)
        return ((const frl_scalar_table *)table)->is_integer ? "an integer" : "a number";
    return table->form == FRL_FORM_OBJECT  ? "an object"
           : table->form == FRL_FORM_ARRAY ? "an array"
                                           : "a string";
}

void frl_line_constraint(frl_line *line, const frl_error *error) {
    const frl_table *table = error->table;
    const frl_keyword keyword = error->keyword;
    if (keyword == FRL_KW_MIN_LENGTH || keyword == FRL_KW_MAX_LENGTH) {
        const frl_string_table *string = (const frl_string_table *)table;
        const bool is_most = keyword == FRL_KW_MAX_LENGTH;
        add_count(line, is_most, is_most ? string->max : string->min, " character");
    } else if (keyword == FRL_KW_MIN_ITEMS || keyword == FRL_KW_MAX_ITEMS) {
        const frl_array_table *array = (const frl_array_table *)table;
        const bool is_most = keyword == FRL_KW_MAX_ITEMS;
        add_count(line, is_most, is_most ? array->max : array->min, " item");
    } else if (keyword == FRL_KW_REQUIRED) {
        frl_line_text(line, "the member \"");
        frl_line_text(line, ((const frl_slot *)error->detail)->name);
        frl_line_text(line, "\" is missing");
    } else if (table->form == FRL_FORM_OBJECT && error->detail) {
        frl_line_text(line, "unknown member");
    } else {
        frl_line_text(line, "must be ");
        if (table->form == FRL_FORM_ENUM &&
            (error->detail || keyword == FRL_KW_ENUM || keyword == FRL_KW_CONST)) {
            add_values(line, (const frl_enum_table *)table);
        } else if (error->detail) {
            add_bound(line, error->detail);
        } else {
            frl_line_text(line, type_of(table));
            if (table->or_null) frl_line_text(line, " or null");
        }
    }
}
