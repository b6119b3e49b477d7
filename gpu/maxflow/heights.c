/* A search from the drains, breadth first within each tile. A tile that
 * learns of a shorter way later corrects itself. */
#include "gpu/maxflow/heights.h"

#include "gpu/core/cpu.h"
#include "gpu/maxflow/edges.h"

#define TILES_PER_CHUNK 8

SC_VECTORIZED static void
forget_heights (const void *data, int first, int end)
{
  const ScPreflow *preflow = data;

  for (int index = first; index < end; index++)
    {
      ScPreflowTile *tile = &preflow->tiles[index];
      ScRect area = sc_rota_get_area (preflow->rota, index);
      int drains = 0;

      if (tile->all_dead || (tile->all_drains && !tile->is_changed))
        continue;
      for (int y = area.y; y < area.y + area.height; y++)
        {
          const int32_t *excess = preflow->excess + sc_index (area.x, y, preflow->pitch);
          int32_t *height = preflow->height + sc_index (area.x, y, preflow->pitch);

          for (int x = 0; x < area.width; x++)
            {
              drains += excess[x] < 0;
              height[x] = excess[x] < 0 ? 0 : SC_DEAD;
            }
        }
      *tile = (ScPreflowTile){ drains > 0, drains == area.width * area.height };
    }
}

static gboolean
borders_other_pixels (const ScPreflow *preflow, int tile)
{
  int around[9];

  for (int i = sc_rota_list_around (preflow->rota, tile, around) - 1; i >= 0; i--)
    if (!preflow->tiles[around[i]].all_drains)
      return TRUE;
  return FALSE;
}

/* A pixel enters it once, and there is room to write one past the end. */
typedef struct
{
  ScErrand items[SC_ROTA_TILE_PIXELS + 1];
  guint head, tail;
} Front;

/* Drains among drains have nothing to tell. */
static void
start_from_drains (const ScPreflow *preflow, ScRect area, Front *front)
{
  guint tail = 0;

  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      {
        const int32_t *height = preflow->height + sc_index (x, y, preflow->pitch);
        int32_t around = 0;

        SC_UNROLL
        for (int direction = 0; direction < SC_DIRECTIONS; direction++)
          around |= height[sc_preflow_step (preflow, direction)];
        front->items[tail] = (ScErrand){ sc_spot (x, y), 0 };
        tail += (*height == 0) & (around != 0);
      }
  front->tail = tail;
}

SC_INLINE void
lower_neighbours (const ScPreflow *preflow, ScErrand from, Front *front, GArray *left)
{
  ptrdiff_t cell = sc_preflow_cell (preflow, from.spot);
  int32_t *height = preflow->height + cell;
  unsigned higher = 0;

  SC_UNROLL
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    higher |= (unsigned) (height[sc_preflow_step (preflow, direction)] > from.rank + 1)
              << direction;
  for (higher &= preflow->inbound[cell]; higher != 0;)
    {
      int direction = sc_pop_direction (&higher);
      int32_t *there = height + sc_preflow_step (preflow, direction);
      ScErrand to = { sc_spot_beside (from.spot, direction), from.rank + 1 };

      if (sc_spots_share_tile (from.spot, to.spot))
        {
          *there = to.rank;
          front->items[front->tail++] = to;
        }
      else if (*there > to.rank + SC_TOLL)
        {
          *there = to.rank += SC_TOLL;
          g_array_append_val (left, to);
        }
    }
}

/* An errand is a pixel that another tile has lowered to its rank. */
static void
search_tile (void *data, ScVisit *visit)
{
  const ScPreflow preflow = *(const ScPreflow *) data;
  Front front;

  front.head = front.tail = 0;
  if (visit->is_first && preflow.tiles[visit->tile].has_drain)
    start_from_drains (&preflow, visit->area, &front);
  sc_visit_sort_errands (visit);

  const ScErrand *errands = (const ScErrand *) visit->errands->data;

  for (guint next = 0, count = visit->errands->len; front.head < front.tail || next < count;)
    {
      gboolean joins =
          next < count
          && (front.head == front.tail || errands[next].rank <= front.items[front.head].rank);
      ScErrand from = joins ? errands[next++] : front.items[front.head++];

      if (preflow.height[sc_preflow_cell (&preflow, from.spot)] == from.rank)
        lower_neighbours (&preflow, from, &front, visit->left);
    }
}

SC_VECTORIZED static void
find_highest (const void *data, int first, int end)
{
  const ScPreflow *preflow = data;

  for (int index = first; index < end; index++)
    {
      ScPreflowTile *tile = &preflow->tiles[index];
      ScRect area = sc_rota_get_area (preflow->rota, index);
      int32_t highest = 0, lowest = SC_DEAD;

      if (tile->all_dead || tile->all_drains)
        continue;
      for (int y = area.y; y < area.y + area.height; y++)
        {
          const int32_t *excess = preflow->excess + sc_index (area.x, y, preflow->pitch),
                        *height = preflow->height + sc_index (area.x, y, preflow->pitch);

          for (int x = 0; x < area.width; x++)
            {
              lowest = sc_min (lowest, height[x]);
              highest = sc_max (highest, height[x] & -((excess[x] > 0) & (height[x] != SC_DEAD)));
            }
        }
      tile->highest = highest;
      tile->all_dead = lowest == SC_DEAD;
    }
}

gboolean
sc_preflow_relabel (ScPreflow *preflow, const ScWatch *watch)
{
  int tiles = sc_rota_count_tiles (preflow->rota);

  sc_cpu_run (preflow->device, tiles, TILES_PER_CHUNK, forget_heights, preflow);
  for (int tile = 0; tile < tiles; tile++)
    if (preflow->tiles[tile].has_drain && borders_other_pixels (preflow, tile))
      sc_rota_want (preflow->rota, tile, 0);
  if (!sc_rota_run (preflow->rota, search_tile, preflow, watch))
    return FALSE;
  sc_cpu_run (preflow->device, tiles, TILES_PER_CHUNK, find_highest, preflow);
  return TRUE;
}
