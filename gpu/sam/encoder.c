/* The image encoder of Ravi and others, "SAM 2" (2024). Tokens stay in the grid's own order: the
 * attention finds its windows there. */
#include "gpu/sam/encoder.h"

#include "gpu/sam/encoder-layers.h"

#define EPSILON 1e-6f
#define FIRST_TOKENS SC_SAM_LOGITS

/* ImageNet's. */
static const ScColor mean = { { 123.675f, 116.28f, 103.53f } };
static const ScColor deviation = { { 58.395f, 57.12f, 57.375f } };

struct ScSamEncoder
{
  ScDevice *device;
  ScNet *net;
  ScSamEncoderLayers layers;
};

/* One image's pass. Later stages are smaller, and reuse the memory of the first. */
typedef struct
{
  ScNet *net;
  const ScSamEncoderLayers *layers;
  const ScWatch *watch;
  int side;
  ScMatrix tokens;
  ScMatrix token_memory, narrow_memory, wide_memory;
  ScMatrix levels[SC_SAM_LEVELS];
} Pass;

gboolean
sc_sam_runs_on (ScDevice *device, GError **why_not)
{
  return sc_net_runs_on (device, why_not);
}

ScSamEncoder *
sc_sam_encoder_new (ScDevice *device, ScSamWeights *weights)
{
  ScSamEncoder *encoder = g_new0 (ScSamEncoder, 1);

  encoder->device = device; /* which the net keeps */
  encoder->net = sc_net_new (device);
  sc_sam_encoder_layers_load (&encoder->layers, encoder->net, weights);
  sc_net_finish (encoder->net);
  return encoder;
}

void
sc_sam_encoder_free (ScSamEncoder *encoder)
{
  sc_net_free (encoder->net);
  g_free (encoder->layers.blocks);
  g_free (encoder);
}

/* The network's input. It is made where the image is, even if the CPU does the rest. */
static ScBuffer *
squash (const ScSamEncoder *encoder, const ScSamImage *image)
{
  const int side = SC_SAM_IMAGE_SIDE;
  ScDevice *device = encoder->device;
  g_autoptr (ScBuffer) planes = sc_planes_new (device, side, side, 3);
  ScSquashJob job = {
    .width = side,
    .height = side,
    .from_width = image->planes->width,
    .from_height = image->planes->height,
    .from = sc_planes_of (image->planes),
    .alpha = sc_buffer_data (image->alpha),
    .to_display = sc_buffer_data (image->to_display),
    .mean = mean,
    .deviation = deviation,
    .to = sc_planes_of (planes),
  };

  device->backend->net->squash (device, &job);
  if (encoder->net->device == device)
    return g_steal_pointer (&planes);

  ScBuffer *on_host = sc_planes_new (encoder->net->device, side, side, 3);
  if (on_host->data != NULL)
    sc_device_download (device, on_host->data, planes->data, planes->size);
  return on_host;
}

static void
embed_patches (Pass *pass, const ScBuffer *planes)
{
  ScNetLayer layer = pass->layers->patches;
  ScUnfoldJob job = { planes->data, SC_SAM_IMAGE_SIDE, SC_SAM_PATCH_SIDE,
                      SC_SAM_IMAGE_SIDE / pass->side,
                      sc_matrix_reshape (pass->wide_memory, FIRST_TOKENS, layer.weight.columns) };

  pass->net->ops->unfold (pass->net->device, &job);
  sc_sam_project_and_add (pass->net, job.to, layer, pass->layers->positions, pass->tokens);
}

static ScMatrix
normalize_tokens (Pass *pass, ScNetLayer layer)
{
  ScMatrix to = sc_matrix_reshape (pass->narrow_memory, pass->tokens.rows, pass->tokens.columns);

  sc_net_normalize (pass->net, &(ScNormalizeJob){ pass->tokens, to, layer, EPSILON });
  return to;
}

static ScMatrix
project_wide (Pass *pass, ScMatrix from, ScNetLayer layer, ScActivation activation)
{
  ScMatrix to = sc_matrix_reshape (pass->wide_memory, from.rows, layer.weight.rows);

  sc_sam_project (pass->net, from, layer, activation, to);
  return to;
}

static void
attend (Pass *pass, const ScSamBlock *block)
{
  int side = pass->side, width = block->shape.width;
  int window = block->shape.window > 0 ? block->shape.window : side;
  gboolean pools = width != block->shape.from_width;
  ScMatrix normal = normalize_tokens (pass, block->attention_norm);

  if (pools)
    {
      pass->side /= 2;
      pass->tokens = sc_matrix_reshape (pass->token_memory, normal.rows / 4, width);
      sc_net_max_pool (pass->net, project_wide (pass, normal, block->shortcut, SC_ACTIVATION_NONE),
                       side, pass->tokens);
    }

  ScMatrix all = project_wide (pass, normal, block->query_key_value, SC_ACTIVATION_NONE);
  int rows = pass->tokens.rows, query_window = pools ? window / 2 : window;
  ScAttentionJob job = {
    .queries = sc_matrix_columns (all, 0, width),
    .keys = sc_matrix_columns (all, width, width),
    .values = sc_matrix_columns (all, 2 * width, width),
    .to = sc_matrix_reshape (pass->narrow_memory, rows, width),
    .query_windows = { pass->side, pass->side, query_window, query_window },
    .key_windows = { side, side, window, window },
    /* Windows are filled up with zeros, of which the product leaves its bias. */
    .overhang_key = sc_matrix_columns (block->query_key_value.bias, width, width),
    .overhang_value = sc_matrix_columns (block->query_key_value.bias, 2 * width, width),
    .heads = width / SC_SAM_FIRST_WIDTH,
  };

  if (pools)
    {
      ScMatrix pooled =
          sc_matrix_rows (sc_matrix_reshape (pass->narrow_memory, 2 * rows, width), rows, rows);

      sc_net_max_pool (pass->net, job.queries, side, pooled);
      job.queries = pooled;
    }
  sc_net_attention (pass->net, &job);
  sc_sam_project_and_add (pass->net, job.to, block->attention_out, pass->tokens, pass->tokens);
}

static void
mix_channels (Pass *pass, const ScSamBlock *block)
{
  ScMatrix hidden = project_wide (pass, normalize_tokens (pass, block->mlp_norm), block->mlp_in,
                                  SC_ACTIVATION_GELU);

  sc_sam_project_and_add (pass->net, hidden, block->mlp_out, pass->tokens, pass->tokens);
}

/* Gives the embedding its share of the stage's last tokens. */
static void
end_stage (Pass *pass, int stage)
{
  ScNetLayer neck = pass->layers->necks[stage];

  if (stage < SC_SAM_LEVELS)
    sc_sam_project (pass->net, pass->tokens, neck, SC_ACTIVATION_NONE,
                    pass->levels[SC_SAM_LEVELS - 1 - stage]);
  else
    {
      ScMatrix enlarged =
          sc_matrix_reshape (pass->wide_memory, SC_SAM_GRID_CELLS, pass->tokens.columns);

      sc_net_copy (pass->net, pass->tokens, pass->layers->orders[stage], enlarged);
      sc_sam_project_and_add (pass->net, enlarged, neck, pass->levels[0], pass->levels[0]);
    }
}

static gboolean
proceed (Pass *pass, double blocks_done)
{
  return pass->watch == NULL
         || (sc_net_finish (pass->net)
             && sc_watch_proceed (pass->watch, blocks_done / pass->layers->n_blocks));
}

static gboolean
run_blocks (Pass *pass)
{
  const ScSamBlock *blocks = pass->layers->blocks;
  int count = pass->layers->n_blocks;

  for (int i = 0, stage = 0; i < count; i++)
    {
      if (!proceed (pass, i))
        return FALSE;
      attend (pass, &blocks[i]);
      if (!proceed (pass, i + 0.5))
        return FALSE;
      mix_channels (pass, &blocks[i]);
      if (i + 1 == count || blocks[i + 1].shape.width != blocks[i].shape.width)
        end_stage (pass, stage++);
    }
  return TRUE;
}

static ScSamEmbedding *
read_embedding (Pass *pass)
{
  gsize count = sc_sam_level_offset (SC_SAM_LEVELS);
  ScHalf *halves = g_new (ScHalf, count);
  g_autoptr (GBytes) bytes = g_bytes_new_take (halves, count * sizeof *halves);

  for (int level = 0; level < SC_SAM_LEVELS; level++)
    sc_net_read (pass->net, pass->levels[level], pass->layers->orders[SC_SAM_LEVELS - 1 - level],
                 halves + sc_sam_level_offset (level), SC_TENSOR_F16);
  return sc_sam_embedding_new_from_bytes (bytes, NULL);
}

ScSamEmbedding *
sc_sam_encode (ScSamEncoder *encoder, const ScSamImage *image, const ScWatch *watch)
{
  ScNet *net = encoder->net;
  guint mark = sc_net_mark (net);
  g_autoptr (ScSamEmbedding) embedding = NULL;
  Pass pass = { net, &encoder->layers, watch, SC_SAM_LOGIT_SIDE };

  pass.tokens = pass.token_memory = sc_net_matrix (net, FIRST_TOKENS, SC_SAM_FIRST_WIDTH);
  pass.narrow_memory = sc_net_matrix (net, FIRST_TOKENS, SC_SAM_FIRST_WIDTH);
  /* Most is needed by the first block that widens, for its queries, keys and values. */
  pass.wide_memory = sc_net_matrix (net, FIRST_TOKENS, 3 * 2 * SC_SAM_FIRST_WIDTH);
  for (int level = 0; level < SC_SAM_LEVELS; level++)
    pass.levels[level] =
        sc_net_matrix (net, sc_sam_level_rows (level), sc_sam_level_columns (level));

  ScBuffer *planes = squash (encoder, image);
  embed_patches (&pass, planes);
  sc_buffer_unref (planes);
  if (run_blocks (&pass))
    embedding = read_embedding (&pass);

  gboolean succeeded = sc_net_finish (net);
  sc_net_release (net, mark);
  return succeeded ? g_steal_pointer (&embedding) : NULL;
}
