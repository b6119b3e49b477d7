/* What the encoder and the decoder ask of the weights. Names are the file's. */
#pragma once

#include "gpu/sam/weights.h"

#define SC_SAM_BACKBONE "vision_encoder.backbone."
#define SC_SAM_NECK "vision_encoder.neck.convs."
#define SC_SAM_TRANSFORMER "mask_decoder.transformer."

#define SC_SAM_FIRST_WIDTH 96 /* which is also that of every head of the encoder */
#define SC_SAM_POSITION_SIDE 7
#define SC_SAM_FIRST_WINDOW 8
#define SC_SAM_DECODER_LAYERS 2
#define SC_SAM_DECODER_HIDDEN 2048

/* A block of the encoder, Hiera (Ryali and others, 2023). */
typedef struct
{
  int from_width, width; /* a block that widens also halves the grid's sides */
  int window;            /* its side, or 0 for the whole grid */
} ScSamBlockShape;

const ScSamBlockShape *sc_sam_weights_blocks (const ScSamWeights *weights, int *count);
/* The tensor PREFIX + SUFFIX, which must be one of the network's. */
const ScTensor *sc_sam_weights_tensor (const ScSamWeights *weights, const char *prefix,
                                       const char *suffix);
/* Its values, to be freed with g_free(). */
float *sc_sam_weights_read (const ScSamWeights *weights, const char *prefix, const char *suffix);
