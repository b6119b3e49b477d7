/* Attention in tiles that stay in the cache, with the running softmax of Milakov and Gimelshein
 * (2018). Scores have a row a key, so the softmax runs down the columns and vectorises however few
 * the keys are. */
#include "gpu/net/attention-cpu.h"

#include "gpu/core/cpu.h"
#include "gpu/net/net-math.h"
#include "gpu/net/product-cpu.h"

#define TILE_QUERIES 256
#define TILE_KEYS 256
#define MAX_DEPTH 96
#define SCORES_PER_CHUNK 65536

typedef struct
{
  const ScAttentionJob *job;
  int depth, tiles_a_window;
  gboolean *ok;
} Work;

typedef struct
{
  float queries[TILE_QUERIES * MAX_DEPTH], mixed[TILE_QUERIES * MAX_DEPTH];
  float keys[TILE_KEYS * MAX_DEPTH], values[TILE_KEYS * MAX_DEPTH];
  float scores[TILE_KEYS * TILE_QUERIES];
  /* For each query, of its scores so far. */
  float largest[TILE_QUERIES], total[TILE_QUERIES], fade[TILE_QUERIES];
  int rows[TILE_QUERIES];
} Tile;

/* 2 to the power x, for x <= 0, good to 4e-6. The floor keeps slow denormals out of the product. */
SC_INLINE float
power_of_two (float x)
{
  const float rounder = 0x1.8p23f + 127.0f;
  float floored = sc_maxf (x, -60.0f), lifted = floored + rounder;
  float rest = floored - (lifted - rounder), series = 0.00133335581f, power;
  uint32_t bits;

  series = series * rest + 0.00961812911f;
  series = series * rest + 0.0555041087f;
  series = series * rest + 0.240226507f;
  series = series * rest + 0.693147181f;
  memcpy (&bits, &lifted, sizeof bits);
  bits <<= 23;
  memcpy (&power, &bits, sizeof power);
  return (series * rest + 1.0f) * power;
}

/* Turns scores into weights, and fades what earlier keys gave if there is a new largest score. */
SC_VECTORIZED static void
weigh_scores (Tile *tile, int keys, int queries, int depth)
{
  memcpy (tile->fade, tile->largest, queries * sizeof (float));
  for (int key = 0; key < keys; key++)
    for (int query = 0; query < queries; query++)
      tile->largest[query] = sc_maxf (tile->largest[query], tile->scores[key * queries + query]);

  for (int query = 0; query < queries; query++)
    {
      tile->fade[query] = power_of_two (tile->fade[query] - tile->largest[query]);
      tile->total[query] *= tile->fade[query];
    }
  for (int query = 0; query < queries; query++)
    for (int c = 0; c < depth; c++)
      tile->mixed[query * depth + c] *= tile->fade[query];

  for (int key = 0; key < keys; key++)
    for (int query = 0; query < queries; query++)
      {
        float weight = power_of_two (tile->scores[key * queries + query] - tile->largest[query]);

        tile->scores[key * queries + query] = weight;
        tile->total[query] += weight;
      }
}

SC_INLINE void
scale_row (const float *restrict from, float factor, int count, float *restrict to)
{
  for (int c = 0; c < count; c++)
    to[c] = from[c] * factor;
}

SC_VECTORIZED static void
attend_tile (const Work *work, Tile *tile, int window, int head, int first_query)
{
  const ScAttentionJob *job = work->job;
  int depth = work->depth, column = head * depth, queries = 0;
  int end_query = MIN (first_query + TILE_QUERIES, sc_windows_area (&job->query_windows));
  int all_keys = sc_windows_area (&job->key_windows);
  float scale = (float) (1.0 / (G_LN2 * sqrt (depth)));

  for (int place = first_query; place < end_query; place++)
    {
      int row = sc_windows_row (&job->query_windows, window, place);
      if (row < 0)
        continue;
      scale_row (sc_cpu_row (&job->queries, row) + column, scale, depth,
                 tile->queries + sc_index (0, queries, depth));
      tile->largest[queries] = -G_MAXFLOAT;
      tile->total[queries] = 0.0f;
      tile->rows[queries++] = row;
    }
  memset (tile->mixed, 0, sizeof (float) * queries * depth);

  for (int first_key = 0; first_key < all_keys && queries > 0; first_key += TILE_KEYS)
    {
      int keys = MIN (TILE_KEYS, all_keys - first_key);
      ScMatrix scores = sc_cpu_matrix (tile->scores, keys, queries, queries);

      for (int key = 0; key < keys; key++)
        {
          int row = sc_windows_row (&job->key_windows, window, first_key + key);

          scale_row (sc_cpu_row (row < 0 ? &job->overhang_key : &job->keys, MAX (row, 0)) + column,
                     1.0f, depth, tile->keys + sc_index (0, key, depth));
          scale_row (sc_cpu_row (row < 0 ? &job->overhang_value : &job->values, MAX (row, 0))
                         + column,
                     1.0f, depth, tile->values + sc_index (0, key, depth));
        }
      sc_cpu_product (sc_cpu_matrix (tile->keys, keys, depth, depth),
                      sc_cpu_matrix (tile->queries, queries, depth, depth), scores,
                      SC_PRODUCT_RIGHT_TRANSPOSED, work->ok);
      weigh_scores (tile, keys, queries, depth);
      sc_cpu_product (scores, sc_cpu_matrix (tile->values, keys, depth, depth),
                      sc_cpu_matrix (tile->mixed, queries, depth, depth),
                      SC_PRODUCT_LEFT_TRANSPOSED | SC_PRODUCT_ADDS, work->ok);
    }

  for (int query = 0; query < queries; query++)
    scale_row (tile->mixed + sc_index (0, query, depth), 1.0f / tile->total[query], depth,
               sc_cpu_row (&job->to, tile->rows[query]) + column);
}

static void
attend_tiles (const void *data, int first, int end)
{
  const Work *work = data;
  Tile *tile = g_aligned_alloc (1, sizeof (Tile), 64);

  for (int i = first; i < end; i++)
    {
      int place = i / work->job->heads;

      attend_tile (work, tile, place / work->tiles_a_window, i % work->job->heads,
                   place % work->tiles_a_window * TILE_QUERIES);
    }
  g_aligned_free (tile);
}

void
sc_cpu_attention (ScDevice *device, const ScAttentionJob *job)
{
  int queries = sc_windows_area (&job->query_windows);
  int scores_a_tile = MIN (queries, TILE_QUERIES) * sc_windows_area (&job->key_windows);
  gboolean ok = TRUE;
  Work work = { job, job->to.columns / job->heads, sc_div_up (queries, TILE_QUERIES), &ok };

  sc_cpu_run (device, sc_windows_count (&job->query_windows) * work.tiles_a_window * job->heads,
              MAX (SCORES_PER_CHUNK / scores_a_tile, 1), attend_tiles, &work);
  sc_cpu_check_products (device, ok);
}
