/* What a few examples teach about the objects to find. It holds for other images of their kind. */
#pragma once

#include "gpu/labels/region.h"
#include "gpu/pixels/samples.h"

#define SC_SMALLEST_RADIUS 1.5
#define SC_LARGEST_RADIUS 2000

typedef struct
{
  int channels[3]; /* from 0 */
  /* Weighted by these, an example stands out from its ground by 1. They are for samples as shares
   * of their full scale. */
  double weights[3];
  double radius; /* in pixels; 0 if nothing has been taught */
} ScLesson;

/* Each connected part of `examples` is one. `counterexamples` may be NULL. Nothing is taught if the
 * examples do not stand out. */
ScLesson sc_lesson_learn (const ScSamples *samples, const int channels[3], const ScRegion *examples,
                          const ScRegion *counterexamples);

gboolean sc_lesson_equal (const ScLesson *one, const ScLesson *other);

/* The lesson's channels of a pixel, as shares. Returns FALSE if the pixel is transparent or has no
 * data. */
static inline gboolean
sc_lesson_read (const ScLesson *lesson, const ScSamples *samples, ptrdiff_t pixel, float color[3])
{
  int n_values = 0;

  for (int c = 0; c < 3; c++)
    {
      float sample =
          sc_samples_at (samples, pixel, MIN (lesson->channels[c], samples->format.colors - 1));

      n_values += sc_samples_is_value (samples, sample);
      color[c] = sample * (1 / sc_sample_full_scale (samples->format.type));
    }
  return n_values >= (samples->format.type == SC_SAMPLE_FLOAT ? 3 : 1)
         && sc_samples_is_opaque (samples, pixel);
}

/* The area of a disc of its radius. */
static inline double
sc_lesson_area (const ScLesson *lesson)
{
  return G_PI * lesson->radius * lesson->radius;
}
