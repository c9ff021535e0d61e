/* The requests that this charge point serves. */
#ifndef ACTIONS_H
#define ACTIONS_H

#include "ocpp.h"

typedef struct action {
    const char *name;
    const frl_schema *schema;
    void (*begin)(frl_context *cx, frl_stream *in); /* Starts to parse the request. */
    frl_status (*answer)(frl_context *cx);          /* Acts on a valid request, and sends the response. */
    frl_status (*follow_up)(frl_context *cx);       /* Sends a frame of its own afterwards; may be NULL. */
} action;

/* NULL if there is no such action. */
const action *find_action(frl_str name);

frl_appender send_bytes;
void send_text(const char *text);

#endif
