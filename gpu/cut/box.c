#include "gpu/cut/box.h"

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
  ScDeriveSeedsJob job = { seeds->width, seeds->height, seeds->data, .box = box,
                           .to = boxed->data };

  if (guess != NULL)
    {
      ScRect coarse = sc_box_reduce (box, sc_buffer_bounds (seeds), sc_buffer_bounds (guess));
      job.mask = guess->data;
      job.mask_width = guess->width;
      job.mask_height = guess->height;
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
sc_box_guess (ScGraph *graph, const ScBuffer *seeds, ScRect box, const ScWatch *watch)
{
  /* Nothing says where in the box the object is, so distance counts for little. */
  const ScPulls pulls = { .color = 0.3f, .distance = 1.0f };
  ScDevice *device = graph->device;
  g_autoptr (ScBuffer) guess = middle_of (seeds, box, CENTRE_SHARE);
  g_autoptr (ScBuffer) samples = middle_of (seeds, box, 1);
  g_autoptr (ScBuffer) hard = sc_box_seeds (seeds, box, NULL);
  g_autoptr (ScBuffer) centred = sc_box_seeds (seeds, box, guess);
  g_autoptr (ScBuffer) flow =
      sc_buffer_new_zeroed (device, graph->width, graph->height, 1, SC_ELEMENT (ScEdges));

  sc_graph_fit (graph, centred, NULL, TRUE);
  sc_graph_set_smoothness (graph, 1);
  for (int refit = 0; refit < REFITS; refit++)
    {
      g_autoptr (ScBuffer) mask = sc_buffer_new_like (seeds);
      int64_t energy;

      sc_graph_fit_colors (graph, hard, samples);
      sc_graph_set_terminals (graph, hard, pulls);
      if (!sc_graph_solve (graph, flow, mask, watch, &energy))
        return NULL;
      if (!has_core (seeds, box, mask))
        break;
      sc_buffer_take (&guess, sc_buffer_ref (mask));
      sc_buffer_take (&samples, sc_buffer_ref (mask));
    }
  return g_steal_pointer (&guess);
}
