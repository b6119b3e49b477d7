#include "config.h"

#include "gpu/sam/weights-private.h"

#include <glib/gi18n-lib.h>

#include "gpu/sam/shapes.h"

#define MAX_BLOCKS 16

/* What the tensors' shapes cannot tell. A file is recognised by its number of blocks. */
typedef struct
{
  int blocks;
  int global_blocks[3];
} Variant;

static const Variant variants[] = {
  { 12, { 5, 7, 9 } },   /* hiera-tiny */
  { 16, { 7, 10, 13 } }, /* hiera-small */
};
static const int stage_windows[SC_SAM_STAGES] = { SC_SAM_FIRST_WINDOW, 4, 14, 7 };

struct ScSamWeights
{
  GHashTable *tensors;
  ScSamBlockShape blocks[MAX_BLOCKS];
  int n_blocks;
};

/* Keeps the first error. */
typedef struct
{
  GHashTable *tensors;
  char prefix[128];
  GError *error;
} Check;

/* clang-format off */
G_DEFINE_QUARK (sc-sam-error-quark, sc_sam_error)
/* clang-format on */

static const ScTensor *
find (GHashTable *tensors, const char *prefix, const char *suffix)
{
  g_autofree char *name = g_strconcat (prefix, suffix, NULL);

  return g_hash_table_lookup (tensors, name);
}

static void
enter (Check *check, const char *name, int number)
{
  g_snprintf (check->prefix, sizeof check->prefix, number < 0 ? "%s" : "%s%d.", name, number);
}

/* The shape ends at its first zero. */
#define EXPECT(check, name, ...) expect (check, name, (int[SC_TENSOR_MAX_RANK]){ __VA_ARGS__ })

static void
expect (Check *check, const char *name, const int *shape)
{
  g_autofree char *whole_name = g_strconcat (check->prefix, name, NULL);
  const ScTensor *tensor = g_hash_table_lookup (check->tensors, whole_name);
  gboolean fits = tensor != NULL;
  gsize count = 1;

  for (int axis = 0; fits && axis < SC_TENSOR_MAX_RANK; axis++)
    {
      fits = shape[axis] == (axis < tensor->rank ? tensor->shape[axis] : 0);
      count *= MAX (shape[axis], 1);
    }
  if (check->error == NULL && (!fits || sc_tensor_count (tensor) != count))
    g_set_error (&check->error, SC_SAM_ERROR, SC_SAM_ERROR_INVALID,
                 tensor == NULL
                     ? _ ("This is not SAM 2.1 Hiera-tiny or Hiera-small: “%s” is missing")
                     : _ ("This is not SAM 2.1 Hiera-tiny or Hiera-small: “%s” has another shape"),
                 whole_name);
}

#define EXPECT_LAYER(check, name, outputs, ...)                                                    \
  expect_layer (check, name, outputs, (int[SC_TENSOR_MAX_RANK]){ __VA_ARGS__ })

static void
expect_layer (Check *check, const char *name, int outputs, const int *weight_shape)
{
  g_autofree char *weight = g_strconcat (name, ".weight", NULL);
  g_autofree char *bias = g_strconcat (name, ".bias", NULL);

  expect (check, weight, weight_shape);
  EXPECT (check, bias, outputs);
}

static void
expect_norm (Check *check, const char *name, int width)
{
  EXPECT_LAYER (check, name, width, width);
}

static void
expect_linear (Check *check, const char *name, int inputs, int outputs)
{
  EXPECT_LAYER (check, name, outputs, outputs, inputs);
}

static void
expect_convolution (Check *check, const char *name, int inputs, int outputs, int side)
{
  EXPECT_LAYER (check, name, outputs, outputs, inputs, side, side);
}

static void
check_block (Check *check, const ScSamBlockShape *block)
{
  expect_norm (check, "layer_norm1", block->from_width);
  expect_linear (check, "attn.qkv", block->from_width, 3 * block->width);
  expect_linear (check, "attn.proj", block->width, block->width);
  expect_norm (check, "layer_norm2", block->width);
  expect_linear (check, "mlp.proj_in", block->width, 4 * block->width);
  expect_linear (check, "mlp.proj_out", 4 * block->width, block->width);
  if (block->width != block->from_width)
    expect_linear (check, "proj", block->from_width, block->width);
}

static const Variant *
recognise (Check *check)
{
  const Variant *variant = variants;

  for (; variant + 1 < variants + G_N_ELEMENTS (variants); variant++)
    {
      enter (check, SC_SAM_BACKBONE "blocks.", variant->blocks);
      if (find (check->tensors, check->prefix, "attn.qkv.weight") == NULL)
        break;
    }
  return variant;
}

static void
check_encoder (Check *check, ScSamWeights *weights)
{
  const Variant *variant = recognise (check);
  /* The variants differ only in the length of the third stage. */
  const int stage_starts[SC_SAM_STAGES] = { 0, 1, 3, variant->blocks - 2 };

  enter (check, SC_SAM_BACKBONE, -1);
  expect_convolution (check, "patch_embed.projection", 3, SC_SAM_FIRST_WIDTH, SC_SAM_PATCH_SIDE);
  EXPECT (check, "pos_embed", 1, SC_SAM_FIRST_WIDTH, SC_SAM_POSITION_SIDE, SC_SAM_POSITION_SIDE);
  EXPECT (check, "pos_embed_window", 1, SC_SAM_FIRST_WIDTH, SC_SAM_FIRST_WINDOW,
          SC_SAM_FIRST_WINDOW);

  weights->n_blocks = variant->blocks;
  for (int i = 0, stage = 0; i < variant->blocks; i++)
    {
      ScSamBlockShape *block = &weights->blocks[i];

      block->from_width = SC_SAM_FIRST_WIDTH << stage;
      block->window = stage_windows[stage];
      stage += stage + 1 < SC_SAM_STAGES && i == stage_starts[stage + 1];
      block->width = SC_SAM_FIRST_WIDTH << stage;
      for (gsize g = 0; g < G_N_ELEMENTS (variant->global_blocks); g++)
        if (i == variant->global_blocks[g])
          block->window = 0;
      enter (check, SC_SAM_BACKBONE "blocks.", i);
      check_block (check, block);
    }

  enter (check, SC_SAM_NECK, -1);
  for (int stage = 0; stage < SC_SAM_STAGES; stage++)
    expect_convolution (check, (char[]){ '0' + SC_SAM_STAGES - 1 - stage, '\0' },
                        SC_SAM_FIRST_WIDTH << stage, SC_SAM_WIDTH, 1);
}

static void
check_prompt_encoder (Check *check)
{
  enter (check, "", -1);
  EXPECT (check, "no_memory_embedding", 1, 1, SC_SAM_WIDTH);
  EXPECT (check, "shared_image_embedding.positional_embedding", 2, SC_SAM_WIDTH / 2);

  enter (check, "prompt_encoder.", -1);
  EXPECT (check, "shared_embedding.positional_embedding", 2, SC_SAM_WIDTH / 2);
  EXPECT (check, "point_embed.weight", 4, SC_SAM_WIDTH);
  EXPECT (check, "not_a_point_embed.weight", 1, SC_SAM_WIDTH);
  EXPECT (check, "no_mask_embed.weight", 1, SC_SAM_WIDTH);
  expect_convolution (check, "mask_embed.conv1", 1, 4, 2);
  expect_norm (check, "mask_embed.layer_norm1", 4);
  expect_convolution (check, "mask_embed.conv2", 4, 16, 2);
  expect_norm (check, "mask_embed.layer_norm2", 16);
  expect_convolution (check, "mask_embed.conv3", 16, SC_SAM_WIDTH, 1);
}

static void
check_attention (Check *check, const char *name, int inner_width)
{
  for (const char *part = "qkvo"; *part != '\0'; part++)
    {
      g_autofree char *layer = g_strdup_printf ("%s.%c_proj", name, *part);

      expect_linear (check, layer, *part == 'o' ? inner_width : SC_SAM_WIDTH,
                     *part == 'o' ? SC_SAM_WIDTH : inner_width);
    }
}

static void
check_head (Check *check, int outputs)
{
  expect_linear (check, "proj_in", SC_SAM_WIDTH, SC_SAM_WIDTH);
  expect_linear (check, "layers.0", SC_SAM_WIDTH, SC_SAM_WIDTH);
  expect_linear (check, "proj_out", SC_SAM_WIDTH, outputs);
}

static void
check_decoder (Check *check)
{
  const int width = SC_SAM_WIDTH;

  for (int i = 0; i < SC_SAM_DECODER_LAYERS; i++)
    {
      enter (check, SC_SAM_TRANSFORMER "layers.", i);
      check_attention (check, "self_attn", width);
      check_attention (check, "cross_attn_token_to_image", width / 2);
      check_attention (check, "cross_attn_image_to_token", width / 2);
      expect_linear (check, "mlp.proj_in", width, SC_SAM_DECODER_HIDDEN);
      expect_linear (check, "mlp.proj_out", SC_SAM_DECODER_HIDDEN, width);
      expect_norm (check, "layer_norm1", width);
      expect_norm (check, "layer_norm2", width);
      expect_norm (check, "layer_norm3", width);
      expect_norm (check, "layer_norm4", width);
    }
  enter (check, SC_SAM_TRANSFORMER, -1);
  check_attention (check, "final_attn_token_to_image", width / 2);
  expect_norm (check, "layer_norm_final_attn", width);

  enter (check, "mask_decoder.", -1);
  EXPECT (check, "obj_score_token.weight", 1, width);
  EXPECT (check, "iou_token.weight", 1, width);
  EXPECT (check, "mask_tokens.weight", SC_SAM_MASKS, width);
  expect_convolution (check, "conv_s0", width, width / 8, 1);
  expect_convolution (check, "conv_s1", width, width / 4, 1);
  EXPECT_LAYER (check, "upscale_conv1", width / 4, width, width / 4, 2, 2);
  expect_norm (check, "upscale_layer_norm", width / 4);
  EXPECT_LAYER (check, "upscale_conv2", width / 8, width / 4, width / 8, 2, 2);

  enter (check, "mask_decoder.iou_prediction_head.", -1);
  check_head (check, SC_SAM_MASKS);
  for (int i = 0; i < SC_SAM_MASKS; i++)
    {
      enter (check, "mask_decoder.output_hypernetworks_mlps.", i);
      check_head (check, width / 8);
    }
}

ScSamWeights *
sc_sam_weights_new (GHashTable *tensors, GError **error)
{
  g_autoptr (ScSamWeights) weights = g_new0 (ScSamWeights, 1);
  Check check = { tensors };

  weights->tensors = g_hash_table_ref (tensors);
  check_encoder (&check, weights);
  check_prompt_encoder (&check);
  check_decoder (&check);
  if (check.error == NULL)
    return g_steal_pointer (&weights);
  g_propagate_error (error, check.error);
  return NULL;
}

void
sc_sam_weights_free (ScSamWeights *weights)
{
  g_hash_table_unref (weights->tensors);
  g_free (weights);
}

const ScSamBlockShape *
sc_sam_weights_blocks (const ScSamWeights *weights, int *count)
{
  *count = weights->n_blocks;
  return weights->blocks;
}

const ScTensor *
sc_sam_weights_tensor (const ScSamWeights *weights, const char *prefix, const char *suffix)
{
  return find (weights->tensors, prefix, suffix);
}

float *
sc_sam_weights_read (const ScSamWeights *weights, const char *prefix, const char *suffix)
{
  const ScTensor *tensor = find (weights->tensors, prefix, suffix);
  float *values = g_new (float, sc_tensor_count (tensor));

  sc_tensor_read (tensor, values);
  return values;
}
