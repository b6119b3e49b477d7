/* Puts the file's layers on a device. Each is first read on the host, where it can be rearranged
 * so that every convolution becomes a plain product. */
#pragma once

#include "gpu/net/net.h"
#include "gpu/sam/weights-private.h"

typedef struct
{
  int outputs, inputs; /* a normalisation has one input */
  float *weight, *bias;
} ScSamHostLayer;

/* Of zeros. */
ScSamHostLayer sc_sam_host_layer_new (int outputs, int inputs);
/* PREFIX + NAME + ".weight", whose first axis is the outputs, and ".bias". */
ScSamHostLayer sc_sam_host_layer_read (const ScSamWeights *weights, const char *prefix,
                                       const char *name);
void sc_sam_host_layer_clear (ScSamHostLayer *layer);
/* Copies `part` in, from that output and input on. */
void sc_sam_host_layer_place (ScSamHostLayer *layer, const ScSamHostLayer *part, int output,
                              int input);

/* A product's inputs and outputs are padded with zeros to SC_NET_ALIGNMENT. */
ScNetLayer sc_sam_upload_layer (ScNet *net, const ScSamHostLayer *layer);
/* Reads and uploads. */
ScNetLayer sc_sam_load_layer (ScNet *net, const ScSamWeights *weights, const char *prefix,
                              const char *name);

static inline void
sc_sam_project (ScNet *net, ScMatrix from, ScNetLayer layer, ScActivation activation, ScMatrix to)
{
  sc_net_linear (net, &(ScLinearJob){ from, to, layer, .activation = activation });
}

static inline void
sc_sam_project_and_add (ScNet *net, ScMatrix from, ScNetLayer layer, ScMatrix addend, ScMatrix to)
{
  sc_net_linear (net, &(ScLinearJob){ from, to, layer, addend });
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScSamHostLayer, sc_sam_host_layer_clear)
