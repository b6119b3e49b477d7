#include "app/model/advice.h"

#define N_LEVELS (SC_ADVICE_SIDE * SC_ADVICE_SIDE)
/* The network sees the image at this size, so marks need be no finer. */
#define SEEDS_SIDE 1024

static void
add_seeds (guint8 *seeds, const ScSamPrompts *prompts, const ScRegion *region, ScSeed bit)
{
  for (int i = 0; region != NULL && i < region->n_spans; i++)
    {
      ScSpan span = region->spans[i];
      guint8 *row =
          seeds
          + sc_index (0, span.y * prompts->seeds_height / prompts->height, prompts->seeds_width);
      int last = (span.end - 1) * prompts->seeds_width / prompts->width;

      for (int x = span.left * prompts->seeds_width / prompts->width; x <= last; x++)
        row[x] |= bit;
    }
}

static guint8 *
paint_seeds (const ScSamPrompts *prompts, ScMarks marks)
{
  guint8 *seeds = g_malloc0 ((gsize) prompts->seeds_width * prompts->seeds_height);

  add_seeds (seeds, prompts, marks.object, SC_SEED_OBJECT);
  add_seeds (seeds, prompts, marks.background, SC_SEED_BACKGROUND);
  return seeds;
}

static void
read_levels (const ScAdvice *advice, float *logits)
{
  for (int i = 0; i < N_LEVELS; i++)
    logits[i] = (float) (advice->levels[i] - SC_ADVICE_ZERO) / SC_ADVICE_ONE;
}

ScAdvice *
sc_advice_ask (const ScInsight *insight, const ScQuestion *question, const ScWatch *watch,
               GError **error)
{
  const ScRegion *stroked = question->marks.object;
  ScSamPrompts prompts = {
    .width = question->width,
    .height = question->height,
    .seeds_width = MIN (question->width, SEEDS_SIDE),
    .seeds_height = MIN (question->height, SEEDS_SIDE),
    .box = question->box.width > 0 && stroked != NULL
               ? sc_rect_enclose (question->box, stroked->bounds)
               : question->box,
    .candidate = question->candidate,
  };
  g_autofree guint8 *seeds = paint_seeds (&prompts, question->marks);
  g_autofree guint8 *added =
      question->earlier != NULL ? paint_seeds (&prompts, question->added) : NULL;
  g_autofree ScSamAdvice *answer = g_new (ScSamAdvice, 1);

  prompts.seeds = seeds;
  if (question->earlier != NULL)
    {
      read_levels (question->earlier, answer->logits);
      answer->readings = question->earlier->readings;
    }

  ScSamAdviser *adviser = sc_shared_adviser_borrow (insight->adviser);
  gboolean answered =
      added != NULL ? sc_sam_amend (adviser, insight->embedding, &prompts, added, watch, answer)
                    : sc_sam_advise (adviser, insight->embedding, &prompts, watch, answer);
  if (!sc_shared_adviser_return (insight->adviser, error) || !answered)
    return NULL;

  ScAdvice *advice = g_new (ScAdvice, 1);
  advice->readings = answer->readings;
  for (int i = 0; i < N_LEVELS; i++)
    advice->levels[i] =
        (guint8) sc_round (sc_clampf (SC_ADVICE_ZERO + SC_ADVICE_ONE * answer->logits[i], 0, 255));
  return advice;
}

ScBuffer *
sc_advice_upload (const ScAdvice *advice, ScDevice *device)
{
  g_autofree float *logits = g_new (float, (gsize) N_LEVELS);

  read_levels (advice, logits);
  return sc_buffer_new_from_host (device, SC_ADVICE_SIDE, SC_ADVICE_SIDE, 1, SC_ELEMENT (float),
                                  logits);
}
