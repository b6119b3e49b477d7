#include "gpu/cut/box.h"

#include "gpu/cut/graph.h"
#include "gpu/palette/histogram.h"
#define REFITS 4
#define CORE_MARGIN_SHARE 0.06
#define CENTRE_SHARE 0.2

ScRect
sc_box_reduce (ScRect box, ScRect whole, ScRect coarse)
{
  double across = (double) coarse.width / whole.width, down = (double) coarse.height / whole.height;
  int left = (int) (box.x * across), top = (int) (box.y * down);

  return (ScRect){ left, top, MIN ((int) ceil ((box.x + box.width) * across), coarse.width) - left,
                   MIN ((int) ceil ((box.y + box.height) * down), coarse.height) - top };
}

ScBuffer *
sc_box_seeds (const ScBuffer *seeds, ScRect box, const ScBuffer *guess)
{
  ScBuffer *boxed = sc_buffer_new_like (seeds);
  ScBoxSeedsJob job = { seeds->width, seeds->height, seeds->data, .box = box, .to = boxed->data };

  if (guess != NULL)
    {
      ScRect coarse = sc_box_reduce (box, sc_buffer_bounds (seeds), sc_buffer_bounds (guess));
      job.guess = guess->data;
      job.guess_width = guess->width;
      job.guess_height = guess->height;
      job.core_margin = (int) (CORE_MARGIN_SHARE * MIN (coarse.width, coarse.height));
    }
  seeds->device->backend->energy->box_seeds (seeds->device, &job);
  return boxed;
}

/* A mask of the middle of the box, `share` of it on each side. */
static ScBuffer *
middle_of (const ScBuffer *seeds, ScRect box, double share)
{
  int across = (int) (box.width * (1 - share) / 2), down = (int) (box.height * (1 - share) / 2);
  g_autofree guint8 *mask = g_malloc0 (seeds->size);

  for (int y = box.y + down; y < box.y + box.height - down; y++)
    memset (mask + sc_index (box.x + across, y, seeds->width), 255, box.width - 2 * across);
  return sc_buffer_new_from_host (seeds->device, seeds->width, seeds->height, 1,
                                  SC_ELEMENT (uint8_t), mask);
}

static gboolean
has_core (const ScBuffer *seeds, ScRect box, const ScBuffer *guess)
{
  g_autoptr (ScBuffer) derived = sc_box_seeds (seeds, box, guess);
  uint32_t counts[256];

  sc_histogram_of_indices (seeds->device, derived, NULL, counts);
  return counts[SC_SEED_OBJECT] > 0;
}

ScBuffer *
sc_box_guess (ScFeatures *features, const ScBuffer *seeds, ScRect box, const ScWatch *watch)
{
  /* Nothing says where in the box the object is, so distance counts for little. */
  const ScGuideWeights weights = { .smoothness = 1, .locality = 1.0f / 6 };
  g_autoptr (ScBuffer) guess = middle_of (seeds, box, CENTRE_SHARE);
  g_autoptr (ScBuffer) samples = middle_of (seeds, box, 1);
  g_autoptr (ScBuffer) hard = sc_box_seeds (seeds, box, NULL);
  g_autoptr (ScBuffer) centred = sc_box_seeds (seeds, box, guess);
  g_autoptr (ScGuide) guide = sc_guide_new_from_colors (features, centred, NULL, TRUE);
  g_auto (ScGraph) graph = { 0 };

  for (int refit = 0; refit < REFITS; refit++)
    {
      sc_guide_refit_colors (guide, features, hard, samples);
      sc_graph_weigh (&graph, features, guide, hard, weights);

      g_autoptr (ScBuffer) mask = sc_graph_solve (&graph, watch);
      if (mask == NULL)
        return NULL;
      if (!has_core (seeds, box, mask))
        break;
      sc_buffer_take (&guess, sc_buffer_ref (mask));
      sc_buffer_take (&samples, sc_buffer_ref (mask));
    }
  return g_steal_pointer (&guess);
}
