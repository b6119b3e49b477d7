#include "gpu/sam/encoder-layers.h"

#define SIDE SC_SAM_LOGIT_SIDE
#define WIDTH SC_SAM_FIRST_WIDTH
#define NODES SC_SAM_POSITION_SIDE
#define WINDOW SC_SAM_FIRST_WINDOW

/* Keys's cubic with a = -0.75, as PyTorch has it. */
static float
cubic (float distance)
{
  const float a = -0.75f, d = fabsf (distance);

  return d <= 1.0f ? ((a + 2.0f) * d - (a + 3.0f)) * d * d + 1.0f
                   : a * (((d - 5.0f) * d + 8.0f) * d - 4.0f);
}

/* Adds what a line of nodes, `stride` tokens apart, gives at `position` when it is stretched. */
static void
add_stretched (const float *restrict nodes, int stride, int position, float *restrict to)
{
  float place = ((float) position + 0.5f) * NODES / SIDE - 0.5f;
  int first = (int) floorf (place) - 1;

  for (int node = first; node < first + 4; node++)
    {
      const float *from = nodes + sc_index (0, sc_clamp (node, 0, NODES - 1) * stride, WIDTH);
      float share = cubic (place - (float) node);

      for (int c = 0; c < WIDTH; c++)
        to[c] += share * from[c];
    }
}

/* A tensor of planes, with a row a cell instead. */
static float *
read_tokens (const ScSamWeights *weights, const char *name, int cells)
{
  g_autofree float *planes = sc_sam_weights_read (weights, SC_SAM_BACKBONE, name);
  float *tokens = g_new (float, (gsize) cells *WIDTH);

  for (int i = 0; i < cells * WIDTH; i++)
    tokens[i] = planes[i % WIDTH * cells + i / WIDTH];
  return tokens;
}

/* A coarse grid that is stretched over the image, plus a fine one that tiles it. */
static ScMatrix
load_positions (ScNet *net, const ScSamWeights *weights)
{
  g_autofree float *coarse = read_tokens (weights, "pos_embed", NODES * NODES);
  g_autofree float *fine = read_tokens (weights, "pos_embed_window", WINDOW * WINDOW);
  g_autofree float *tokens = g_new (float, (gsize) SIDE *WIDTH);
  ScMatrix positions = sc_net_matrix (net, SIDE * SIDE, WIDTH);

  for (int y = 0; y < SIDE; y++)
    {
      float line[NODES][WIDTH] = { { 0.0f } };

      for (int x = 0; x < NODES; x++)
        add_stretched (coarse + sc_index (0, x, WIDTH), NODES, y, line[x]);
      for (int x = 0; x < SIDE; x++)
        {
          float *token = tokens + sc_index (0, x, WIDTH);

          memcpy (token, fine + sc_index (0, y % WINDOW * WINDOW + x % WINDOW, WIDTH),
                  sizeof line[0]);
          add_stretched ((const float *) line, 1, x, token);
        }
      sc_net_write (net, sc_matrix_rows (positions, y * SIDE, SIDE), tokens, SC_TENSOR_F32);
    }
  return positions;
}

static ScSamBlock
load_block (ScNet *net, const ScSamWeights *weights, int number, ScSamBlockShape shape)
{
  g_autofree char *prefix = g_strdup_printf (SC_SAM_BACKBONE "blocks.%d.", number);
  ScSamBlock block = {
    .shape = shape,
    .attention_norm = sc_sam_load_layer (net, weights, prefix, "layer_norm1"),
    .query_key_value = sc_sam_load_layer (net, weights, prefix, "attn.qkv"),
    .attention_out = sc_sam_load_layer (net, weights, prefix, "attn.proj"),
    .mlp_norm = sc_sam_load_layer (net, weights, prefix, "layer_norm2"),
    .mlp_in = sc_sam_load_layer (net, weights, prefix, "mlp.proj_in"),
    .mlp_out = sc_sam_load_layer (net, weights, prefix, "mlp.proj_out"),
  };

  if (shape.width != shape.from_width)
    block.shortcut = sc_sam_load_layer (net, weights, prefix, "proj");
  return block;
}

/* The neck widens a fine stage and the decoder at once narrows it, which is one small product. */
static ScNetLayer
load_fine_neck (ScNet *net, const ScSamWeights *weights, const char *widening,
                const char *narrowing)
{
  g_auto (ScSamHostLayer) first = sc_sam_host_layer_read (weights, SC_SAM_NECK, widening);
  g_auto (ScSamHostLayer) second = sc_sam_host_layer_read (weights, "mask_decoder.", narrowing);
  g_auto (ScSamHostLayer) both = sc_sam_host_layer_new (second.outputs, first.inputs);

  for (int output = 0; output < both.outputs; output++)
    {
      both.bias[output] = second.bias[output];
      for (int middle = 0; middle < first.outputs; middle++)
        {
          float share = second.weight[output * second.inputs + middle];

          both.bias[output] += share * first.bias[middle];
          for (int input = 0; input < both.inputs; input++)
            both.weight[output * both.inputs + input] +=
                share * first.weight[middle * first.inputs + input];
        }
    }
  return sc_sam_upload_layer (net, &both);
}

/* A still image has no earlier frames, which a constant says. */
static ScNetLayer
load_grid_neck (ScNet *net, const ScSamWeights *weights)
{
  g_auto (ScSamHostLayer) neck = sc_sam_host_layer_read (weights, SC_SAM_NECK, "1");
  g_autofree float *no_memory = sc_sam_weights_read (weights, "no_memory_embedding", "");

  for (int c = 0; c < neck.outputs; c++)
    neck.bias[c] += no_memory[c];
  return sc_sam_upload_layer (net, &neck);
}

static void
load_orders (ScSamEncoderLayers *layers, ScNet *net)
{
  g_autofree int *order = g_new (int, sc_sam_level_rows (SC_SAM_LEVELS - 1));

  for (int level = 1; level < SC_SAM_LEVELS; level++)
    {
      for (int cell = 0; cell < sc_sam_level_rows (level); cell++)
        order[sc_sam_nested_row (level, cell)] = cell;
      layers->orders[SC_SAM_LEVELS - 1 - level] =
          sc_net_order (net, sc_sam_level_rows (level), order);
    }

  for (int cell = 0; cell < SC_SAM_GRID_CELLS; cell++)
    order[cell] =
        cell / SC_SAM_GRID_SIDE / 2 * (SC_SAM_GRID_SIDE / 2) + cell % SC_SAM_GRID_SIDE / 2;
  layers->orders[SC_SAM_STAGES - 1] = sc_net_order (net, SC_SAM_GRID_CELLS, order);
}

void
sc_sam_encoder_layers_load (ScSamEncoderLayers *layers, ScNet *net, const ScSamWeights *weights)
{
  const ScSamBlockShape *shapes = sc_sam_weights_blocks (weights, &layers->n_blocks);

  layers->patches = sc_sam_load_layer (net, weights, SC_SAM_BACKBONE, "patch_embed.projection");
  layers->positions = load_positions (net, weights);
  layers->blocks = g_new (ScSamBlock, layers->n_blocks);
  for (int i = 0; i < layers->n_blocks; i++)
    layers->blocks[i] = load_block (net, weights, i, shapes[i]);
  layers->necks[0] = load_fine_neck (net, weights, "3", "conv_s0");
  layers->necks[1] = load_fine_neck (net, weights, "2", "conv_s1");
  layers->necks[2] = load_grid_neck (net, weights);
  layers->necks[3] = sc_sam_load_layer (net, weights, SC_SAM_NECK, "0");
  load_orders (layers, net);
}
