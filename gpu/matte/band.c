#include "gpu/matte/band.h"

#include "gpu/matte/outline.h"

#define FIRST_WIDTH 8
#define HARD_WIDTH 2
#define TRIES 4 /* before the band that is kept */
#define TRIAL_RELAXATIONS 8
#define RELAXATIONS 36
/* The search for samples halves its radius in each round, and then stays at the finest. */
#define FINEST_ROUNDS 2
#define FINEST_RADIUS 2
/* A longer reach is measured in cells, which is cheaper and errs on the short side. */
#define LONGEST_EXACT_REACH 24
#define MAX_LEVELS 4

/* The mean softness that opens a window of 12, 24, 48 and 96 pixels a side. */
static const float opening_softness[MAX_LEVELS] = { 0.01f, 0.008f, 0.0064f, 0.0051f };

typedef struct
{
  const ScEdgeRun *run;
  ScMatting *matting;

  ScSamplePair *pairs[2]; /* the first is the result */
  uint32_t *sought;
  int across, down; /* in pairs */

  const float *depth2;
  int levels;
  ScCells softness[MAX_LEVELS], openness[MAX_LEVELS];
} Search;

static const float *
measure_cells (const ScEdgeRun *run, const ScMatting *matting)
{
  ScMeasureCellsJob job = { matting->across, matting->down, run->reach / SC_EDGE_CELL + 1,
                            sc_outline_tiles (run, run->reach), matting->flags };

  for (int axis = 0; axis < 2; axis++)
    {
      job.vertical = job.to;
      job.to = sc_edge_new_cells (run, job.width, job.height).values;
      run->ops->measure_cells (run->device, &job);
    }
  return job.to;
}

static void
prepare_levels (Search *search)
{
  const ScEdgeRun *run = search->run;
  ScMatting *matting = search->matting;

  if (run->reach <= LONGEST_EXACT_REACH)
    matting->rule.limit = (float) run->reach;
  else
    search->depth2 = measure_cells (run, matting);
  search->levels = MIN ((int) g_bit_storage (run->reach / 2), MAX_LEVELS);
  for (int level = 0; level < search->levels; level++)
    {
      int across = sc_div_up (matting->across, 1 << level),
          down = sc_div_up (matting->down, 1 << level);

      search->softness[level] = sc_edge_new_cells (run, across, down);
      search->openness[level] = sc_edge_new_cells (run, across, down);
    }
}

static void
open_where_soft (const Search *search)
{
  const ScEdgeRun *run = search->run;
  ScMatting *matting = search->matting;
  const ScCells *softness = search->softness, *openness = search->openness;

  run->ops->weigh_softness (
      run->device, &(ScWeighSoftnessJob){ matting->across, matting->down, matting->band,
                                          matting->rule, matting->flags, matting->priors->data,
                                          matting->mattes[0]->data, softness[0].values });
  for (int level = 1; level < search->levels; level++)
    run->ops->halve_cells (run->device,
                           &(ScHalveCellsJob){ softness[level].width, softness[level].height,
                                               softness[level - 1], softness[level].values });
  for (int level = search->levels - 1; level >= 0; level--)
    {
      ScOpenCellsJob job = {
        .width = openness[level].width,
        .height = openness[level].height,
        .softness = softness[level],
        .gain = 1 / opening_softness[level],
        .coarser = level + 1 < search->levels ? openness[level + 1] : (ScCells){ 0 },
        .depth2 = level == 0 ? search->depth2 : NULL,
        .reach = (float) run->reach,
        .to = openness[level].values,
      };

      run->ops->open_cells (run->device, &job);
    }
  matting->rule.openness = openness[0];
  matting->rule.core = (float) HARD_WIDTH;
}

/* `radius` is in pixels. */
static gboolean
find_pairs (Search *search, int radius)
{
  const ScEdgeRun *run = search->run;
  const ScMatting *matting = search->matting;
  ScFindPairsJob job = { search->across, search->down, search->sought };
  int rounds = (int) g_bit_storage (radius / 4) + FINEST_ROUNDS;

  run->ops->start_pairs (run->device, &(ScStartPairsJob){ job.width,
                                                          job.height,
                                                          matting->band,
                                                          matting->rule,
                                                          run->image,
                                                          search->sought,
                                                          { search->pairs[0], search->pairs[1] } });
  for (job.round = 0; job.round < rounds; job.round++)
    {
      job.radius = MAX (radius / SC_PAIR_CELL >> job.round, FINEST_RADIUS);
      job.from = search->pairs[(rounds - job.round) % 2];
      job.to = search->pairs[1 - (rounds - job.round) % 2];
      run->ops->find_pairs (run->device, &job);
      if (!sc_edge_proceed (run))
        return FALSE;
    }
  return TRUE;
}

/* A hint may lie anywhere, and a try's band is at most about twice as wide as the last one's. */
static int
sampling_radius (const ScEdgeRun *run, int tried)
{
  if (run->hints != NULL)
    return MAX (run->width, run->height) / 2;
  return 2 * MIN (FIRST_WIDTH << tried, run->reach) + 2;
}

gboolean
sc_band_solve (const ScEdgeRun *run, ScMatting *matting, ScPairs *pairs)
{
  Search search = { run, matting, .across = sc_div_up (run->width, SC_PAIR_CELL),
                    .down = sc_div_up (run->height, SC_PAIR_CELL) };
  int tries = run->is_all_hinted || run->reach <= HARD_WIDTH ? 0 : TRIES;
  int first_width = MIN (run->reach, FIRST_WIDTH);

  sc_matting_start (run, matting, first_width,
                    run->reach <= LONGEST_EXACT_REACH ? run->reach : first_width);
  search.sought = sc_edge_scratch (run, search.across, search.down, SC_ELEMENT (uint32_t));
  for (int i = 0; i < 2; i++)
    search.pairs[i] = sc_edge_scratch (run, search.across, search.down, SC_ELEMENT (ScSamplePair));
  *pairs = (ScPairs){ search.pairs[0], search.across, search.down };
  if (tries > 0)
    prepare_levels (&search);

  for (int tried = 0; tried <= tries; tried++)
    {
      if (tried > 0)
        open_where_soft (&search);
      if (!sc_matting_list_band (run, matting)
          || !find_pairs (&search, sampling_radius (run, tried)))
        return FALSE;
      run->ops->weigh_priors (run->device,
                              &(ScWeighPriorsJob){ matting->count, matting->band, matting->rule,
                                                   run->image, *pairs, matting->priors->data });
      if (!sc_matting_solve (run, matting, tried == tries ? RELAXATIONS : TRIAL_RELAXATIONS))
        return FALSE;
    }
  sc_matting_sharpen (run, matting);
  return TRUE;
}
