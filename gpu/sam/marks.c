#include "gpu/sam/marks.h"

#include "gpu/core/cpu.h"
#include "gpu/cut/seeds.h"
#include "gpu/pixels/pixels-math.h"

#define SIDE SC_SAM_LOGIT_SIDE

/* Of the image's longer side. Points that are closer say nothing new, and confuse the network. */
#define POINT_SPACING 0.04f

typedef struct
{
  ScSamPoint point;
  int cell;
  float share; /* of its stroke */
} Mark;

/* Connected marks of one kind, which follow each other in `members`. */
typedef struct
{
  int first, count;
  int chosen; /* the mark that stands for it */
  float weight;
} Part;

typedef struct
{
  GArray *parts;
  int *members;
} Parts;

static void
parts_clear (Parts *parts)
{
  g_array_unref (parts->parts);
  g_free (parts->members);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parts, parts_clear)

static Mark *
mark_at (const ScSamMarks *marks, int number)
{
  return &g_array_index (marks->marks, Mark, number);
}

ScSamPoint
sc_sam_marks_point (const ScSamMarks *marks, int number)
{
  return mark_at (marks, number)->point;
}

static float
logit_at (const float *logits, ScSamPoint point)
{
  float x = sc_clampf (point.x * SIDE - 0.5f, 0.0f, SIDE - 1.0f);
  float y = sc_clampf (point.y * SIDE - 0.5f, 0.0f, SIDE - 1.0f);
  int left = MIN ((int) x, SIDE - 2), top = MIN ((int) y, SIDE - 2);
  const float *corner = logits + sc_index (left, top, SIDE);

  return sc_mix (sc_mix (corner[0], corner[1], x - left),
                 sc_mix (corner[SIDE], corner[SIDE + 1], x - left), y - top);
}

/* Positive where the logits contradict the mark. */
static float
error_at (const float *logits, const Mark *mark)
{
  return (mark->point.kind == SC_SAM_POINT_OBJECT ? -1.0f : 1.0f) * logit_at (logits, mark->point);
}

/* Groups all marks or, with `logits`, those that they contradict. */
static Parts
find_parts (const ScSamMarks *marks, const float *logits)
{
  int count = (int) marks->marks->len, found = 0;
  Parts parts = { g_array_new (FALSE, FALSE, sizeof (Part)), g_new (int, count) };
  g_autofree gboolean *waiting = g_new (gboolean, count);

  for (int i = 0; i < count; i++)
    waiting[i] = logits == NULL || error_at (logits, mark_at (marks, i)) > 0.0f;

  for (int start = 0; start < count; start++)
    {
      if (!waiting[start])
        continue;

      Part part = { .first = found, .chosen = start };
      waiting[start] = FALSE;
      parts.members[found++] = start;
      for (; part.first + part.count < found; part.count++)
        {
          const Mark *mark = mark_at (marks, parts.members[part.first + part.count]);

          for (int i = 0; i < 9; i++)
            {
              int x = mark->cell % marks->columns + i % 3 - 1;
              int y = mark->cell / marks->columns + i / 3 - 1;
              int next = sc_inside (x, y, marks->columns, marks->rows)
                             ? marks->cells[sc_index (x, y, marks->columns)]
                             : -1;

              if (next >= 0 && waiting[next]
                  && mark_at (marks, next)->point.kind == mark->point.kind)
                {
                  waiting[next] = FALSE;
                  parts.members[found++] = next;
                }
            }
        }
      g_array_append_val (parts.parts, part);
    }
  return parts;
}

static int
heavier_first (gconstpointer one, gconstpointer other)
{
  float difference = ((const Part *) other)->weight - ((const Part *) one)->weight;

  return (difference > 0.0f) - (difference < 0.0f);
}

static ScSamMarks
marks_new (int columns, int rows, int width, int height)
{
  ScSamMarks marks = { g_array_new (FALSE, FALSE, sizeof (Mark)),
                       g_new (int, (gsize) columns *rows),
                       columns,
                       rows,
                       (float) width / (float) MAX (width, height),
                       (float) height / (float) MAX (width, height) };

  memset (marks.cells, 0xff, sizeof (int) * columns * rows);
  return marks;
}

/* Adds a mark amid the seeds of `area` that have `bit`, of which there must be one. */
static void
add_mark (ScSamMarks *marks, int cell, const guint8 *seeds, int width, int height, ScRect area,
          ScSeed bit)
{
  int sum_x = 0, sum_y = 0, count = 0;

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      {
        int marked = (seeds[sc_index (area.x + x, area.y + y, width)] & bit) != 0;

        sum_x += marked * x;
        sum_y += marked * y;
        count += marked;
      }

  Mark mark = { { (area.x + 0.5f + (float) sum_x / (float) count) / width,
                  (area.y + 0.5f + (float) sum_y / (float) count) / height,
                  bit == SC_SEED_OBJECT ? SC_SAM_POINT_OBJECT : SC_SAM_POINT_BACKGROUND },
                cell };
  marks->cells[cell] = (int) marks->marks->len;
  g_array_append_val (marks->marks, mark);
}

/* Gathers the bits of each of the band's columns, and says whether there are any. */
SC_VECTORIZED static gboolean
flatten (const guint8 *restrict seeds, ScRect band, guint8 *restrict bits)
{
  guint8 all = 0;

  memset (bits, 0, band.width);
  for (int y = band.y; y < band.y + band.height; y++)
    for (int x = 0; x < band.width; x++)
      bits[x] |= seeds[sc_index (x, y, band.width)];
  for (int x = 0; x < band.width; x++)
    all |= bits[x];
  return all != 0;
}

ScSamMarks
sc_sam_marks_from_seeds (const guint8 *seeds, int seeds_width, int seeds_height, int width,
                         int height)
{
  if (seeds == NULL)
    return marks_new (1, 1, width, height);

  ScSamMarks marks = marks_new (MIN (seeds_width, SIDE), MIN (seeds_height, SIDE), width, height);
  g_autofree guint8 *column_bits = g_malloc (seeds_width);

  for (int y = 0; y < marks.rows; y++)
    {
      ScRect band = sc_cell_footprint (0, y, 1, marks.rows, seeds_width, seeds_height);

      if (!flatten (seeds, band, column_bits))
        continue;
      for (int x = 0; x < marks.columns; x++)
        {
          ScRect area =
              sc_cell_footprint (x, y, marks.columns, marks.rows, seeds_width, seeds_height);
          int bits = 0;

          for (int column = area.x; column < area.x + area.width; column++)
            bits |= column_bits[column];
          /* One logit cannot follow both kinds; the cut will. */
          if (bits & (SC_SEED_OBJECT | SC_SEED_BACKGROUND))
            add_mark (&marks, y * marks.columns + x, seeds, seeds_width, seeds_height, area,
                      bits & SC_SEED_OBJECT ? SC_SEED_OBJECT : SC_SEED_BACKGROUND);
        }
    }

  g_auto (Parts) strokes = find_parts (&marks, NULL);
  for (guint s = 0; s < strokes.parts->len; s++)
    {
      const Part *stroke = &g_array_index (strokes.parts, Part, s);

      for (int i = stroke->first; i < stroke->first + stroke->count; i++)
        mark_at (&marks, strokes.members[i])->share = 1.0f / (float) stroke->count;
    }
  return marks;
}

ScSamMarks
sc_sam_marks_from_click (float x, float y)
{
  ScSamMarks marks = marks_new (1, 1, 1, 1);
  Mark mark = { { x, y, SC_SAM_POINT_OBJECT }, 0, 1.0f };

  marks.cells[0] = 0;
  g_array_append_val (marks.marks, mark);
  return marks;
}

void
sc_sam_marks_clear (ScSamMarks *marks)
{
  g_clear_pointer (&marks->marks, g_array_unref);
  g_clear_pointer (&marks->cells, g_free);
}

static float
squared_distance (const ScSamMarks *marks, ScSamPoint one, ScSamPoint other)
{
  float across = (one.x - other.x) * marks->aspect_x, down = (one.y - other.y) * marks->aspect_y;

  return across * across + down * down;
}

/* Chooses the mark that is nearest to the stroke's centre. */
static void
choose_middle (const ScSamMarks *marks, const int *members, Part *stroke)
{
  ScSamPoint centre = { 0 };

  for (int i = 0; i < stroke->count; i++)
    {
      centre.x += mark_at (marks, members[i])->point.x / (float) stroke->count;
      centre.y += mark_at (marks, members[i])->point.y / (float) stroke->count;
    }
  for (int i = 0; i < stroke->count; i++)
    if (squared_distance (marks, mark_at (marks, members[i])->point, centre)
        < squared_distance (marks, mark_at (marks, stroke->chosen)->point, centre))
      stroke->chosen = members[i];
  stroke->weight = (float) stroke->count;
}

/* Returns -1 if no object mark is far enough from the points. */
static int
find_farthest (const ScSamMarks *marks, const ScSamPoints *points)
{
  float longest = POINT_SPACING * POINT_SPACING;
  int farthest = -1;

  for (int i = 0; i < (int) marks->marks->len; i++)
    {
      ScSamPoint point = mark_at (marks, i)->point;
      float shortest = point.kind == SC_SAM_POINT_OBJECT ? G_MAXFLOAT : 0.0f;

      for (int p = 0; p < points->count && shortest > longest; p++)
        shortest = MIN (shortest, squared_distance (marks, point, points->points[p]));
      if (shortest > longest)
        {
          longest = shortest;
          farthest = i;
        }
    }
  return farthest;
}

ScSamPoints
sc_sam_marks_spread (const ScSamMarks *marks, int most)
{
  g_auto (Parts) strokes = find_parts (marks, NULL);
  ScSamPoints points = { .count = 0 };
  int next;

  for (guint s = 0; s < strokes.parts->len; s++)
    {
      Part *stroke = &g_array_index (strokes.parts, Part, s);

      choose_middle (marks, strokes.members + stroke->first, stroke);
    }
  g_array_sort (strokes.parts, heavier_first);
  for (guint s = 0; s < strokes.parts->len && points.count < most; s++)
    {
      ScSamPoint middle = mark_at (marks, g_array_index (strokes.parts, Part, s).chosen)->point;

      if (middle.kind == SC_SAM_POINT_OBJECT)
        points.points[points.count++] = middle;
    }
  while (points.count < most && (next = find_farthest (marks, &points)) >= 0)
    points.points[points.count++] = mark_at (marks, next)->point;
  return points;
}

/* Each stroke counts alike, so that neither a long stroke nor the strokes of other objects, however
 * many, drown a correcting click. */
float
sc_sam_marks_disagreement (const ScSamMarks *marks, const float *logits)
{
  float sum = 0.0f;

  for (int i = 0; i < (int) marks->marks->len; i++)
    if (error_at (logits, mark_at (marks, i)) > 0.0f)
      sum += mark_at (marks, i)->share;
  return sum;
}

int
sc_sam_marks_add_corrections (const ScSamMarks *marks, const float *logits, int most,
                              ScSamPoints *points)
{
  g_auto (Parts) stretches = find_parts (marks, logits);
  int count = MIN (most, (int) stretches.parts->len);

  for (guint s = 0; s < stretches.parts->len; s++)
    {
      Part *stretch = &g_array_index (stretches.parts, Part, s);

      for (int i = stretch->first; i < stretch->first + stretch->count; i++)
        {
          const Mark *mark = mark_at (marks, stretches.members[i]);
          float error = error_at (logits, mark);

          stretch->weight += error * mark->share;
          if (error > error_at (logits, mark_at (marks, stretch->chosen)))
            stretch->chosen = stretches.members[i];
        }
    }
  g_array_sort (stretches.parts, heavier_first);
  for (int s = 0; s < count; s++)
    points->points[points->count++] =
        mark_at (marks, g_array_index (stretches.parts, Part, s).chosen)->point;
  return count;
}
