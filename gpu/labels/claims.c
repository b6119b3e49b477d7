#include "gpu/labels/claims.h"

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
compare_bids (gconstpointer first, gconstpointer second)
{
  const ScSpan *one = first, *other = second;

  return one->y != other->y ? one->y - other->y : one->left - other->left;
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

/* Settles the chain of overlapping bids that starts at `first`, and returns its length. */
static int
settle_chain (Auction *auction, const Bid *first, int bids_left)
{
  int count = 1, end = first->span.end;

  for (; count < bids_left && first[count].span.y == first->span.y && first[count].span.left < end;
       count++)
    end = MAX (end, first[count].span.end);
  if (count == 1)
    return 1;

  for (int x = first->span.left; x < end; x++)
    auction->winner[x] = NOBODY;
  for (int i = 0; i < count; i++)
    place_bid (auction, first[i]);
  for (int i = 0; i < count; i++)
    note_losses (auction, first[i]);
  return count;
}

static GArray *
collect_bids (const ScClaim *claims, int count)
{
  GArray *bids = g_array_new (FALSE, FALSE, sizeof (Bid));

  for (int claim = 0; count > 1 && claim < count; claim++)
    for (int i = 0; claims[claim].region != NULL && i < claims[claim].region->n_spans; i++)
      g_array_append_vals (bids, &(Bid){ claims[claim].region->spans[i], claim }, 1);
  g_array_sort (bids, compare_bids);
  return bids;
}

ScLabels *
sc_claims_settle (const ScClaim *claims, int count, int width, int height)
{
  g_autoptr (GArray) bids = collect_bids (claims, count);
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
