#include "gpu/sam/tokens.h"

#include <math.h>
#include <string.h>

#include "gpu/sam/weights-private.h"

#define WAVES (SC_SAM_WIDTH / 2)

static void
read_into (void *to, const ScSamWeights *weights, const char *name)
{
  sc_tensor_read (sc_sam_weights_tensor (weights, name, ""), to);
}

void
sc_sam_vocabulary_load (ScSamVocabulary *vocabulary, const ScSamWeights *weights)
{
  read_into (vocabulary->frequencies, weights,
             "prompt_encoder.shared_embedding.positional_embedding");
  read_into (vocabulary->outputs, weights, "mask_decoder.obj_score_token.weight");
  read_into (vocabulary->outputs + SC_SAM_SCORE_TOKEN, weights, "mask_decoder.iou_token.weight");
  read_into (vocabulary->outputs + SC_SAM_FIRST_MASK_TOKEN, weights,
             "mask_decoder.mask_tokens.weight");
  read_into (vocabulary->kinds, weights, "prompt_encoder.point_embed.weight");
  read_into (&vocabulary->end, weights, "prompt_encoder.not_a_point_embed.weight");
}

/* The random Fourier features of Tancik and others (2020). */
static void
encode_position (const float *across, const float *down, float x, float y, ScSamToken *token)
{
  for (int i = 0; i < WAVES; i++)
    {
      float turns = (2.0f * x - 1.0f) * across[i] + (2.0f * y - 1.0f) * down[i];

      sincosf ((float) (2.0 * G_PI) * turns, &token->v[i], &token->v[WAVES + i]);
    }
}

int
sc_sam_tokenize (const ScSamVocabulary *vocabulary, const ScSamPoints *points, ScSamToken *tokens)
{
  int count = SC_SAM_OUTPUT_TOKENS;

  memcpy (tokens, vocabulary->outputs, sizeof vocabulary->outputs);
  for (int i = 0; i < points->count; i++)
    {
      const ScSamPoint *point = &points->points[i];
      ScSamToken *token = &tokens[count++];

      encode_position (vocabulary->frequencies[0], vocabulary->frequencies[1], point->x, point->y,
                       token);
      for (int c = 0; c < SC_SAM_WIDTH; c++)
        token->v[c] += vocabulary->kinds[point->kind].v[c];
    }
  tokens[count++] = vocabulary->end;
  return count;
}

ScSamToken *
sc_sam_grid_positions (const ScSamWeights *weights)
{
  const int side = SC_SAM_GRID_SIDE;
  ScSamToken *positions = g_new (ScSamToken, (gsize) side * side);
  float frequencies[2][WAVES];

  read_into (frequencies, weights, "shared_image_embedding.positional_embedding");
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      encode_position (frequencies[0], frequencies[1], (x + 0.5f) / side, (y + 0.5f) / side,
                       &positions[y * side + x]);
  return positions;
}
