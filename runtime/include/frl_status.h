/* Reason codes, and the keywords that a schema failure can name. */
#ifndef FRL_STATUS_H
#define FRL_STATUS_H

#ifdef __cplusplus
extern "C" {
#endif

/* New codes go at the end, so that the numbers stay stable. */
#define FRL_STATUSES(X)                                                                                      \
    X(OK, "no error")                                                                                        \
    X(INVALID_JSON, "the syntax or the UTF-8 is bad")                                                        \
    X(DUPLICATE_KEY, "a member name repeats")                                                                \
    X(UNSAFE_NUMBER, "a number is outside the profile")                                                      \
    X(INVALID_UNICODE, "a surrogate escape is unpaired")                                                     \
    X(LIMIT_EXCEEDED, "a size or depth limit is passed")                                                     \
    X(NO_SPACE, "the memory, a buffer or a C field is too small")                                            \
    X(SCHEMA_VALIDATION, "the value does not fit its schema")

typedef enum frl_status {
#define FRL_ENUMERATOR(name, meaning) FRL_##name,
    FRL_STATUSES(FRL_ENUMERATOR)
#undef FRL_ENUMERATOR
} frl_status;

#define FRL_KEYWORDS(X)                                                                                      \
    X(NONE, "")                                                                                              \
    X(FALSE, "false")                                                                                        \
    X(TYPE, "type")                                                                                          \
    X(ENUM, "enum")                                                                                          \
    X(CONST, "const")                                                                                        \
    X(MINIMUM, "minimum")                                                                                    \
    X(MAXIMUM, "maximum")                                                                                    \
    X(EXCLUSIVE_MINIMUM, "exclusiveMinimum")                                                                 \
    X(EXCLUSIVE_MAXIMUM, "exclusiveMaximum")                                                                 \
    X(MULTIPLE_OF, "multipleOf")                                                                             \
    X(MIN_LENGTH, "minLength")                                                                               \
    X(MAX_LENGTH, "maxLength")                                                                               \
    X(PATTERN, "pattern")                                                                                    \
    X(FORMAT, "format")                                                                                      \
    X(MIN_ITEMS, "minItems")                                                                                 \
    X(MAX_ITEMS, "maxItems")                                                                                 \
    X(UNIQUE_ITEMS, "uniqueItems")                                                                           \
    X(PREFIX_ITEMS, "prefixItems")                                                                           \
    X(ITEMS, "items")                                                                                        \
    X(ADDITIONAL_ITEMS, "additionalItems")                                                                   \
    X(UNEVALUATED_ITEMS, "unevaluatedItems")                                                                 \
    X(CONTAINS, "contains")                                                                                  \
    X(MIN_CONTAINS, "minContains")                                                                           \
    X(MAX_CONTAINS, "maxContains")                                                                           \
    X(MIN_PROPERTIES, "minProperties")                                                                       \
    X(MAX_PROPERTIES, "maxProperties")                                                                       \
    X(REQUIRED, "required")                                                                                  \
    X(PROPERTIES, "properties")                                                                              \
    X(PATTERN_PROPERTIES, "patternProperties")                                                               \
    X(ADDITIONAL_PROPERTIES, "additionalProperties")                                                         \
    X(UNEVALUATED_PROPERTIES, "unevaluatedProperties")                                                       \
    X(PROPERTY_NAMES, "propertyNames")                                                                       \
    X(DEPENDENCIES, "dependencies")                                                                          \
    X(DEPENDENT_REQUIRED, "dependentRequired")                                                               \
    X(ANY_OF, "anyOf")                                                                                       \
    X(ONE_OF, "oneOf")                                                                                       \
    X(NOT, "not")

typedef enum frl_keyword {
#define FRL_ENUMERATOR(name, spelling) FRL_KW_##name,
    FRL_KEYWORDS(FRL_ENUMERATOR)
#undef FRL_ENUMERATOR
} frl_keyword;

/* FRL_DUPLICATE_KEY gives "DUPLICATE_KEY". */
const char *frl_status_name(frl_status status);

/* FRL_DUPLICATE_KEY gives "a member name repeats". */
const char *frl_status_meaning(frl_status status);

/* FRL_KW_MAX_ITEMS gives "maxItems". */
const char *frl_keyword_name(frl_keyword keyword);

#ifdef __cplusplus
}
#endif

#endif
