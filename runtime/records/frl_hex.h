#include "internal/layers/frl_hex.h"
