#include "config.h"

#include "gpu/denoise/dct.h"

#include <glib/gi18n-lib.h>

#include "gpu/core/pacer.h"
#include "gpu/denoise/method.h"

/* For white noise and for the coarsest: how much of it outlasts halving the image, and how much
 * more colour is smoothed than brightness. */
#define WHITE_GRAIN 0.5f
#define COARSE_GRAIN 0.72f
#define WHITE_CHROMA_GAIN 1.25f
#define COARSE_CHROMA_GAIN 0.82f
#define SMALLEST_SIGMA 0.01f
#define CPU_SLICE_ROWS 128
#define GPU_SLICE_ROWS 1024

typedef struct
{
  ScPacer pacer;
  const ScDctOps *ops;
  double done, total; /* in pixels of one pass */
} Run;

static gboolean
filter (Run *run, ScDctFilterJob job)
{
  ScDevice *device = run->pacer.device;

  for (job.first = 0; job.first < job.height; job.first = job.end)
    {
      job.end = job.first + sc_pacer_begin (&run->pacer, job.height - job.first);
      run->ops->filter (device, &job);
      run->done += (double) job.width * (job.end - job.first);
      if (!sc_pacer_end (&run->pacer, run->done / run->total))
        return FALSE;
    }
  return TRUE;
}

static ScBuffer *
filter_scale (Run *run, const ScBuffer *noisy, const ScNoise *noise, int scale)
{
  float sigma =
      noise->sigma * powf (sc_mix (WHITE_GRAIN, COARSE_GRAIN, noise->coarseness), (float) scale);
  float chroma_gain = sc_mix (WHITE_CHROMA_GAIN, COARSE_CHROMA_GAIN, noise->coarseness);
  g_autoptr (ScBuffer) pilot = sc_planes_new (noisy->device, noisy->width, noisy->height, 1);
  g_autoptr (ScBuffer) result = sc_buffer_new_like (noisy);

  for (int c = 0; c < noisy->channels; c++)
    {
      ScDctFilterJob job = {
        .width = noisy->width,
        .height = noisy->height,
        .sigma = MAX (sigma * (c == 0 ? 1 : chroma_gain), SMALLEST_SIGMA),
        .noisy = sc_planes_of (noisy).plane[c],
        .to = pilot->data,
      };
      if (!filter (run, job))
        return NULL;
      job.pilot = pilot->data;
      job.to = sc_planes_of (result).plane[c];
      if (!filter (run, job))
        return NULL;
    }
  return g_steal_pointer (&result);
}

static ScBuffer *
halve (const ScBuffer *planes)
{
  return sc_pixels_shrink (planes, sc_buffer_bounds (planes), sc_div_up (planes->width, 2),
                           sc_div_up (planes->height, 2));
}

static void
take_low_frequencies (const Run *run, ScBuffer *fine, const ScBuffer *coarse)
{
  g_autoptr (ScBuffer) reduced = halve (fine);

  for (int c = 0; c < fine->channels; c++)
    run->ops->merge_scales (fine->device,
                            &(ScMergeScalesJob){ fine->width, fine->height, coarse->width,
                                                 coarse->height, sc_planes_of (coarse).plane[c],
                                                 sc_planes_of (reduced).plane[c],
                                                 sc_planes_of (fine).plane[c] });
}

/* Returns NULL if cancelled or if the device fails. */
static ScBuffer *
denoise (const ScDctOps *ops, const ScBuffer *image, const ScNoise *noise, const ScWatch *watch)
{
  ScDevice *device = image->device;
  Run run = { .pacer = { device, watch,
                         sc_device_is_cpu (device) ? CPU_SLICE_ROWS : GPU_SLICE_ROWS },
              .ops = ops };
  ScBuffer *noisy[SC_DCT_SCALES] = { sc_buffer_new_like (image) };
  ScBuffer *result = NULL;

  ops->to_opponent (device, &(ScToOpponentJob){ image->width, image->height, sc_planes_of (image),
                                                sc_planes_of (noisy[0]) });
  for (int scale = 0; scale < SC_DCT_SCALES; scale++)
    {
      if (scale > 0)
        noisy[scale] = halve (noisy[scale - 1]);
      run.total += 2.0 * noisy[scale]->width * noisy[scale]->height * image->channels;
    }

  for (int scale = SC_DCT_SCALES - 1; scale >= 0; scale--)
    {
      g_autoptr (ScBuffer) coarser = g_steal_pointer (&result);
      if (coarser != NULL || scale == SC_DCT_SCALES - 1)
        result = filter_scale (&run, noisy[scale], noise, scale);
      if (coarser != NULL && result != NULL)
        take_low_frequencies (&run, result, coarser);
      sc_buffer_unref (noisy[scale]);
    }

  if (result != NULL)
    ops->from_opponent (device,
                        &(ScFromOpponentJob){ image->width, image->height, sc_planes_of (result),
                                              MIN (noise->sigma, noise->fine_sigma) });
  return result;
}

static int
step (ScDenoiseRun *run, int steps G_GNUC_UNUSED, const ScWatch *watch)
{
  ScNoise noise = *run->noise;

  noise.sigma = (float) run->value[SC_DCT_SIGMA];
  if (run->value[SC_DCT_SIGMA] == 0)
    return 1;

  ScBuffer *result = denoise (run->kernels, run->input, &noise, watch);

  if (result != NULL)
    sc_buffer_take (&run->current, result);
  return result != NULL;
}

static double
choose (int param G_GNUC_UNUSED, const double *value G_GNUC_UNUSED, const ScNoise *noise)
{
  return noise->sigma;
}

static void
halve_settings (double *value, ScNoise *noise)
{
  value[SC_DCT_SIGMA] *= sc_mix (WHITE_GRAIN, COARSE_GRAIN, noise->coarseness);
}

const ScDenoiseSpec sc_dct_spec = {
  .name = "dct",
  .label = N_ ("DCT (Fast)"),
  .params = {
    [SC_DCT_SIGMA] = { SC_SIGMA_PARAM },
  },
  .choose = choose,
  .halve = halve_settings,
  .kernels = { SC_KERNELS (sc_dct_ops_cpu, sc_dct_ops_cuda) },
  .step = step,
};
