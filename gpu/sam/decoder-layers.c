#include "gpu/sam/decoder-layers.h"

#include "gpu/sam/tokens.h"

#define MASK_EMBED "prompt_encoder.mask_embed."
#define QUAD 4 /* the cells under a 2 x 2 kernel */

typedef struct
{
  ScNet *net;
  const ScSamWeights *weights;
  ScMatrix grid_positions;
} Loader;

static ScNetLayer
load (const Loader *loader, const char *prefix, const char *name)
{
  return sc_sam_load_layer (loader->net, loader->weights, prefix, name);
}

/* Layers with the same input and the same size, as one. `names` ends with NULL. */
static ScNetLayer
load_stack (const Loader *loader, const char *prefix, const char *const *names)
{
  g_auto (ScSamHostLayer) stack = { 0 };
  int count = (int) g_strv_length ((char **) names);

  for (int i = 0; i < count; i++)
    {
      g_auto (ScSamHostLayer) part = sc_sam_host_layer_read (loader->weights, prefix, names[i]);

      if (i == 0)
        stack = sc_sam_host_layer_new (count * part.outputs, part.inputs);
      sc_sam_host_layer_place (&stack, &part, i * part.outputs, 0);
    }
  return sc_sam_upload_layer (loader->net, &stack);
}

/* `image_query` is NULL if the image does not look back. */
static ScSamLook
load_look (const Loader *loader, const char *prefix, const char *attention, const char *norm,
           const char *image_query)
{
  g_autofree char *query = g_strconcat (attention, ".q_proj", NULL);
  g_autofree char *key = g_strconcat (attention, ".k_proj", NULL);
  g_autofree char *value = g_strconcat (attention, ".v_proj", NULL);
  g_autofree char *out = g_strconcat (attention, ".o_proj", NULL);
  ScSamLook look = {
    .query = load (loader, prefix, query),
    .image = load_stack (loader, prefix, (const char *[]){ key, value, image_query, NULL }),
    .out = load (loader, prefix, out),
    .norm = load (loader, prefix, norm),
  };
  ScMatrix sum = sc_net_matrix (loader->net, SC_SAM_GRID_CELLS, look.image.weight.rows);

  /* Values, the second part, do not depend on the position. */
  sc_net_clear (loader->net, sum);
  for (int first = 0; first < sum.columns; first += 2 * SC_SAM_CROSS_WIDTH)
    sc_sam_project (loader->net, loader->grid_positions,
                    (ScNetLayer){ sc_matrix_rows (look.image.weight, first, SC_SAM_CROSS_WIDTH) },
                    SC_ACTIVATION_NONE, sc_matrix_columns (sum, first, SC_SAM_CROSS_WIDTH));
  look.image_positions = sum;
  return look;
}

static ScSamTwoWayLayer
load_two_way_layer (const Loader *loader, int number)
{
  g_autofree char *prefix = g_strdup_printf (SC_SAM_TRANSFORMER "layers.%d.", number);

  return (ScSamTwoWayLayer){
    .self_query_key = load_stack (loader, prefix,
                                  (const char *[]){ "self_attn.q_proj", "self_attn.k_proj", NULL }),
    .self_value = load (loader, prefix, "self_attn.v_proj"),
    .self_out = load (loader, prefix, "self_attn.o_proj"),
    .self_norm = load (loader, prefix, "layer_norm1"),
    .look = load_look (loader, prefix, "cross_attn_token_to_image", "layer_norm2",
                       "cross_attn_image_to_token.q_proj"),
    .mlp_in = load (loader, prefix, "mlp.proj_in"),
    .mlp_out = load (loader, prefix, "mlp.proj_out"),
    .mlp_norm = load (loader, prefix, "layer_norm3"),
    .token_key = load (loader, prefix, "cross_attn_image_to_token.k_proj"),
    .token_value = load (loader, prefix, "cross_attn_image_to_token.v_proj"),
    .image_out = load (loader, prefix, "cross_attn_image_to_token.o_proj"),
    .image_norm = load (loader, prefix, "layer_norm4"),
  };
}

static ScSamHead
load_head (const Loader *loader, const char *prefix)
{
  return (ScSamHead){ load (loader, prefix, "proj_in"), load (loader, prefix, "layers.0"),
                      load (loader, prefix, "proj_out") };
}

/* A transposed 2 x 2 convolution, as a product from a cell to its four nested cells. */
static ScNetLayer
load_enlargement (const Loader *loader, const char *name)
{
  const int *shape = sc_sam_weights_tensor (loader->weights, name, ".weight")->shape;
  int inputs = shape[0], channels = shape[1];
  g_autofree float *weight = sc_sam_weights_read (loader->weights, name, ".weight");
  g_autofree float *bias = sc_sam_weights_read (loader->weights, name, ".bias");
  g_auto (ScSamHostLayer) layer = sc_sam_host_layer_new (QUAD * channels, inputs);

  for (int output = 0; output < layer.outputs; output++)
    {
      int cell = output / channels, channel = output % channels;

      layer.bias[output] = bias[channel];
      for (int input = 0; input < inputs; input++)
        layer.weight[output * inputs + input] = weight[(input * channels + channel) * QUAD + cell];
    }
  return sc_sam_upload_layer (loader->net, &layer);
}

/* Each takes a row of 16 values a cell of the grid: the first four quads of logits side by side,
 * and the second one quad of four channels. */
static void
load_mask_convolutions (const Loader *loader, ScSamDecoderLayers *layers)
{
  const int size = SC_SAM_MASK_CELL;
  g_auto (ScSamHostLayer) first = sc_sam_host_layer_read (loader->weights, MASK_EMBED, "conv1");
  g_auto (ScSamHostLayer) second = sc_sam_host_layer_read (loader->weights, MASK_EMBED, "conv2");
  g_auto (ScSamHostLayer) layer = sc_sam_host_layer_new (size, size);
  g_auto (ScSamHostLayer) none = sc_sam_host_layer_new (SC_SAM_WIDTH, size);

  for (int quad = 0; quad < QUAD; quad++)
    sc_sam_host_layer_place (&layer, &first, quad * first.outputs, quad * QUAD);
  layers->mask_convolutions[0] = sc_sam_upload_layer (loader->net, &layer);

  memcpy (layer.bias, second.bias, size * sizeof (float));
  for (int i = 0; i < size * size; i++)
    layer.weight[i] = second.weight[i / size * size + i % QUAD * QUAD + i % size / QUAD];
  layers->mask_convolutions[1] = sc_sam_upload_layer (loader->net, &layer);
  layers->mask_convolutions[2] = load (loader, MASK_EMBED, "conv3");
  layers->mask_norms[0] = load (loader, MASK_EMBED, "layer_norm1");
  layers->mask_norms[1] = load (loader, MASK_EMBED, "layer_norm2");

  sc_tensor_read (
      sc_sam_weights_tensor (loader->weights, "prompt_encoder.no_mask_embed", ".weight"),
      none.bias);
  layers->no_mask = sc_sam_upload_layer (loader->net, &none);
}

void
sc_sam_decoder_layers_load (ScSamDecoderLayers *layers, ScNet *net, const ScSamWeights *weights)
{
  g_autofree ScSamToken *positions = sc_sam_grid_positions (weights);
  Loader loader = { net, weights,
                    sc_net_constant (net, SC_SAM_GRID_CELLS, SC_SAM_WIDTH, (float *) positions) };

  load_mask_convolutions (&loader, layers);
  for (int i = 0; i < SC_SAM_DECODER_LAYERS; i++)
    layers->layers[i] = load_two_way_layer (&loader, i);
  layers->last_look = load_look (&loader, SC_SAM_TRANSFORMER, "final_attn_token_to_image",
                                 "layer_norm_final_attn", NULL);
  layers->enlargements[0] = load_enlargement (&loader, "mask_decoder.upscale_conv1");
  layers->enlargement_norm = load (&loader, "mask_decoder.", "upscale_layer_norm");
  layers->enlargements[1] = load_enlargement (&loader, "mask_decoder.upscale_conv2");
  layers->score_head = load_head (&loader, "mask_decoder.iou_prediction_head.");
  for (int i = 0; i < SC_SAM_MASKS; i++)
    {
      g_autofree char *prefix = g_strdup_printf ("mask_decoder.output_hypernetworks_mlps.%d.", i);

      layers->mask_heads[i] = load_head (&loader, prefix);
    }
}
