#include "gpu/maxflow/rota.h"

#include "gpu/core/cpu.h"

#define VISITS_PER_LOOK 64
#define RADIX_BITS 8
#define RADIX (1 << RADIX_BITS)

typedef struct
{
  GArray *errands; /* may be NULL */
  int32_t rank;    /* of the most urgent wish */
  int last_run;    /* that visited it */
  int busy_around; /* visits to it or beside it; the last to end renews its wish */
  gboolean is_wanted;
} Tile;

typedef struct
{
  int32_t rank, tile;
} Wish;

struct ScRota
{
  ScDevice *device;
  int width, height, columns, rows;

  ScVisitFunc func;
  void *data;
  const ScWatch *watch;

  GMutex lock; /* guards all that follows */
  GCond visit_over;
  Tile *tiles;
  GArray *wishes; /* a heap of Wish, of which some are out of date */
  int run, busy;
  gboolean cancelled;
};

ScRota *
sc_rota_new (ScDevice *device, int width, int height)
{
  ScRota *rota = g_new (ScRota, 1);

  *rota = (ScRota){ device, width, height, sc_div_up (width, SC_ROTA_TILE),
                    sc_div_up (height, SC_ROTA_TILE) };
  rota->tiles = g_new0 (Tile, sc_rota_count_tiles (rota));
  rota->wishes = g_array_new (FALSE, FALSE, sizeof (Wish));
  g_mutex_init (&rota->lock);
  g_cond_init (&rota->visit_over);
  return rota;
}

void
sc_rota_free (ScRota *rota)
{
  for (int tile = 0; tile < sc_rota_count_tiles (rota); tile++)
    g_clear_pointer (&rota->tiles[tile].errands, g_array_unref);
  g_free (rota->tiles);
  g_array_unref (rota->wishes);
  g_cond_clear (&rota->visit_over);
  g_mutex_clear (&rota->lock);
  g_free (rota);
}

int
sc_rota_count_tiles (const ScRota *rota)
{
  return rota->columns * rota->rows;
}

ScRect
sc_rota_get_area (const ScRota *rota, int tile)
{
  int x = tile % rota->columns * SC_ROTA_TILE, y = tile / rota->columns * SC_ROTA_TILE;

  return (ScRect){ x, y, MIN (SC_ROTA_TILE, rota->width - x),
                   MIN (SC_ROTA_TILE, rota->height - y) };
}

int
sc_rota_list_around (const ScRota *rota, int tile, int around[9])
{
  int column = tile % rota->columns, row = tile / rota->columns, count = 0;

  for (int y = MAX (row - 1, 0); y <= MIN (row + 1, rota->rows - 1); y++)
    for (int x = MAX (column - 1, 0); x <= MIN (column + 1, rota->columns - 1); x++)
      around[count++] = y * rota->columns + x;
  return count;
}

static void
push_wish (GArray *wishes, Wish wish)
{
  guint place = wishes->len;
  Wish *heap = (Wish *) g_array_set_size (wishes, place + 1)->data;

  for (; place > 0 && heap[(place - 1) / 2].rank > wish.rank; place = (place - 1) / 2)
    heap[place] = heap[(place - 1) / 2];
  heap[place] = wish;
}

static Wish
pop_wish (GArray *wishes)
{
  Wish *heap = (Wish *) wishes->data, first = heap[0], last = heap[wishes->len - 1];
  guint count = wishes->len - 1, place = 0;

  for (guint child = 1; child < count; place = child, child = 2 * child + 1)
    {
      child += child + 1 < count && heap[child + 1].rank < heap[child].rank;
      if (heap[child].rank >= last.rank)
        break;
      heap[place] = heap[child];
    }
  heap[place] = last;
  g_array_set_size (wishes, count);
  return first;
}

void
sc_rota_want (ScRota *rota, int tile, int32_t rank)
{
  Tile *wanted = &rota->tiles[tile];

  if (wanted->is_wanted && wanted->rank <= rank)
    return;
  wanted->is_wanted = TRUE;
  wanted->rank = rank;
  if (wanted->busy_around == 0)
    push_wish (rota->wishes, (Wish){ rank, tile });
}

static void
count_busy (ScRota *rota, int tile, int change)
{
  int around[9];

  rota->busy += change;
  for (int i = sc_rota_list_around (rota, tile, around) - 1; i >= 0; i--)
    {
      Tile *near = &rota->tiles[around[i]];

      near->busy_around += change;
      if (near->busy_around == 0 && near->is_wanted)
        push_wish (rota->wishes, (Wish){ near->rank, around[i] });
    }
}

/* With the lock held. Returns FALSE when the run is over. */
static gboolean
begin_visit (ScRota *rota, ScVisit *visit)
{
  while (!rota->cancelled && (rota->wishes->len > 0 || rota->busy > 0))
    {
      if (rota->wishes->len == 0)
        {
          g_cond_wait (&rota->visit_over, &rota->lock);
          continue;
        }

      Wish wish = pop_wish (rota->wishes);
      Tile *tile = &rota->tiles[wish.tile];
      if (!tile->is_wanted || tile->busy_around > 0 || tile->rank != wish.rank)
        continue;

      visit->tile = wish.tile;
      visit->area = sc_rota_get_area (rota, wish.tile);
      visit->is_first = tile->last_run != rota->run;
      tile->last_run = rota->run;
      tile->is_wanted = FALSE;
      count_busy (rota, wish.tile, 1);
      if (rota->wishes->len > 0)
        g_cond_signal (&rota->visit_over);
      return TRUE;
    }
  g_cond_broadcast (&rota->visit_over);
  return FALSE;
}

static int
tile_of (const ScRota *rota, ScSpot spot)
{
  return sc_spot_y (spot) / SC_ROTA_TILE * rota->columns + sc_spot_x (spot) / SC_ROTA_TILE;
}

static void
take_errands (ScRota *rota, ScVisit *visit)
{
  GArray *waiting = rota->tiles[visit->tile].errands;

  g_array_set_size (visit->errands, 0);
  g_array_set_size (visit->left, 0);
  if (waiting == NULL)
    return;
  g_array_append_vals (visit->errands, waiting->data, waiting->len);
  g_array_set_size (waiting, 0);
}

/* With the lock held. */
static void
end_visit (ScRota *rota, const ScVisit *visit)
{
  const ScErrand *left = (const ScErrand *) visit->left->data;

  for (guint first = 0, end = 0; first < visit->left->len; first = end)
    {
      int tile = tile_of (rota, left[first].spot);
      GArray **errands = &rota->tiles[tile].errands;

      for (; end < visit->left->len && sc_spots_share_tile (left[end].spot, left[first].spot);
           end++)
        sc_rota_want (rota, tile, left[end].rank);
      if (*errands == NULL)
        *errands = g_array_new (FALSE, FALSE, sizeof (ScErrand));
      g_array_append_vals (*errands, left + first, end - first);
    }
  count_busy (rota, visit->tile, -1);
}

static void
work (const void *data, int first G_GNUC_UNUSED, int end G_GNUC_UNUSED)
{
  ScRota *rota = (ScRota *) data;
  g_autoptr (GArray) errands = g_array_new (FALSE, FALSE, sizeof (ScErrand));
  g_autoptr (GArray) left = g_array_copy (errands);
  g_autoptr (GArray) spare = g_array_copy (errands);
  ScVisit visit = { .errands = errands, .left = left, .spare = spare };

  g_mutex_lock (&rota->lock);
  for (unsigned visits = 1; begin_visit (rota, &visit); visits++)
    {
      g_mutex_unlock (&rota->lock);
      take_errands (rota, &visit);
      rota->func (rota->data, &visit);

      gboolean cancels = visits % VISITS_PER_LOOK == 0 && !sc_watch_proceed (rota->watch, 0);

      g_mutex_lock (&rota->lock);
      rota->cancelled |= cancels;
      end_visit (rota, &visit);
    }
  g_mutex_unlock (&rota->lock);
}

gboolean
sc_rota_run (ScRota *rota, ScVisitFunc func, void *data, const ScWatch *watch)
{
  rota->func = func;
  rota->data = data;
  rota->watch = watch;
  rota->run++;
  rota->cancelled |= !sc_watch_proceed (watch, 0);
  sc_cpu_run (rota->device, rota->device->info.processors, 1, work, rota);
  return !rota->cancelled && !sc_device_failed (rota->device);
}

/* A radix sort: the ranks in a tile are close, so one pass is usually enough. */
void
sc_visit_sort_errands (ScVisit *visit)
{
  guint count = visit->errands->len;
  ScErrand *from = (ScErrand *) visit->errands->data,
           *to = (ScErrand *) g_array_set_size (visit->spare, count)->data;
  int32_t lowest = INT32_MAX, highest = INT32_MIN;

  for (guint i = 0; i < count; i++)
    {
      lowest = MIN (lowest, from[i].rank);
      highest = MAX (highest, from[i].rank);
    }
  for (int shift = 0; count > 1 && ((int64_t) highest - lowest) >> shift != 0; shift += RADIX_BITS)
    {
      guint starts[RADIX + 1] = { 0 };

      for (guint i = 0; i < count; i++)
        starts[((from[i].rank - lowest) >> shift) % RADIX + 1]++;
      for (int digit = 1; digit < RADIX; digit++)
        starts[digit] += starts[digit - 1];
      for (guint i = 0; i < count; i++)
        to[starts[((from[i].rank - lowest) >> shift) % RADIX]++] = from[i];
      memcpy (from, to, count * sizeof *from);
    }
}
