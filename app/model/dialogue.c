#include "app/model/dialogue.h"

gboolean
sc_dialogue_resumes_from (const ScPrompts *prompts, const ScPrompts *start)
{
  if (start == NULL || sc_prompts_get_advice (start) == NULL
      || start->candidate != prompts->candidate || !sc_rect_equal (start->box, prompts->box)
      || !sc_marks_equal (start->imported, prompts->imported))
    return FALSE;

  const ScStroke *stroke = prompts->strokes;
  while (stroke != NULL && stroke != start->strokes && stroke->label != SC_SEED_NONE)
    stroke = stroke->previous;
  return stroke == start->strokes;
}

static ScRegion *
cover (const ScStroke *stroke, ScRect bounds)
{
  g_autoptr (ScStroke) alone = sc_stroke_new (NULL, SC_SEED_OBJECT, stroke->dabs, stroke->n_dabs);
  ScMarks marks = { 0 };

  sc_marks_paint (&marks, alone, NULL, bounds);
  return marks.object;
}

static void
add_turn (GArray *turns, ScMarks marks, const ScRegion *erased)
{
  ScMarks kept = { sc_region_subtract (marks.object, erased),
                   sc_region_subtract (marks.background, erased) };

  g_array_append_val (turns, kept);
}

/* The marks that each turn adds, newest first. What has been erased was never said. */
static GArray *
list_turns (const ScDialogue *dialogue)
{
  const ScStroke *end = dialogue->start != NULL ? dialogue->start->strokes : NULL;
  GArray *turns = g_array_new (FALSE, FALSE, sizeof (ScMarks));
  g_autoptr (ScRegion) erased = NULL;

  g_array_set_clear_func (turns, (GDestroyNotify) sc_marks_clear);
  for (const ScStroke *stroke = dialogue->prompts->strokes; stroke != end;
       stroke = stroke->previous)
    {
      g_autoptr (ScRegion) covered = cover (stroke, dialogue->bounds);

      if (stroke->label == SC_SEED_NONE)
        sc_region_take (&erased, sc_region_unite (erased, covered));
      else
        add_turn (turns,
                  stroke->label == SC_SEED_OBJECT ? (ScMarks){ covered }
                                                  : (ScMarks){ NULL, covered },
                  erased);
    }
  if (dialogue->start == NULL)
    add_turn (turns, dialogue->prompts->imported, erased);
  return turns;
}

ScAdvice *
sc_dialogue_advise (const ScDialogue *dialogue, const ScInsight *insight, const ScWatch *watch,
                    GError **error)
{
  const ScPrompts *prompts = dialogue->prompts, *start = dialogue->start;
  g_autoptr (GArray) turns = list_turns (dialogue);
  g_autofree ScAdvice *advice =
      start != NULL ? g_memdup2 (sc_prompts_get_advice (start), sizeof *advice) : NULL;
  g_auto (ScMarks) marks =
      start != NULL && turns->len > 1 ? sc_prompts_paint (start, dialogue->bounds) : (ScMarks){ 0 };

  for (guint left = turns->len; left > 0; left--)
    {
      ScMarks added = g_array_index (turns, ScMarks, left - 1);
      g_autofree ScAdvice *earlier = g_steal_pointer (&advice);

      sc_marks_overpaint (&marks, added);

      ScQuestion question = { dialogue->bounds.width,
                              dialogue->bounds.height,
                              left > 1 ? marks : dialogue->marks,
                              prompts->box,
                              prompts->candidate,
                              earlier,
                              added };
      if (question.marks.object == NULL && question.box.width == 0)
        continue;
      advice = sc_advice_ask (insight, &question, watch, error);
      if (advice == NULL)
        return NULL;
    }
  return g_steal_pointer (&advice);
}
