/* For each unknown pixel, the known background and object pixels whose mix explains it best. The
 * search is PatchMatch, as in He, Rhemann, Rother, Tang and Sun (2011), with chance from a hash. */
#pragma once

#include "gpu/matte/band-math.h"

#define SC_NO_SAMPLE 0xffffffffu
#define SC_PROBES 6
#define SC_DISTANCE_COST 1.2f /* in levels of colour, for each doubling */
#define SC_LEAN_COST 10.0f    /* of all of the side that the cut did not choose */
#define SC_MISSING_COST 1000.0f

SC_INLINE float
sc_dot (ScColor one, ScColor other)
{
  return one.v[0] * other.v[0] + one.v[1] * other.v[1] + one.v[2] * other.v[2];
}

SC_INLINE ScColor
sc_minus (ScColor one, ScColor other)
{
  return sc_color (one.v[0] - other.v[0], one.v[1] - other.v[1], one.v[2] - other.v[2]);
}

SC_INLINE uint32_t
sc_pack_color (ScColor color)
{
  uint32_t packed = 0;

  SC_UNROLL
  for (int c = 0; c < 3; c++)
    packed |= (uint32_t) (int) (4.0f * sc_clampf (color.v[c], 0.0f, 255.0f) + 0.5f) << 10 * c;
  return packed;
}

SC_INLINE ScColor
sc_unpack_color (uint32_t packed)
{
  return sc_color (0.25f * (float) (int) (packed & 1023),
                   0.25f * (float) (int) (packed >> 10 & 1023),
                   0.25f * (float) (int) (packed >> 20 & 1023));
}

SC_INLINE uint32_t
sc_scramble (uint32_t value)
{
  value = (value ^ value >> 16) * 0x45d9f3bu;
  value = (value ^ value >> 16) * 0x45d9f3bu;
  return value ^ value >> 16;
}

/* From -radius to radius, by the low 16 bits. */
SC_INLINE int
sc_chance_offset (uint32_t chance, int radius)
{
  return (int) ((chance & 0xffff) * (uint32_t) (2 * radius + 1) >> 16) - radius;
}

typedef struct
{
  float alpha;
  float misfit2;   /* the squared distance from the pixel to the mix */
  float contrast2; /* and between the two colours */
} ScMixture;

SC_INLINE ScMixture
sc_mixture (ScColor color, ScColor background, ScColor object)
{
  ScColor apart = sc_minus (object, background), off = sc_minus (color, background);
  float along = sc_dot (off, apart);
  ScMixture mixture;

  mixture.contrast2 = sc_dot (apart, apart);
  mixture.alpha = sc_clampf (along / (mixture.contrast2 + 1e-3f), 0.0f, 1.0f);
  mixture.misfit2 = sc_maxf (
      sc_dot (off, off) - mixture.alpha * (2.0f * along - mixture.alpha * mixture.contrast2), 0.0f);
  return mixture;
}

typedef struct
{
  ScColor color;
  ScSample sample;
  float cost;
} ScCandidate;

/* The sample as seen from a pixel that is (dx, dy) short of the one that holds it. */
SC_INLINE ScCandidate
sc_candidate (ScSample sample, int dx, int dy)
{
  ScCandidate candidate = { sc_unpack_color (sample.color), sample, SC_MISSING_COST };

  if (sample.color == SC_NO_SAMPLE)
    return candidate;

  int x = sample.dx + dx, y = sample.dy + dy;
  float distance2 = (float) (x * x + y * y) + 1.0f;
  int32_t bits;

  /* A float's bits are close to its logarithm. */
  memcpy (&bits, &distance2, sizeof bits);
  candidate.cost = (float) (bits - (127 << 23)) * (0.5f * SC_DISTANCE_COST / (1 << 23));
  candidate.sample.dx = (int16_t) x;
  candidate.sample.dy = (int16_t) y;
  return candidate;
}

/* The top bits of a sought colour say which side of the cut it leans to. */
enum
{
  SC_LEANS_NOWHERE,
  SC_LEANS_TO_BACKGROUND,
  SC_LEANS_TO_OBJECT,
};

SC_INLINE ScSamplePair
sc_pair_at (const ScPairs *pairs, int x, int y)
{
  return pairs->values[sc_index (sc_clamp (x / SC_PAIR_CELL, 0, pairs->width - 1),
                                 sc_clamp (y / SC_PAIR_CELL, 0, pairs->height - 1), pairs->width)];
}

/* Known pixels are their own samples, and the first unknown one is what the pair seeks. */
SC_INLINE void
sc_start_pairs_at (const ScStartPairsJob *job, int x, int y)
{
  ScSamplePair pair = { { { SC_NO_SAMPLE, 0, 0 }, { SC_NO_SAMPLE, 0, 0 } } };
  uint32_t sought = SC_NO_SAMPLE;

  SC_UNROLL
  for (int i = 0; i < SC_PAIR_CELL * SC_PAIR_CELL; i++)
    {
      ptrdiff_t pixel = sc_index (
          sc_min (x * SC_PAIR_CELL + i % SC_PAIR_CELL, job->band.width - 1),
          sc_min (y * SC_PAIR_CELL + i / SC_PAIR_CELL, job->band.height - 1), job->band.width);
      int place = job->band.places[pixel];

      if (place == SC_PLACE_BACKGROUND && pair.side[0].color == SC_NO_SAMPLE)
        pair.side[0].color = sc_pack_color (sc_color_at (&job->image, pixel));
      else if (place == SC_PLACE_OBJECT && pair.side[1].color == SC_NO_SAMPLE)
        pair.side[1].color = sc_pack_color (sc_color_at (&job->image, pixel));
      else if (place >= 0 && sought == SC_NO_SAMPLE)
        {
          uint32_t lean =
              sc_hint_at (&job->rule, pixel) != SC_SEED_NONE || job->rule.distance2[pixel] <= 1
                  ? SC_LEANS_NOWHERE
              : sc_is_object (&job->rule.sides, pixel) ? SC_LEANS_TO_OBJECT
                                                       : SC_LEANS_TO_BACKGROUND;

          sought = sc_pack_color (sc_color_at (&job->image, pixel)) | lean << 30;
        }
    }

  ptrdiff_t cell = sc_index (x, y, job->width);
  job->sought[cell] = sought;
  job->pairs[0][cell] = job->pairs[1][cell] = pair;
}

/* `lean` is the cost of being all object. */
SC_INLINE float
sc_pair_cost (ScColor color, float lean, const ScCandidate *background, const ScCandidate *object)
{
  ScMixture mixture = sc_mixture (color, background->color, object->color);

  return sqrtf (mixture.misfit2) + background->cost + object->cost + lean * mixture.alpha;
}

SC_INLINE void
sc_find_pairs_at (const ScFindPairsJob *job, int x, int y)
{
  ptrdiff_t cell = sc_index (x, y, job->width);
  uint32_t sought = job->sought[cell];

  if (sought == SC_NO_SAMPLE)
    return;

  ScColor color = sc_unpack_color (sought);
  float lean =
      SC_LEAN_COST
      * (float) ((sought >> 30 == SC_LEANS_TO_BACKGROUND) - (sought >> 30 == SC_LEANS_TO_OBJECT));
  ScSamplePair own = job->from[cell];
  ScCandidate best[2] = { sc_candidate (own.side[0], 0, 0), sc_candidate (own.side[1], 0, 0) };
  float least = sc_pair_cost (color, lean, &best[0], &best[1]);
  uint32_t seed =
      sc_scramble ((uint32_t) y << 16 ^ (uint32_t) x) + (uint32_t) (job->round * SC_PROBES);

  for (int probe = 0; probe < SC_PROBES; probe++)
    {
      uint32_t chance = sc_scramble (seed + probe);
      int dx = sc_mirror (x + sc_chance_offset (chance, job->radius), job->width) - x,
          dy = sc_mirror (y + sc_chance_offset (chance >> 16, job->radius), job->height) - y;
      ScSamplePair other = job->from[sc_index (x + dx, y + dy, job->width)];

      SC_UNROLL
      for (int side = 0; side < 2; side++)
        if (other.side[side].color != SC_NO_SAMPLE)
          {
            ScCandidate tried = sc_candidate (other.side[side], dx, dy);
            float cost = sc_pair_cost (color, lean, side == 0 ? &tried : &best[0],
                                       side == 1 ? &tried : &best[1]);

            if (cost < least)
              {
                least = cost;
                best[side] = tried;
              }
          }
    }

  ScSamplePair found = { { best[0].sample, best[1].sample } };
  job->to[cell] = found;
}
