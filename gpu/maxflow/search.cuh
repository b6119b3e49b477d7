/* Exact heights inside one tile, given those round it. One warp searches breadth first with a row
 * of bits in each lane, so a level costs a few dozen instructions however wide the front is. */
#pragma once

#include "gpu/maxflow/tiles.cuh"

/* read_beyond(), for all of this lane's ways out of the tile. */
using Surroundings = int[SIDES][WAYS];

/* Heights as Gray codes, with a bitmap for each bit. From one level to the next a single bit
 * changes, so one XOR counts up all of a row's pixels that the search has yet to reach. */
struct TileHeights
{
  Bitmap code[HEIGHT_BITS];
  Bitmap unreached;
  int base; /* the codes count from here */
  int bits; /* that are in use */
};

/* Enough for most tiles. */
constexpr int USUAL_BITS = 7;

/* The search looks whether its front has died only this often. */
constexpr int STRIDE = 4;

static __device__ unsigned
gray_code (unsigned number)
{
  return number ^ number >> 1;
}

static __device__ int
height_at (const TileHeights &heights, int2 at)
{
  unsigned number = 0;

  SC_UNROLL
  for (int bit = 0; bit < USUAL_BITS; bit++)
    number |= (heights.code[bit][at.y] >> at.x & 1) << bit;
#pragma unroll 1
  for (int bit = USUAL_BITS; bit < heights.bits; bit++)
    number |= (heights.code[bit][at.y] >> at.x & 1) << bit;
  SC_UNROLL
  for (int shift = 1; shift < HEIGHT_BITS; shift *= 2)
    number ^= number >> shift;
  return heights.unreached[at.y] >> at.x & 1 ? DEAD : heights.base + number;
}

/* One lane's share of the search. */
struct Search
{
  unsigned open[SC_DIRECTIONS]; /* without the edges to the tiles above and below */
  int entry[SIDES]; /* the height that its pixel of each side has by way of another tile */
  unsigned front, unreached;
};

static __device__ Search
begin_search (const TileBitmaps &bitmaps, const Surroundings &around)
{
  Search search = { .front = bitmaps.drains[lane ()], .unreached = ~0u };

  SC_UNROLL
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    search.open[direction] = bitmaps.open[direction][lane ()];
  SC_UNROLL
  for (int side = 0; side < SIDES; side++)
    {
      search.entry[side] = DEAD;
      SC_UNROLL
      for (int way = 0; way < WAYS; way++)
        if (side_bit (search.open[direction_of_way (side, way)], side))
          search.entry[side] = min (search.entry[side], around[side][way] + 1);
    }
  SC_UNROLL
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    if ((unsigned) (lane () + sc_direction_y (direction)) >= TILE)
      search.open[direction] = 0;
  return search;
}

static __device__ unsigned
entering_at (const Search &search, int height)
{
  unsigned bottom = __ballot_sync (ALL_LANES, search.entry[1] == height),
           top = __ballot_sync (ALL_LANES, search.entry[3] == height);

  return (search.entry[0] == height ? 1u << (TILE - 1) : 0) | (search.entry[2] == height)
         | (lane () == 0 ? top : 0) | (lane () == TILE - 1 ? bottom : 0);
}

static __device__ int
next_entry (const Search &search)
{
  int lowest = DEAD;

  SC_UNROLL
  for (int side = 0; side < SIDES; side++)
    lowest = min (lowest, side_bit (search.unreached, side) ? search.entry[side] : DEAD);
  return reduce_warp (lowest, cg::less<int> ());
}

/* Moves the front on to the pixels of `height`. */
static __device__ void
advance (Search &search, int height)
{
  unsigned rows[3] = { __shfl_up_sync (ALL_LANES, search.front, 1), search.front,
                       __shfl_down_sync (ALL_LANES, search.front, 1) };
  unsigned found = entering_at (search, height);

  SC_UNROLL
  for (int direction = 0; direction < SC_DIRECTIONS; direction++)
    {
      unsigned row = rows[1 + sc_direction_y (direction)];
      int dx = sc_direction_x (direction);

      found |= search.open[direction] & (dx > 0 ? row >> 1 : dx < 0 ? row << 1 : row);
    }
  search.unreached &= ~search.front;
  search.front = found & search.unreached;
}

static __device__ void
search_tile (const TileBitmaps &bitmaps, const Surroundings &around, TileHeights &heights)
{
  Search search = begin_search (bitmaps, around);
  int base = __any_sync (ALL_LANES, search.front) ? 0 : next_entry (search), level = 0;
  unsigned low_code[2] = {}; /* the bits that change within a stride */

  SC_UNROLL
  for (int bit = 0; bit < HEIGHT_BITS; bit++)
    heights.code[bit][lane ()] = 0;
  search.front |= entering_at (search, base);

  /* What a front leaves behind when it dies can only be entered from outside, perhaps much later.
   */
  for (int entry = base; entry < DEAD; entry = next_entry (search))
    {
      int resumed = max (level, (entry - base - 1) & -STRIDE);

      for (unsigned changed = gray_code (level ^ resumed); changed != 0; changed &= changed - 1)
        heights.code[__ffs (changed) - 1][lane ()] ^= search.unreached;
      level = resumed;
      do
        {
          unsigned *high_code = &heights.code[__ffs (level + STRIDE) - 1][lane ()];

          SC_UNROLL
          for (int nth = 1; nth < STRIDE; nth++)
            {
              advance (search, base + ++level);
              low_code[nth % 2 == 0] ^= search.unreached;
            }
          advance (search, base + ++level);
          atomicXor (high_code, search.unreached); /* which, unlike ^=, waits for nothing */
        }
      while (__any_sync (ALL_LANES, search.front));
    }
  heights.code[0][lane ()] ^= low_code[0];
  heights.code[1][lane ()] ^= low_code[1];
  heights.unreached[lane ()] = search.unreached;
  heights.base = base;
  heights.bits = 32 - __clz (level);
}
