#include "gpu/core/cpu.h"
#include "gpu/view/objects-math.h"
#include "gpu/view/view-math.h"

SC_CPU_PER_PIXEL (color_layer, ScColorLayerJob, sc_color_layer_at)
SC_CPU_PER_LONE_PIXEL (stroke_layer, ScStrokeLayerJob, sc_stroke_layer_at)
SC_CPU_PER_LONE_PIXEL (matte_layer, ScMatteLayerJob, sc_matte_layer_at)
SC_CPU_PER_LONE_PIXEL (highlight_layer, ScHighlightLayerJob, sc_highlight_layer_at)
SC_CPU_PER_PIXEL (sample_objects, ScSampleObjectsJob, sc_sample_objects_at)
SC_CPU_PER_PIXEL (outline_objects, ScOutlineObjectsJob, sc_outline_objects_at)

/* The callers pass `channels` as a constant, which lets these loops vectorise. */
SC_INLINE void
halve_row (const ScHalveJob *job, int y, int channels)
{
  for (int x = 0; x < job->width - 1; x++)
    sc_halve_texel (job, x, y, 2 * x + 1, channels);
  sc_halve_at (job, job->width - 1, y);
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

/* A lane for each channel. Spare lanes read on into the next texel, and are not stored. */
#define LANES 4
typedef int32_t Lanes __attribute__ ((vector_size (LANES * sizeof (int32_t))));
typedef uint8_t LaneBytes __attribute__ ((vector_size (sizeof (Lanes))));
#if G_BYTE_ORDER == G_LITTLE_ENDIAN
#define LOW_BYTES 0, 4, 8, 12
#else
#define LOW_BYTES 3, 7, 11, 15
#endif

SC_INLINE void
blend_pixel (const ScTaps *taps, const int32_t *blended, uint8_t *to, int channels)
{
  Lanes sum = { 0 }, texel;

  SC_UNROLL
  for (int i = 0; i < 3; i++)
    {
      memcpy (&texel, &blended[(gsize) taps->texel[i] * channels], sizeof texel);
      sum += taps->weight[i] * texel;
    }

  /* sc_weighted_byte() of each lane. A shuffle is much quicker than gcc's narrowing. */
  LaneBytes bytes = (LaneBytes) ((sum + 32768) >> 16);

  bytes = __builtin_shufflevector (bytes, bytes, LOW_BYTES, LOW_BYTES, LOW_BYTES, LOW_BYTES);
  memcpy (to, &bytes, channels);
}

/* Masks and strokes are flat nearly everywhere, and a flat run of pixels is blended once. */
#define RUN 64

SC_INLINE void
blend_across (const ScTaps *taps, int width, const int32_t *restrict blended, uint8_t *restrict to,
              int channels)
{
  for (int first = 0; first < width; first += RUN)
    {
      int end = MIN (first + RUN, width);
      const int32_t *texels = &blended[(gsize) taps[first].texel[0] * channels];
      gsize span = (gsize) (taps[end - 1].texel[2] - taps[first].texel[0]) * channels;
      uint8_t flat[LANES];

      if (memcmp (texels, texels + channels, span * sizeof *texels) == 0)
        {
          blend_pixel (&taps[first], blended, flat, channels);
          for (int x = first; x < end; x++)
            memcpy (&to[(gsize) x * channels], flat, channels);
        }
      else
        for (int x = first; x < end; x++)
          blend_pixel (&taps[x], blended, &to[(gsize) x * channels], channels);
    }
}

/* Separable: three rows of the layer are blended first, then three texels of that. */
SC_VECTORIZED static void
resample_rows (const void *data, int first, int end)
{
  const ScResampleJob job = *(const ScResampleJob *) data;
  g_autofree ScTaps *across = g_new0 (ScTaps, job.width);
  g_autofree int32_t *blended = g_new0 (int32_t, (gsize) job.across.size * job.channels + LANES);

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

SC_INLINE void
shade_inner_pixels (const ScShadeJob *job, int y, int first, int end)
{
  ScTexel *row = job->frame + sc_index (0, y, job->width);

  SC_INDEPENDENT
  for (int x = first; x < end; x++)
    {
      ScRgb color = sc_shade_image_at (job, x, y, FALSE);
      uint32_t texel = GUINT32_TO_LE (color.v[0] | color.v[1] << 8 | color.v[2] << 16 | 255u << 24);

      memcpy (&row[x], &texel, sizeof texel);
    }
}

/* The calls are alike, but each but the last knows which layers there are, and so vectorises.
 */
SC_INLINE void
shade_inner_run (const ScShadeJob *job, int y, int first, int end)
{
  ScViewMode mode = job->settings.mode;
  gboolean has_cut = job->coverage != NULL, has_strokes = job->strokes != NULL;
  gboolean is_usual = job->highlight == NULL && job->ground == NULL && job->backing == NULL
                      && job->shadow == NULL && job->settings.split <= first;
  ScShadeJob usual = *job;

  usual.settings.split = INT_MIN;
  usual.highlight = NULL;
  usual.ground = usual.backing = NULL;
  usual.shadow = NULL;
  /* NOLINTBEGIN(bugprone-branch-clone) */
  if (is_usual && !has_cut && !has_strokes)
    shade_inner_pixels (&usual, y, first, end);
  else if (is_usual && has_cut && has_strokes && mode == SC_VIEW_OVERLAY && usual.others == NULL)
    shade_inner_pixels (&usual, y, first, end);
  else if (is_usual && has_cut && has_strokes && mode == SC_VIEW_OVERLAY && usual.others != NULL)
    shade_inner_pixels (&usual, y, first, end);
  else if (is_usual && has_cut && !has_strokes && mode == SC_VIEW_CUTOUT)
    shade_inner_pixels (&usual, y, first, end);
  else
    shade_inner_pixels (job, y, first, end);
  /* NOLINTEND(bugprone-branch-clone) */
}

SC_VECTORIZED static void
shade_rows (const void *data, int first, int end)
{
  const ScShadeJob job = *(const ScShadeJob *) data;
  int reach = job.settings.viewport.scale;

  for (int y = first; y < end; y++)
    {
      gboolean has_inner =
          y >= job.image.y && y < job.image.y + job.image.height && job.image.width > 2 * reach;
      int left = has_inner ? job.image.x + reach : 0,
          right = has_inner ? job.image.x + job.image.width - reach : 0;

      for (int x = 0; x < left; x++)
        sc_shade_at (&job, x, y);
      shade_inner_run (&job, y, left, right);
      for (int x = right; x < job.width; x++)
        sc_shade_at (&job, x, y);
    }
}

static void
shade (ScDevice *device, const ScShadeJob *job)
{
  sc_cpu_run_rows (device, job->width, job->height, shade_rows, job);
}

const ScViewOps sc_view_ops_cpu = {
  .color_layer = color_layer,
  .stroke_layer = stroke_layer,
  .matte_layer = matte_layer,
  .highlight_layer = highlight_layer,
  .halve = halve,
  .resample = resample,
  .sample_objects = sample_objects,
  .outline_objects = outline_objects,
  .shade = shade,
};
