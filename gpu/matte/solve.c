#include "gpu/matte/solve.h"

#include "gpu/matte/outline.h"

#define MOMENTUM_LAG 3.0f

void
sc_matting_start (const ScEdgeRun *run, ScMatting *matting, int core, int measured)
{
  matting->rule = (ScBandRule){ run->sides, run->seeds, run->hints,
                                sc_outline_measure (run, measured), (float) core };
  matting->band = (ScBand){ sc_edge_scratch (run, run->width, run->height, SC_ELEMENT (int32_t)),
                            sc_edge_scratch (run, run->width, run->height, SC_ELEMENT (int32_t)),
                            run->width, run->height };
  matting->across = sc_div_up (run->width, SC_EDGE_CELL);
  matting->down = sc_div_up (run->height, SC_EDGE_CELL);
  matting->flags = sc_edge_scratch (run, matting->across, matting->down, SC_ELEMENT (uint8_t));
  matting->counter = sc_edge_scratch (run, 1, 1, SC_ELEMENT (ScSum));
  for (int i = 0; i < 2; i++)
    matting->mattes[i] = sc_planes_new (run->device, run->width, run->height, 1);

  ScBandJob job = { matting->across, matting->down,
                    matting->band,   matting->rule,
                    matting->flags,  { matting->mattes[0]->data, matting->mattes[1]->data } };
  run->ops->start_cells (run->device, &job);
}

ScBuffer *
sc_matting_new_list (const ScEdgeRun *run, const ScMatting *matting, int channels,
                     ScElement element)
{
  int groups = sc_div_up (MIN (sc_buffer_rounded_count (matting->count), run->width * run->height),
                          SC_EQUATION_GROUP);

  return sc_buffer_new (run->device, SC_EQUATION_GROUP, groups, channels, element);
}

gboolean
sc_matting_list_band (const ScEdgeRun *run, ScMatting *matting)
{
  ScBandJob job = { matting->across, matting->down,
                    matting->band,   matting->rule,
                    matting->flags,  { matting->mattes[0]->data, matting->mattes[1]->data },
                    matting->counter };
  ScSum count = 0;

  sc_device_fill (run->device, matting->counter, 0, sizeof count);
  run->ops->list_band (run->device, &job);
  sc_device_download (run->device, &count, matting->counter, sizeof count);
  matting->count = (int) count;
  sc_buffer_take (&matting->priors, sc_matting_new_list (run, matting, 1, SC_ELEMENT (ScPrior)));
  return !sc_device_failed (run->device) && sc_watch_proceed (run->watch, -1);
}

gboolean
sc_matting_solve (const ScEdgeRun *run, const ScMatting *matting, int relaxations)
{
  g_autoptr (ScBuffer) terms =
      sc_matting_new_list (run, matting, SC_EQUATION_TERMS, SC_ELEMENT (float));
  ScRelaxJob job = { matting->count, matting->band, matting->priors->data, terms->data };

  run->ops->write_equations (run->device, &(ScWriteEquationsJob){ matting->count,
                                                                  matting->band,
                                                                  run->image,
                                                                  job.priors,
                                                                  terms->data,
                                                                  { matting->mattes[0]->data,
                                                                    matting->mattes[1]->data } });
  for (int done = 0; done < relaxations; done++)
    {
      if (!sc_edge_proceed (run))
        return FALSE;
      job.momentum = (float) done / ((float) done + MOMENTUM_LAG);
      job.from = matting->mattes[done % 2]->data;
      job.to = matting->mattes[1 - done % 2]->data;
      run->ops->relax (run->device, &job);
    }
  return !sc_device_failed (run->device);
}

void
sc_matting_sharpen (const ScEdgeRun *run, const ScMatting *matting)
{
  run->ops->sharpen (run->device,
                     &(ScSharpenJob){ matting->count, matting->band, matting->mattes[0]->data });
}

void
sc_matting_clear (ScMatting *matting)
{
  sc_buffer_take (&matting->mattes[0], NULL);
  sc_buffer_take (&matting->mattes[1], NULL);
  sc_buffer_take (&matting->priors, NULL);
}
