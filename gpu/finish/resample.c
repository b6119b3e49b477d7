#include "gpu/finish/resample.h"

#define CUBIC_REACH 2.0
#define GAUSSIAN_REACH 3.0

typedef struct
{
  int start, length; /* of the samples that any tap reads */
  int n_taps;
  ScBuffer *first, *weights;
} Axis;

static void
clear_axis (Axis *axis)
{
  sc_buffer_unref (axis->first);
  sc_buffer_unref (axis->weights);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Axis, clear_axis)

/* Catmull and Rom's cubic. Lanczos's filter rings too much in linear light. */
static double
cubic (double distance)
{
  return distance < 1   ? 1 + distance * distance * (1.5 * distance - 2.5)
         : distance < 2 ? 0.5 * (2 - distance) * (2 - distance) * (1 - distance)
                        : 0;
}

/* Lowered to end at 0, since a step would show as a box round bright points. */
static double
gaussian (double distance)
{
  return MAX (exp (-distance * distance / 2) - exp (-GAUSSIAN_REACH * GAUSSIAN_REACH / 2), 0);
}

/* `count` results share the stretch of `length` from `start`, on an axis of `size` samples. */
static Axis
plan_axis (ScDevice *device, const ScResampleRequest *request, double start, double length,
           int count, int size)
{
  gboolean blurs = request->blur > 0;
  double step = length / count, unit = blurs ? MAX (request->blur, 0.5) : MAX (step, 1),
         reach = unit * (blurs ? GAUSSIAN_REACH : CUBIC_REACH);
  int span = (int) ceil (2 * reach) + 1;
  Axis axis = { .n_taps = MIN (span, size) };
  g_autofree int *first = g_new0 (int, count);
  g_autofree float *weights = g_new0 (float, (gsize) count *axis.n_taps);

  for (int i = 0; i < count; i++)
    {
      double center = start + (i + 0.5) * step - 0.5, total = 0;
      int lowest = (int) ceil (center - reach), window = CLAMP (lowest, 0, size - axis.n_taps);
      float *taps = weights + sc_index (0, i, axis.n_taps);

      for (int at = lowest; at < lowest + span; at++)
        {
          double weight = (blurs ? gaussian : cubic) (fabs (at - center) / unit);

          total += weight;
          if (!request->is_lone || (at >= 0 && at < size))
            taps[CLAMP (at, 0, size - 1) - window] += (float) weight;
        }
      for (int tap = 0; tap < axis.n_taps; tap++)
        taps[tap] /= (float) total;
      axis.start = i == 0 ? window : axis.start;
      first[i] = window - axis.start;
    }
  axis.length = first[count - 1] + axis.n_taps;
  axis.first = sc_buffer_new_from_host (device, count, 1, 1, SC_ELEMENT (int), first);
  axis.weights =
      sc_buffer_new_from_host (device, axis.n_taps, count, 1, SC_ELEMENT (float), weights);
  return axis;
}

typedef struct
{
  ScDevice *device;
  const Axis *across, *down;
  ScBuffer *light, *columns; /* before the first pass, and between the two */
} Passes;

static void
filter_plane (const Passes *passes, ScToLightJob source, int width, float *to)
{
  const ScFinishOps *ops = passes->device->backend->finish;
  const Axis *across = passes->across, *down = passes->down;
  int height = passes->columns->height;

  source.width = across->length;
  source.height = down->length;
  source.left = across->start;
  source.top = down->start;
  source.to = passes->light->data;
  ops->to_light (passes->device, &source);
  ops->filter_down (passes->device,
                    &(ScFilterJob){ across->length, height, across->length, down->n_taps,
                                    down->first->data, down->weights->data, passes->light->data,
                                    passes->columns->data });
  ops->filter_across (passes->device, &(ScFilterJob){ width, height, across->length, across->n_taps,
                                                      across->first->data, across->weights->data,
                                                      passes->columns->data, to });
}

ScResampled
sc_resample (ScDevice *device, const ScResampleRequest *request)
{
  const ScBuffer *pixels = sc_picture_pixels (request->picture);
  const ScBox *from = &request->from;
  int width = request->width, height = request->height;
  g_auto (Axis) across = plan_axis (device, request, from->x, from->width, width, pixels->width),
                down = plan_axis (device, request, from->y, from->height, height, pixels->height);
  g_autoptr (ScBuffer) light = sc_planes_new (device, across.length, down.length, 1),
                       columns = sc_planes_new (device, across.length, height, 1),
                       curve = request->curve != NULL ? sc_buffer_new_from_host (
                                   device, SC_CURVE_NODES, 1, 1, SC_ELEMENT (float), request->curve)
                                                      : NULL;
  Passes passes = { device, &across, &down, light, columns };
  ScResampled result = { sc_planes_new (device, width, height, request->picture.colors->channels),
                         request->alpha != NULL ? sc_planes_new (device, width, height, 1) : NULL };
  float *alpha = sc_buffer_data (result.alpha);

  if (request->alpha != NULL)
    filter_plane (&passes,
                  (ScToLightJob){ .from_width = pixels->width, .from = request->alpha->data },
                  width, alpha);
  for (int c = 0; c < result.colors->channels; c++)
    {
      float *plane = sc_planes_of (result.colors).plane[c];

      filter_plane (&passes,
                    (ScToLightJob){ .from_width = pixels->width,
                                    .from = sc_planes_of (request->picture.colors).plane[c],
                                    .indices = sc_buffer_data (request->picture.indices),
                                    .alpha = sc_buffer_data (request->alpha),
                                    .curve = sc_buffer_data (curve) },
                    width, plane);
      device->backend->finish->from_light (
          device, &(ScFromLightJob){ width, height, plane, alpha, sc_buffer_data (curve), plane });
    }
  /* The alpha's overshoot has served to divide the colors'. */
  if (request->alpha != NULL)
    device->backend->finish->from_light (device,
                                         &(ScFromLightJob){ width, height, alpha, .to = alpha });
  return result;
}

void
sc_resampled_clear (ScResampled *resampled)
{
  sc_buffer_take (&resampled->colors, NULL);
  sc_buffer_take (&resampled->alpha, NULL);
}
