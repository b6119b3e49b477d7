#include "gpu/bm3d/bm3d.h"

#include "gpu/bm3d/tables.h"
#include "gpu/core/pacer.h"

#define COARSEST_PIXEL (1 << (SC_NOISE_SCALES - 1))
/* The coarsest scale then has a group's worth of blocks. */
#define SMALLEST_PADDED_SIDE (12 * COARSEST_PIXEL)
/* In groups. Each slice of the CPU's search repeats one row's sums. */
#define CPU_MATCH_SLICE_ROWS 8
#define CPU_FILTER_SLICE_ROWS 2
#define GPU_SLICE_GROUPS 100000

struct ScBm3d
{
  ScBuffer *image;
  ScBuffer *matches[SC_NOISE_SCALES]; /* NULL until a run has found them all */
};

typedef struct
{
  ScDevice *device;
  const ScNoiseProfile *noise;
  const ScWatch *watch;
  double done, total; /* in groups of one pass */
} Run;

ScBm3d *
sc_bm3d_new (ScBuffer *image)
{
  ScBm3d *bm3d = g_new0 (ScBm3d, 1);

  bm3d->image = sc_buffer_ref (image);
  return bm3d;
}

void
sc_bm3d_free (ScBm3d *bm3d)
{
  for (int scale = 0; scale < SC_NOISE_SCALES; scale++)
    sc_buffer_unref (bm3d->matches[scale]);
  sc_buffer_unref (bm3d->image);
  g_free (bm3d);
}

static int
pad_side (int pixels)
{
  int granule = SC_GROUP_STEP * COARSEST_PIXEL;

  return MAX (granule * sc_div_up (pixels + 2 * SC_BM3D_PADDING, granule), SMALLEST_PADDED_SIDE);
}

static ScBuffer *
pad (const ScBuffer *image)
{
  ScDevice *device = image->device;
  ScBuffer *padded =
      sc_planes_new (device, pad_side (image->width), pad_side (image->height), image->channels);

  device->backend->bm3d->pad (device, &(ScPadJob){ padded->width, padded->height, image->width,
                                                   image->height, sc_planes_of (image),
                                                   sc_planes_of (padded) });
  return padded;
}

static ScBuffer *
unpad (const ScBuffer *padded, const ScBuffer *model, const ScNoiseProfile *noise)
{
  ScBuffer *image = sc_buffer_new_like (model);
  ScUnpadJob job = { image->width,          image->height,        padded->width,
                     sc_planes_of (padded), sc_planes_of (image), noise->sigma_at_black,
                     noise->sigma_at_white };

  image->device->backend->bm3d->unpad (image->device, &job);
  return image;
}

static ScBuffer *
halve (const ScBuffer *planes)
{
  return sc_pixels_shrink (planes, sc_buffer_bounds (planes), planes->width / 2,
                           planes->height / 2);
}

static ScPacer
make_pacer (const Run *run, const ScBuffer *planes, int cpu_rows)
{
  return (ScPacer){ run->device, run->watch,
                    sc_device_is_cpu (run->device)
                        ? cpu_rows
                        : sc_div_up (GPU_SLICE_GROUPS, sc_count_groups (planes->width)) };
}

/* Ends the slice in `rows`, if there is one, and begins the next. A pass that stops short of its
 * last row has been cancelled. */
static gboolean
next_slice (Run *run, ScPacer *pacer, ScGroupRows *rows)
{
  run->done += (double) (rows->end - rows->first) * sc_count_groups (rows->width);
  if (rows->end > 0 && !sc_pacer_end (pacer, run->done / run->total))
    return FALSE;

  rows->first = rows->end;
  rows->end += sc_pacer_begin (pacer, sc_count_groups (rows->height) - rows->first);
  return rows->end > rows->first;
}

static gboolean
is_finished (const ScGroupRows *rows)
{
  return rows->first == sc_count_groups (rows->height);
}

static ScBuffer *
find_matches (Run *run, const ScBuffer *noisy)
{
  g_autoptr (ScBuffer) matches =
      sc_buffer_new (run->device, sc_count_groups (noisy->width), sc_count_groups (noisy->height),
                     1, SC_ELEMENT (ScMatches));
  ScMatchJob job = { { noisy->width, noisy->height }, noisy->data, matches->data };
  ScPacer pacer = make_pacer (run, noisy, CPU_MATCH_SLICE_ROWS);

  while (next_slice (run, &pacer, &job.rows))
    run->device->backend->bm3d->match (run->device, &job);
  return is_finished (&job.rows) ? g_steal_pointer (&matches) : NULL;
}

/* The first pass fills `estimate`, and the second improves it. */
static gboolean
filter (Run *run, const ScBuffer *noisy, const ScBuffer *matches, int scale, gboolean has_pilot,
        ScBuffer *estimate)
{
  ScDevice *device = run->device;
  int width = noisy->width, height = noisy->height;
  ScGroupTables tables;
  g_autoptr (ScBuffer) removed =
      sc_buffer_new_zeroed (device, width, height, noisy->channels, SC_ELEMENT (int32_t));
  g_autoptr (ScBuffer) weights =
      sc_buffer_new_zeroed (device, width, height, 1, SC_ELEMENT (int32_t));
  ScGroupFilterJob job = { .rows = { width, height },
                           .noisy = sc_planes_of (noisy),
                           .pilot =
                               has_pilot ? sc_planes_of (estimate) : (ScPlanes){ .channels = 0 },
                           .matches = matches->data,
                           .removed = removed->data,
                           .weights = weights->data };

  sc_group_tables_init (&tables, job.units, run->noise, scale, has_pilot);

  g_autoptr (ScBuffer) uploaded =
      sc_buffer_new_from_host (device, 1, 1, 1, SC_ELEMENT (ScGroupTables), &tables);
  ScPacer pacer = make_pacer (run, noisy, CPU_FILTER_SLICE_ROWS);

  job.tables = uploaded->data;
  while (next_slice (run, &pacer, &job.rows))
    device->backend->bm3d->filter (device, &job);
  if (!is_finished (&job.rows))
    return FALSE;

  for (int c = 0; c < noisy->channels; c++)
    device->backend->bm3d->subtract (
        device, &(ScSubtractJob){ width, height, job.units[c], job.noisy.plane[c],
                                  job.removed + sc_index (0, c * height, width), job.weights,
                                  sc_planes_of (estimate).plane[c] });
  return TRUE;
}

static ScBuffer *
filter_scale (Run *run, const ScBuffer *noisy, ScBuffer **matches, int scale)
{
  g_autoptr (ScBuffer) estimate = sc_buffer_new_like (noisy);

  if (*matches == NULL)
    *matches = find_matches (run, noisy);
  if (*matches == NULL || !filter (run, noisy, *matches, scale, FALSE, estimate)
      || !filter (run, noisy, *matches, scale, TRUE, estimate))
    return NULL;
  return g_steal_pointer (&estimate);
}

static void
take_low_frequencies (ScBuffer *fine, const ScBuffer *coarse)
{
  ScDevice *device = fine->device;
  int width = coarse->width, height = coarse->height;
  g_autoptr (ScBuffer) reduced = halve (fine);
  g_autoptr (ScBuffer) shortfall = sc_planes_new (device, width, height, 1);

  for (int c = 0; c < fine->channels; c++)
    {
      device->backend->bm3d->shortfall (
          device, &(ScShortfallJob){ width, height, sc_planes_of (coarse).plane[c],
                                     sc_planes_of (reduced).plane[c], shortfall->data });
      device->backend->bm3d->add_enlarged (
          device,
          &(ScAddEnlargedJob){ width, height, shortfall->data, sc_planes_of (fine).plane[c] });
    }
}

ScBuffer *
sc_bm3d_run (ScBm3d *bm3d, const ScNoiseProfile *noise, const ScWatch *watch)
{
  Run run = { bm3d->image->device, noise, watch };
  ScBuffer *noisy[SC_NOISE_SCALES];
  g_autoptr (ScBuffer) result = NULL;

  for (int scale = 0; scale < SC_NOISE_SCALES; scale++)
    {
      noisy[scale] = scale == 0 ? pad (bm3d->image) : halve (noisy[scale - 1]);
      run.total += (bm3d->matches[scale] != NULL ? 2.0 : 3.0)
                   * sc_count_groups (noisy[scale]->width) * sc_count_groups (noisy[scale]->height);
    }
  for (int scale = SC_NOISE_SCALES - 1; scale >= 0; scale--)
    {
      g_autoptr (ScBuffer) coarser = g_steal_pointer (&result);

      if (coarser != NULL || scale == SC_NOISE_SCALES - 1)
        result = filter_scale (&run, noisy[scale], &bm3d->matches[scale], scale);
      sc_buffer_unref (noisy[scale]);
      if (coarser != NULL && result != NULL)
        take_low_frequencies (result, coarser);
    }
  return result != NULL ? unpad (result, bm3d->image, noise) : NULL;
}
