/* A two-way transformer: a few tokens and the image's grid attend to each other in turn. Then each
 * mask's token gives the weights of a product with the enlarged grid. All memory is taken once. */
#include "gpu/sam/decoder.h"

#include "gpu/sam/decoder-layers.h"

#define HEADS 8
#define EPSILON 1e-5f
#define CONVOLUTION_EPSILON 1e-6f
#define WIDTH SC_SAM_WIDTH
#define CROSS SC_SAM_CROSS_WIDTH
#define CELLS SC_SAM_GRID_CELLS
#define FINEST (SC_SAM_LEVELS - 1)

/* The grid's cells, and what a layer's look makes of them. */
typedef struct
{
  ScMatrix cells, projected;
} Image;

struct ScSamDecoder
{
  ScNet *net;
  ScSamVocabulary vocabulary;
  ScSamDecoderLayers layers;
  int *nested_rows;       /* of each logit */
  const int *logit_order; /* the same on the device, for all masks */
  float *nested_logits;

  ScSamEmbedding *embedding;
  ScMatrix levels[SC_SAM_LEVELS];
  Image unmasked; /* where every decoding without an earlier mask starts */

  Image image;
  ScMatrix mask_cells[2], image_scratch, enlarged, logits;
  /* `placed` is `tokens` plus the `prompt` that they started as. */
  ScMatrix prompt, tokens, placed, token_scratch[3];
  ScMatrix mask_weights, scores;
};

static void
make_scratch (ScSamDecoder *decoder)
{
  ScNet *net = decoder->net;

  for (int level = 0; level < SC_SAM_LEVELS; level++)
    decoder->levels[level] =
        sc_net_matrix (net, sc_sam_level_rows (level), sc_sam_level_columns (level));
  decoder->unmasked.cells = sc_net_matrix (net, CELLS, WIDTH);
  decoder->unmasked.projected = sc_net_matrix (net, CELLS, 3 * CROSS);
  decoder->image.cells = sc_net_matrix (net, CELLS, WIDTH);
  decoder->image.projected = sc_net_matrix (net, CELLS, 3 * CROSS);
  for (gsize i = 0; i < G_N_ELEMENTS (decoder->mask_cells); i++)
    decoder->mask_cells[i] = sc_net_matrix (net, CELLS, SC_SAM_MASK_CELL);
  decoder->image_scratch = sc_net_matrix (net, CELLS, WIDTH);
  decoder->enlarged = sc_net_matrix (net, SC_SAM_LOGITS, sc_sam_level_columns (FINEST));
  decoder->logits = sc_net_matrix (net, SC_SAM_MASKS, SC_SAM_LOGITS);

  decoder->prompt = sc_net_matrix (net, SC_SAM_MAX_TOKENS, WIDTH);
  decoder->tokens = sc_net_matrix (net, SC_SAM_MAX_TOKENS, WIDTH);
  decoder->placed = sc_net_matrix (net, SC_SAM_MAX_TOKENS, WIDTH);
  for (gsize i = 0; i < G_N_ELEMENTS (decoder->token_scratch); i++)
    decoder->token_scratch[i] = sc_net_matrix (net, SC_SAM_MAX_TOKENS, SC_SAM_DECODER_HIDDEN);
  decoder->mask_weights = sc_net_matrix (net, SC_SAM_MASKS, sc_sam_level_columns (FINEST));
  decoder->scores = sc_net_matrix (net, 1, SC_NET_ALIGNMENT);
}

ScSamDecoder *
sc_sam_decoder_new (ScDevice *device, const ScSamWeights *weights)
{
  const int all_logits = SC_SAM_MASKS * SC_SAM_LOGITS;
  ScSamDecoder *decoder = g_new0 (ScSamDecoder, 1);

  decoder->net = sc_net_new (device);
  sc_sam_vocabulary_load (&decoder->vocabulary, weights);
  sc_sam_decoder_layers_load (&decoder->layers, decoder->net, weights);
  make_scratch (decoder);

  decoder->nested_logits = g_new (float, all_logits / SC_SAM_MASKS);
  decoder->nested_rows = g_new (int, all_logits);
  for (int i = 0; i < all_logits; i++)
    decoder->nested_rows[i] = i - i % SC_SAM_LOGITS + sc_sam_nested_row (FINEST, i % SC_SAM_LOGITS);
  decoder->logit_order = sc_net_order (decoder->net, all_logits, decoder->nested_rows);
  sc_net_finish (decoder->net);
  return decoder;
}

void
sc_sam_decoder_free (ScSamDecoder *decoder)
{
  sc_net_free (decoder->net);
  g_clear_pointer (&decoder->embedding, sc_sam_embedding_unref);
  g_free (decoder->nested_rows);
  g_free (decoder->nested_logits);
  g_free (decoder);
}

static Image
project_image (ScSamDecoder *decoder, const ScSamLook *look, Image image)
{
  image.projected = sc_matrix_reshape (image.projected, CELLS, look->image.weight.rows);
  sc_sam_project_and_add (decoder->net, image.cells, look->image, look->image_positions,
                          image.projected);
  return image;
}

/* Adds `mask_cells[1]` to the embedding, through `layer`. */
static Image
start_image (ScSamDecoder *decoder, ScNetLayer layer, Image image)
{
  sc_sam_project_and_add (decoder->net, decoder->mask_cells[1], layer, decoder->levels[0],
                          image.cells);
  return project_image (decoder, &decoder->layers.layers[0].look, image);
}

static void
set_embedding (ScSamDecoder *decoder, ScSamEmbedding *embedding)
{
  g_autoptr (GBytes) bytes = sc_sam_embedding_to_bytes (embedding);
  const ScHalf *halves = g_bytes_get_data (bytes, NULL);

  g_clear_pointer (&decoder->embedding, sc_sam_embedding_unref);
  decoder->embedding = sc_sam_embedding_ref (embedding);
  for (int level = 0; level < SC_SAM_LEVELS; level++)
    sc_net_write (decoder->net, decoder->levels[level], halves + sc_sam_level_offset (level),
                  SC_TENSOR_F16);
  sc_net_clear (decoder->net, decoder->mask_cells[1]);
  start_image (decoder, decoder->layers.no_mask, decoder->unmasked);
}

/* What follows a convolution. A row of `cells` may hold several nested cells. */
static void
normalize_cells (ScSamDecoder *decoder, ScMatrix cells, ScNetLayer norm)
{
  int channels = norm.weight.columns;

  cells = sc_matrix_reshape (cells, cells.rows * cells.columns / channels, channels);
  sc_net_normalize (decoder->net, &(ScNormalizeJob){ cells, cells, norm, CONVOLUTION_EPSILON,
                                                     SC_ACTIVATION_GELU });
}

static Image
start_masked_image (ScSamDecoder *decoder, const float *logits)
{
  const ScSamDecoderLayers *layers = &decoder->layers;
  const ScMatrix *cells = decoder->mask_cells;

  for (int i = 0; i < SC_SAM_LOGITS; i++)
    decoder->nested_logits[decoder->nested_rows[i]] = logits[i];
  sc_net_write (decoder->net, cells[1], decoder->nested_logits, SC_TENSOR_F32);
  for (int i = 0; i < 2; i++)
    {
      sc_sam_project (decoder->net, cells[1 - i], layers->mask_convolutions[i], SC_ACTIVATION_NONE,
                      cells[i]);
      normalize_cells (decoder, cells[i], layers->mask_norms[i]);
    }
  return start_image (decoder, layers->mask_convolutions[2], decoder->image);
}

static ScMatrix
project_tokens (ScSamDecoder *decoder, ScMatrix from, ScNetLayer layer, ScActivation activation,
                int scratch)
{
  ScMatrix to = sc_matrix_reshape (decoder->token_scratch[scratch], from.rows, layer.weight.rows);

  sc_sam_project (decoder->net, from, layer, activation, to);
  return to;
}

static ScMatrix
attend (ScSamDecoder *decoder, ScMatrix queries, ScMatrix keys, ScMatrix values, ScMatrix memory)
{
  ScAttentionJob job = { queries,
                         keys,
                         values,
                         sc_matrix_reshape (memory, queries.rows, queries.columns),
                         sc_one_window (queries.rows),
                         sc_one_window (keys.rows),
                         .heads = HEADS };

  sc_net_attention (decoder->net, &job);
  return job.to;
}

/* tokens = norm (layer (change) + addend) */
static void
update_tokens (ScSamDecoder *decoder, ScMatrix change, ScNetLayer layer, ScMatrix addend,
               ScNetLayer norm)
{
  sc_sam_project_and_add (decoder->net, change, layer, addend, decoder->tokens);
  sc_net_normalize (decoder->net,
                    &(ScNormalizeJob){ decoder->tokens, decoder->tokens, norm, EPSILON,
                                       SC_ACTIVATION_NONE, decoder->prompt, decoder->placed });
}

/* The first layer reads the prompt, and replaces it instead of adding to it. */
static void
attend_among_tokens (ScSamDecoder *decoder, const ScSamTwoWayLayer *layer, gboolean first)
{
  ScMatrix both = project_tokens (decoder, first ? decoder->prompt : decoder->placed,
                                  layer->self_query_key, SC_ACTIVATION_NONE, 0);
  ScMatrix values = project_tokens (decoder, first ? decoder->prompt : decoder->tokens,
                                    layer->self_value, SC_ACTIVATION_NONE, 1);
  ScMatrix seen =
      attend (decoder, sc_matrix_columns (both, 0, WIDTH), sc_matrix_columns (both, WIDTH, WIDTH),
              values, decoder->token_scratch[2]);

  update_tokens (decoder, seen, layer->self_out, first ? (ScMatrix){ 0 } : decoder->tokens,
                 layer->self_norm);
}

static void
attend_to_image (ScSamDecoder *decoder, const ScSamLook *look, Image image)
{
  ScMatrix queries = project_tokens (decoder, decoder->placed, look->query, SC_ACTIVATION_NONE, 0);
  ScMatrix seen =
      attend (decoder, queries, sc_matrix_columns (image.projected, 0, CROSS),
              sc_matrix_columns (image.projected, CROSS, CROSS), decoder->token_scratch[2]);

  update_tokens (decoder, seen, look->out, decoder->tokens, look->norm);
}

/* Leaves the new cells in decoder->image. */
static void
attend_to_tokens (ScSamDecoder *decoder, const ScSamTwoWayLayer *layer, Image image)
{
  ScMatrix keys =
      project_tokens (decoder, decoder->placed, layer->token_key, SC_ACTIVATION_NONE, 0);
  ScMatrix values =
      project_tokens (decoder, decoder->tokens, layer->token_value, SC_ACTIVATION_NONE, 1);
  ScMatrix seen = attend (decoder, sc_matrix_columns (image.projected, 2 * CROSS, CROSS), keys,
                          values, decoder->image_scratch);
  ScMatrix cells = decoder->image.cells;

  sc_sam_project_and_add (decoder->net, seen, layer->image_out, image.cells, cells);
  sc_net_normalize (decoder->net, &(ScNormalizeJob){ cells, cells, layer->image_norm, EPSILON });
}

static void
run_transformer (ScSamDecoder *decoder, Image image)
{
  const ScSamDecoderLayers *layers = &decoder->layers;

  for (int i = 0; i < SC_SAM_DECODER_LAYERS; i++)
    {
      const ScSamTwoWayLayer *layer = &layers->layers[i];

      attend_among_tokens (decoder, layer, i == 0);
      attend_to_image (decoder, &layer->look, image);
      update_tokens (
          decoder, project_tokens (decoder, decoder->tokens, layer->mlp_in, SC_ACTIVATION_RELU, 0),
          layer->mlp_out, decoder->tokens, layer->mlp_norm);
      attend_to_tokens (decoder, layer, image);
      image = project_image (decoder,
                             i + 1 < SC_SAM_DECODER_LAYERS ? &layer[1].look : &layers->last_look,
                             decoder->image);
    }
  attend_to_image (decoder, &layers->last_look, image);
}

static void
enlarge (ScSamDecoder *decoder)
{
  const ScSamDecoderLayers *layers = &decoder->layers;
  const ScMatrix *levels = decoder->levels;
  int rows = levels[1].rows, columns = 4 * levels[2].columns;

  sc_sam_project_and_add (decoder->net, decoder->image.cells, layers->enlargements[0],
                          sc_matrix_reshape (levels[1], CELLS, WIDTH), decoder->image_scratch);
  normalize_cells (decoder, decoder->image_scratch, layers->enlargement_norm);
  sc_net_linear (
      decoder->net,
      &(ScLinearJob){ sc_matrix_reshape (decoder->image_scratch, rows, levels[1].columns),
                      sc_matrix_reshape (decoder->enlarged, rows, columns), layers->enlargements[1],
                      sc_matrix_reshape (levels[2], rows, columns), SC_ACTIVATION_GELU });
}

static void
run_head (ScSamDecoder *decoder, const ScSamHead *head, int token, ScMatrix to)
{
  ScMatrix hidden = sc_matrix_rows (decoder->tokens, token, 1);

  hidden = project_tokens (decoder, hidden, head->in, SC_ACTIVATION_RELU, 0);
  hidden = project_tokens (decoder, hidden, head->middle, SC_ACTIVATION_RELU, 1);
  sc_sam_project (decoder->net, hidden, head->out, SC_ACTIVATION_NONE, to);
}

static void
read_masks (ScSamDecoder *decoder, ScSamMasks *masks)
{
  for (int i = 0; i < SC_SAM_MASKS; i++)
    run_head (decoder, &decoder->layers.mask_heads[i], SC_SAM_FIRST_MASK_TOKEN + i,
              sc_matrix_rows (decoder->mask_weights, i, 1));
  run_head (decoder, &decoder->layers.score_head, SC_SAM_SCORE_TOKEN, decoder->scores);
  sc_sam_project (decoder->net, decoder->mask_weights, (ScNetLayer){ decoder->enlarged },
                  SC_ACTIVATION_NONE, decoder->logits);

  sc_net_read (decoder->net, sc_matrix_reshape (decoder->logits, SC_SAM_MASKS * SC_SAM_LOGITS, 1),
               decoder->logit_order, masks->logits, SC_TENSOR_F32);
  sc_net_read (decoder->net, sc_matrix_columns (decoder->scores, 0, SC_SAM_MASKS), NULL,
               masks->scores, SC_TENSOR_F32);
  for (int i = 0; i < SC_SAM_MASKS; i++)
    masks->scores[i] = sc_clampf (1.0f / (1.0f + expf (-masks->scores[i])), 0.0f, 1.0f);
}

gboolean
sc_sam_decode (ScSamDecoder *decoder, ScSamEmbedding *embedding, const ScSamPoints *points,
               const float *earlier, ScSamMasks *masks)
{
  ScSamToken prompt[SC_SAM_MAX_TOKENS];

  if (embedding != decoder->embedding)
    set_embedding (decoder, embedding);
  decoder->prompt.rows = decoder->tokens.rows = decoder->placed.rows =
      sc_sam_tokenize (&decoder->vocabulary, points, prompt);
  sc_net_write (decoder->net, decoder->prompt, prompt, SC_TENSOR_F32);

  run_transformer (decoder,
                   earlier != NULL ? start_masked_image (decoder, earlier) : decoder->unmasked);
  enlarge (decoder);
  read_masks (decoder, masks);
  return sc_net_finish (decoder->net);
}
