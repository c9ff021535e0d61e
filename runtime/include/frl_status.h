/* Reason codes, and the keywords that a schema failure can name. */
#ifndef FRL_STATUS_H
#define FRL_STATUS_H

#ifdef __cplusplus
extern "C" {
#endif

/* What validating, parsing and encoding can give, beside FRL_INTERNAL_ERROR. */
#define FRL_CORE_STATUSES(X)                                                                                 \
    X(OK, "no error")                                                                                        \
    X(INVALID_JSON, "the syntax or the UTF-8 is bad")                                                        \
    X(DUPLICATE_KEY, "a member name repeats")                                                                \
    X(UNSAFE_NUMBER, "a number is outside the profile")                                                      \
    X(INVALID_UNICODE, "a surrogate escape is unpaired")                                                     \
    X(LIMIT_EXCEEDED, "a size or depth limit is passed")                                                     \
    X(NO_SPACE, "the memory, a buffer or a C field is too small")                                            \
    X(SCHEMA_VALIDATION, "the value does not fit its schema")

/* New codes go at the end, so that the numbers stay stable. */
#define FRL_STATUSES(X)                                                                                      \
    FRL_CORE_STATUSES(X)                                                                                     \
    X(INVALID_DIGEST, "the digest is malformed")                                                             \
    X(INVALID_PREFIX, "the ID prefix is malformed")                                                          \
    X(INVALID_TIME, "the time is malformed or has no zone")                                                  \
    X(UNKNOWN_CLASSIFICATION, "there is no such classification")                                             \
    X(PREFIX_KIND_MISMATCH, "the ID is malformed or has another prefix")                                     \
    X(INVALID_ID, "the ID does not follow from its origin")                                                  \
    X(CLOCK_RANGE, "the clock is unusable")                                                                  \
    X(ENTROPY_RANGE, "the entropy source failed")                                                            \
    X(REGISTRY_MISSING, "the registry cannot be read")                                                       \
    X(REGISTRY_INVALID, "the registry breaks a rule")                                                        \
    X(PROFILE_MISMATCH, "there is no such profile")                                                          \
    X(DUPLICATE_SCHEMA, "an entry or a schema ID repeats")                                                   \
    X(SCHEMA_MISSING, "the schema cannot be read")                                                           \
    X(SCHEMA_DIGEST_MISMATCH, "the schema is not the pinned one")                                            \
    X(SCHEMA_ID_MISMATCH, "the schema has another $id")                                                      \
    X(SCHEMA_INVALID, "the schema is unusable")                                                              \
    X(PATH_ESCAPE, "the path leaves its folder")                                                             \
    X(UNKNOWN_KIND, "the kind is not registered")                                                            \
    X(UNSUPPORTED_MAJOR, "the version is not registered")                                                    \
    X(SCHEMA_INACTIVE, "the entry's status forbids this use")                                                \
    X(MISSING_DISCRIMINATOR, "the kind or the version is not stated")                                        \
    X(DISCRIMINATOR_MISMATCH, "the kind or the version is not the one named")                                \
    X(CLASSIFICATION_MISMATCH, "the kind does not permit this classification")                               \
    X(INTEGRITY_MISMATCH, "the envelope's digest is wrong")                                                  \
    X(TREE_DIGEST_MISMATCH, "the tree's digest is wrong")                                                    \
    X(GRANT_DIGEST_MISMATCH, "the grant's digest is wrong")                                                  \
    X(ENVELOPE_TARGET_INVALID, "the envelope cannot hold this kind")                                         \
    X(ENVELOPE_PAYLOAD_INVALID, "the legacy payload is malformed or inconsistent")                           \
    X(ARTIFACT_TARGET_INVALID, "the target kind has no typed ID")                                            \
    X(CANDIDATE_CYCLE, "the candidate is its own parent")                                                    \
    X(CANDIDATE_PARENT_MISMATCH, "the revised candidate is no parent")                                       \
    X(TREE_MANIFEST_INVALID, "the tree's paths or totals are wrong")                                         \
    X(CAPABILITY_WINDOW, "the grant does not expire after it is issued")                                     \
    X(EXPORT_DECISION_MISMATCH, "the decision contradicts the state")                                        \
    X(ACCESS_DENIED, "reading is not allowed")                                                               \
    X(ARTIFACT_UNAVAILABLE, "the artifact is absent or withdrawn")                                           \
    X(DIGEST_MISMATCH, "the bytes differ from their digest or size")                                         \
    X(CLASSIFICATION_DOWNGRADE, "the classification would be lowered")                                       \
    X(STORE_PATH_INVALID, "a folder of the store is unsafe")                                                 \
    X(STORE_CORRUPT, "the stored state is malformed")                                                        \
    X(BINDING_MISMATCH, "the binding contradicts its reference")                                             \
    X(ARTIFACT_ID_UNSUPPORTED, "a kind without a typed ID needs an envelope")                                \
    X(MEDIA_TYPE_MISMATCH, "the media type is not JSON")                                                     \
    X(ARTIFACT_IDENTITY_MISMATCH, "the artifact is not the one stated")                                      \
    X(IMMUTABLE_ID_CONFLICT, "the ID is taken by other content")                                             \
    X(OUTPUT_EXISTS, "the destination is taken")                                                             \
    X(OUTPUT_PATH_INVALID, "the destination's parent is no folder")                                          \
    X(ATOMIC_PUBLISH_UNAVAILABLE, "this system cannot publish atomically")                                   \
    X(INVALID_CANDIDATE_ROOT, "the root is no folder")                                                       \
    X(INVALID_CANDIDATE_PATH, "the path is no tree path")                                                    \
    X(UNSUPPORTED_CANDIDATE_ENTRY, "the entry is a link or a special file")                                  \
    X(CANDIDATE_UNREADABLE, "a file or folder cannot be read")                                               \
    X(CANDIDATE_PATH_COLLISION, "two paths differ only in case")                                             \
    X(CANDIDATE_TOO_LARGE, "the tree passes a limit")                                                        \
    X(CANDIDATE_MUTATED, "the tree changed while it was read")                                               \
    X(DRAFT_DIGEST_CONFLICT, "the candidate states another tree digest")                                     \
    X(DRAFT_CHANGED, "the files give another tree digest")                                                   \
    X(FROZEN_CANDIDATE_CONFLICT, "the candidate is already frozen otherwise")                                \
    X(EDITABLE_POLICY_INVALID, "the surface policy is malformed")                                            \
    X(FREEZE_POLICY_MISMATCH, "the receipt was made under another policy")                                   \
    X(EDITABLE_SURFACE_DENIED, "the surface or path is not editable")                                        \
    X(DECLARED_SURFACE_MISMATCH, "the files are not those declared")                                         \
    X(CAPABILITY_PROVIDER_INVALID, "the provider's tables are malformed")                                    \
    X(CAPABILITY_INVALID, "the token is unknown or spent")                                                   \
    X(CAPABILITY_EXPIRED, "the grant does not hold at this time")                                            \
    X(CREDENTIAL_MISMATCH, "the grant is for another credential")                                            \
    X(CREDENTIAL_UNAVAILABLE, "the provider lacks the secret")                                               \
    X(AUDIENCE_MISMATCH, "the grant is for another audience")                                                \
    X(OPERATION_DENIED, "the operation is not allowed")                                                      \
    X(RESOURCE_DENIED, "the resource is not granted")                                                        \
    X(RESOURCE_UNAVAILABLE, "the provider does not know the resource")                                       \
    X(WORK_ORDER_MISMATCH, "the grant is for another work order")                                            \
    X(ATTEMPT_MISMATCH, "the grant is for another attempt")                                                  \
    X(CLASSIFICATION_DENIED, "the resource is above the ceiling")                                            \
    X(SOURCE_MANIFEST_INVALID, "the manifest or a source is unacceptable")                                   \
    X(SOURCE_NOT_PUBLIC, "Git does not track the source")                                                    \
    X(LEGACY_PARSE, "the input is no UTF-8 object")                                                          \
    X(UNKNOWN_LEGACY_KIND, "the kind has no adapter")                                                        \
    X(LEGACY_ID_MISSING, "the legacy key is empty")                                                          \
    X(LEGACY_SCOPE_MISSING, "the source path is missing")                                                    \
    X(ROLLBACK_UNSUPPORTED, "the envelope is no import")                                                     \
    X(ROLLBACK_INVALID, "the payload is incomplete")                                                         \
    X(ROLLBACK_DIGEST_MISMATCH, "the source record's digest is wrong")                                       \
    X(ROLLBACK_MISMATCH, "rollback does not give the input back")                                            \
    X(MIGRATION_ID_COLLISION, "different records claim one ID")                                              \
    X(MIGRATION_ID_DUPLICATE, "equal records claim one ID")                                                  \
    X(QUARANTINED, "some input was set aside")                                                               \
    X(DRY_RUN_REQUIRED, "only a dry run is possible")                                                        \
    X(FIXTURE_INVALID, "a vector file or golden is malformed")                                               \
    X(FIXTURE_MISMATCH, "a vector gives another result")                                                     \
    X(GENERATED_DRIFT, "generated files are stale")                                                          \
    X(IO_ERROR, "a system call failed")                                                                      \
    X(INTERNAL_ERROR, "memory ran out, or a port or ferrule failed")                                         \
    X(PREREQUISITE_CYCLE, "the action would be its own prerequisite")                                        \
    X(PREREQUISITE_UNKNOWN, "no loaded action has this id")                                                  \
    X(POLICY_CONFLICT, "the id is taken by a different definition")                                          \
    X(ONTOLOGY_UNKNOWN, "the host does not know the concept or the relation")

typedef enum frl_status {
#define FRL_ENUMERATOR(name, meaning) FRL_##name,
    FRL_STATUSES(FRL_ENUMERATOR)
#undef FRL_ENUMERATOR
} frl_status;

/* The first eight can refuse a value for its type alone, and fit frl_table.keyword. */
#define FRL_KEYWORDS(X)                                                                                      \
    X(NONE, "")                                                                                              \
    X(FALSE, "false")                                                                                        \
    X(TYPE, "type")                                                                                          \
    X(ENUM, "enum")                                                                                          \
    X(CONST, "const")                                                                                        \
    X(ANY_OF, "anyOf")                                                                                       \
    X(ONE_OF, "oneOf")                                                                                       \
    X(NOT, "not")                                                                                            \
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
    X(DEPENDENT_REQUIRED, "dependentRequired")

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
