/* Goldberg and Tarjan's push-relabel ("A New Approach to the Maximum-Flow Problem", 1988) on tiles,
 * the highest first, so that its flow gathers the rest. As on the GPU, the solve ends when a global
 * relabel finds no excess that can reach the background. */
#include "gpu/maxflow/preflow.h"

#include <math.h>

#include "gpu/core/buffer.h"
#include "gpu/core/cpu.h"
#include "gpu/maxflow/edges.h"
#include "gpu/maxflow/heights.h"

/* Excess that is shut in would rise without end, so a tile's pixels may rise this often each
 * between two global relabels. The fewer tiles are at work, the more they get. */
#define RISES_PER_PIXEL 0.7

#define STRAIGHT_DIRECTIONS 0x55u

SC_VECTORIZED static void
read_graph_rows (const void *data, int first, int end)
{
  const ScPreflow preflow = *(const ScPreflow *) data;
  const ScMaxflowJob *graph = &preflow.graph;

  for (int y = first - 1; y < end - 1; y++)
    {
      ptrdiff_t row = sc_index (0, y, preflow.pitch);

      memset (preflow.height + row - 1, 0, preflow.pitch * sizeof *preflow.height);
      memset (preflow.open + row - 1, 0, preflow.pitch);
      for (int x = 0; y >= 0 && y < graph->height && x < graph->width; x++)
        {
          unsigned open = 0;

          preflow.excess[row + x] = sc_read_excess (graph, x, y, &open);
          preflow.open[row + x] = open;
        }
    }
}

SC_VECTORIZED static void
find_inbound_rows (const void *data, int first, int end)
{
  const ScPreflow preflow = *(const ScPreflow *) data;

  for (int y = first; y < end; y++)
    {
      ptrdiff_t row = sc_index (0, y, preflow.pitch);

      SC_INDEPENDENT
      for (ptrdiff_t cell = row; cell < row + preflow.graph.width; cell++)
        {
          uint8_t inbound = 0;

          SC_UNROLL
          for (int direction = 0; direction < SC_DIRECTIONS; direction++)
            inbound |= preflow.open[cell + sc_preflow_step (&preflow, sc_opposite (direction))]
                       & 1 << direction;
          preflow.inbound[cell] = (uint8_t) (inbound << 4 | inbound >> 4);
        }
    }
}

/* Holds each of a tile's pixels once, and those on its rim twice more as errands. */
#define RING_SLOTS (2 * SC_ROTA_TILE_PIXELS)

typedef struct
{
  ScSpot ring[RING_SLOTS];
  guint head, tail;
  GArray *left;
  int32_t rises_left;
} Active;

SC_INLINE void
push (const ScPreflow *preflow, Active *active, ScSpot spot, int direction)
{
  ScSpot there = sc_spot_beside (spot, direction);
  ptrdiff_t from = sc_preflow_cell (preflow, spot), to = sc_preflow_cell (preflow, there);
  int32_t pixel = sc_spot_y (spot) * preflow->graph.width + sc_spot_x (spot),
          neighbour = sc_spot_y (there) * preflow->graph.width + sc_spot_x (there);
  int32_t room = sc_residual (&preflow->graph, pixel, neighbour, direction),
          amount = sc_min (room, preflow->excess[from]), had = preflow->excess[to];
  unsigned fills = amount == room, activates = (had <= 0) & (had + amount > 0);

  sc_add_flow (&preflow->graph, pixel, neighbour, direction, amount);
  preflow->excess[from] -= amount;
  preflow->excess[to] += amount;
  preflow->inbound[from] |= 1u << direction;
  preflow->open[to] |= 1u << sc_opposite (direction);
  preflow->open[from] &= ~(fills << direction);
  preflow->inbound[to] &= ~(fills << sc_opposite (direction));
  if (sc_spots_share_tile (spot, there))
    {
      active->ring[active->tail % RING_SLOTS] = there;
      active->tail += activates;
    }
  else if (activates || had + amount == 0) /* a tile must hear of a drain that it has lost */
    g_array_append_vals (active->left, &(ScErrand){ there, -preflow->height[to] }, 1);
}

SC_INLINE void
read_heights_around (const ScPreflow *preflow, ScSpot spot, int32_t around[SC_DIRECTIONS])
{
  const int32_t *height = preflow->height + sc_preflow_cell (preflow, spot);

  SC_UNROLL
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    around[direction] = height[sc_preflow_step (preflow, direction)];
  if ((sc_spot_x (spot) + 1) % SC_ROTA_TILE > 1 && (sc_spot_y (spot) + 1) % SC_ROTA_TILE > 1)
    return;
  SC_UNROLL
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    if (around[direction] != SC_DEAD
        && !sc_spots_share_tile (spot, sc_spot_beside (spot, direction)))
      around[direction] += SC_TOLL;
}

/* Moves a pixel's excess downhill. Straight edges are the wider ones, so they come first. */
SC_INLINE void
discharge (const ScPreflow *preflow, Active *active, ScSpot spot)
{
  ptrdiff_t cell = sc_preflow_cell (preflow, spot);
  int32_t around[SC_DIRECTIONS];

  read_heights_around (preflow, spot, around);
  while (preflow->excess[cell] > 0 && preflow->height[cell] != SC_DEAD)
    {
      unsigned downhill = 0;
      int32_t lowest = SC_DEAD - 1;

      SC_UNROLL
      for (int direction = 0; direction < SC_DIRECTIONS; direction++)
        downhill |= (unsigned) (around[direction] < preflow->height[cell]) << direction;
      for (unsigned ways; (ways = downhill & preflow->open[cell]) != 0;)
        {
          push (preflow, active, spot,
                sc_lowest_bit (ways & STRAIGHT_DIRECTIONS ? ways & STRAIGHT_DIRECTIONS : ways));
          if (preflow->excess[cell] == 0)
            return;
        }
      if (active->rises_left == 0)
        return;

      SC_UNROLL
      for (int direction = 0; direction < SC_DIRECTIONS; direction++)
        lowest = sc_min (lowest, around[direction]
                                     | (SC_DEAD & ((preflow->open[cell] >> direction & 1) - 1)));
      preflow->height[cell] = lowest + 1;
      active->rises_left--;
    }
}

static void
list_excess (const ScPreflow *preflow, ScVisit *visit)
{
  ScRect area = visit->area;
  ScErrand *errands = (ScErrand *) g_array_set_size (visit->errands, SC_ROTA_TILE_PIXELS)->data;
  guint count = 0;

  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      {
        ptrdiff_t cell = sc_index (x, y, preflow->pitch);

        errands[count] = (ScErrand){ sc_spot (x, y), -preflow->height[cell] };
        count += (preflow->excess[cell] > 0) & (preflow->height[cell] != SC_DEAD);
      }
  g_array_set_size (visit->errands, count);
}

static void
discharge_tile (void *data, ScVisit *visit)
{
  const ScPreflow preflow = *(const ScPreflow *) data;
  ScPreflowTile *tile = &preflow.tiles[visit->tile];
  Active active;

  if (visit->is_first && tile->highest > 0)
    list_excess (&preflow, visit);
  sc_visit_sort_errands (visit);
  active.left = visit->left;
  active.rises_left = tile->rises_left;
  for (active.head = active.tail = 0; active.tail < visit->errands->len; active.tail++)
    active.ring[active.tail] = g_array_index (visit->errands, ScErrand, active.tail).spot;
  while (active.head != active.tail)
    discharge (&preflow, &active, active.ring[active.head++ % RING_SLOTS]);
  tile->rises_left = active.rises_left;
  tile->is_changed = TRUE;
}

/* Wants the tiles with excess that can reach a drain, and returns how many they are. */
static int
start_wave (const ScPreflow *preflow)
{
  int tiles = sc_rota_count_tiles (preflow->rota), searched = 0, active = 0;

  for (int index = 0; index < tiles; index++)
    {
      const ScPreflowTile *tile = &preflow->tiles[index];

      searched += !tile->all_dead && !tile->all_drains;
      active += tile->highest > 0;
      if (tile->highest > 0)
        sc_rota_want (preflow->rota, index, -tile->highest);
    }

  double rises = RISES_PER_PIXEL * SC_ROTA_TILE_PIXELS * sqrt ((double) searched / MAX (active, 1));

  for (int index = 0; index < tiles; index++)
    preflow->tiles[index].rises_left = (int32_t) rises;
  return active;
}

static gboolean
run_phases (ScPreflow *preflow, const ScWatch *watch)
{
  double tiles = sc_rota_count_tiles (preflow->rota), done = 0;

  for (;;)
    {
      ScWatchPart part;

      if (!sc_preflow_relabel (preflow, sc_watch_part (&part, watch, done, done)))
        return FALSE;

      int active = start_wave (preflow);
      if (active == 0)
        return TRUE;

      /* Each phase ends the work of about the same share of the tiles. */
      done = MAX (done, 1 - log (active + 1) / log (tiles + 1));
      if (!sc_rota_run (preflow->rota, discharge_tile, preflow, &part.watch))
        return FALSE;
    }
}

typedef struct
{
  const ScPreflow *preflow;
  ScSum *value;
} ReadCutJob;

static void
read_cut_rows (const void *data, int first, int end)
{
  const ReadCutJob *job = data;
  const ScPreflow preflow = *job->preflow;
  int64_t value = 0;

  for (int y = first; y < end; y++)
    for (int x = 0; x < preflow.graph.width; x++)
      {
        ptrdiff_t pixel = sc_index (x, y, preflow.graph.width),
                  cell = sc_index (x, y, preflow.pitch);

        preflow.graph.mask[pixel] = preflow.height[cell] == SC_DEAD ? 255 : 0;
        value += sc_flow_value_share (preflow.graph.terminal[pixel], preflow.excess[cell]);
      }
  sc_atomic_add (job->value, value);
}

ScSolveStatus
sc_preflow_solve (ScDevice *device, const ScMaxflowJob *job, const ScWatch *watch, int64_t *value)
{
  int pitch = job->width + 2, rows = job->height + 2;
  g_autoptr (ScBuffer) numbers = sc_buffer_new (device, pitch, rows, 2, SC_ELEMENT (int32_t));
  g_autoptr (ScBuffer) sets = sc_buffer_new (device, pitch, rows, 2, SC_ELEMENT (uint8_t));
  if (sc_device_failed (device))
    return SC_SOLVE_STOPPED;

  g_autoptr (ScRota) rota = sc_rota_new (device, job->width, job->height);
  g_autofree ScPreflowTile *tiles = g_new0 (ScPreflowTile, sc_rota_count_tiles (rota));
  ScPreflow preflow = {
    .device = device,
    .graph = *job,
    .rota = rota,
    .tiles = tiles,
    .pitch = pitch,
    .height = (int32_t *) numbers->data + sc_index (1, 1, pitch),
    .excess = (int32_t *) numbers->data + sc_index (1, rows + 1, pitch),
    .open = (uint8_t *) sets->data + sc_index (1, 1, pitch),
    .inbound = (uint8_t *) sets->data + sc_index (1, rows + 1, pitch),
  };
  ScSum sum = 0;

  sc_cpu_run_rows (device, pitch, rows, read_graph_rows, &preflow);
  sc_cpu_run_rows (device, job->width, job->height, find_inbound_rows, &preflow);
  if (!run_phases (&preflow, watch))
    return SC_SOLVE_STOPPED;
  sc_cpu_run_rows (device, job->width, job->height, read_cut_rows, &(ReadCutJob){ &preflow, &sum });
  *value = (int64_t) sum;
  return SC_SOLVE_DONE;
}
