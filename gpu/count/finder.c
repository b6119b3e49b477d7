#include "gpu/count/finder.h"

#include "gpu/core/cpu.h"
#include "gpu/count/clump.h"

#define BAND_ROWS 32
#define CLUMPS_A_CHUNK 16
/* An outline lies at this share of the peak nearby. */
#define OUTLINE_SHARE 0.46f
/* That peak is held between these, in examples. The first is for the usual sensitivity. */
#define LOWEST_PEAK 0.55
#define HIGHEST_PEAK 4.0f
/* Of the lowest peak, what an object has to reach somewhere. */
#define FAINTEST_SHARE 0.7
#define SMALLEST_SHARE 0.15
#define CLICK_REACH 3

typedef struct
{
  const ScLikeness *likeness;
  const ScFindSettings *settings;
  float lowest_peak;
  GArray **bands;
  GPtrArray *clumps;
  GPtrArray **parts; /* of each clump */
} Search;

gint64
sc_find_usual_least_area (const ScLesson *lesson)
{
  return MAX (1, (gint64) (SMALLEST_SHARE * sc_lesson_area (lesson)));
}

SC_VECTORIZED static void
mark_row (const ScLikeness *likeness, float lowest_peak, int y, guint8 *restrict inside)
{
  const gint16 *sharp = likeness->sharp + sc_index (0, y, likeness->width),
               *peak = likeness->peak + sc_index (0, y, likeness->width);
  float highest = HIGHEST_PEAK * SC_LIKENESS_ONE;
  int width = likeness->width;

  for (int x = 0; x < width; x++)
    inside[x] = (float) sharp[x] > OUTLINE_SHARE * sc_clampf (peak[x], lowest_peak, highest);
}

static void
trace_bands (const void *data, int first, int end)
{
  const Search *search = data;
  int width = search->likeness->width;
  g_autofree guint8 *inside = g_new0 (guint8, width + 1);

  for (int band = first; band < end; band++)
    {
      search->bands[band] = sc_spans_new ();
      for (int y = band * BAND_ROWS; y < MIN ((band + 1) * BAND_ROWS, search->likeness->height);
           y++)
        {
          mark_row (search->likeness, search->lowest_peak, y, inside);
          for (guint8 *left, *right = inside;
               (left = memchr (right, TRUE, inside + width - right)) != NULL;)
            {
              right = memchr (left, FALSE, inside + width + 1 - left);
              sc_spans_add (search->bands[band], y, (int) (left - inside), (int) (right - inside));
            }
        }
    }
}

static GPtrArray *
find_clumps (ScDevice *cpu, Search *search)
{
  int n_bands = sc_div_up (search->likeness->height, BAND_ROWS);
  g_autofree GArray **bands = search->bands = g_new0 (GArray *, n_bands);
  GArray *spans = sc_spans_new ();

  sc_cpu_run (cpu, n_bands, 1, trace_bands, search);
  for (int band = 0; band < n_bands; band++)
    {
      g_array_append_vals (spans, bands[band]->data, bands[band]->len);
      g_array_unref (bands[band]);
    }

  g_autoptr (ScRegion) all = sc_region_new (spans);
  return sc_region_split (all);
}

static gboolean
stands_out (const Search *search, const ScRegion *region)
{
  const ScLikeness *likeness = search->likeness;
  int faintest = (int) (FAINTEST_SHARE * search->lowest_peak);

  for (const ScSpan *span = region->spans; span < region->spans + region->n_spans; span++)
    for (int x = span->left; x < span->end; x++)
      if (likeness->soft[sc_index (x, span->y, likeness->width)] >= faintest)
        return TRUE;
  return FALSE;
}

static gboolean
is_wanted (const Search *search, const ScRegion *region)
{
  const ScFindSettings *settings = search->settings;

  return region->area >= settings->least_area && region->area <= settings->most_area
         && !(settings->drop_border
              && sc_region_is_on_border (region, search->likeness->width, search->likeness->height))
         && stands_out (search, region);
}

static void
split_clumps (const void *data, int first, int end)
{
  const Search *search = data;

  for (int i = first; i < end; i++)
    {
      GPtrArray *parts = search->parts[i] =
          sc_clump_split (search->likeness, search->clumps->pdata[i], search->settings->splitting);

      for (guint part = parts != NULL ? parts->len : 0; part-- > 0;)
        if (!is_wanted (search, parts->pdata[part]))
          g_ptr_array_remove_index_fast (parts, part);
    }
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const ScSpan *one = (*(ScRegion *const *) first)->spans,
               *other = (*(ScRegion *const *) second)->spans;

  return one->y != other->y ? one->y - other->y : one->left - other->left;
}

GPtrArray *
sc_find_all (ScDevice *cpu, const ScLikeness *likeness, const ScFindSettings *settings)
{
  Search search = { likeness, settings,
                    (float) (SC_LIKENESS_ONE * LOWEST_PEAK
                             * pow (5, 1 - 2 * settings->sensitivity)) };
  g_autoptr (GPtrArray) clumps = search.clumps = find_clumps (cpu, &search);
  g_autofree GPtrArray **parts = search.parts = g_new0 (GPtrArray *, clumps->len);
  g_autoptr (GPtrArray) finds = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_region_unref);
  gboolean is_whole = TRUE;

  sc_cpu_run (cpu, (int) clumps->len, CLUMPS_A_CHUNK, split_clumps, &search);
  for (guint i = 0; i < clumps->len; i++)
    if (parts[i] != NULL)
      g_ptr_array_extend_and_steal (finds, parts[i]);
    else
      is_whole = FALSE;
  g_ptr_array_sort (finds, compare_places);
  return is_whole ? g_steal_pointer (&finds) : NULL;
}

static ScRegion *
pick_at (const GPtrArray *regions, int x, int y)
{
  for (guint i = 0; regions != NULL && i < regions->len; i++)
    if (sc_region_contains (regions->pdata[i], x, y))
      return sc_region_ref (regions->pdata[i]);
  return NULL;
}

/* The pixels near (x, y) that are connected to it, and above `level`. */
static ScRegion *
grow (const ScLikeness *likeness, int x, int y, double reach, int level, const ScRegion *taken)
{
  GArray *spans = sc_spans_new ();

  for (int row = MAX (y - (int) reach, 0); row <= MIN (y + (int) reach, likeness->height - 1);
       row++)
    for (int column = MAX (x - (int) reach, 0);
         column <= MIN (x + (int) reach, likeness->width - 1); column++)
      if (hypot (column - x, row - y) <= reach
          && (likeness->sharp[sc_index (column, row, likeness->width)] > level
              || (column == x && row == y)))
        sc_spans_add (spans, row, column, column + 1);

  g_autoptr (ScRegion) near = sc_region_new (spans);
  g_autoptr (ScRegion) free = sc_region_subtract (near, taken);
  g_autoptr (GPtrArray) patches = sc_region_split (free);
  return pick_at (patches, x, y);
}

ScRegion *
sc_find_at (const ScLikeness *likeness, int x, int y, const ScRegion *taken)
{
  const ScLesson *lesson = &likeness->lesson;
  int own = likeness->soft[sc_index (x, y, likeness->width)];
  g_autoptr (ScRegion) patch = grow (likeness, x, y, CLICK_REACH * lesson->radius,
                                     (int) (OUTLINE_SHARE * (float) own), taken);

  if (patch == NULL)
    return NULL;

  g_autoptr (GPtrArray) parts = sc_clump_split (likeness, patch, 0.5);
  g_autoptr (ScRegion) part = pick_at (parts, x, y);

  /* A patch that fills half of the reach has no outline of its own. */
  if (part != NULL && part->area >= sc_find_usual_least_area (lesson)
      && (double) patch->area < CLICK_REACH * CLICK_REACH * sc_lesson_area (lesson) / 2)
    return sc_region_subtract (part, taken);
  return grow (likeness, x, y, lesson->radius, G_MININT16, taken);
}
