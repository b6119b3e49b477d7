#include "gpu/matte/matte.h"

#include "gpu/core/pacer.h"
#include "gpu/matte/matte-ops.h"

#define RELAXATIONS 24
#define SMALLEST_CELL 4

/* Scratch buffers live as long as the run. */
typedef struct
{
  const ScEdgeRequest *request;
  ScDevice *device;
  const ScMatteOps *ops;
  GPtrArray *scratch;
  int width, height;
  int grow; /* of the side that is kept */
  ScSides sides;

  /* From measure_outline(). */
  ScTiles tiles;
  ScDepths depths;

  /* From fit_models() and list_band(). */
  ScModelGrid models;
  ScBand band;
  int band_size;
  const int32_t *place;
} Run;

static void *
scratch (Run *run, int width, int height, ScElement element)
{
  ScBuffer *buffer = sc_buffer_new (run->device, width, height, 1, element);

  g_ptr_array_add (run->scratch, buffer);
  return buffer->data;
}

static ScTiles
survey_tiles (Run *run)
{
  int across = sc_div_up (run->width, SC_EDGE_TILE), down = sc_div_up (run->height, SC_EDGE_TILE);
  int reach = MIN (run->request->width * 3 / 2 + ABS (run->grow) + 2, G_MAXUINT8 - 1);
  uint8_t *own = scratch (run, across, down, SC_ELEMENT (uint8_t));
  uint8_t *nearby = scratch (run, across, down, SC_ELEMENT (uint8_t));

  run->ops->survey_tiles (
      run->device, &(ScSurveyTilesJob){ across, down, run->width, run->height, run->sides, own });
  run->ops->spread_tiles (run->device, &(ScSpreadTilesJob){ across, down, reach, own, nearby });
  return (ScTiles){ nearby, across };
}

static void
measure_outline (Run *run)
{
  int reach = MAX (run->request->width + 2, ABS (run->grow));
  uint8_t *vertical = scratch (run, run->width, run->height, SC_ELEMENT (uint8_t));
  uint16_t *distance2 = scratch (run, run->width, run->height, SC_ELEMENT (uint16_t));

  run->tiles = survey_tiles (run);
  run->ops->measure_columns (
      run->device,
      &(ScMeasureColumnsJob){ run->width, run->height, reach, run->sides, run->tiles, vertical });
  run->ops->measure_rows (run->device,
                          &(ScMeasureRowsJob){ run->width, run->height, reach, run->sides,
                                               run->tiles, vertical, distance2 });
  run->depths = (ScDepths){ distance2, run->request->width };
}

static void
fit_models (Run *run)
{
  int cell_side = MAX (run->request->width / 2, SMALLEST_CELL);
  int across = sc_div_up (run->width, cell_side), down = sc_div_up (run->height, cell_side);
  ScColorModel *cells = scratch (run, across, down, SC_ELEMENT (ScColorModel));
  ScColorModel *half_blurred = scratch (run, across, down, SC_ELEMENT (ScColorModel));
  ScModelCellsJob job = {
    .width = across,
    .height = down,
    .image_width = run->width,
    .image_height = run->height,
    .cell_side = cell_side,
    .sides = run->sides,
    .tiles = run->tiles,
    .depths = run->depths,
    .image = sc_planes_of (run->request->image),
    .seeds = sc_buffer_data (run->request->seeds),
    .to = cells,
  };

  run->ops->model_cells (run->device, &job);
  run->ops->blur_models (run->device,
                         &(ScBlurModelsJob){ across, down, cells, half_blurred, 1, 0 });
  run->ops->blur_models (run->device,
                         &(ScBlurModelsJob){ across, down, half_blurred, cells, 0, 1 });
  run->models = (ScModelGrid){ cell_side, across, down, cells };
}

static void
list_band (Run *run, const ScBuffer *matte)
{
  ScListBandJob job = {
    .count = run->width * run->height,
    .sides = run->sides,
    .depths = run->depths,
    .band_size = scratch (run, 1, 1, SC_ELEMENT (ScSum)),
    .band = scratch (run, run->width, run->height, SC_ELEMENT (int32_t)),
    .place = scratch (run, run->width, run->height, SC_ELEMENT (int32_t)),
    .matte = matte->data,
  };
  ScSum band_size = 0;

  sc_device_fill (run->device, job.band_size, 0, sizeof band_size);
  run->ops->list_band (run->device, &job);
  sc_device_download (run->device, &band_size, job.band_size, sizeof band_size);
  run->band = (ScBand){ job.band, run->width, run->height };
  run->band_size = (int) band_size;
  run->place = job.place;
}

static gboolean
solve_band (Run *run, const ScBuffer *matte, const ScWatch *watch)
{
  int count = run->band_size;
  int capacity = MIN (sc_buffer_rounded_count (count), run->width * run->height);
  ScPlanes image = sc_planes_of (run->request->image);
  ScBandPixel *pixels = scratch (run, capacity, 1, SC_ELEMENT (ScBandPixel));
  ScColor *fits = scratch (run, capacity, 1, SC_ELEMENT (ScColor));
  ScFitWindowsJob fit = { count, run->band, image, pixels, matte->data, fits };
  ScRelaxJob relax = {
    count, run->band, run->depths, image, run->place, fits, pixels, matte->data
  };
  ScPacer pacer = { run->device, watch, 1 };

  run->ops->prepare_band (run->device, &(ScPrepareBandJob){ count, run->band, run->sides,
                                                            run->depths, run->models, image,
                                                            sc_buffer_data (run->request->seeds),
                                                            pixels, matte->data });
  for (int done = 0; done < RELAXATIONS;)
    {
      for (int until = done + sc_pacer_begin (&pacer, RELAXATIONS - done); done < until; done++)
        {
          run->ops->fit_windows (run->device, &fit);
          run->ops->relax (run->device, &relax);
        }
      if (!sc_pacer_end (&pacer, (double) done / RELAXATIONS))
        return FALSE;
    }
  run->ops->sharpen (run->device, &(ScSharpenJob){ count, run->band.pixels, matte->data });
  return TRUE;
}

/* Matting a grown mask would only find the image's edge again, so the matte itself is grown: along
 * four lines, which make an octagon. */
static void
grow_matte (Run *run, ScBuffer **matte)
{
  static const int lines[4][2] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } };
  int diagonal = (int) ((1 - G_SQRT2 / 2) * (run->grow + (run->grow > 0 ? 1 : -1)));

  for (int i = 0; i < 4; i++)
    {
      ScBuffer *grown = sc_buffer_new_like (*matte);
      ScGrowMatteJob job = {
        .width = run->width,
        .height = run->height,
        .grow = i < 2 ? run->grow - 2 * diagonal : diagonal,
        .dx = lines[i][0],
        .dy = lines[i][1],
        .tiles = run->tiles,
        .alpha = run->sides.alpha,
        .from = (*matte)->data,
        .to = grown->data,
      };

      run->ops->grow_matte (run->device, &job);
      sc_buffer_take (matte, grown);
    }
}

/* Returns the matte from 0 to 1, and may replace *colors. */
static ScBuffer *
soften (Run *run, const ScWatch *watch, ScBuffer **colors)
{
  const ScEdgeRequest *request = run->request;
  g_autoptr (ScBuffer) matte = sc_planes_new (run->device, run->width, run->height, 1);

  fit_models (run);
  list_band (run, matte);
  if (!solve_band (run, matte, watch))
    return NULL;

  /* A grown edge lies in the old background on purpose. */
  if (request->clean_fringe && run->grow <= 0)
    {
      sc_buffer_take (colors, sc_buffer_duplicate (request->image));
      run->ops->clean_fringe (run->device,
                              &(ScCleanFringeJob){ run->band_size, run->band, run->models,
                                                   sc_planes_of (request->image), run->sides.alpha,
                                                   matte->data, sc_planes_of (*colors) });
    }
  if (run->grow != 0)
    grow_matte (run, &matte);
  return g_steal_pointer (&matte);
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

  const ScBuffer *cut = request->cut;
  g_autoptr (GPtrArray) buffers = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_buffer_unref);
  Run run = {
    .request = request,
    .device = cut->device,
    .ops = cut->device->backend->matte,
    .scratch = buffers,
    .width = cut->width,
    .height = cut->height,
    .grow = request->invert ? -request->grow : request->grow,
    .sides = { cut->data, sc_buffer_data (request->alpha), request->invert != FALSE },
  };
  g_autoptr (ScBuffer) colors = sc_buffer_ref (request->image);
  g_autoptr (ScBuffer) soft = NULL;

  if (request->width > 0 || run.grow != 0)
    measure_outline (&run);
  if (request->width > 0 && (soft = soften (&run, watch, &colors)) == NULL)
    return FALSE;

  sc_buffer_take (&edge->mask, sc_buffer_new_like (cut));
  run.ops->grow_mask (run.device, &(ScGrowMaskJob){ run.width, run.height, run.grow, run.sides,
                                                    run.depths.distance2, edge->mask->data });
  g_ptr_array_set_size (buffers, 0);
  sc_buffer_take (&edge->matte, sc_pixels_coverage (run.device, edge->mask, soft, request->alpha));
  sc_buffer_take (&edge->colors, g_steal_pointer (&colors));
  return !sc_device_failed (run.device);
}
