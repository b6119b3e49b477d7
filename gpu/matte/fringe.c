#include "gpu/matte/fringe.h"

ScBuffer *
sc_fringe_clean (const ScFringeSource *source, const ScBuffer *image, const ScMatting *matting)
{
  static const int strides[] = { 1, 8, 4, 2, 1, 1 };
  const ScEdgeRun *run = source->run;
  const ScMatting *solved = source->matting;
  g_autoptr (ScBuffer) even = sc_matting_new_list (run, solved, 1, SC_ELEMENT (ScColorPair));
  g_autoptr (ScBuffer) odd = sc_buffer_new_like (even);
  ScUnmixJob job = { solved->count,
                     { solved->band, run->image, solved->mattes[0]->data, source->pairs } };

  for (gsize step = 0; step < G_N_ELEMENTS (strides); step++)
    {
      job.stride = strides[step];
      job.to = (step % 2 == 0 ? even : odd)->data;
      run->ops->unmix (run->device, &job);
      job.from.colors = job.to;
      if (!sc_edge_proceed (run))
        return NULL;
    }

  ScBuffer *colors = sc_buffer_duplicate (image);
  ScCleanFringeJob clean = {
    .count = matting->count,
    .band = matting->band,
    .matte = matting->mattes[0]->data,
    .reduced = sc_reduced (run->width, run->height, image->width, image->height),
    .from = job.from,
    .colors = sc_planes_of (colors),
  };

  run->ops->clean_fringe (run->device, &clean);
  return colors;
}
