/* The network was trained on a few clicks. Many points hurt it, and so do background points that
 * correct nothing. So it is asked several short questions, the strokes choose among the answers,
 * and it then hears only where that answer contradicts them. */
#include "gpu/sam/adviser.h"

#include "gpu/core/cpu.h"
#include "gpu/sam/change.h"
#include "gpu/sam/decoder.h"
#include "gpu/sam/encoder.h"
#include "gpu/sam/marks.h"

#define SIDE SC_SAM_LOGIT_SIDE

#define FEW_POINTS 3
#define MANY_POINTS 6
#define MAX_QUESTIONS (FEW_POINTS + 2)
#define ROUNDS 3
#define CORRECTIONS_A_ROUND 2

/* An answer's merit is its expected IoU and its stability, each from 0 to 1, and these. The network
 * is surest of small parts, but people mostly mean the whole thing. */
#define WHOLE_MASK 1 /* the one that has learnt to be the whole */
#define WHOLE_BONUS 0.1f
#define SIZE_BONUS 1.0f /* for the largest of an answer's masks, unless a box tells the size */
#define DISAGREEMENT_COST 4.0f /* for a wholly contradicted stroke, which outweighs all else */
#define STABILITY_MARGIN 1.0f

/* Another reading overlaps the earlier ones less, and contradicts the strokes hardly more. */
#define SAME_READING_IOU 0.85f
#define READING_DISAGREEMENT 0.1f
#define MAX_READINGS 4

#define SURE_LOGIT 32.0f

G_STATIC_ASSERT (MANY_POINTS + ROUNDS * CORRECTIONS_A_ROUND + 2 <= SC_SAM_MAX_POINTS);

typedef struct
{
  ScSamPoints points; /* with the box; none if there is no answer yet */
  ScSamMasks masks;
} Answer;

/* Another reading, and a click after hovering, ask the last questions again. */
struct ScSamAdviser
{
  ScSamDecoder *decoder;
  ScSamEmbedding *embedding; /* that the answers are about */
  Answer answers[MAX_QUESTIONS];
  Answer refined;
  gboolean lacks_plans; /* a GPU chooses and loads its kernels for each number of points */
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
  ScSamAdviser *adviser = g_new0 (ScSamAdviser, 1);

  adviser->decoder = sc_sam_decoder_new (device, weights);
  adviser->lacks_plans = !sc_device_is_cpu (device) && sc_sam_runs_on (device, NULL);
  return adviser;
}

void
sc_sam_adviser_free (ScSamAdviser *adviser)
{
  sc_sam_decoder_free (adviser->decoder);
  g_clear_pointer (&adviser->embedding, sc_sam_embedding_unref);
  g_free (adviser);
}

void
sc_sam_adviser_rehearse (ScSamAdviser *adviser, ScSamEmbedding *embedding)
{
  ScSamMasks *masks = &adviser->refined.masks;
  ScSamPoints points = { .count = 0 };

  while (points.count < (adviser->lacks_plans ? SC_SAM_MAX_POINTS : 1))
    {
      points.points[points.count++] = (ScSamPoint){ 0.5f, 0.5f, SC_SAM_POINT_OBJECT };
      sc_sam_decode (adviser->decoder, embedding, &points,
                     points.count > 1 ? masks->logits[0] : NULL, masks);
    }
  adviser->lacks_plans = FALSE;
}

/* Also gives the share of the mask that stays when the threshold moves from below zero to above. */
SC_VECTORIZED static int
measure_area (const float *logits, float *stability)
{
  int area = 0, least = 0, most = 0;

  for (int i = 0; i < SC_SAM_LOGITS; i++)
    {
      area += logits[i] > 0.0f;
      least += logits[i] > STABILITY_MARGIN;
      most += logits[i] > -STABILITY_MARGIN;
    }
  *stability = (float) least / (float) MAX (most, 1);
  return area;
}

static void
judge (const ScSamMarks *marks, const ScSamMasks *answer, const ScSamPoints *question,
       float size_bonus, Candidate candidates[SC_SAM_MASKS])
{
  int areas[SC_SAM_MASKS], largest = 1;

  for (int mask = 0; mask < SC_SAM_MASKS; mask++)
    {
      const float *logits = answer->logits[mask];
      float score = answer->scores[mask], stability = 0.0f;
      float disagreement = sc_sam_marks_disagreement (marks, logits);

      areas[mask] = measure_area (logits, &stability);
      largest = MAX (largest, areas[mask]);
      candidates[mask] = (Candidate){ logits, question, score, disagreement,
                                      score + stability - DISAGREEMENT_COST * disagreement };
    }
  candidates[WHOLE_MASK].merit += WHOLE_BONUS;
  for (int mask = 0; mask < SC_SAM_MASKS; mask++)
    candidates[mask].merit += size_bonus * (float) areas[mask] / (float) largest;
}

static gboolean
same_points (const ScSamPoints *one, const ScSamPoints *other)
{
  gboolean same = one->count == other->count;

  for (int i = 0; same && i < one->count; i++)
    same = one->points[i].x == other->points[i].x && one->points[i].y == other->points[i].y
           && one->points[i].kind == other->points[i].kind;
  return same;
}

/* The candidates point into `answer`. `box` and `earlier` may be NULL. */
static gboolean
ask (const Inquiry *inquiry, const ScSamPoints *question, const ScSamPoint *box,
     const float *earlier, Answer *answer, Candidate candidates[SC_SAM_MASKS])
{
  ScSamPoints points = *question;

  for (int i = 0; box != NULL && i < 2; i++)
    points.points[points.count++] = box[i];
  if (!sc_watch_proceed (inquiry->watch, -1.0))
    return FALSE;
  if (earlier != NULL || !same_points (&points, &answer->points))
    {
      answer->points.count = 0;
      if (!sc_sam_decode (inquiry->adviser->decoder, inquiry->embedding, &points, earlier,
                          &answer->masks))
        return FALSE;
      answer->points = points;
    }
  judge (inquiry->marks, &answer->masks, question, box != NULL ? 0.0f : SIZE_BONUS, candidates);
  return TRUE;
}

static void
turn_to (ScSamAdviser *adviser, ScSamEmbedding *embedding)
{
  if (embedding == adviser->embedding)
    return;
  g_clear_pointer (&adviser->embedding, sc_sam_embedding_unref);
  adviser->embedding = sc_sam_embedding_ref (embedding);
  for (int q = 0; q < MAX_QUESTIONS; q++)
    adviser->answers[q].points.count = 0;
}

static void
list_questions (Inquiry *inquiry)
{
  ScSamPoints spread = sc_sam_marks_spread (inquiry->marks, MANY_POINTS);

  if (inquiry->box != NULL)
    inquiry->questions[inquiry->n_questions++].count = 0;
  for (int i = 0; inquiry->box == NULL && i < MIN (spread.count, FEW_POINTS); i++)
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

static void
rank (Candidate *candidates, int count)
{
  g_qsort_with_data (candidates, count, sizeof *candidates, better_first, NULL);
}

static gboolean
gather_candidates (Inquiry *inquiry)
{
  turn_to (inquiry->adviser, inquiry->embedding);
  for (int q = 0; q < inquiry->n_questions; q++, inquiry->n_candidates += SC_SAM_MASKS)
    if (!ask (inquiry, &inquiry->questions[q], inquiry->box, NULL, &inquiry->adviser->answers[q],
              inquiry->candidates + inquiry->n_candidates))
      return FALSE;
  rank (inquiry->candidates, inquiry->n_candidates);
  return TRUE;
}

/* An empty mask is nothing new. */
SC_VECTORIZED static gboolean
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

SC_VECTORIZED static void
adopt (const Candidate *candidate, ScSamAdvice *advice)
{
  for (int i = 0; i < SC_SAM_LOGITS; i++)
    advice->logits[i] = sc_clampf (candidate->logits[i], -SURE_LOGIT, SURE_LOGIT);
  advice->score = candidate->score;
}

/* Shows the network its own mask and that mask's box, with points where the strokes object. */
static gboolean
refine (const Inquiry *inquiry, Candidate best, ScSamAdvice *advice)
{
  ScSamPoints points = *best.question;
  /* Strokes gain from a round even if they do not object. A click or a box does not. */
  int least_rounds = inquiry->box == NULL && inquiry->n_questions > 1 ? 1 : 0;

  for (int round = 0; round < ROUNDS; round++)
    {
      ScSamPoint corners[2];
      Candidate refined[SC_SAM_MASKS];

      if (sc_sam_marks_add_corrections (inquiry->marks, best.logits, CORRECTIONS_A_ROUND, &points)
              == 0
          && round >= least_rounds)
        break;
      if (!ask (inquiry, &points,
                inquiry->box != NULL ? inquiry->box : surround (best.logits, &points, corners),
                best.logits, &inquiry->adviser->refined, refined))
        return FALSE;
      rank (refined, SC_SAM_MASKS);
      best = refined[0];
    }

  adopt (&best, advice);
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

/* The network may answer a correction with another reading. So only the change that starts at the
 * stroke is taken, from the answer that would change least besides. */
static gboolean
amend (const Inquiry *inquiry, const ScSamMarks *stroke, ScSamAdvice *advice)
{
  ScSamPoints points = sc_sam_marks_spread (inquiry->marks, FEW_POINTS);
  ScSamMasks *answer = &inquiry->adviser->refined.masks;

  for (int round = 0;
       round < ROUNDS
       && sc_sam_marks_add_corrections (stroke, advice->logits, CORRECTIONS_A_ROUND, &points) > 0;
       round++)
    {
      ScSamPoint corners[2];
      Candidate candidates[SC_SAM_MASKS];

      if (!ask (inquiry, &points,
                inquiry->box != NULL ? inquiry->box : surround (advice->logits, &points, corners),
                advice->logits, &inquiry->adviser->refined, candidates))
        return FALSE;
      for (int mask = 0; mask < SC_SAM_MASKS; mask++)
        {
          float stability = 0.0f;

          measure_area (answer->logits[mask], &stability);

          float undone = sc_sam_confine_change (stroke, advice->logits, answer->logits[mask]);
          float disagreement = sc_sam_marks_disagreement (inquiry->marks, answer->logits[mask]);

          candidates[mask].merit =
              candidates[mask].score + stability - undone - DISAGREEMENT_COST * disagreement;
        }
      rank (candidates, SC_SAM_MASKS);
      adopt (&candidates[0], advice);
    }
  return TRUE;
}

/* NULL without a box. */
static const ScSamPoint *
find_corners (const ScSamPrompts *prompts, ScSamPoint corners[2])
{
  float width = (float) prompts->width, height = (float) prompts->height;
  ScRect box = sc_rect_intersect (prompts->box, (ScRect){ 0, 0, prompts->width, prompts->height });

  corners[0] = (ScSamPoint){ box.x / width, box.y / height, SC_SAM_POINT_TOP_LEFT };
  corners[1] = (ScSamPoint){ (box.x + box.width) / width, (box.y + box.height) / height,
                             SC_SAM_POINT_BOTTOM_RIGHT };
  return box.width > 0 ? corners : NULL;
}

static ScSamMarks
read_marks (const ScSamPrompts *prompts, const guint8 *seeds)
{
  return sc_sam_marks_from_seeds (seeds, prompts->seeds_width, prompts->seeds_height,
                                  prompts->width, prompts->height);
}

gboolean
sc_sam_advise (ScSamAdviser *adviser, ScSamEmbedding *embedding, const ScSamPrompts *prompts,
               const ScWatch *watch, ScSamAdvice *advice)
{
  g_auto (ScSamMarks) marks = read_marks (prompts, prompts->seeds);
  ScSamPoint corners[2];

  return advise (&(Inquiry){ adviser, embedding, watch, &marks, find_corners (prompts, corners) },
                 prompts->candidate, advice);
}

gboolean
sc_sam_amend (ScSamAdviser *adviser, ScSamEmbedding *embedding, const ScSamPrompts *prompts,
              const guint8 *stroke, const ScWatch *watch, ScSamAdvice *advice)
{
  g_auto (ScSamMarks) marks = read_marks (prompts, prompts->seeds);
  g_auto (ScSamMarks) added = read_marks (prompts, stroke);
  ScSamPoint corners[2];

  return amend (&(Inquiry){ adviser, embedding, watch, &marks, find_corners (prompts, corners) },
                &added, advice);
}

gboolean
sc_sam_advise_point (ScSamAdviser *adviser, ScSamEmbedding *embedding, float x, float y,
                     int candidate, ScSamAdvice *advice)
{
  g_auto (ScSamMarks) marks = sc_sam_marks_from_click (x, y);

  return advise (&(Inquiry){ adviser, embedding, NULL, &marks }, candidate, advice);
}
