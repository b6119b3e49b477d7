/* The network was trained on a few clicks. Many points hurt it, and so do background points that
 * correct nothing. So it is asked several short questions, the strokes choose among the answers,
 * and it then hears only where that answer contradicts them. */
#include "gpu/sam/adviser.h"

#include "gpu/sam/decoder.h"
#include "gpu/sam/marks.h"

#define SIDE SC_SAM_LOGIT_SIDE

#define FEW_POINTS 3
#define MANY_POINTS 6
#define MAX_QUESTIONS (MANY_POINTS + 2)
#define ROUNDS 3
#define CORRECTIONS_A_ROUND 2

/* What a wholly contradicted stroke takes from an answer's expected IoU. */
#define DISAGREEMENT_COST 4.0f
/* A box is a clear prompt, for which the first mask is meant. */
#define CLEAR_PROMPT_BONUS 0.1f
/* Another reading overlaps the earlier ones less, and contradicts the strokes hardly more. */
#define SAME_READING_IOU 0.85f
#define READING_DISAGREEMENT 0.1f
#define MAX_READINGS 4

#define SURE_LOGIT 32.0f

struct ScSamAdviser
{
  ScSamDecoder *decoder;
  ScSamMasks *answers; /* one for each question, and one for the rounds */
};

typedef struct
{
  const float *logits;
  const ScSamPoints *question;
  float score, disagreement, merit;
} Candidate;

typedef struct
{
  ScSamAdviser *adviser;
  ScSamEmbedding *embedding;
  const ScWatch *watch;
  const ScSamMarks *marks;
  const ScSamPoint *box; /* its two corners, or NULL */

  ScSamPoints questions[MAX_QUESTIONS];
  int n_questions;
  Candidate candidates[MAX_QUESTIONS * SC_SAM_MASKS];
  int n_candidates;
} Inquiry;

ScSamAdviser *
sc_sam_adviser_new (ScDevice *device, ScSamWeights *weights)
{
  ScSamAdviser *adviser = g_new (ScSamAdviser, 1);

  adviser->decoder = sc_sam_decoder_new (device, weights);
  adviser->answers = g_new (ScSamMasks, MAX_QUESTIONS + 1);
  return adviser;
}

void
sc_sam_adviser_free (ScSamAdviser *adviser)
{
  sc_sam_decoder_free (adviser->decoder);
  g_free (adviser->answers);
  g_free (adviser);
}

static gboolean
ask (const Inquiry *inquiry, ScSamPoints points, const ScSamPoint *box, const float *earlier,
     ScSamMasks *answer)
{
  for (int i = 0; box != NULL && i < 2; i++)
    points.points[points.count++] = box[i];
  return sc_watch_proceed (inquiry->watch, -1.0)
         && sc_sam_decode (inquiry->adviser->decoder, inquiry->embedding, &points, earlier, answer);
}

static Candidate
judge (const Inquiry *inquiry, const ScSamMasks *answer, int mask, const ScSamPoints *question)
{
  float disagreement = sc_sam_marks_disagreement (inquiry->marks, answer->logits[mask]);

  return (Candidate){ answer->logits[mask], question, answer->scores[mask], disagreement,
                      answer->scores[mask] - DISAGREEMENT_COST * disagreement };
}

static void
list_questions (Inquiry *inquiry)
{
  ScSamPoints spread = sc_sam_marks_spread (inquiry->marks, MANY_POINTS);

  if (inquiry->box != NULL)
    inquiry->questions[inquiry->n_questions++].count = 0;
  for (int i = 0; inquiry->box == NULL && i < spread.count; i++)
    inquiry->questions[inquiry->n_questions++] = (ScSamPoints){ { spread.points[i] }, 1 };
  if (spread.count > FEW_POINTS)
    inquiry->questions[inquiry->n_questions++] = spread;
  spread.count = MIN (spread.count, FEW_POINTS);
  if (spread.count > (inquiry->box != NULL ? 0 : 1))
    inquiry->questions[inquiry->n_questions++] = spread;
}

static int
better_first (gconstpointer one, gconstpointer other, gpointer data G_GNUC_UNUSED)
{
  float difference = ((const Candidate *) other)->merit - ((const Candidate *) one)->merit;

  return (difference > 0.0f) - (difference < 0.0f);
}

static gboolean
gather_candidates (Inquiry *inquiry)
{
  for (int q = 0; q < inquiry->n_questions; q++)
    {
      const ScSamPoints *question = &inquiry->questions[q];
      ScSamMasks *answer = &inquiry->adviser->answers[q];

      if (!ask (inquiry, *question, inquiry->box, NULL, answer))
        return FALSE;
      for (int mask = 0; mask < SC_SAM_MASKS; mask++)
        {
          Candidate candidate = judge (inquiry, answer, mask, question);

          if (mask == 0 && inquiry->box != NULL)
            candidate.merit += CLEAR_PROMPT_BONUS;
          inquiry->candidates[inquiry->n_candidates++] = candidate;
        }
    }
  g_qsort_with_data (inquiry->candidates, inquiry->n_candidates, sizeof (Candidate), better_first,
                     NULL);
  return TRUE;
}

/* An empty mask is nothing new. */
static gboolean
differs (const float *logits, const float *earlier)
{
  int area = 0, both = 0, either = 0;

  for (int i = 0; i < SC_SAM_LOGITS; i++)
    {
      area += logits[i] > 0.0f;
      both += (logits[i] > 0.0f) & (earlier[i] > 0.0f);
      either += (logits[i] > 0.0f) | (earlier[i] > 0.0f);
    }
  return area > 0 && (float) both < SAME_READING_IOU * (float) either;
}

/* Moves the distinct readings to the front of the candidates, and counts them. */
static int
find_readings (Inquiry *inquiry)
{
  Candidate *candidates = inquiry->candidates;
  int count = 1;

  for (int i = 1; i < inquiry->n_candidates && count < MAX_READINGS; i++)
    {
      gboolean is_new =
          candidates[i].disagreement <= candidates[0].disagreement + READING_DISAGREEMENT;

      for (int earlier = 0; is_new && earlier < count; earlier++)
        is_new = differs (candidates[i].logits, candidates[earlier].logits);
      if (is_new)
        candidates[count++] = candidates[i];
    }
  return count;
}

/* The box round the mask and the object points, or NULL if there is neither. */
static const ScSamPoint *
surround (const float *logits, const ScSamPoints *points, ScSamPoint corners[2])
{
  float left = 1.0f, top = 1.0f, right = 0.0f, bottom = 0.0f;

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      if (logits[y * SIDE + x] > 0.0f)
        {
          left = MIN (left, (float) x / SIDE);
          right = MAX (right, (x + 1.0f) / SIDE);
          top = MIN (top, (float) y / SIDE);
          bottom = (y + 1.0f) / SIDE;
        }
  for (const ScSamPoint *point = points->points; point < points->points + points->count; point++)
    if (point->kind == SC_SAM_POINT_OBJECT)
      {
        left = MIN (left, point->x);
        right = MAX (right, point->x);
        top = MIN (top, point->y);
        bottom = MAX (bottom, point->y);
      }
  corners[0] = (ScSamPoint){ left, top, SC_SAM_POINT_TOP_LEFT };
  corners[1] = (ScSamPoint){ right, bottom, SC_SAM_POINT_BOTTOM_RIGHT };
  return left <= right ? corners : NULL;
}

static void
adopt (ScSamAdvice *advice, const Candidate *candidate)
{
  for (int i = 0; i < SC_SAM_LOGITS; i++)
    advice->logits[i] = sc_clampf (candidate->logits[i], -SURE_LOGIT, SURE_LOGIT);
  advice->score = candidate->score;
}

/* Shows the network its own mask and that mask's box, with points where the strokes object. */
static gboolean
refine (const Inquiry *inquiry, Candidate best, ScSamAdvice *advice)
{
  ScSamMasks *answer = &inquiry->adviser->answers[MAX_QUESTIONS];
  ScSamPoints points = *best.question;
  const float *logits = best.logits;
  int least_rounds = inquiry->box == NULL && inquiry->n_questions > 1 ? 1 : 0;

  adopt (advice, &best);
  for (int round = 0; round < ROUNDS; round++)
    {
      ScSamPoint corners[2];

      if (sc_sam_marks_add_corrections (inquiry->marks, logits, CORRECTIONS_A_ROUND, &points) == 0
          && round >= least_rounds)
        break;
      if (!ask (inquiry, points,
                inquiry->box != NULL ? inquiry->box : surround (logits, &points, corners), logits,
                answer))
        return FALSE;

      best = judge (inquiry, answer, 0, &points);
      logits = best.logits;
      adopt (advice, &best);
    }
  return TRUE;
}

static gboolean
advise (Inquiry *inquiry, int candidate, ScSamAdvice *advice)
{
  list_questions (inquiry);
  if (inquiry->n_questions == 0)
    {
      for (int i = 0; i < SC_SAM_LOGITS; i++)
        advice->logits[i] = -SURE_LOGIT;
      advice->score = 0.0f;
      advice->readings = 0;
      return TRUE;
    }
  if (!gather_candidates (inquiry))
    return FALSE;
  advice->readings = find_readings (inquiry);
  return refine (inquiry, inquiry->candidates[(MAX (candidate, 1) - 1) % advice->readings], advice);
}

gboolean
sc_sam_advise (ScSamAdviser *adviser, ScSamEmbedding *embedding, const ScSamPrompts *prompts,
               const ScWatch *watch, ScSamAdvice *advice)
{
  float width = (float) prompts->width, height = (float) prompts->height;
  ScRect box = sc_rect_intersect (prompts->box, (ScRect){ 0, 0, prompts->width, prompts->height });
  const ScSamPoint corners[2] = {
    { box.x / width, box.y / height, SC_SAM_POINT_TOP_LEFT },
    { (box.x + box.width) / width, (box.y + box.height) / height, SC_SAM_POINT_BOTTOM_RIGHT },
  };
  g_auto (ScSamMarks) marks = sc_sam_marks_from_seeds (
      prompts->seeds, prompts->seeds_width, prompts->seeds_height, prompts->width, prompts->height);

  return advise (&(Inquiry){ adviser, embedding, watch, &marks, box.width > 0 ? corners : NULL },
                 prompts->candidate, advice);
}

gboolean
sc_sam_advise_point (ScSamAdviser *adviser, ScSamEmbedding *embedding, float x, float y,
                     int candidate, ScSamAdvice *advice)
{
  g_auto (ScSamMarks) marks = sc_sam_marks_from_click (x, y);

  return advise (&(Inquiry){ adviser, embedding, NULL, &marks }, candidate, advice);
}
