/* The codecs of the C types that options ask for. See note [codecs]. None uses floating point. */
#ifndef FRL_CONVERT_H
#define FRL_CONVERT_H

#include "../frl_bytes.h"
#include "../frl_time.h"
#include "frl_encode.h"

/* A number as an integer count of its last decimal. */
typedef struct frl_fixed_point {
    int64_t least, most; /* The schema's bounds, which rounding must not pass. */
    uint8_t decimals;
    uint8_t size;
    bool is_signed;
    bool rounds; /* Half away from zero. Otherwise a number with more decimals is refused. */
} frl_fixed_point;

frl_decoder frl_decode_fixed_point;
frl_encoder frl_encode_fixed_point;

/* An RFC 3339 time as an int64_t of Unix milliseconds. The second decoder drops what is finer. */
frl_decoder frl_decode_instant, frl_decode_rounded_instant;
frl_encoder frl_encode_instant;

frl_decoder frl_decode_uuid;
frl_encoder frl_encode_uuid;

typedef struct frl_byte_format {
    uint32_t capacity; /* Of an FRL_BYTES; 0 for an frl_bytes. Copying and comparing read it too. */
    bool is_url_safe;  /* Base64 with - and _, written without padding. */
    bool is_upper;     /* Hex is written in capitals. */
} frl_byte_format;

frl_decoder frl_decode_base64, frl_decode_hex;
frl_encoder frl_encode_base64, frl_encode_hex;

#endif
