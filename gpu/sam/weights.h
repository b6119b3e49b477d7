/* The weights of SAM 2.1, on the host. They are immutable, so threads may share them. */
#pragma once

#include "gpu/net/tensor-table.h"

G_BEGIN_DECLS

#define SC_SAM_ERROR (sc_sam_error_quark ())

typedef enum
{
  SC_SAM_ERROR_INVALID, /* weights or a stored embedding that are not what they should be */
} ScSamError;

typedef struct ScSamWeights ScSamWeights;

GQuark sc_sam_error_quark (void);

/* Checks that the table of ScTensor has every tensor of the network, each in its shape. */
ScSamWeights *sc_sam_weights_new (GHashTable *tensors, GError **error);
void sc_sam_weights_free (ScSamWeights *weights);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScSamWeights, sc_sam_weights_free)

G_END_DECLS
