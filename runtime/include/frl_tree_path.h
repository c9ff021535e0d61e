#include "internal/layers/frl_tree_path.h"
