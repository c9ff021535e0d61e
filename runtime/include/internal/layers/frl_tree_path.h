/* The paths of frozen files. */
#ifndef FRL_TREE_PATH_H
#define FRL_TREE_PATH_H

#include "frl_ports.h"

/* FRL_INVALID_CANDIDATE_PATH unless the path is UTF-8 in NFC, has no NUL or backslash, and joins by single
 * slashes components that are not empty, "." or "..". FRL_INTERNAL_ERROR if the Unicode port cannot tell. */
FRL_NODISCARD frl_status frl_tree_path_check(const frl_ports *ports, frl_str path);

/* Orders UTF-8 text by its UTF-16 code units, as a tree's entries are. */
int frl_compare_utf16(frl_str a, frl_str b);

/* Orders paths without regard to ASCII case. If any two paths collide, two adjacent ones then do. */
int frl_tree_path_compare_folded(frl_str a, frl_str b);

/* Whether two files could not both exist where ASCII case is ignored, or would share a folder only there. */
bool frl_tree_paths_collide(frl_str a, frl_str b);

#endif
