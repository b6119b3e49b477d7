/* The weights of the prompt encoder and the mask decoder, on a device. */
#pragma once

#include "gpu/sam/layers.h"
#include "gpu/sam/levels.h"

#define SC_SAM_CROSS_WIDTH (SC_SAM_WIDTH / 2) /* of attention between tokens and image */
#define SC_SAM_MASK_CELL 16                   /* logits in a cell of the grid */

/* The tokens attend to the image. One product gives all that the layer needs of the image: keys,
 * values and, if the image then attends to the tokens, queries. */
typedef struct
{
  ScNetLayer query, image, out, norm;
  ScMatrix image_positions; /* what the cells' positions add to that product */
} ScSamLook;

typedef struct
{
  ScNetLayer self_query_key, self_value, self_out, self_norm;
  ScSamLook look;
  ScNetLayer mlp_in, mlp_out, mlp_norm;
  ScNetLayer token_key, token_value, image_out, image_norm;
} ScSamTwoWayLayer;

typedef struct
{
  ScNetLayer in, middle, out;
} ScSamHead;

typedef struct
{
  /* The mask prompt's convolutions, on nested cells. */
  ScNetLayer mask_convolutions[3], mask_norms[2];
  ScNetLayer no_mask; /* the last of them, for no mask */

  ScSamTwoWayLayer layers[SC_SAM_DECODER_LAYERS];
  ScSamLook last_look;
  ScNetLayer enlargements[2], enlargement_norm;
  ScSamHead mask_heads[SC_SAM_MASKS], score_head;
} ScSamDecoderLayers;

void sc_sam_decoder_layers_load (ScSamDecoderLayers *layers, ScNet *net,
                                 const ScSamWeights *weights);
