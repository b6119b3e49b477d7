/* Lloyd's algorithm on weighted points. The device assigns and sums; the host moves the centres. */
#include "gpu/palette/palette-math.h"
#include "gpu/palette/points.h"
#include "gpu/palette/recolor.h"

#define MAX_ITERATIONS 100
#define MAX_REPAIRS 16
#define LEAST_GAIN 1e-4

struct ScQuantizer
{
  ScPoints *points;
  guint made_from[3]; /* buffer serials */
};

typedef struct
{
  const ScPaletteRequest *request;
  const ScPoints *points;
  ScPalette *palette;
  float centres[SC_MAX_COLORS][3];
  ScTally tallies[SC_MAX_COLORS];
} Fit;

ScQuantizer *
sc_quantizer_new (void)
{
  return g_new0 (ScQuantizer, 1);
}

void
sc_quantizer_free (ScQuantizer *quantizer)
{
  g_clear_pointer (&quantizer->points, sc_points_free);
  g_free (quantizer);
}

static void
set_color (Fit *fit, int entry, const float color[3])
{
  for (int c = 0; c < 3; c++)
    fit->palette->colors[entry].v[c] = fit->request->whole_levels ? roundf (color[c]) : color[c];

  ScColor feature = sc_palette_feature (fit->request->host_to_lab, fit->palette->colors[entry]);
  memcpy (fit->centres[entry], feature.v, sizeof fit->centres[entry]);
}

/* Fills the tallies and returns the total error. */
static double
assign (Fit *fit, gboolean with_medians)
{
  const ScPoints *points = fit->points;
  ScDevice *device = points->buffer->device;
  int k = fit->palette->count;
  g_autoptr (ScBuffer) centres =
      sc_buffer_new_from_host (device, 3, SC_MAX_COLORS, 1, SC_ELEMENT (float), fit->centres);
  g_autoptr (ScBuffer) labels =
      sc_buffer_new (device, points->buffer->width, 1, 1, SC_ELEMENT (int32_t));
  g_autoptr (ScBuffer) distances = sc_buffer_new_like (labels);
  g_autoptr (ScBuffer) tallies =
      sc_buffer_new_zeroed (device, SC_MAX_COLORS, 1, 1, SC_ELEMENT (ScTally));
  g_autoptr (ScBuffer) levels =
      with_medians
          ? sc_buffer_new (device, 3 * SC_MAX_COLORS, SC_MEDIAN_LEVELS, 1, SC_ELEMENT (ScSum))
          : NULL;
  ScNearestJob nearest = {
    .width = points->count,
    .height = 1,
    .features = 3,
    .samples = points->buffer->data,
    .sample_stride = sizeof (ScPoint) / sizeof (float),
    .feature_stride = 1,
    .n_centres = k,
    .centres = centres->data,
    .metric = fit->request->metric,
    .labels = labels->data,
    .distances = distances->data,
  };
  ScTallyJob job = { points->count,
                     k,
                     points->buffer->data,
                     labels->data,
                     distances->data,
                     tallies->data,
                     { sc_buffer_data (levels) } };
  double error = 0;

  for (int c = 0; c < 3; c++)
    {
      job.levels.low[c] = points->low[c];
      job.levels.width[c] = MAX (points->high[c] - points->low[c], 1e-3f) / (SC_MEDIAN_LEVELS - 1);
    }
  if (with_medians)
    sc_device_fill (device, levels->data, 0, levels->size / SC_MAX_COLORS * k);
  device->backend->nearest->find (device, &nearest);
  device->backend->palette->tally (device, &job);
  if (with_medians)
    device->backend->palette->find_medians (device,
                                            &(ScMediansJob){ 3 * k, job.levels, tallies->data });
  sc_device_download (device, fit->tallies, tallies->data, k * sizeof (ScTally));

  for (int i = 0; i < k; i++)
    error += (double) fit->tallies[i].error;
  return error;
}

static gboolean
is_empty (const Fit *fit, int entry)
{
  return entry >= fit->palette->n_locked && fit->tallies[entry].weight == 0;
}

/* Gives empty clusters the worst-fitted colours, and returns whether any got one. */
static gboolean
refill (Fit *fit)
{
  gboolean changed = FALSE;

  for (int entry = 0; entry < fit->palette->count; entry++)
    {
      ScTally *donor = fit->tallies;
      for (int i = 1; is_empty (fit, entry) && i < fit->palette->count; i++)
        donor = fit->tallies[i].worst > donor->worst ? &fit->tallies[i] : donor;
      if (!is_empty (fit, entry) || donor->worst >> 32 == 0)
        continue;

      set_color (fit, entry, fit->points->host[(uint32_t) donor->worst].color);
      donor->worst = 0;
      changed = TRUE;
    }
  return changed;
}

static float
mean_of (ScSum sum, ScSum weight)
{
  return (float) ((double) (int64_t) sum / (double) weight / SC_TALLY_ONE);
}

static gboolean
iterate (Fit *fit, const ScWatch *watch)
{
  gboolean medians = fit->request->metric == SC_METRIC_L1;
  double last_error = INFINITY;

  for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++)
    {
      double error = assign (fit, medians);
      if (sc_device_failed (fit->points->buffer->device) || !sc_watch_proceed (watch, -1))
        return FALSE;

      for (int i = fit->palette->n_locked; i < fit->palette->count; i++)
        for (int c = 0; c < 3 && !is_empty (fit, i); c++)
          {
            const ScTally *tally = &fit->tallies[i];
            fit->centres[i][c] =
                medians ? tally->median[c] : mean_of (tally->feature[c], tally->weight);
            fit->palette->colors[i].v[c] = mean_of (tally->color[c], tally->weight);
          }
      if (!refill (fit) && error >= last_error * (1 - LEAST_GAIN))
        break;
      last_error = error;
    }
  return TRUE;
}

/* Walks from the cluster's mean colour to the storable colour whose Lab is nearest its centre. */
static ScColor
search_color (const Fit *fit, int entry)
{
  const ScPaletteRequest *request = fit->request;
  ScColor best = fit->palette->colors[entry];
  float best_distance = INFINITY;

  for (int c = 0; c < 3; c++)
    best.v[c] = roundf (best.v[c]);
  for (int sixteenths = 32; sixteenths >= (request->whole_levels ? 16 : 1);)
    {
      float step = (float) sixteenths / 16, before = best_distance;
      ScColor from = best;
      for (int move = 0; move < 27; move++)
        {
          const int offset[3] = { move % 3 - 1, move / 3 % 3 - 1, move / 9 - 1 };
          ScColor color = from;
          if (request->image->channels == 1 && move % 13 != 0)
            continue;
          for (int c = 0; c < 3; c++)
            color.v[c] = sc_clampf (color.v[c] + step * (float) offset[c], 0, 255);

          ScColor feature = sc_palette_feature (request->host_to_lab, color);
          float distance = sc_feature_distance (SC_METRIC_L2, feature.v, fit->centres[entry]);
          best = distance < best_distance ? color : best;
          best_distance = MIN (distance, best_distance);
        }
      sixteenths = best_distance < before && before < INFINITY ? sixteenths : sixteenths / 2;
    }
  return best;
}

/* Rounding can make two colours one, so the clusters are checked again afterwards. */
static void
round_to_colors (Fit *fit)
{
  ScPalette *palette = fit->palette;
  int kept = 0;

  for (int i = palette->n_locked; i < palette->count; i++)
    {
      ScColor color = fit->request->to_lab != NULL
                          ? search_color (fit, i)
                          : sc_color (fit->centres[i][0], fit->centres[i][1], fit->centres[i][2]);
      set_color (fit, i, color.v);
    }
  assign (fit, FALSE);
  for (int repair = 0; repair < MAX_REPAIRS && refill (fit); repair++)
    assign (fit, FALSE);

  for (int i = 0; i < palette->count; i++)
    if (!is_empty (fit, i))
      palette->colors[kept++] = palette->colors[i];
  palette->count = kept;
}

/* Each locked colour takes the place of the starting centre nearest to it. */
static void
seed (Fit *fit)
{
  ScPalette *palette = fit->palette;
  float seeds[SC_MAX_COLORS][3] = { 0 };
  int count = sc_points_seed (fit->points, fit->request->k, seeds);

  for (int i = 0; i < palette->n_locked && count > fit->request->k - palette->n_locked; i++)
    {
      int nearest = 0;
      for (int j = 1; j < count; j++)
        if (sc_feature_distance (SC_METRIC_L2, seeds[j], fit->centres[i])
            < sc_feature_distance (SC_METRIC_L2, seeds[nearest], fit->centres[i]))
          nearest = j;
      memmove (seeds[nearest], seeds[--count], sizeof *seeds);
    }
  memcpy (fit->centres[palette->n_locked], seeds, count * sizeof *seeds);
  palette->count += count;
}

/* Returns FALSE, with the palette as it was, unless every colour of the image gets an entry. */
static gboolean
take_every_color (Fit *fit)
{
  ScPalette *palette = fit->palette;
  int count = palette->n_locked;

  for (const ScPoint *point = fit->points->host; point < fit->points->host + fit->points->count;
       point++)
    {
      gboolean is_locked = FALSE;
      for (int i = 0; i < palette->n_locked; i++)
        is_locked |= sc_feature_distance (SC_METRIC_L1, palette->colors[i].v, point->color) == 0;
      if (!is_locked && (count == fit->request->k || !fit->points->exact))
        return FALSE;
      if (!is_locked)
        set_color (fit, count++, point->color);
    }
  palette->count = count;
  return TRUE;
}

static int
compare_lightness (gconstpointer one, gconstpointer other, gpointer data G_GNUC_UNUSED)
{
  const float *first = ((const ScColor *) one)->v, *second = ((const ScColor *) other)->v;
  float difference = 0.3f * (first[0] - second[0]) + 0.59f * (first[1] - second[1])
                     + 0.11f * (first[2] - second[2]);

  return (difference > 0) - (difference < 0);
}

static const ScPoints *
get_points (ScQuantizer *quantizer, const ScPaletteRequest *request)
{
  guint made_from[3] = { request->image->serial, sc_buffer_serial (request->alpha),
                         sc_buffer_serial (request->to_lab) };

  if (memcmp (made_from, quantizer->made_from, sizeof made_from) != 0)
    {
      g_clear_pointer (&quantizer->points, sc_points_free);
      quantizer->points = sc_points_new (request);
      memcpy (quantizer->made_from, made_from, sizeof made_from);
    }
  return quantizer->points;
}

static void
keep_as_fitted (ScPalette *palette)
{
  palette->fitted = (ScFitted){ palette->count, palette->n_locked, palette->exact };
  memcpy (palette->fitted.colors, palette->colors, sizeof palette->colors);
  sc_palette_recolor (palette, NULL, 0);
}

gboolean
sc_quantizer_fit (ScQuantizer *quantizer, const ScPaletteRequest *request, const ScWatch *watch,
                  ScPalette *palette)
{
  g_return_val_if_fail (sc_palette_request_is_valid (request), FALSE);

  Fit fit = { request, NULL, palette };
  *palette = (ScPalette){ .count = request->n_locked, .n_locked = request->n_locked };
  for (int i = 0; i < request->n_locked; i++)
    set_color (&fit, i, request->locked[i].v);
  if (request->n_locked == request->k)
    {
      keep_as_fitted (palette);
      return TRUE;
    }

  fit.points = get_points (quantizer, request);
  palette->exact = take_every_color (&fit);
  if (!palette->exact)
    {
      seed (&fit);
      if (!iterate (&fit, watch))
        return FALSE;
      round_to_colors (&fit);
    }
  g_qsort_with_data (palette->colors + palette->n_locked, palette->count - palette->n_locked,
                     sizeof (ScColor), compare_lightness, NULL);
  keep_as_fitted (palette);
  return !sc_device_failed (request->image->device);
}
