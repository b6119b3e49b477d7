/* What the samples and the cut say about each unknown pixel's alpha, and how surely. */
#pragma once

#include "gpu/matte/band-math.h"
#include "gpu/matte/pair-math.h"

#define SC_VOTERS 12
#define SC_VOTER_RADIUS 4
#define SC_VOTE_NOISE2 25.0f
#define SC_COLOR_NOISE2 9.0f

/* A trust weighs against the windows, which hold a pixel with up to 9. */
#define SC_COLOR_TRUST 0.0002f /* over the votes' doubt */
#define SC_HINTED_COLOR_TRUST 0.0001f
#define SC_CUT_TRUST 0.003f
#define SC_HINTED_CUT_TRUST 0.0003f
#define SC_RIM_TRUST 0.2f    /* more in the cut at the band's rim */
#define SC_MURKY_TRUST 0.05f /* and where colour says nothing */

/* The doubts at which colour counts half: for opening the band, and against the cut. */
#define SC_OPENING_DOUBT 0.02f
#define SC_OVERRULING_DOUBT 0.05f

/* The share of its own side that a pixel on the outline has, and the gain for each pixel of depth.
 */
#define SC_FEATHER_START 0.72f
#define SC_FEATHER_SLOPE 0.25f
#define SC_HARD_OPENNESS 2.0f /* what even a hard edge comes to */
#define SC_LOOSENING 0.4f
#define SC_FIRMNESS_SLOPE 6.0f
#define SC_THIN_REACH 3
#define SC_THIN_SHARE 0.5f

typedef struct
{
  float alpha;
  float doubt; /* its variance */
} ScVote;

/* The neighbours' pairs vote, each by how well it fits this pixel. */
SC_INLINE ScVote
sc_vote (const ScPairs *pairs, ScColor color, int x, int y)
{
  float votes = 0.0f, sum = 0.0f, squares = 0.0f, noise = 0.0f;
  uint32_t seed = sc_scramble ((uint32_t) x << 16 ^ (uint32_t) y);
  ScVote vote = { 0.5f, 1e6f };

  for (int voter = 0; voter < SC_VOTERS; voter++)
    {
      uint32_t chance = sc_scramble (seed + voter);
      int radius = voter > 0 ? SC_VOTER_RADIUS : 0;
      ScSamplePair pair = sc_pair_at (pairs, x + sc_chance_offset (chance, radius),
                                      y + sc_chance_offset (chance >> 16, radius));

      if (pair.side[0].color == SC_NO_SAMPLE || pair.side[1].color == SC_NO_SAMPLE)
        continue;

      ScMixture mixture = sc_mixture (color, sc_unpack_color (pair.side[0].color),
                                      sc_unpack_color (pair.side[1].color));
      float weight = 1.0f / (mixture.misfit2 + SC_VOTE_NOISE2);

      votes += weight;
      sum += weight * mixture.alpha;
      squares += weight * mixture.alpha * mixture.alpha;
      noise += weight * (mixture.misfit2 + SC_COLOR_NOISE2) / (mixture.contrast2 + 1.0f);
    }
  if (votes == 0.0f)
    return vote;

  float mean = sum / votes;
  vote.doubt = sc_maxf (squares / votes - mean * mean, 0.0f) + noise / votes;

  /* A pixel that may be pure is taken to be. */
  float margin = sc_minf (0.02f + 0.2f * sqrtf (vote.doubt), 0.25f);
  vote.alpha = sc_clampf ((mean - margin) / (1.0f - 2.0f * margin), 0.0f, 1.0f);
  return vote;
}

/* Falls steeply with the doubt, and towards an even mix, which a wrong pair explains as well. */
SC_INLINE float
sc_certainty (ScVote vote)
{
  return 1.0f
         / (0.002f + vote.doubt * (1.0f + 10.0f * vote.doubt)
            + 0.02f * vote.alpha * (1.0f - vote.alpha));
}

SC_INLINE float
sc_clarity (ScVote vote, float half_doubt)
{
  return half_doubt / (half_doubt + vote.doubt);
}

/* Whether the other side lies `reach` pixels away in two opposite directions. */
SC_INLINE int
sc_is_thin (const ScBand *band, const ScSides *sides, int x, int y, int reach)
{
  int object = sc_is_object (sides, sc_index (x, y, band->width)), is_thin = 0;

  SC_UNROLL
  for (int line = 0; line < 4; line++)
    {
      int dx = line == 1 ? 0 : reach, dy = line == 0 ? 0 : line == 3 ? -reach : reach;

      is_thin |= sc_inside (x + dx, y + dy, band->width, band->height)
                 && sc_inside (x - dx, y - dy, band->width, band->height)
                 && sc_is_across (sides, sc_index (x + dx, y + dy, band->width), object)
                 && sc_is_across (sides, sc_index (x - dx, y - dy, band->width), object);
    }
  return is_thin;
}

/* The share of its own side that a pixel has, by its depth alone. */
SC_INLINE float
sc_feather (const ScBandRule *rule, ptrdiff_t pixel, float softness)
{
  float depth = sqrtf ((float) rule->distance2[pixel]) - 1.0f;

  return sc_minf (SC_FEATHER_START + SC_FEATHER_SLOPE * depth / (1.0f + softness), 1.0f);
}

/* The pixel keeps at least `share` of its own side. */
SC_INLINE void
sc_hold_to_side (ScPrior *prior, int object, float share)
{
  prior->least = object ? share : 0.0f;
  prior->most = object ? 1.0f : 1.0f - share;
}

/* From 0, for a pixel that may come to an even mix, to 1 for one that is held to the feather. */
SC_INLINE float
sc_firmness (const ScPrior *prior)
{
  return sc_clampf (SC_FIRMNESS_SLOPE * (sc_maxf (prior->least, 1.0f - prior->most) - 0.5f), 0.0f,
                    1.0f);
}

SC_INLINE ScPrior
sc_blend_prior (ScVote vote, float color_trust, float by_cut, float cut_trust)
{
  float trust = color_trust * sc_certainty (vote);
  ScPrior prior = { (trust * vote.alpha + cut_trust * by_cut) / (trust + cut_trust),
                    trust + cut_trust, 0.0f, 1.0f, sc_clarity (vote, SC_OPENING_DOUBT) };

  return prior;
}

/* The cut counts for more, and holds the pixel more tightly, the less that colour says. */
SC_INLINE ScPrior
sc_prior_near_cut (const ScWeighPriorsJob *job, ScVote vote, int x, int y, ptrdiff_t pixel)
{
  int object = sc_is_object (&job->rule.sides, pixel);
  float clarity = sc_clarity (vote, SC_OVERRULING_DOUBT),
        openness = sc_openness_at (&job->rule, x, y, pixel);
  float softness = clarity * sc_maxf (sc_opened_at (&job->rule, x, y) - SC_HARD_OPENNESS, 0.0f);
  float own = sc_feather (&job->rule, pixel, softness);
  float against = sc_maxf (object ? 0.5f - vote.alpha : vote.alpha - 0.5f, 0.0f);
  ScPrior prior = sc_blend_prior (vote, SC_COLOR_TRUST, object ? own : 1.0f - own,
                                  SC_CUT_TRUST + SC_RIM_TRUST / (openness * openness)
                                      + SC_MURKY_TRUST * (1.0f - clarity));
  /* In fur the cut runs anywhere, and holding to it would show it as a step. */
  float held = sc_mix (own, 0.5f, clarity) / (1.0f + SC_LOOSENING * softness);
  float least =
      sc_is_thin (&job->band, &job->rule.sides, x, y, SC_THIN_REACH) ? SC_THIN_SHARE : 0.0f;

  sc_hold_to_side (&prior, object, sc_maxf (held - 2.0f * against * prior.clarity, least));
  return prior;
}

SC_INLINE void
sc_weigh_priors (const ScWeighPriorsJob *job, int first, int end)
{
  for (int place = first; place < end; place++)
    {
      int pixel = job->band.pixels[place], x = pixel % job->band.width, y = pixel / job->band.width;
      ScVote vote = sc_vote (&job->pairs, sc_color_at (&job->image, pixel), x, y);

      job->priors[place] = sc_hint_at (&job->rule, pixel) == SC_SEED_NONE
                               ? sc_prior_near_cut (job, vote, x, y, pixel)
                               : sc_blend_prior (vote, SC_HINTED_COLOR_TRUST,
                                                 (float) sc_is_object (&job->rule.sides, pixel),
                                                 SC_HINTED_CUT_TRUST);
    }
}
