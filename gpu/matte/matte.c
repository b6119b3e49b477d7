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
  ScOutline outline;
  int grow; /* of the side that is kept */
} Run;

static void *
scratch (Run *run, int width, int height, ScElement element)
{
  ScBuffer *buffer = sc_buffer_new (run->device, width, height, 1, element);

  g_ptr_array_add (run->scratch, buffer);
  return buffer->data;
}

static void
measure_outline (Run *run)
{
  ScOutline *outline = &run->outline;
  int width = outline->image_width, height = outline->image_height;

  outline->reach = MIN (run->request->width * 3 / 2 + ABS (run->grow) + 2, G_MAXUINT8 - 1);
  outline->width = outline->tiles_across = sc_div_up (width, SC_EDGE_TILE);
  outline->height = outline->tiles_down = sc_div_up (height, SC_EDGE_TILE);
  outline->tile_sides = scratch (run, outline->width, outline->height, SC_ELEMENT (uint8_t));
  outline->nearby_sides = scratch (run, outline->width, outline->height, SC_ELEMENT (uint8_t));
  outline->vertical = scratch (run, width, height, SC_ELEMENT (uint8_t));
  outline->distance2 = scratch (run, width, height, SC_ELEMENT (uint16_t));
  run->ops->survey_tiles (run->device, outline);
  run->ops->spread_tiles (run->device, outline);

  outline->width = width;
  outline->height = height;
  outline->reach = MAX (run->request->width + 2, ABS (run->grow));
  run->ops->measure_columns (run->device, outline);
  run->ops->measure_rows (run->device, outline);
}

static void
fit_models (Run *run, ScBandJob job)
{
  ScColorModel *half_blurred =
      scratch (run, job.cells_across, job.cells_down, SC_ELEMENT (ScColorModel));

  job.width = job.cells_across;
  job.height = job.cells_down;
  run->ops->model_cells (run->device, &job);
  run->ops->blur_models (
      run->device, &(ScBlurModelsJob){ job.width, job.height, job.models, half_blurred, 1, 0 });
  run->ops->blur_models (
      run->device, &(ScBlurModelsJob){ job.width, job.height, half_blurred, job.models, 0, 1 });
}

static ScBandJob
prepare_band (Run *run, ScBuffer *matte)
{
  const ScEdgeRequest *request = run->request;
  int width = matte->width, height = matte->height,
      cell_side = MAX (request->width / 2, SMALLEST_CELL);
  ScBandJob job = {
    .width = width,
    .height = height,
    .count = width * height,
    .outline = run->outline,
    .band_width = request->width,
    .cell_side = cell_side,
    .cells_across = sc_div_up (width, cell_side),
    .cells_down = sc_div_up (height, cell_side),
    .image = sc_planes_of (request->image),
    .seeds = sc_buffer_data (request->seeds),
    .band_size = scratch (run, 1, 1, SC_ELEMENT (ScSum)),
    .band = scratch (run, width, height, SC_ELEMENT (int32_t)),
    .place = scratch (run, width, height, SC_ELEMENT (int32_t)),
    .matte = matte->data,
  };
  ScSum band_size = 0;

  job.models = scratch (run, job.cells_across, job.cells_down, SC_ELEMENT (ScColorModel));
  fit_models (run, job);
  sc_device_fill (run->device, job.band_size, 0, sizeof band_size);
  run->ops->list_band (run->device, &job);
  sc_device_download (run->device, &band_size, job.band_size, sizeof band_size);

  int capacity = MIN (sc_buffer_rounded_count ((int) band_size), job.count);
  job.count = (int) band_size;
  job.pixels = scratch (run, capacity, 1, SC_ELEMENT (ScBandPixel));
  job.fits = scratch (run, capacity, 1, SC_ELEMENT (ScColor));
  run->ops->prepare_band (run->device, &job);
  return job;
}

static gboolean
relax (Run *run, const ScBandJob *job, const ScWatch *watch)
{
  ScPacer pacer = { run->device, watch, 1 };

  for (int done = 0; done < RELAXATIONS;)
    {
      for (int until = done + sc_pacer_begin (&pacer, RELAXATIONS - done); done < until; done++)
        {
          run->ops->fit_windows (run->device, job);
          run->ops->relax (run->device, job);
        }
      if (!sc_pacer_end (&pacer, (double) done / RELAXATIONS))
        return FALSE;
    }
  run->ops->sharpen (run->device, job);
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
      ScGrowJob job = { grown->width,           grown->height,
                        run->outline,           .grow = i < 2 ? run->grow - 2 * diagonal : diagonal,
                        .dx = lines[i][0],      .dy = lines[i][1],
                        .from = (*matte)->data, .to = grown->data };
      run->ops->grow_matte (run->device, &job);
      sc_buffer_take (matte, grown);
    }
}

/* Returns the matte from 0 to 1, and may replace *colors. */
static ScBuffer *
soften (Run *run, const ScWatch *watch, ScBuffer **colors)
{
  const ScEdgeRequest *request = run->request;
  g_autoptr (ScBuffer) matte =
      sc_planes_new (run->device, request->cut->width, request->cut->height, 1);
  ScBandJob job = prepare_band (run, matte);
  if (!relax (run, &job, watch))
    return NULL;

  /* A grown edge lies in the old background on purpose. */
  if (request->clean_fringe && run->grow <= 0)
    {
      sc_buffer_take (colors, sc_buffer_duplicate (request->image));
      job.colors = sc_planes_of (*colors);
      run->ops->clean_fringe (run->device, &job);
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
  const ScBuffer *cut = request->cut;
  g_autoptr (GPtrArray) buffers = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_buffer_unref);
  Run run = { request,
              cut->device,
              cut->device->backend->matte,
              buffers,
              .outline = { .image_width = cut->width,
                           .image_height = cut->height,
                           .cut = cut->data,
                           .alpha = sc_buffer_data (request->alpha),
                           .invert = request->invert != FALSE },
              .grow = request->invert ? -request->grow : request->grow };
  g_autoptr (ScBuffer) colors = sc_buffer_ref (request->image);
  g_autoptr (ScBuffer) soft = NULL;

  if (request->width > 0 || run.grow != 0)
    measure_outline (&run);
  if (request->width > 0 && (soft = soften (&run, watch, &colors)) == NULL)
    return FALSE;

  sc_buffer_take (&edge->mask, sc_buffer_new_like (cut));
  run.ops->grow_mask (
      run.device, &(ScGrowJob){ cut->width, cut->height, run.outline, run.grow, edge->mask->data });
  g_ptr_array_set_size (buffers, 0);
  sc_buffer_take (&edge->matte, sc_pixels_coverage (run.device, edge->mask, soft, request->alpha));
  sc_buffer_take (&edge->colors, g_steal_pointer (&colors));
  return !sc_device_failed (run.device);
}
