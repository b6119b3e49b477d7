#include "app/document/prompts.h"

ScPrompts *
sc_prompts_copy (const ScPrompts *prompts)
{
  ScPrompts *copy = g_atomic_rc_box_new0 (ScPrompts);

  if (prompts != NULL)
    *copy = (ScPrompts){
      .imported = sc_marks_copy (prompts->imported),
      .strokes = sc_stroke_ref (prompts->strokes),
      .mask = sc_region_ref (prompts->mask),
      .undecided = sc_region_ref (prompts->undecided),
      .box = prompts->box,
      .candidate = prompts->candidate,
    };
  return copy;
}

ScPrompts *
sc_prompts_ref (ScPrompts *prompts)
{
  return g_atomic_rc_box_acquire (prompts);
}

static void
clear_prompts (gpointer data)
{
  ScPrompts *prompts = data;

  sc_marks_clear (&prompts->imported);
  sc_stroke_unref (prompts->strokes);
  sc_region_unref (prompts->mask);
  sc_region_unref (prompts->undecided);
  g_free (prompts->advice);
}

void
sc_prompts_unref (ScPrompts *prompts)
{
  g_atomic_rc_box_release_full (prompts, clear_prompts);
}

void
sc_prompts_take_strokes (ScPrompts *prompts, ScStroke *strokes)
{
  sc_stroke_unref (prompts->strokes);
  prompts->strokes = strokes;
}

void
sc_prompts_add_stroke (ScPrompts *prompts, ScSeed label, const ScDab *dabs, int n_dabs)
{
  sc_prompts_take_strokes (prompts, sc_stroke_new (prompts->strokes, label, dabs, n_dabs));
}

gboolean
sc_prompts_are_empty (const ScPrompts *prompts)
{
  return sc_marks_are_empty (prompts->imported) && prompts->strokes == NULL && prompts->mask == NULL
         && prompts->box.width == 0;
}

ScMarks
sc_prompts_paint (const ScPrompts *prompts, ScRect image)
{
  ScMarks marks = sc_marks_copy (prompts->imported);

  sc_marks_paint (&marks, prompts->strokes, NULL, image);
  return marks;
}

void
sc_prompts_keep_advice (ScPrompts *prompts, const ScAdvice *advice)
{
  ScAdvice *copy = g_memdup2 (advice, sizeof *advice);

  if (!g_atomic_pointer_compare_and_exchange (&prompts->advice, NULL, copy))
    g_free (copy);
}

const ScAdvice *
sc_prompts_get_advice (const ScPrompts *prompts)
{
  return g_atomic_pointer_get (&((ScPrompts *) prompts)->advice);
}
