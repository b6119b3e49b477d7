#include "gpu/labels/claims.h"

#include <stdlib.h>

#include "gpu/pixels/pixels-math.h"

#define NOBODY (-1)

typedef struct
{
  ScSpan span;
  int claim;
} Bid;

typedef struct
{
  const ScClaim *claims;
  int width, height;
  GArray **lost; /* spans, for each claim; NULL for none */
  /* For each pixel of the row at hand. */
  int *winner;
  float *strength; /* the winner's; NaN until a second bid needs it */
} Auction;

static int
compare_bids (const void *one, const void *other)
{
  return ((const Bid *) one)->span.left - ((const Bid *) other)->span.left;
}

static float
strength_at (const Auction *auction, int claim, int x, int y)
{
  GBytes *pull = auction->claims[claim].pull;

  return pull == NULL
             ? INFINITY
             : sc_enlarged_at (g_bytes_get_data (pull, NULL), MIN (auction->width, SC_PULL_SIDE),
                               MIN (auction->height, SC_PULL_SIDE), auction->width, auction->height,
                               x, y);
}

static void
place_bid (Auction *auction, Bid bid)
{
  for (int x = bid.span.left; x < bid.span.end; x++)
    {
      int *winner = &auction->winner[x];
      float *best = &auction->strength[x];

      if (*winner == NOBODY)
        {
          *winner = bid.claim;
          *best = NAN;
          continue;
        }

      float strength = strength_at (auction, bid.claim, x, bid.span.y);
      if (isnan (*best))
        *best = strength_at (auction, *winner, x, bid.span.y);
      if (strength > *best || (strength == *best && bid.claim < *winner))
        {
          *winner = bid.claim;
          *best = strength;
        }
    }
}

static void
note_losses (Auction *auction, Bid bid)
{
  GArray **lost = &auction->lost[bid.claim];

  for (int x = bid.span.left; x < bid.span.end; x++)
    if (auction->winner[x] != bid.claim)
      {
        int left = x;

        while (x < bid.span.end && auction->winner[x] != bid.claim)
          x++;
        if (*lost == NULL)
          *lost = sc_spans_new ();
        sc_spans_add (*lost, bid.span.y, left, x);
      }
}

static Bid
clip (Bid bid, int left, int end)
{
  return (Bid){ { bid.span.y, MAX (bid.span.left, left), MIN (bid.span.end, end) }, bid.claim };
}

static void
settle_stretch (Auction *auction, const Bid *bids, int count, int left, int end)
{
  for (int x = left; x < end; x++)
    auction->winner[x] = NOBODY;
  for (int i = 0; i < count; i++)
    place_bid (auction, clip (bids[i], left, end));
  for (int i = 0; i < count; i++)
    note_losses (auction, clip (bids[i], left, end));
}

/* Settles the chain of overlapping bids that starts at `first`, and returns its length. */
static int
settle_chain (Auction *auction, const Bid *first, int bids_left)
{
  int count = 1, end = first->span.end;
  int left = 0, contested_end = 0; /* of the latest stretch that has several bids */

  for (; count < bids_left && first[count].span.y == first->span.y && first[count].span.left < end;
       count++)
    {
      ScSpan span = first[count].span;

      if (span.left > contested_end)
        {
          settle_stretch (auction, first, count, left, contested_end);
          left = span.left;
        }
      contested_end = MAX (contested_end, MIN (span.end, end));
      end = MAX (end, span.end);
    }
  settle_stretch (auction, first, count, left, contested_end);
  return count;
}

/* Each claim's first span, from left to right. */
static GArray *
line_up (const ScClaim *claims, int count)
{
  GArray *firsts = g_array_sized_new (FALSE, FALSE, sizeof (Bid), count);

  for (int claim = 0; claim < count; claim++)
    if (claims[claim].region != NULL)
      g_array_append_vals (firsts, &(Bid){ claims[claim].region->spans[0], claim }, 1);
  g_array_sort (firsts, compare_bids);
  return firsts;
}

static void
sort_row (Bid *bids, int count)
{
  int sorted = 1;

  while (sorted < count && bids[sorted - 1].span.left <= bids[sorted].span.left)
    sorted++;
  if (sorted < count)
    qsort (bids, count, sizeof *bids, compare_bids);
}

/* In reading order. With the claims lined up, most rows come out sorted. */
static GArray *
collect_bids (const ScClaim *claims, int count, int height)
{
  GArray *bids = g_array_new (FALSE, FALSE, sizeof (Bid));
  g_autoptr (GArray) firsts = line_up (claims, count);
  g_autofree int *next = g_new0 (int, height + 1); /* each row's place in the bids */

  for (int claim = 0; claim < count; claim++)
    for (int i = 0; claims[claim].region != NULL && i < claims[claim].region->n_spans; i++)
      next[claims[claim].region->spans[i].y + 1]++;
  for (int y = 0; y < height; y++)
    next[y + 1] += next[y];
  g_array_set_size (bids, next[height]);

  for (guint place = 0; place < firsts->len; place++)
    {
      int claim = g_array_index (firsts, Bid, place).claim;
      const ScRegion *region = claims[claim].region;

      for (int i = 0; i < region->n_spans; i++)
        g_array_index (bids, Bid, next[region->spans[i].y]++) = (Bid){ region->spans[i], claim };
    }
  for (int y = 0, first = 0; y < height; first = next[y++])
    if (next[y] - first > 1)
      sort_row (&g_array_index (bids, Bid, first), next[y] - first);
  return bids;
}

ScLabels *
sc_claims_settle (const ScClaim *claims, int count, int width, int height)
{
  g_autoptr (GArray) bids = collect_bids (claims, count > 1 ? count : 0, height);
  g_autofree GArray **lost = g_new0 (GArray *, count);
  g_autofree int *winner = g_new (int, width);
  g_autofree float *strength = g_new (float, width);
  Auction auction = { claims, width, height, lost, winner, strength };
  ScLabels *labels = sc_labels_new (width, height);

  for (int done = 0; done < (int) bids->len;)
    done += settle_chain (&auction, &g_array_index (bids, Bid, done), (int) bids->len - done);
  for (int claim = 0; claim < count; claim++)
    {
      g_autoptr (ScRegion) losses = lost[claim] != NULL ? sc_region_new (lost[claim]) : NULL;

      sc_labels_add (labels, claims[claim].id, sc_region_subtract (claims[claim].region, losses));
    }
  return labels;
}
