#include "gpu/matte/stems.h"

#include <stdlib.h>

#include "gpu/matte/pair-math.h"

#define PROBES_ACROSS 48
#define PROBES (PROBES_ACROSS * PROBES_ACROSS)
/* A backdrop is plain if this share of the background is this near to its median colour. */
#define PLAIN_SHARE 0.7f
#define PLAIN_TOLERANCE 20.0f
#define LEAST_CONTRAST 60.0f
/* Anything thinner is hair, which the band finds. Anything stouter is a shadow or a neighbour. */
#define LEAST_THICKNESS 2.0
#define THICKNESSES_ACROSS_IMAGE 14
#define MOST_THICKNESS_PER_LENGTH 2.0
/* How far along the rim the gap between a stem and the cut is closed. */
#define JOINT_LENGTH 12

typedef struct
{
  int pixel;
  int root; /* where the way to it leaves the rim */
} Step;

typedef struct
{
  const ScEdgeRun *run;
  uint8_t *kinds;
  GArray *steps;
} Strays;

static int
compare_floats (const void *one, const void *other)
{
  return (*(const float *) one > *(const float *) other)
         - (*(const float *) one < *(const float *) other);
}

static float
quantile (float *values, int count, float share)
{
  qsort (values, count, sizeof *values, compare_floats);
  return values[(int) (share * (float) count)];
}

/* Returns how many probes lie on `side`. */
static int
measure_from (ScColor color, const ScColor *probes, int side, float *distances)
{
  int count = 0;

  for (int i = 0; i < PROBES; i++)
    if (probes[i].v[3] == (float) side)
      distances[count++] =
          sqrtf (sc_dot (sc_minus (probes[i], color), sc_minus (probes[i], color)));
  return count;
}

/* Sets the job's backdrop and contrast. Returns FALSE if the background is not plain. */
static gboolean
find_backdrop (const ScEdgeRun *run, ScFindStraysJob *job)
{
  ScColor *on_device = sc_edge_scratch (run, PROBES_ACROSS, PROBES_ACROSS, SC_ELEMENT (ScColor));
  g_autofree ScColor *probes = g_new (ScColor, (gsize) PROBES);
  float values[PROBES];
  int count = 0;

  run->ops->probe_colors (run->device,
                          &(ScProbeColorsJob){ PROBES_ACROSS, PROBES_ACROSS, run->width,
                                               run->height, run->sides, run->image, on_device });
  sc_device_download (run->device, probes, on_device, (gsize) PROBES * sizeof *probes);
  for (int c = 0; c < 3; c++)
    {
      count = 0;
      for (int i = 0; i < PROBES; i++)
        if (probes[i].v[3] == 0)
          values[count++] = probes[i].v[c];
      if (count == 0)
        return FALSE;
      job->backdrop.v[c] = quantile (values, count, 0.5f);
    }
  if (quantile (values, measure_from (job->backdrop, probes, 0, values), PLAIN_SHARE)
      > PLAIN_TOLERANCE)
    return FALSE;

  /* Half of the object's own contrast stands for half of a pixel covered. */
  count = measure_from (job->backdrop, probes, 1, values);
  job->contrast = sc_maxf (count > 0 ? quantile (values, count, 0.5f) / 2 : 0, LEAST_CONTRAST);
  return !sc_device_failed (run->device);
}

/* Of a pixel that is not on the image's border. */
static int
neighbour (const Strays *strays, int pixel, int which)
{
  int place = which < 4 ? which : which + 1;

  return pixel + (place / 3 - 1) * strays->run->width + place % 3 - 1;
}

static gboolean
touches (const Strays *strays, int pixel, int kind)
{
  for (int which = 0; which < 8; which++)
    if (strays->kinds[neighbour (strays, pixel, which)] == kind)
      return TRUE;
  return FALSE;
}

/* Turns the neighbours of the steps from `first` to `end` from one kind to another, and adds them.
 */
static void
spread (const Strays *strays, guint first, guint end, int from, int to)
{
  for (guint i = first; i < end; i++)
    for (int which = 0; which < 8; which++)
      {
        Step step = g_array_index (strays->steps, Step, i);

        step.pixel = neighbour (strays, step.pixel, which);
        if (strays->kinds[step.pixel] == from)
          {
            strays->kinds[step.pixel] = (uint8_t) to;
            g_array_append_val (strays->steps, step);
          }
      }
}

/* Spreads from all steps, ring by ring. */
static void
flood (const Strays *strays, int rings, int from, int to)
{
  for (guint first = 0; rings > 0 && first < strays->steps->len; rings--)
    {
      guint end = strays->steps->len;

      spread (strays, first, end, from, to);
      first = end;
    }
}

/* Lists the patch of loose strays round `pixel`, from where it leaves the rim outwards. */
static void
list_patch (const Strays *strays, int pixel)
{
  guint roots = 0;

  g_array_set_size (strays->steps, 0);
  g_array_append_vals (strays->steps, &(Step){ pixel, pixel }, 1);
  strays->kinds[pixel] = SC_STRAY_LISTED;
  flood (strays, G_MAXINT, SC_STRAY_LOOSE, SC_STRAY_LISTED);
  for (guint i = 0; i < strays->steps->len; i++)
    {
      int root = g_array_index (strays->steps, Step, i).pixel;

      if (touches (strays, root, SC_STRAY_ON_RIM))
        {
          strays->kinds[root] = SC_STRAY_NONE;
          g_array_index (strays->steps, Step, roots++) = (Step){ root, root };
        }
    }
  g_array_set_size (strays->steps, roots);
  flood (strays, G_MAXINT, SC_STRAY_LISTED, SC_STRAY_NONE);
}

static gboolean
is_stem (const Strays *strays)
{
  const ScEdgeRun *run = strays->run;
  int length2 = 0;

  for (guint i = 0; i < strays->steps->len; i++)
    {
      Step step = g_array_index (strays->steps, Step, i);
      int dx = step.pixel % run->width - step.root % run->width,
          dy = step.pixel / run->width - step.root / run->width;

      if (touches (strays, step.pixel, SC_STRAY_BARRED))
        return FALSE;
      length2 = MAX (length2, dx * dx + dy * dy);
    }

  double length = sqrt (length2) + 1, thickness = strays->steps->len / length;
  return length + SC_STRAY_RIM <= run->reach && thickness >= LEAST_THICKNESS
         && thickness <= MOST_THICKNESS_PER_LENGTH * length
         && thickness * THICKNESSES_ACROSS_IMAGE <= MAX (run->width, run->height);
}

/* Returns whether any patch joined the cut. */
static gboolean
adopt_stems (const ScEdgeRun *run, uint8_t *kinds)
{
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (Step));
  const Strays strays = { run, kinds, steps };
  const uint8_t *end = kinds + sc_index (0, run->height, run->width);
  gboolean found = FALSE;

  for (const uint8_t *at = kinds; (at = memchr (at, SC_STRAY_ON_RIM, end - at)) != NULL; at++)
    for (int which = 0; which < 8; which++)
      {
        int pixel = neighbour (&strays, (int) (at - kinds), which);

        if (kinds[pixel] != SC_STRAY_LOOSE)
          continue;
        list_patch (&strays, pixel);
        if (!is_stem (&strays))
          continue;
        for (guint i = 0; i < steps->len; i++)
          kinds[g_array_index (steps, Step, i).pixel] = SC_STRAY_IN_CUT;
        flood (&strays, JOINT_LENGTH, SC_STRAY_ON_RIM, SC_STRAY_IN_CUT);
        found = TRUE;
      }
  return found;
}

void
sc_stems_restore (ScEdgeRun *run)
{
  ScFindStraysJob job = {
    run->width, run->height, { run->sides, run->seeds, run->hints }, run->image
  };
  gsize size = (gsize) run->width * run->height;

  if (run->is_all_hinted || !find_backdrop (run, &job))
    return;

  g_autofree uint8_t *kinds = g_malloc (size);
  job.kinds = sc_edge_scratch (run, run->width, run->height, SC_ELEMENT (uint8_t));
  run->ops->find_strays (run->device, &job);
  sc_device_download (run->device, kinds, job.kinds, size);
  if (!adopt_stems (run, kinds))
    return;

  for (gsize pixel = 0; pixel < size; pixel++)
    kinds[pixel] = kinds[pixel] == SC_STRAY_IN_CUT;
  sc_device_upload (run->device, job.kinds, kinds, size);
  run->sides.cut = job.kinds;
}
