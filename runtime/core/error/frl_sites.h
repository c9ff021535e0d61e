/* Finds the place in the schema that an error blames.
 *
 * Note [sites]. A site is a numbered location, such as "#/$defs/tag", and perhaps a message. Sites are few,
 * since most of a location follows from the tables:
 * - A plain table's site is its subschema, and the keyword is added to that.
 * - A subschema that is written inline in its parent needs no site. The error then has the site of the
 *   nearest ancestor that has one, the member's name, and how many arrays lie between.
 * - An itemized table has a site for each constraint: its type, then its least and its most count, or its
 *   list of values, or an unknown member and each missing one.
 * - A test has a site of its own if the runtime cannot derive its location or its message. A logic table's
 *   checks always do.
 *
 * A page holds FRL_SITES_PER_PAGE sites, a line each: one more than the count of bytes that its location
 * shares with the line before, the rest of the location, and after a tab the cause, if it has one. Any other
 * control character N stands for the Nth of the schema's abbreviations, each of which ends in a NUL. */
#ifndef FRL_SITES_H
#define FRL_SITES_H

#include "internal/frl_line.h"

#define FRL_SITES_PER_PAGE 16

/* Whether `schema` can tell the error's location. */
bool frl_has_site(const frl_error *error, const frl_schema *schema);

/* These need frl_has_site. The second adds nothing, and gives false, if the site has no cause of its own. */
void frl_line_location(frl_line *line, const frl_error *error, const frl_schema *schema);
bool frl_line_stored_cause(frl_line *line, const frl_error *error, const frl_schema *schema);

#endif
