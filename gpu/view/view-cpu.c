#include "gpu/device/device-cpu.h"
#include "gpu/view/view-math.h"

SC_CPU_PER_PIXEL (color_layer, ScColorLayerJob, sc_color_layer_at)
SC_CPU_PER_PIXEL (stroke_layer, ScStrokeLayerJob, sc_stroke_layer_at)
SC_CPU_PER_LONE_PIXEL (matte_layer, ScMatteLayerJob, sc_matte_layer_at)
SC_CPU_PER_LONE_PIXEL (highlight_layer, ScHighlightLayerJob, sc_highlight_layer_at)
SC_CPU_PER_PIXEL (shade, ScShadeJob, sc_shade_at)

/* The callers pass `channels` as a constant, which lets these loops vectorise. */
SC_INLINE void
halve_row (const ScHalveJob *job, int y, int channels)
{
  for (int x = 0; x < job->width - 1; x++)
    sc_halve_texel (job, x, y, 2 * x + 1, channels);
  sc_halve_at (job, job->width - 1, y);
}

SC_INLINE void
blend_across (const ScTaps *taps, int width, const uint16_t *restrict blended, uint8_t *restrict to,
              int channels)
{
  for (int x = 0; x < width; x++)
    for (int c = 0; c < channels; c++)
      {
        int sum = 0;
        for (int i = 0; i < 3; i++)
          sum += taps[x].weight[i] * blended[taps[x].texel[i] * channels + c];
        to[x * channels + c] = sc_weighted_byte (sum);
      }
}

SC_VECTORIZED static void
halve_rows (const void *data, int first, int end)
{
  const ScHalveJob job = *(const ScHalveJob *) data;

  for (int y = first; y < end; y++)
    if (job.channels == 1)
      halve_row (&job, y, 1);
    else if (job.channels == 2)
      halve_row (&job, y, 2);
    else
      halve_row (&job, y, 4);
}

static void
halve (ScDevice *device, const ScHalveJob *job)
{
  sc_cpu_run_rows (device, job->width, job->height, halve_rows, job);
}

/* Separable: three rows of the layer are blended first, then three texels of that. */
SC_VECTORIZED static void
resample_rows (const void *data, int first, int end)
{
  const ScResampleJob job = *(const ScResampleJob *) data;
  g_autofree ScTaps *across = g_new0 (ScTaps, job.width);
  g_autofree uint16_t *blended = g_new0 (uint16_t, (gsize) job.across.size * job.channels);

  for (int x = 0; x < job.width; x++)
    across[x] = sc_taps (&job.across, x);

  int first_byte = across[0].texel[0] * job.channels,
      end_byte = (across[job.width - 1].texel[2] + 1) * job.channels;
  for (int y = first; y < end; y++)
    {
      ScTaps down = sc_taps (&job.down, y);
      const uint8_t *rows[3];
      for (int i = 0; i < 3; i++)
        rows[i] = job.from + sc_index (0, down.texel[i], job.across.size) * job.channels;
      for (int i = first_byte; i < end_byte; i++)
        blended[i] = (uint16_t) (down.weight[0] * rows[0][i] + down.weight[1] * rows[1][i]
                                 + down.weight[2] * rows[2][i]);

      uint8_t *to = job.to + sc_index (0, y, job.pitch) * job.channels;
      if (job.channels == 1)
        blend_across (across, job.width, blended, to, 1);
      else if (job.channels == 2)
        blend_across (across, job.width, blended, to, 2);
      else
        blend_across (across, job.width, blended, to, 4);
    }
}

static void
resample (ScDevice *device, const ScResampleJob *job)
{
  sc_cpu_run_rows (device, job->width, job->height, resample_rows, job);
}

const ScViewOps sc_view_ops_cpu = {
  .color_layer = color_layer,
  .stroke_layer = stroke_layer,
  .matte_layer = matte_layer,
  .highlight_layer = highlight_layer,
  .halve = halve,
  .resample = resample,
  .shade = shade,
};
