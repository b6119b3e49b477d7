#include "gpu/matte/matte.h"

#include "gpu/matte/band.h"
#include "gpu/matte/fringe.h"
#include "gpu/matte/outline.h"
#include "gpu/matte/scale.h"
#include "gpu/matte/stems.h"

/* Returns the matte from 0 to 1. Unless `colors` is NULL, it cleans the fringe into that. */
static ScBuffer *
soften (const ScEdgeRun *run, const ScBuffer *image, ScBuffer **colors)
{
  g_auto (ScMatting) found = { 0 };
  g_auto (ScMatting) enlarged = { 0 };
  ScEdgeRun small = *run;
  gboolean is_reduced = sc_scale_reduce (run, image, &small);
  ScMatting *full = is_reduced ? &enlarged : &found;
  ScFringeSource source = { &small, &found };

  sc_stems_restore (&small);
  if (!sc_band_solve (&small, &found, &source.pairs)
      || (is_reduced && !sc_scale_enlarge (run, &small, &found, &enlarged)))
    return NULL;

  sc_buffer_take (&full->mattes[1], NULL);
  if (colors != NULL)
    {
      sc_buffer_take (colors, sc_fringe_clean (&source, image, full));
      if (*colors == NULL)
        return NULL;
    }
  return g_steal_pointer (&full->mattes[0]);
}

void
sc_edge_clear (ScEdge *edge)
{
  sc_buffer_take (&edge->mask, NULL);
  sc_buffer_take (&edge->matte, NULL);
  sc_buffer_take (&edge->colors, NULL);
}

gboolean
sc_edge_refine (const ScEdgeRequest *request, const ScWatch *watch, ScEdge *edge)
{
  g_return_val_if_fail (sc_buffer_holds (request->image, SC_ELEMENT (float)), FALSE);
  g_return_val_if_fail (sc_buffer_holds (request->cut, SC_ELEMENT (uint8_t)), FALSE);
  g_return_val_if_fail (
      request->alpha == NULL || sc_buffer_holds (request->alpha, SC_ELEMENT (float)), FALSE);
  g_return_val_if_fail (
      request->seeds == NULL || sc_buffer_holds (request->seeds, SC_ELEMENT (uint8_t)), FALSE);
  g_return_val_if_fail (
      request->hints == NULL || sc_buffer_holds (request->hints, SC_ELEMENT (uint8_t)), FALSE);

  const ScBuffer *cut = request->cut;
  g_autoptr (GPtrArray) buffers = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_buffer_unref);
  ScEdgeRun run = {
    .device = cut->device,
    .ops = cut->device->backend->matte,
    .watch = watch,
    .scratch = buffers,
    .width = cut->width,
    .height = cut->height,
    .image = sc_planes_of (request->image),
    .sides = { cut->data, sc_buffer_data (request->alpha), request->invert != FALSE },
    .seeds = sc_buffer_data (request->seeds),
    .hints = sc_buffer_data (request->hints),
    .is_all_hinted = request->is_all_hinted,
    .reach = request->width,
  };
  int grow = request->invert ? -request->grow : request->grow;
  /* A grown edge lies in the old background on purpose. */
  gboolean cleans = request->clean_fringe && grow <= 0;
  g_autoptr (ScBuffer) colors = sc_buffer_ref (request->image);
  g_autoptr (ScBuffer) mask = sc_outline_grow_mask (&run, grow);
  g_autoptr (ScBuffer) soft = NULL;

  if (request->width > 0 && (soft = soften (&run, request->image, cleans ? &colors : NULL)) == NULL)
    return FALSE;
  if (soft != NULL && grow != 0)
    sc_outline_grow_matte (&run, grow, &soft);

  sc_buffer_take (&edge->mask, g_steal_pointer (&mask));
  g_ptr_array_set_size (buffers, 0);
  sc_buffer_take (&edge->matte, sc_pixels_coverage (run.device, edge->mask, soft, request->alpha));
  sc_buffer_take (&edge->colors, g_steal_pointer (&colors));
  return !sc_device_failed (run.device);
}
