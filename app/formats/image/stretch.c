#include "config.h"

#include "app/formats/image/stretch.h"

#include <glib/gi18n-lib.h>

#include "gpu/pixels/pixels-math.h"

/* A 14-bit sensor fills this much of a 16-bit file. */
#define NARROW_SHARE 0.25f
/* A stray sample lies this many times the picture's range beyond it. The extremes of Gaussian
 * noise stay within one. */
#define STRAY_DISTANCE 2.0f
/* A nearer one is a stray too if it alone would widen the range by this factor. */
#define NEAR_DISTANCE 0.25f
#define NEAR_WIDENING 1.5f
/* More than this share are part of the picture. */
#define LARGEST_STRAY_SHARE 0.02

typedef struct
{
  float low, high;
} Range;

typedef struct
{
  const ScImage *image;
  const void *samples;
  Range all;
  Range solid; /* of the values that most of some 3×3 pixels reach */
  gulong n_finite, n_not_finite;
} Survey;

static const Range no_range = { INFINITY, -INFINITY };

static float
sample_at (const Survey *survey, int x, int y, int c)
{
  const ScSampleFormat *format = &survey->image->format;

  return sc_load_sample (
      survey->samples, format->type,
      sc_index (x, y, survey->image->width) * (format->colors + format->has_alpha) + c);
}

static gboolean
counts (const Survey *survey, float value)
{
  return isfinite (value) && !sc_metadata_is_no_data (&survey->image->metadata, value);
}

static void
include (Range *range, float value)
{
  *range = (Range){ sc_minf (range->low, value), sc_maxf (range->high, value) };
}

/* Where the neighbours are few, as in a corner, the middle two are both given. */
static Range
median_around (const Survey *survey, int x, int y, int c)
{
  float sorted[9] = { 0 };
  int count = 0;

  for (int row = MAX (y - 1, 0); row < MIN (y + 2, survey->image->height); row++)
    for (int column = MAX (x - 1, 0); column < MIN (x + 2, survey->image->width); column++)
      {
        float value = sample_at (survey, column, row, c);
        int at = count;

        if (!counts (survey, value))
          continue;
        for (count++; at > 0 && sorted[at - 1] > value; at--)
          sorted[at] = sorted[at - 1];
        sorted[at] = value;
      }
  return (Range){ sorted[(count - 1) / 2], sorted[count / 2] };
}

static void
survey_samples (Survey *survey)
{
  for (int y = 0; y < survey->image->height; y++)
    for (int x = 0; x < survey->image->width; x++)
      for (int c = 0; c < survey->image->format.colors; c++)
        {
          float value = sample_at (survey, x, y, c);

          if (!counts (survey, value))
            {
              survey->n_not_finite += !sc_metadata_is_no_data (&survey->image->metadata, value);
              continue;
            }
          survey->n_finite++;
          if (value >= survey->solid.low && value <= survey->solid.high)
            continue;

          Range median = median_around (survey, x, y, c);

          include (&survey->all, value);
          survey->solid.low = sc_minf (survey->solid.low, sc_maxf (value, median.high));
          survey->solid.high = sc_maxf (survey->solid.high, sc_minf (value, median.low));
        }
}

/* The range without the strays, whose number is returned. */
static gulong
leave_out_strays (const Survey *survey, float distance, Range *range)
{
  float reach = distance * (survey->solid.high - survey->solid.low);
  Range allowed = { survey->solid.low - reach, survey->solid.high + reach }, rest = no_range;
  gulong n_strays = 0;

  if (!(reach > 0) || (survey->all.low >= allowed.low && survey->all.high <= allowed.high))
    return 0;
  for (int y = 0; y < survey->image->height; y++)
    for (int x = 0; x < survey->image->width; x++)
      for (int c = 0; c < survey->image->format.colors; c++)
        {
          float value = sample_at (survey, x, y, c);

          if (counts (survey, value) && value >= allowed.low && value <= allowed.high)
            include (&rest, value);
          else
            n_strays += counts (survey, value);
        }
  if ((double) n_strays > LARGEST_STRAY_SHARE * (double) survey->n_finite)
    return 0;
  *range = rest;
  return n_strays;
}

/* Noise has a tail of many samples between the picture and its extreme. A hot pixel stands alone.
 */
static gulong
leave_out_lone_pixel (const Survey *survey, Range *range)
{
  Range rest = *range;
  gulong n_strays = leave_out_strays (survey, NEAR_DISTANCE, &rest);

  if (n_strays > (gulong) survey->image->format.colors
      || range->high - range->low < NEAR_WIDENING * (rest.high - rest.low))
    return 0;
  *range = rest;
  return n_strays;
}

void
sc_image_fit_range (ScImage *image)
{
  ScSampleFormat *format = &image->format;
  Survey survey = { image, g_bytes_get_data (image->samples, NULL), no_range, no_range };

  if (format->type == SC_SAMPLE_U8)
    return;
  survey_samples (&survey);

  Range range = survey.all;
  gulong n_strays = leave_out_strays (&survey, STRAY_DISTANCE, &range);

  if (n_strays == 0)
    n_strays = leave_out_lone_pixel (&survey, &range);

  gboolean leaves_scale = range.low < 0.0f || range.high > format->white;

  if (survey.n_not_finite > 0)
    sc_image_add_note (image, _ ("Samples that are NaN or infinite (%lu) count as black or white."),
                       survey.n_not_finite);
  if (range.high == range.low && leaves_scale)
    {
      /* A flat image has no range, and black maps back exactly. */
      format->black = range.low;
      format->white = range.low < 0 ? range.low + sc_maxf (-range.low, 1) : 2 * range.low;
    }
  else if (range.high > range.low
           && (leaves_scale || range.high - range.low <= NARROW_SHARE * format->white))
    {
      format->black = range.low;
      format->white = range.high;
      sc_image_add_note (
          image,
          _ ("Values from %g to %g are stretched for display; exports keep the file’s range."),
          range.low, range.high);
      if (n_strays > 0)
        sc_image_add_note (image, _ ("Hot or dead samples (%lu) lie outside it, and are kept."),
                           n_strays);
    }
}
