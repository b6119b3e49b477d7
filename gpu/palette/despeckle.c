/* Bands of rows are cleaned apart, on all threads. A pass over the whole picture, which by then has
 * few runs, takes the islands that touch a seam. Bands have a fixed height, so the number of
 * threads changes no pixel. */
#include "config.h"

#include "gpu/palette/despeckle.h"

#include <glib/gi18n-lib.h>

#include "gpu/core/cpu.h"
#include "gpu/core/host-memory.h"
#include "gpu/palette/islands.h"
#include "gpu/palette/palette.h"

#define BAND_ROWS 128
#define ISLANDS_PER_WATCH 16384
#define HIDDEN SC_MAX_COLORS

typedef enum
{
  WORKING,
  CANCELLED,
  OUT_OF_MEMORY,
} State;

typedef struct
{
  int width, height;
  uint8_t *indices;
  const uint8_t *opacities; /* may be NULL */
  int least_opacity;        /* of the pixels that take part */
  int least_area;
  uint16_t *plane; /* the indices, or HIDDEN */
  const ScWatch *watch;
  int *state;
} Job;

typedef struct
{
  int run, length;
} Contact;

typedef struct
{
  ScIslands islands;
  Contact *contacts; /* of the island at hand */
  int n_contacts, room;
  int border[HIDDEN + 1]; /* its length by value; all 0 between islands */
} Cleaner;

static gboolean
proceed (const Job *job)
{
  if (!sc_watch_proceed (job->watch, -1))
    g_atomic_int_compare_and_exchange (job->state, WORKING, CANCELLED);
  return g_atomic_int_get (job->state) == WORKING;
}

static inline void
touch (Cleaner *cleaner, const ScRun *own, int run, int length)
{
  int value = cleaner->islands.runs[run].value;

  if (value == own->value || value == HIDDEN)
    return;
  if (cleaner->n_contacts == cleaner->room)
    {
      cleaner->room = MAX (2 * cleaner->room, 256);
      cleaner->contacts = g_renew (Contact, cleaner->contacts, cleaner->room);
    }
  cleaner->contacts[cleaner->n_contacts++] = (Contact){ run, length };
}

static inline void
touch_row (Cleaner *cleaner, const ScRun *own, int run)
{
  for (int x = own->left; run >= 0 && x < own->end; run++)
    {
      int end = MIN (cleaner->islands.runs[run].end, own->end);

      touch (cleaner, own, run, end - x);
      x = end;
    }
}

static void
list_contacts (Cleaner *cleaner, int island, int width)
{
  int run = island;

  cleaner->n_contacts = 0;
  do
    {
      const ScRun *own = &cleaner->islands.runs[run];

      if (own->left > 0)
        touch (cleaner, own, run - 1, 1);
      if (own->end < width)
        touch (cleaner, own, run + 1, 1);
      touch_row (cleaner, own, own->above);
      touch_row (cleaner, own, own->below);
      run = own->next;
    }
  while (run != island);
}

/* A tie goes to the lower index. */
static int
choose_value (Cleaner *cleaner)
{
  const ScRun *runs = cleaner->islands.runs;
  int *border = cleaner->border, best = HIDDEN;

  for (int i = 0; i < cleaner->n_contacts; i++)
    {
      int value = runs[cleaner->contacts[i].run].value;

      border[value] += cleaner->contacts[i].length;
      if (border[value] > border[best] || (border[value] == border[best] && value < best))
        best = value;
    }
  for (int i = 0; i < cleaner->n_contacts; i++)
    border[runs[cleaner->contacts[i].run].value] = 0;
  return best;
}

/* Returns FALSE for an island without a neighbour. */
static gboolean
absorb (Cleaner *cleaner, int island, int width)
{
  ScRun *runs = cleaner->islands.runs;

  list_contacts (cleaner, island, width);
  if (cleaner->n_contacts == 0)
    return FALSE;

  int value = choose_value (cleaner);
  for (int run = island; runs[run].value != value; run = runs[run].next)
    runs[run].value = value;
  for (int i = 0; i < cleaner->n_contacts; i++)
    if (runs[cleaner->contacts[i].run].value == value)
      sc_islands_join (&cleaner->islands, island, cleaner->contacts[i].run);
  return TRUE;
}

/* Doubling the limit takes small islands first without sorting them. An island that joins an
 * earlier one is past the limit, since that one already was. */
static void
absorb_all (Cleaner *cleaner, const Job *job)
{
  const ScRun *runs = cleaner->islands.runs;
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (int));

  for (int run = 0; run < cleaner->islands.n_runs; run++)
    if (runs[run].parent == run && runs[run].area < job->least_area && runs[run].value != HIDDEN)
      g_array_append_val (list, run);

  int *small = (int *) list->data;
  for (int limit = 2, count = (int) list->len; count > 0; limit = MIN (2 * limit, job->least_area))
    {
      int kept = 0;

      for (int i = 0; i < count; i++)
        {
          const ScRun *first = &runs[small[i]];
          gboolean may_grow = TRUE;

          if (i % ISLANDS_PER_WATCH == ISLANDS_PER_WATCH - 1 && !proceed (job))
            return;
          while (may_grow && first->parent == small[i] && first->area < limit)
            may_grow = absorb (cleaner, small[i], job->width);
          if (may_grow && first->parent == small[i] && first->area < job->least_area)
            small[kept++] = small[i];
        }
      count = kept;
    }
}

/* What touches a seam may go on beyond it, so it counts as large. */
static void
spare_row (ScIslands *islands, int run, int step, int least_area)
{
  for (int y = islands->runs[run].y; run >= 0 && run < islands->n_runs && islands->runs[run].y == y;
       run += step)
    {
      ScRun *first = &islands->runs[sc_islands_find (islands, run)];

      first->area = MAX (first->area, least_area);
    }
}

static void
write_back (const Job *job, const ScIslands *islands, int top)
{
  for (const ScRun *run = islands->runs; run < islands->runs + islands->n_runs; run++)
    {
      ptrdiff_t row = sc_index (0, top + run->y, job->width);

      if (job->plane[row + run->left] == run->value)
        continue;
      for (ptrdiff_t pixel = row + run->left; pixel < row + run->end; pixel++)
        job->plane[pixel] = job->indices[pixel] = (uint8_t) run->value;
    }
}

static void
clean_rows (const Job *job, int top, int end)
{
  Cleaner cleaner = { 0 };
  ScIslands *islands = &cleaner.islands;

  if (!proceed (job))
    return;
  if (!sc_islands_init (islands, job->plane + sc_index (0, top, job->width), job->width, end - top))
    {
      g_atomic_int_set (job->state, OUT_OF_MEMORY);
      return;
    }
  if (top > 0)
    spare_row (islands, 0, 1, job->least_area);
  if (end < job->height)
    spare_row (islands, islands->n_runs - 1, -1, job->least_area);
  absorb_all (&cleaner, job);
  write_back (job, islands, top);
  sc_islands_clear (islands);
  g_free (cleaner.contacts);
}

SC_VECTORIZED static void
clean_bands (const void *data, int first, int end)
{
  const Job job = *(const Job *) data;

  for (int band = first; band < end; band++)
    {
      int top = band * BAND_ROWS, bottom = MIN (top + BAND_ROWS, job.height);

      for (ptrdiff_t pixel = sc_index (0, top, job.width); pixel < sc_index (0, bottom, job.width);
           pixel++)
        job.plane[pixel] = job.opacities != NULL && job.opacities[pixel] < job.least_opacity
                               ? HIDDEN
                               : job.indices[pixel];
      clean_rows (&job, top, bottom);
    }
}

static void
clean (ScDevice *device, const Job *job)
{
  int n_bands = sc_div_up (job->height, BAND_ROWS);

  if (sc_device_is_cpu (device))
    sc_cpu_run (device, n_bands, 1, clean_bands, job);
  else
    {
      ScPool *pool = sc_pool_new (MIN (n_bands, sc_pool_default_threads ()));

      sc_pool_run (pool, n_bands, 1, clean_bands, job);
      sc_pool_free (pool);
    }
  if (n_bands > 1)
    clean_rows (job, 0, job->height);
}

static uint8_t *
fetch_opacities (const ScBuffer *alpha)
{
  ScSampleFormat bytes = { SC_SAMPLE_U8, 1, .white = 255 };
  g_autoptr (ScBuffer) packed = sc_pixels_pack (alpha->device, (ScPicture){ alpha }, NULL,
                                                sc_buffer_bounds (alpha), (ScColor){ 0 }, &bytes);

  return sc_buffer_download (packed);
}

ScBuffer *
sc_despeckle (const ScBuffer *indices, const ScBuffer *alpha, int least_area, const ScWatch *watch)
{
  g_return_val_if_fail (sc_buffer_holds (indices, SC_ELEMENT (uint8_t)), NULL);

  ScDevice *device = indices->device;
  g_autofree uint8_t *cleaned = sc_buffer_download (indices);
  g_autofree uint8_t *opacities = alpha != NULL ? fetch_opacities (alpha) : NULL;
  g_autofree uint16_t *plane = sc_host_allocate (indices->size * sizeof *plane);
  int state = plane != NULL ? WORKING : OUT_OF_MEMORY;
  Job job = { indices->width, indices->height, cleaned, opacities, SC_INKED_OPACITY,
              least_area,     plane,           watch,   &state };

  if (sc_device_failed (device))
    return NULL;
  if (state == WORKING)
    clean (device, &job);

  /* The faint pixels follow. No inked island that is large by now can change with them. */
  job.least_opacity = 1;
  if (state == WORKING && opacities != NULL)
    clean (device, &job);

  if (state == OUT_OF_MEMORY)
    sc_device_fail (device, SC_DEVICE_ERROR_NO_MEMORY, _ ("Not enough memory to despeckle"));
  if (state != WORKING)
    return NULL;
  return sc_buffer_new_from_host (device, job.width, job.height, 1, SC_ELEMENT (uint8_t), cleaned);
}
