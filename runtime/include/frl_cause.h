/* Why a call failed, where its status alone does not say. */
#ifndef FRL_CAUSE_H
#define FRL_CAUSE_H

#define FRL_CAUSES(X)                                                                                        \
    X(NONE, "")                                                                                              \
    /* FRL_NO_SPACE */                                                                                       \
    X(MEMORY, "the context's memory is full; give frl_context_init more")                                    \
    X(OUTPUT, "the output buffer is too short; *len is the size needed")                                     \
    X(CAPACITY, "the value outgrows its field's capacity; raise the `capacity` option")                      \
    X(INTEGER_RANGE, "the integer is outside the range of its C type; widen it, or use `raw`")               \
    X(OVERFLOW, "the number is too large for its C type; use `raw`")                                         \
    X(UNDERFLOW, "the number is so small that it would become zero; use `raw`")                              \
    X(PRECISION, "the number needs more precision than its C type has; make it an integer, or use `raw`")    \
    X(ROUNDING, "rounding the number would break a rule; use `raw`")                                         \
    X(DECIMALS, "the number has more decimals than its field keeps; raise `fixed`, or set `round`")          \
    X(FIXED_RANGE, "the number is too large for its fixed-point field; lower `fixed`, or widen `integer`")   \
    X(NOT_A_TIME, "the string is no RFC 3339 time")                                                          \
    X(FINER_TIME, "the time is finer than a millisecond, or in a leap second; set `round`")                  \
    X(TIME_RANGE, "the time is outside the years 1 to 9999")                                                 \
    X(NOT_A_UUID, "the string is no UUID")                                                                   \
    X(NOT_BYTES, "the string is not its field's base64 or hex")                                              \
    /* A struct that has no text, or the wrong one */                                                        \
    X(NAN, "JSON has no NaN")                                                                                \
    X(INFINITY, "JSON has no infinity")                                                                      \
    X(BAD_UTF8, "the string is not UTF-8")                                                                   \
    X(LENGTH_UNSET, "the string has text but its .len is 0; use FRL_SET_STRING")                             \
    X(PAST_CAPACITY, "its .len or .count is past its capacity")                                              \
    X(NULL_POINTER, "a pointer is NULL")                                                                     \
    X(STRAY_ENUM, "the enum or .variant holds none of its constants")                                        \
    X(WRONG_CONSTANT, "it differs from the schema's constant; leave it zero")                                \
    X(TUPLE_GAP, "an item is absent, but a later one is present")                                            \
    X(NOT_ONE_VALUE, "the frl_json is not exactly one JSON value")                                           \
    X(TOO_DEEP, "the value is nested too deeply, or leads back to itself")                                   \
    X(STREAM_ENDED, "the stream has already ended")                                                          \
    X(STREAM_DISTURBED, "the context was reset, or has another open stream")                                 \
    X(NOT_A_TUPLE, "expected one whole array")                                                               \
    X(NO_HANDLER, "a streamed value has no handler; see N_set_handlers")                                     \
    X(HANDLER_RESET, "a handler has reset the context, or left a stream open")                               \
    X(NO_GETTER, "a streamed value that is not empty needs its .get")                                        \
    X(NULL_IN_PATCH, "a merge patch cannot set a member to null")                                            \
    X(CALLBACK, "a callback gave this status")                                                               \
    /* Records */                                                                                            \
    X(RULE_MISSING, "this version of the kind lacks a rule that it needs; see frl_rule.h")                   \
    X(OWN_KINDS_ONLY, "the host's own table has no such kind; ferrule's kinds are in kinds_all")

typedef enum frl_cause {
#define FRL_ENUMERATOR(name, message) FRL_CAUSE_##name,
    FRL_CAUSES(FRL_ENUMERATOR)
#undef FRL_ENUMERATOR
} frl_cause;

#ifdef __cplusplus
extern "C" {
#endif

/* FRL_CAUSE_NAN gives "JSON has no NaN". */
const char *frl_cause_meaning(frl_cause cause);

#ifdef __cplusplus
}
#endif

#endif
