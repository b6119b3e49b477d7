/* The decoder's tokens, which are made on the host. */
#pragma once

#include "gpu/sam/shapes.h"
#include "gpu/sam/weights.h"

#define SC_SAM_MAX_POINTS 24

/* The tokens start with one for the object's presence, which only video needs. */
#define SC_SAM_SCORE_TOKEN 1
#define SC_SAM_FIRST_MASK_TOKEN 2
#define SC_SAM_OUTPUT_TOKENS (SC_SAM_FIRST_MASK_TOKEN + SC_SAM_MASKS)
#define SC_SAM_MAX_TOKENS (SC_SAM_OUTPUT_TOKENS + SC_SAM_MAX_POINTS + 1)

/* The network's own numbers. A box is its two corners, and comes last. */
typedef enum
{
  SC_SAM_POINT_BACKGROUND,
  SC_SAM_POINT_OBJECT,
  SC_SAM_POINT_TOP_LEFT,
  SC_SAM_POINT_BOTTOM_RIGHT,
} ScSamPointKind;

typedef struct
{
  float x, y; /* shares of the image's sides */
  ScSamPointKind kind;
} ScSamPoint;

typedef struct
{
  ScSamPoint points[SC_SAM_MAX_POINTS];
  int count;
} ScSamPoints;

typedef struct
{
  float v[SC_SAM_WIDTH];
} ScSamToken;

typedef struct
{
  float frequencies[2][SC_SAM_WIDTH / 2];
  ScSamToken outputs[SC_SAM_OUTPUT_TOKENS], kinds[4], end;
} ScSamVocabulary;

void sc_sam_vocabulary_load (ScSamVocabulary *vocabulary, const ScSamWeights *weights);
/* Writes at most SC_SAM_MAX_TOKENS, and returns how many. */
int sc_sam_tokenize (const ScSamVocabulary *vocabulary, const ScSamPoints *points,
                     ScSamToken *tokens);
/* The position of each cell of the decoder's grid, to be freed with g_free(). */
ScSamToken *sc_sam_grid_positions (const ScSamWeights *weights);
