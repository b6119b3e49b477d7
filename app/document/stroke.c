#include "app/document/stroke.h"

#include <stdlib.h>

static ScStroke *
allocate (ScStroke *previous, ScSeed label, int n_dabs)
{
  ScStroke *stroke = g_malloc (sizeof (ScStroke) + n_dabs * sizeof (ScDab));

  stroke->previous = sc_stroke_ref (previous);
  stroke->label = label;
  stroke->n_dabs = n_dabs;
  g_atomic_ref_count_init (&stroke->references);
  return stroke;
}

ScStroke *
sc_stroke_new (ScStroke *previous, ScSeed label, const ScDab *dabs, int n_dabs)
{
  g_return_val_if_fail (n_dabs > 0, NULL);

  ScStroke *stroke = allocate (previous, label, n_dabs);
  memcpy (stroke->dabs, dabs, n_dabs * sizeof (ScDab));
  return stroke;
}

ScStroke *
sc_stroke_extend (const ScStroke *stroke, ScDab dab)
{
  ScStroke *longer = allocate (stroke->previous, stroke->label, stroke->n_dabs + 1);

  memcpy (longer->dabs, stroke->dabs, stroke->n_dabs * sizeof (ScDab));
  longer->dabs[stroke->n_dabs] = dab;
  return longer;
}

ScStroke *
sc_stroke_ref (ScStroke *stroke)
{
  if (stroke != NULL)
    g_atomic_ref_count_inc (&stroke->references);
  return stroke;
}

void
sc_stroke_unref (ScStroke *stroke)
{
  while (stroke != NULL && g_atomic_ref_count_dec (&stroke->references))
    {
      ScStroke *previous = stroke->previous;
      g_free (stroke);
      stroke = previous;
    }
}

gboolean
sc_stroke_continues (const ScStroke *stroke, const ScStroke *start)
{
  return stroke->previous == start->previous && stroke->label == start->label
         && stroke->n_dabs >= start->n_dabs
         && memcmp (stroke->dabs, start->dabs, start->n_dabs * sizeof (ScDab)) == 0;
}

int
sc_dab_reach (int diameter, int dy)
{
  int room = diameter * diameter - 4 * dy * dy;

  /* The root of a small integer is never rounded across a whole number. */
  return room < 0 ? -1 : (int) sqrt (room) / 2;
}

/* Rounds to the nearest integer, and halves up. */
static int
interpolate (int from, int to, int step, int steps)
{
  gint64 doubled = 2 * (gint64) (to - from) * step + steps, divisor = 2 * (gint64) steps;

  return from + (int) (doubled / divisor - (doubled % divisor < 0));
}

/* The dabs of a segment overlap, so each row is one span from the leftmost to the rightmost. */
static void
paint_segment (ScDab from, ScDab to, ScSeed label, guint8 *seeds, int width, int top, int bottom)
{
  typedef struct
  {
    int left, end;
  } Span;
  g_autofree Span *spans = g_new0 (Span, bottom - top);
  int steps = MAX (1, MAX (abs (to.x - from.x), abs (to.y - from.y)));

  for (int y = top; y < bottom; y++)
    spans[y - top].left = width;

  for (int step = 0; step <= steps; step++)
    {
      ScDab dab = { interpolate (from.x, to.x, step, steps),
                    interpolate (from.y, to.y, step, steps),
                    interpolate (from.diameter, to.diameter, step, steps) };
      for (int y = MAX (dab.y - dab.diameter / 2, top);
           y <= MIN (dab.y + dab.diameter / 2, bottom - 1); y++)
        {
          int reach = sc_dab_reach (dab.diameter, y - dab.y);
          Span *span = &spans[y - top];
          span->left = MIN (span->left, MAX (dab.x - reach, 0));
          span->end = MAX (span->end, MIN (dab.x + reach + 1, width));
        }
    }

  for (int y = top; y < bottom; y++)
    if (spans[y - top].end > spans[y - top].left)
      memset (seeds + sc_index (spans[y - top].left, y, width), (int) label,
              spans[y - top].end - spans[y - top].left);
}

ScRect
sc_stroke_bound (const ScStroke *stroke, int first)
{
  ScRect bounds = { 0 };

  for (int i = MAX (first - 1, 0); first < stroke->n_dabs && i < stroke->n_dabs; i++)
    {
      ScDab dab = stroke->dabs[i];
      /* Rounding may move a dab between two others by a pixel. */
      int radius = dab.diameter / 2 + 2;

      bounds = sc_rect_enclose (
          bounds, (ScRect){ dab.x - radius, dab.y - radius, 2 * radius + 1, 2 * radius + 1 });
    }
  return bounds;
}

static ScDab
relative_to (ScDab dab, ScRect area)
{
  return (ScDab){ dab.x - area.x, dab.y - area.y, dab.diameter };
}

void
sc_stroke_paint (const ScStroke *stroke, int first, guint8 *seeds, ScRect area)
{
  for (int i = first; i < stroke->n_dabs; i++)
    {
      ScDab from = relative_to (stroke->dabs[MAX (i - 1, 0)], area),
            to = relative_to (stroke->dabs[i], area);
      int radius = MAX (from.diameter, to.diameter) / 2;
      int top = MAX (MIN (from.y, to.y) - radius, 0),
          bottom = MIN (MAX (from.y, to.y) + radius + 1, area.height);

      if (top < bottom)
        paint_segment (from, to, stroke->label, seeds, area.width, top, bottom);
    }
}
