#include "internal/layers/frl_result.h"
