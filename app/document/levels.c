#include "app/document/levels.h"

#define MOST_SAMPLES 65521
#define CLIPPED_SHARE 0.001
/* Of the working scale. */
#define DIM_BELOW 128

ScLevels *
sc_levels_survey (const ScImage *image)
{
  ScSamples shown = { image->width, image->height, image->format,
                      g_bytes_get_data (image->samples, NULL) };
  ScLevels *levels = g_new0 (ScLevels, 1);
  gint64 pixels = (gint64) image->width * image->height, count = MIN (pixels, MOST_SAMPLES);
  float gain = (SC_LEVEL_BINS - 1) / (image->format.white - image->format.black);

  levels->colors = image->format.colors;
  for (gint64 i = 0; i < count; i++)
    {
      ptrdiff_t pixel = i * pixels / count;

      if (!sc_samples_is_opaque (&shown, pixel))
        continue;
      levels->total++;
      for (int c = 0; c < levels->colors; c++)
        levels->counts[c][(int) sc_clampf ((sc_samples_at (&shown, pixel, c) - image->format.black)
                                               * gain,
                                           0, SC_LEVEL_BINS - 1)]++;
    }
  return levels;
}

static float
find_level (const ScLevels *levels, int color, double share)
{
  guint32 seen = 0;
  int bin = 0;

  while (bin < SC_LEVEL_BINS - 1 && (seen += levels->counts[color][bin]) <= share * levels->total)
    bin++;
  return (float) bin * 255 / (SC_LEVEL_BINS - 1);
}

static gboolean
is_photo (const ScImage *image)
{
  return image->format.colors == 3 && !sc_image_shows_measurements (image);
}

ScContrast
sc_levels_fit (const ScLevels *levels, const ScImage *image)
{
  ScContrast contrast = { 0 };
  float lowest = 255, highest = 0;

  for (int c = 0; c < 3; c++)
    {
      contrast.black[c] = find_level (levels, MIN (c, levels->colors - 1), CLIPPED_SHARE);
      contrast.white[c] = find_level (levels, MIN (c, levels->colors - 1), 1 - CLIPPED_SHARE);
      lowest = MIN (lowest, contrast.black[c]);
      highest = MAX (highest, contrast.white[c]);
    }
  for (int c = 0; is_photo (image) && c < 3; c++)
    {
      contrast.black[c] = lowest;
      contrast.white[c] = highest;
    }
  return contrast;
}

gboolean
sc_levels_need_fitting (const ScLevels *levels, const ScImage *image)
{
  ScContrast contrast = sc_levels_fit (levels, image);
  gboolean is_dim = MAX (contrast.white[0], MAX (contrast.white[1], contrast.white[2])) < DIM_BELOW;

  return is_photo (image) ? sc_image_is_stretched (image)
                          : image->format.type != SC_SAMPLE_U8 || is_dim;
}
