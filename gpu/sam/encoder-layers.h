/* The encoder's weights on a device. */
#pragma once

#include "gpu/sam/layers.h"
#include "gpu/sam/levels.h"

typedef struct
{
  ScSamBlockShape shape;
  ScNetLayer attention_norm, query_key_value, attention_out;
  ScNetLayer shortcut; /* if the block widens */
  ScNetLayer mlp_norm, mlp_in, mlp_out;
} ScSamBlock;

typedef struct
{
  ScNetLayer patches;
  ScMatrix positions;
  ScSamBlock *blocks; /* to be freed with g_free() */
  int n_blocks;

  /* From each stage's last tokens to the embedding. The last two stages add up to level 0. */
  ScNetLayer necks[SC_SAM_STAGES];
  /* For each row of the level that a stage gives, its token. NULL where they are in that order. */
  const int *orders[SC_SAM_STAGES];
} ScSamEncoderLayers;

void sc_sam_encoder_layers_load (ScSamEncoderLayers *layers, ScNet *net,
                                 const ScSamWeights *weights);
