/* What stems.c needs to know of the image. */
#pragma once

#include "gpu/matte/pair-math.h"

SC_INLINE void
sc_probe_colors_at (const ScProbeColorsJob *job, int x, int y)
{
  ptrdiff_t pixel =
      sc_index ((2 * x + 1) * job->image_width / (2 * job->width),
                (2 * y + 1) * job->image_height / (2 * job->height), job->image_width);
  ScColor probe = sc_color_at (&job->image, pixel);

  probe.v[3] =
      sc_is_transparent (job->sides.alpha, pixel) ? -1.0f : (float) (job->sides.cut[pixel] != 0);
  job->probes[sc_index (x, y, job->width)] = probe;
}

SC_INLINE int
sc_is_beside_cut (const ScFindStraysJob *job, int x, int y)
{
  int found = 0;

  for (int row = sc_max (y - SC_STRAY_RIM, 0); row <= sc_min (y + SC_STRAY_RIM, job->height - 1);
       row++)
    for (int column = sc_max (x - SC_STRAY_RIM, 0);
         column <= sc_min (x + SC_STRAY_RIM, job->width - 1); column++)
      found |= job->rule.sides.cut[sc_index (column, row, job->width)];
  return found;
}

SC_INLINE void
sc_find_strays_at (const ScFindStraysJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  ScColor off = sc_minus (sc_color_at (&job->image, pixel), job->backdrop);
  int kind = SC_STRAY_LOOSE;

  if (job->rule.sides.cut[pixel] != 0)
    kind = SC_STRAY_IN_CUT;
  else if (sc_dot (off, off) < job->contrast * job->contrast
           || sc_is_transparent (job->rule.sides.alpha, pixel))
    kind = SC_STRAY_NONE;
  else if (sc_hint_at (&job->rule, pixel) == SC_SEED_BACKGROUND
           || (job->rule.seeds != NULL && job->rule.seeds[pixel] != SC_SEED_NONE)
           || !sc_inside (x - 1, y - 1, job->width - 2, job->height - 2))
    kind = SC_STRAY_BARRED;
  else if (sc_is_beside_cut (job, x, y))
    kind = SC_STRAY_ON_RIM;
  job->kinds[pixel] = (uint8_t) kind;
}
