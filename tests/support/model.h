/* The learned guide's weights, for tests and benchmarks. */
#pragma once

#include "gpu/sam/weights.h"

/* The table of ScTensor in `file` of the folder that an environment variable names. Without
 * that file, skips the running test and returns NULL. */
GHashTable *sc_test_read_tensors (const char *variable, const char *file);
/* From SEEDCUT_MODEL_DIR. NULL as above. */
ScSamWeights *sc_test_load_weights (void);
