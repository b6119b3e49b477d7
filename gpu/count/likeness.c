#include "gpu/count/likeness.h"

#include "gpu/core/cpu.h"
#include "gpu/core/host-memory.h"
#include "gpu/count/field.h"

/* Lengths are in radii of the examples, unless they say otherwise. */
#define CELLS_A_RADIUS 4
#define FINE_SIGMA 0.07
#define LEAST_FINE_PIXELS 0.8
#define MOST_FINE_PIXELS 6.0
#define SOFT_SIGMA 0.3
#define SURROUND_SIGMA 0.8
#define GROUND_REACH 3
#define PEAK_REACH 1
#define PEAK_SIGMA 0.6
#define SHARPENING 0.9f
/* Keeps the filters' sums finite, whatever a file of floats holds. */
#define LARGEST_SIGNAL 1e12f

typedef struct
{
  ScDevice *cpu;
  const ScSamples *samples;
  ScLikeness *likeness;
  int cell;
  float filling; /* for pixels without data */
  ScField signal;
  ScField ground, soft, surround, peak; /* a value a cell */
} Maker;

static void
clear_maker (Maker *maker)
{
  ScField *fields[] = { &maker->signal, &maker->ground, &maker->soft, &maker->surround,
                        &maker->peak };

  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    sc_field_clear (fields[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Maker, clear_maker)

static inline gboolean
read_signal (const Maker *maker, ptrdiff_t pixel, float *signal)
{
  const ScLesson *lesson = &maker->likeness->lesson;
  float color[3];
  gboolean has_data = sc_lesson_read (lesson, maker->samples, pixel, color);

  *signal = sc_clampf ((float) (lesson->weights[0] * color[0] + lesson->weights[1] * color[1]
                                + lesson->weights[2] * color[2]),
                       -LARGEST_SIGNAL, LARGEST_SIGNAL);
  return has_data;
}

static float
average_signal (const Maker *maker)
{
  ptrdiff_t pixels = sc_index (0, maker->samples->height, maker->samples->width), count = 0;
  double sum = 0;
  float signal;

  for (ptrdiff_t pixel = 0; pixel < pixels; pixel += 1 + pixels / 10007)
    if (read_signal (maker, pixel, &signal))
      {
        sum += signal;
        count++;
      }
  return (float) (sum / (double) MAX (count, 1));
}

static void
project_rows (const void *data, int first, int end)
{
  const Maker *maker = data;
  float *signal = maker->signal.values;

  for (ptrdiff_t pixel = sc_index (0, first, maker->signal.width);
       pixel < sc_index (0, end, maker->signal.width); pixel++)
    if (!read_signal (maker, pixel, &signal[pixel]))
      signal[pixel] = maker->filling;
}

static void
replace (ScField *field, ScField by)
{
  sc_field_clear (field);
  *field = by;
}

/* The ground is an opening: the highest surface that no object can lift. */
static gboolean
survey_cells (Maker *maker, double radius)
{
  ScDevice *cpu = maker->cpu;
  g_auto (ScField) cells = sc_field_shrink (cpu, &maker->signal, maker->cell);
  ScField *ground = &maker->ground;

  *ground = sc_field_blur (cpu, &cells, radius / 2);
  replace (ground, sc_field_erode (cpu, ground, (int) lround (GROUND_REACH * radius)));
  replace (ground, sc_field_dilate (cpu, ground, (int) lround (GROUND_REACH * radius)));
  replace (ground, sc_field_blur (cpu, ground, radius));
  if (ground->values == NULL)
    return FALSE;

  for (ptrdiff_t i = 0; i < sc_index (0, cells.height, cells.width); i++)
    cells.values[i] -= ground->values[i];
  maker->soft = sc_field_blur (cpu, &cells, SOFT_SIGMA * radius);
  maker->surround = sc_field_blur (cpu, &cells, SURROUND_SIGMA * radius);
  maker->peak = sc_field_dilate (cpu, &maker->soft, (int) lround (PEAK_REACH * radius));
  replace (&maker->peak, sc_field_blur (cpu, &maker->peak, PEAK_SIGMA * radius));
  return maker->surround.values != NULL && maker->peak.values != NULL;
}

static inline gint16
to_level (float likeness)
{
  return (gint16) sc_clampf (likeness * SC_LIKENESS_ONE, G_MININT16, G_MAXINT16);
}

static void
finish_rows (const void *data, int first, int end)
{
  const Maker *maker = data;
  const ScLikeness *likeness = maker->likeness;
  const ScSampleFormat *format = &maker->samples->format;
  gboolean may_lack_data =
      format->has_alpha || format->type == SC_SAMPLE_FLOAT || maker->samples->has_no_data;
  int width = likeness->width;
  g_autofree float *ground = g_new (float, width), *surround = g_new (float, width),
                   *soft = g_new (float, width), *peak = g_new (float, width);
  float unused;

  for (int y = first; y < end; y++)
    {
      sc_field_enlarge_row (&maker->ground, maker->cell, y, width, ground);
      sc_field_enlarge_row (&maker->surround, maker->cell, y, width, surround);
      sc_field_enlarge_row (&maker->soft, maker->cell, y, width, soft);
      sc_field_enlarge_row (&maker->peak, maker->cell, y, width, peak);
      for (int x = 0; x < width; x++)
        {
          ptrdiff_t pixel = sc_index (x, y, width);
          float flat = maker->signal.values[pixel] - ground[x];

          likeness->sharp[pixel] = may_lack_data && !read_signal (maker, pixel, &unused)
                                       ? G_MININT16
                                       : to_level (flat + SHARPENING * (flat - surround[x]));
          likeness->soft[pixel] = to_level (soft[x]);
          likeness->peak[pixel] = to_level (peak[x]);
        }
    }
}

ScLikeness *
sc_likeness_new (ScDevice *cpu, const ScSamples *samples, const ScLesson *lesson)
{
  int width = samples->width, height = samples->height;
  g_autoptr (ScLikeness) likeness = g_new0 (ScLikeness, 1);
  g_auto (Maker) maker = { cpu, samples, likeness, MAX (1, (int) (lesson->radius / CELLS_A_RADIUS)),
                           .signal = sc_field_new (width, height) };

  *likeness = (ScLikeness){ width, height, *lesson };
  if (maker.signal.values == NULL)
    return NULL;
  maker.filling = average_signal (&maker);
  sc_cpu_run_rows (cpu, width, height, project_rows, &maker);
  if (!survey_cells (&maker, lesson->radius / maker.cell))
    return NULL;
  replace (&maker.signal, sc_field_blur (cpu, &maker.signal,
                                         CLAMP (FINE_SIGMA * lesson->radius, LEAST_FINE_PIXELS,
                                                MOST_FINE_PIXELS)));

  likeness->sharp = sc_host_allocate (3 * sizeof (gint16) * width * height);
  if (maker.signal.values == NULL || likeness->sharp == NULL)
    return NULL;
  likeness->soft = likeness->sharp + sc_index (0, height, width);
  likeness->peak = likeness->soft + sc_index (0, height, width);
  sc_cpu_run_rows (cpu, width, height, finish_rows, &maker);
  return g_steal_pointer (&likeness);
}

void
sc_likeness_free (ScLikeness *likeness)
{
  g_free (likeness->sharp);
  g_free (likeness);
}
