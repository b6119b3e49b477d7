#include "gpu/matte/scale.h"

#define LONGEST_UNREDUCED_SIDE 1200
#define MAX_FACTOR 24
#define RELAXATIONS 8
/* In reduced pixels: how far enlarging may spread the band, and the least reach that can spare as
 * much. A shorter one is measured exactly. */
#define SPREAD 4
#define LEAST_LOOSE_REACH 10

static int
factor_of (const ScEdgeRun *run)
{
  return MIN (sc_div_up (MAX (run->width, run->height), LONGEST_UNREDUCED_SIDE), MAX_FACTOR);
}

static gboolean
needs_exact_reach (const ScEdgeRun *run)
{
  return run->reach < LEAST_LOOSE_REACH * factor_of (run);
}

static void *
scratch_if (const ScEdgeRun *small, const void *original, ScElement element)
{
  return original != NULL ? sc_edge_scratch (small, small->width, small->height, element) : NULL;
}

gboolean
sc_scale_reduce (const ScEdgeRun *run, const ScBuffer *image, ScEdgeRun *small)
{
  int factor = factor_of (run);

  if (factor == 1)
    return FALSE;

  small->width = sc_div_up (run->width, factor);
  small->height = sc_div_up (run->height, factor);
  small->reach =
      needs_exact_reach (run) ? sc_div_up (run->reach, factor) : run->reach / factor - SPREAD;

  ScBuffer *shrunk =
      sc_pixels_shrink (image, sc_buffer_bounds (image), small->width, small->height);
  ScReduceMarksJob job = {
    .width = small->width,
    .height = small->height,
    .full_width = run->width,
    .full_height = run->height,
    .from = { run->sides, run->seeds, run->hints },
    .cut = sc_edge_scratch (small, small->width, small->height, SC_ELEMENT (uint8_t)),
    .seeds = scratch_if (small, run->seeds, SC_ELEMENT (uint8_t)),
    .hints = scratch_if (small, run->hints, SC_ELEMENT (uint8_t)),
    .alpha = scratch_if (small, run->sides.alpha, SC_ELEMENT (float)),
  };

  g_ptr_array_add (run->scratch, shrunk);
  run->ops->reduce_marks (run->device, &job);
  small->image = sc_planes_of (shrunk);
  small->sides = (ScSides){ job.cut, job.alpha, run->sides.invert };
  small->seeds = job.seeds;
  small->hints = job.hints;
  return TRUE;
}

gboolean
sc_scale_enlarge (const ScEdgeRun *run, const ScEdgeRun *small, const ScMatting *solved,
                  ScMatting *matting)
{
  int factor = factor_of (run), core = MIN (run->reach, 2);
  const float *matte = solved->mattes[0]->data;
  ScColor *lines = sc_edge_scratch (small, small->width, small->height, SC_ELEMENT (ScColor));

  run->ops->fit_lines (run->device, &(ScFitLinesJob){ small->width, small->height, small->image,
                                                      matte, lines, solved->band.places });
  sc_matting_start (run, matting, core, needs_exact_reach (run) ? run->reach : core);
  matting->rule.openness = sc_edge_new_cells (run, matting->across, matting->down);
  matting->rule.is_inherited = TRUE;
  matting->rule.limit = needs_exact_reach (run) ? (float) run->reach : 0;

  ScReduced reduced = sc_reduced (small->width, small->height, run->width, run->height);
  run->ops->inherit_cells (
      run->device, &(ScInheritCellsJob){ matting->across, matting->down, matting->band, run->sides,
                                         reduced, matte, matting->rule.openness.values });
  if (!sc_matting_list_band (run, matting))
    return FALSE;
  run->ops->inherit_priors (
      run->device, &(ScInheritPriorsJob){ matting->count, matting->band, matting->rule, run->image,
                                          reduced, factor, lines, solved->band.places,
                                          solved->priors->data, matting->priors->data });
  if (!sc_matting_solve (run, matting, RELAXATIONS))
    return FALSE;
  sc_matting_sharpen (run, matting);
  return TRUE;
}
