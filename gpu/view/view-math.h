#pragma once

#include "gpu/cut/seeds.h"
#include "gpu/pixels/pixels-math.h"
#include "gpu/view/view-ops.h"

#define SC_CHECKER_SIDE 8
#define SC_VEIL_RGB 0x161a2e
#define SC_VEIL_OPACITY 150
#define SC_STROKE_OPACITY 215
#define SC_UNHIGHLIGHTED_OPACITY 215
#define SC_OUTLINE_WHITENESS 70
#define SC_NOISE_GAIN 4.0f

SC_INLINE void
sc_color_layer_at (const ScColorLayerJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  ScColor color = sc_color_at (&job->image, job->indices != NULL ? job->indices[pixel] : pixel);
  float alpha = job->alpha != NULL ? job->alpha[pixel] : 255.0f;
  ScTexel texel;

  if (job->minus.channels > 0)
    for (int c = 0; c < 3; c++)
      color.v[c] = 128.0f + SC_NOISE_GAIN * (color.v[c] - job->minus.plane[c][pixel]);
  if (job->to_display != NULL)
    color = sc_lattice_lookup (job->to_display, color);
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    texel.v[c] = sc_to_byte (sc_minf (color.v[c], 255.0f) * (alpha * (1.0f / 255.0f)));
  texel.v[3] = sc_to_byte (alpha);
  job->texels[pixel] = texel;
}

SC_INLINE void
sc_stroke_layer_at (const ScStrokeLayerJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  uint8_t seed = job->seeds[pixel];

  job->texels[2 * pixel] = seed == SC_SEED_OBJECT ? 255 : 0;
  job->texels[2 * pixel + 1] = seed == SC_SEED_BACKGROUND ? 255 : 0;
}

SC_INLINE void
sc_matte_layer_at (const ScMatteLayerJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  float matte = job->matte[pixel];

  job->texels[pixel] =
      sc_to_byte (job->alpha != NULL ? 255.0f * matte / sc_maxf (job->alpha[pixel], 1e-3f) : matte);
}

SC_INLINE void
sc_highlight_layer_at (const ScHighlightLayerJob *job, int x, int y)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);

  job->texels[pixel] = job->indices[pixel] == job->wanted ? 255 : 0;
}

SC_INLINE void
sc_halve_texel (const ScHalveJob *job, int x, int y, int right, int channels)
{
  const uint8_t *upper = job->from + sc_index (0, 2 * y, job->from_width) * channels;
  const uint8_t *lower =
      job->from
      + sc_index (0, sc_min (2 * y + 1, job->from_height - 1), job->from_width) * channels;

  for (int c = 0; c < channels; c++)
    job->to[sc_index (x, y, job->width) * channels + c] =
        (uint8_t) ((upper[2 * x * channels + c] + upper[right * channels + c]
                    + lower[2 * x * channels + c] + lower[right * channels + c] + 2)
                   / 4);
}

SC_INLINE void
sc_halve_at (const ScHalveJob *job, int x, int y)
{
  sc_halve_texel (job, x, y, sc_min (2 * x + 1, job->from_width - 1), job->channels);
}

/* A frame pixel averages the texels under it by area. Enlarged texels stay crisp squares, and
 * reduced detail does not shimmer when the image moves. The weights sum to 256. */
typedef struct
{
  int texel[3];
  int weight[3];
} ScTaps;

SC_INLINE ScTaps
sc_taps (const ScAxisMap *map, int position)
{
  const float one = 4294967296.0f;
  int64_t start = (int64_t) (position + map->offset) * map->step;
  float in_first = one - (float) (uint32_t) start, gain = 256.0f / (float) map->step;
  int up_to_first = sc_round (sc_minf (in_first * gain, 256.0f));
  int up_to_second = sc_round (sc_minf ((in_first + one) * gain, 256.0f));
  ScTaps taps = { { 0, 0, 0 }, { up_to_first, up_to_second - up_to_first, 256 - up_to_second } };

  SC_UNROLL
  for (int i = 0; i < 3; i++)
    taps.texel[i] = sc_clamp ((int) (start >> 32) + i, 0, map->size - 1);
  return taps;
}

SC_INLINE uint8_t
sc_weighted_byte (int sum)
{
  return (uint8_t) ((sum + 32768) >> 16);
}

typedef struct
{
  int v[3];
} ScRgb;

SC_INLINE ScRgb
sc_rgb (int hex)
{
  ScRgb rgb = { { hex >> 16, hex >> 8 & 255, hex & 255 } };

  return rgb;
}

/* value * share / 255, rounded. */
SC_INLINE int
sc_scale_byte (int value, int share)
{
  return (value * share * 257 + 32896) >> 16;
}

SC_INLINE ScRgb
sc_over (ScRgb under, ScRgb color, int opacity)
{
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    under.v[c] += sc_scale_byte (color.v[c] - under.v[c], opacity);
  return under;
}

SC_INLINE ScRgb
sc_backdrop_at (const ScShadeJob *job, int x, int y)
{
  const ScViewport *viewport = &job->settings.viewport;
  int shift = viewport->scale > 1 ? 1 : 0;
  int dark = ((x - viewport->left) ^ (y - viewport->top)) >> shift & SC_CHECKER_SIDE;
  ScBackdrop backdrop =
      job->settings.mode == SC_VIEW_CUTOUT ? job->settings.backdrop : SC_BACKDROP_CHECKERS;

  return sc_rgb (backdrop == SC_BACKDROP_WHITE   ? 0xffffff
                 : backdrop == SC_BACKDROP_BLACK ? 0
                 : dark                          ? 0x9a9a9a
                                                 : 0xcccccc);
}

SC_INLINE ScRgb
sc_texel_over (ScRgb under, ScTexel texel)
{
  SC_UNROLL
  for (int c = 0; c < 3; c++)
    under.v[c] = sc_min (texel.v[c] + sc_scale_byte (under.v[c], 255 - texel.v[3]), 255);
  return under;
}

/* How much the mask changes across the pixel, which draws a smooth line along the cut. */
SC_INLINE int
sc_outline_at (const ScShadeJob *job, int x, int y, int near_side)
{
  ScRect image = job->image;
  int reach = job->settings.viewport.scale;
  int left =
      job->mask[sc_index (near_side ? sc_max (x - reach, image.x) : x - reach, y, job->width)];
  int right = job->mask[sc_index (
      near_side ? sc_min (x + reach, image.x + image.width - 1) : x + reach, y, job->width)];
  int above = job->mask[sc_index (x, sc_max (y - reach, image.y), job->width)];
  int below = job->mask[sc_index (x, sc_min (y + reach, image.y + image.height - 1), job->width)];

  return sc_max (sc_max (left - right, right - left), sc_max (above - below, below - above));
}

SC_INLINE ScRgb
sc_shade_cut_at (const ScShadeJob *job, int x, int y, int near_side, ScRgb backdrop, ScRgb color)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  int coverage = job->coverage[pixel];

  if (job->settings.mode == SC_VIEW_MASK)
    return sc_rgb (coverage * 0x010101);
  if (job->settings.mode == SC_VIEW_MATTE)
    return sc_rgb (sc_scale_byte (coverage, job->picture[pixel].v[3]) * 0x010101);
  if (job->settings.mode == SC_VIEW_CUTOUT)
    return sc_over (backdrop, color, coverage);

  ScRgb ground = job->ground != NULL ? sc_texel_over (backdrop, job->ground[pixel]) : color;
  ScRgb veiled = sc_over (ground, sc_rgb (SC_VEIL_RGB), SC_VEIL_OPACITY);
  ScRgb outline = sc_over (sc_rgb (job->selected_rgb), sc_rgb (0xffffff), SC_OUTLINE_WHITENESS);

  if (job->others != NULL)
    {
      ScTexel paint = job->others_paint[pixel];
      ScRgb paint_color = { { paint.v[0], paint.v[1], paint.v[2] } };

      veiled = sc_over (sc_over (veiled, color, job->others[pixel]), paint_color, paint.v[3]);
    }
  return sc_over (sc_over (veiled, color, coverage), outline, sc_outline_at (job, x, y, near_side));
}

/* `near_side` may be false where the outline cannot reach past the image's left or right side. */
SC_INLINE ScRgb
sc_shade_image_at (const ScShadeJob *job, int x, int y, int near_side)
{
  ptrdiff_t pixel = sc_index (x, y, job->width);
  ScRgb backdrop = sc_backdrop_at (job, x, y);
  if (x < job->settings.split)
    return sc_texel_over (backdrop, job->source[pixel]);

  if (job->backing != NULL)
    backdrop = sc_texel_over (backdrop, job->backing[pixel]);
  if (job->shadow != NULL)
    backdrop =
        sc_over (backdrop, sc_rgb (0), sc_scale_byte (job->shadow[pixel], job->shadow_opacity));

  ScRgb color = sc_texel_over (backdrop, job->picture[pixel]);
  /* Stripes, since any flat colour could be the highlighted one. */
  if (job->highlight != NULL)
    color = sc_over (color, sc_rgb ((x + y) & 4 ? 0x606060 : 0x808080),
                     sc_scale_byte (255 - job->highlight[pixel], SC_UNHIGHLIGHTED_OPACITY));
  if (job->coverage != NULL)
    color = sc_shade_cut_at (job, x, y, near_side, backdrop, color);

  if (job->strokes != NULL && (job->strokes[2 * pixel] | job->strokes[2 * pixel + 1]) != 0)
    {
      color = sc_over (color, sc_rgb (job->selected_rgb),
                       sc_scale_byte (job->strokes[2 * pixel], SC_STROKE_OPACITY));
      color = sc_over (color, sc_rgb (SC_BACKGROUND_RGB),
                       sc_scale_byte (job->strokes[2 * pixel + 1], SC_STROKE_OPACITY));
    }
  return color;
}

SC_INLINE void
sc_shade_at (const ScShadeJob *job, int x, int y)
{
  ScTexel texel = { { 0, 0, 0, 0 } };

  if (sc_inside (x - job->image.x, y - job->image.y, job->image.width, job->image.height))
    {
      ScRgb color = sc_shade_image_at (job, x, y, 1);
      SC_UNROLL
      for (int c = 0; c < 3; c++)
        texel.v[c] = (uint8_t) color.v[c];
      texel.v[3] = 255;
    }
  job->frame[sc_index (x, y, job->width)] = texel;
}
