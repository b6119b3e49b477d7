/* Curves go by the middles of the steps, which lie within half a pixel of the true edge. A corner
 * is where two straight arms of them meet; the longer the arms, the slighter the angle that counts.
 */
#include "app/formats/vector/border.h"

#include <math.h>
#include <string.h>

#include "app/formats/vector/bezier.h"

#define LONGEST_KEPT_LOOP 6 /* steps; curves could not improve on one or two pixels */
#define SQUARE_ARM 3        /* no digital curve turns between two straight runs this long */
#define LONGEST_ARM 32
#define CROOKED_ARM 0.105 /* a mean square; a digital line has at most 1/12 */
#define FARTHEST_CORNER 1.1
#define BLUNT_STEPS 2 /* beside a slanted corner, which its pixels do not fill */
#define TIP_ARM 8
#define LONG_RUN 12
#define RUN_RATIO 6 /* a circle's flattest run is under 5 times the next one */

/* Steps, and the cosine of the least turn. No circle that turns so has arms that straight. */
static const struct
{
  int arm;
  double cosine;
} scales[] = { { LONGEST_ARM, 0.94 }, { 16, 0.77 }, { 8, 0.15 } };

typedef struct
{
  int n_steps;
  gboolean loop;
  const ScVector *stairs;
  ScVector *middles; /* a loop's repeat before and after it */
  ScKnot *knots;     /* at the start of each step */
  guint8 *has_knot, *is_blunt;
} Border;

typedef struct
{
  ScVector centre, direction;
  double crookedness;
} Line;

static int
wrap (const Border *border, int step)
{
  return step < 0                  ? step + border->n_steps
         : step >= border->n_steps ? step - border->n_steps
                                   : step;
}

static gboolean
has_step (const Border *border, int step)
{
  return border->loop ? ABS (2 * step - border->n_steps) < 3 * border->n_steps
                      : step >= 0 && step < border->n_steps;
}

static ScVector
direction_of (const Border *border, int step)
{
  step = wrap (border, step);
  return sc_vector_between (border->stairs[step], border->stairs[step + 1]);
}

/* How many steps go the same way as this one, from it onwards or, for a `side` of -1, back. */
static int
count_run (const Border *border, int step, int side)
{
  int length = 0;

  while (has_step (border, step + side * length)
         && sc_vector_dot (direction_of (border, step), direction_of (border, step + side * length))
                > 0)
    length++;
  return length;
}

static gboolean
turns_at (const Border *border, int step)
{
  return has_step (border, step - 1)
         && sc_vector_dot (direction_of (border, step - 1), direction_of (border, step)) == 0;
}

static gboolean
is_free (const Border *border, int step, int reach)
{
  for (int other = step - reach; other <= step + reach; other++)
    if (has_step (border, other) && border->has_knot[wrap (border, other)])
      return FALSE;
  return TRUE;
}

static void
add_knot (Border *border, int step, ScKnot knot)
{
  border->knots[wrap (border, step)] = knot;
  border->has_knot[wrap (border, step)] = TRUE;
}

static void
find_square_corners (Border *border)
{
  for (int step = 0; step < border->n_steps; step++)
    if (turns_at (border, step) && count_run (border, step, 1) >= SQUARE_ARM
        && count_run (border, step - 1, -1) >= SQUARE_ARM && is_free (border, step, SQUARE_ARM - 1))
      add_knot (border, step, (ScKnot){ border->stairs[step] });
}

static Line
fit_line (const ScVector *points, int count)
{
  ScVector centre = { 0 }, chord = sc_vector_between (points[0], points[count - 1]);
  double xx = 0, xy = 0, yy = 0;

  for (int i = 0; i < count; i++)
    centre = sc_vector_step (centre, points[i], 1.0 / count);
  for (int i = 0; i < count; i++)
    {
      ScVector offset = sc_vector_between (centre, points[i]);

      xx += offset.x * offset.x;
      xy += offset.x * offset.y;
      yy += offset.y * offset.y;
    }

  double least = (xx + yy) / 2 - sqrt ((xx - yy) * (xx - yy) / 4 + xy * xy);
  ScVector axis = xx > yy ? (ScVector){ xx - least, xy } : (ScVector){ xy, yy - least };
  double length = copysign (sqrt (sc_vector_dot (axis, axis)) + 1e-9, sc_vector_dot (axis, chord));

  return (Line){ centre, { axis.x / length, axis.y / length }, least / count };
}

/* Returns how crooked the arms of a corner at that step are, or infinity if there is none. The
 * steps beside it are left out, since pixels blunt a tip. */
static double
judge_corner (const Border *border, int step, int scale, ScVector *place)
{
  int arm = scales[scale].arm;

  if (!has_step (border, step - arm) || !has_step (border, step + arm - 1)
      || !turns_at (border, step))
    return INFINITY;

  Line before = fit_line (border->middles + step - arm, arm - 1);
  if (before.crookedness > CROOKED_ARM)
    return INFINITY;

  Line after = fit_line (border->middles + step + 1, arm - 1);
  double sine = sc_vector_cross (before.direction, after.direction);
  if (after.crookedness > CROOKED_ARM || fabs (sine) < 0.2
      || sc_vector_dot (before.direction, after.direction) > scales[scale].cosine)
    return INFINITY;

  *place = sc_vector_step (
      before.centre, before.direction,
      sc_vector_cross (sc_vector_between (before.centre, after.centre), after.direction) / sine);

  ScVector offset = sc_vector_between (border->stairs[wrap (border, step)], *place);
  double distance = sqrt (sc_vector_dot (offset, offset));
  /* The sharper a tip, the farther it lies beyond its last pixel. It is drawn only so far. */
  if (distance
      > FARTHEST_CORNER * (1.6 - fmin (2 * sc_vector_dot (before.direction, after.direction), 0.6)))
    return INFINITY;
  if (distance > FARTHEST_CORNER)
    *place = sc_vector_step (*place, offset, FARTHEST_CORNER / distance - 1);
  return before.crookedness + after.crookedness + 0.05 * distance;
}

static void
find_slanted_corners (Border *border, int scale)
{
  int reach = scales[scale].arm / 2;

  if (border->n_steps < (border->loop ? 3 : 2) * scales[scale].arm)
    return;
  for (int step = 0; step < border->n_steps; step++)
    {
      ScVector place = { 0 }, other_place = { 0 };
      double best = judge_corner (border, step, scale, &place);
      int best_step = step;

      for (int other = step + 1; isfinite (best) && other <= step + reach; other++)
        {
          double crookedness = judge_corner (border, other, scale, &other_place);

          if (crookedness < best)
            {
              best = crookedness;
              best_step = other;
              place = other_place;
            }
        }
      if (isfinite (best) && is_free (border, best_step, reach))
        {
          add_knot (border, best_step, (ScKnot){ place });
          border->is_blunt[wrap (border, best_step)] = TRUE;
        }
    }
}

static void
add_knot_on_line (Border *border, int step, Line line)
{
  ScVector offset = sc_vector_between (line.centre, border->stairs[wrap (border, step)]);

  add_knot (border, step,
            (ScKnot){ sc_vector_step (line.centre, line.direction,
                                      sc_vector_dot (offset, line.direction)),
                      line.direction });
}

/* A thin line keeps its width up to its end. One curve a side would taper it to nothing. */
static void
find_tips (Border *border)
{
  for (int step = 0; border->n_steps >= 3 * TIP_ARM && step < border->n_steps; step++)
    {
      if (!turns_at (border, step) || !has_step (border, step - 2 - TIP_ARM)
          || !has_step (border, step + 2 + TIP_ARM))
        continue;

      Line before = fit_line (border->middles + step - 2 - TIP_ARM, TIP_ARM),
           after = fit_line (border->middles + step + 3, TIP_ARM);
      if (MAX (before.crookedness, after.crookedness) > CROOKED_ARM
          || sc_vector_dot (before.direction, after.direction) > -0.97
          || !is_free (border, step, 4))
        continue;
      add_knot_on_line (border, step - 2, before);
      add_knot_on_line (border, step + 3, after);
    }
}

/* Whether the run that ends at that step, on that side, gives way to a curve or a corner. A slanted
 * line would go on with another run like it. */
static gboolean
ends_side (const Border *border, int last, int side, int length)
{
  int next = last + 2 * side;

  return !has_step (border, next)
         || sc_vector_dot (direction_of (border, last), direction_of (border, next)) <= 0
         || RUN_RATIO * count_run (border, next, side) < length;
}

/* Level and upright sides stay exactly so, as between the arcs of a rounded box. The arcs begin
 * inside the run, by about twice the length of the next one. */
static void
find_straight_sides (Border *border)
{
  for (int step = 0; step < border->n_steps; step++)
    {
      int length =
          turns_at (border, step) || !has_step (border, step - 1) ? count_run (border, step, 1) : 0;

      if (length < LONG_RUN || !ends_side (border, step, -1, length)
          || !ends_side (border, step + length - 1, 1, length))
        continue;
      for (int side = -1; side <= 1; side += 2)
        {
          int end = side < 0 ? step : step + length, next = side < 0 ? end - 2 : end + 1;
          int knot = end - side * MIN (count_run (border, next, side) + 1, length / 3);

          if (has_step (border, next) && is_free (border, end, 2) && is_free (border, knot, 2))
            add_knot (border, knot,
                      (ScKnot){ border->stairs[wrap (border, knot)], direction_of (border, step) });
        }
    }
}

static ScVector
keep_stairs (const Border *border, GArray *segments)
{
  for (int step = 1; step <= border->n_steps; step++)
    if (step == border->n_steps || turns_at (border, step))
      g_array_append_vals (segments, &(ScSegment){ .end = border->stairs[step] }, 1);
  return border->stairs[0];
}

static ScVector
fit_between_knots (const Border *border, GArray *segments)
{
  const guint8 *found = memchr (border->has_knot, TRUE, border->n_steps);

  if (found == NULL)
    {
      ScKnot knot = sc_bezier_find_knot (border->middles, border->n_steps / 4);

      sc_bezier_fit (knot, border->middles + 1, border->n_steps - 1, knot, segments);
      return knot.place;
    }

  int first = (int) (found - border->has_knot), end = first + border->n_steps;
  for (int from = first, to = first + 1; to <= end; to++)
    if (border->has_knot[wrap (border, to)])
      {
        ScKnot last = { border->stairs[border->n_steps] };
        int skipped = to - from > 4 * BLUNT_STEPS ? BLUNT_STEPS : 0,
            start = from + skipped * border->is_blunt[wrap (border, from)],
            stop = to - skipped * border->is_blunt[wrap (border, to)];

        sc_bezier_fit (border->knots[wrap (border, from)], border->middles + start, stop - start,
                       to == end && !border->loop ? last : border->knots[wrap (border, to)],
                       segments);
        from = to;
      }
  return border->knots[first].place;
}

ScVector
sc_border_smooth (const ScVector *stairs, int n_steps, gboolean loop, GArray *segments)
{
  Border border = { n_steps, loop, stairs };
  gboolean is_closed = stairs[0].x == stairs[n_steps].x && stairs[0].y == stairs[n_steps].y;

  if (n_steps == 2 && turns_at (&border, 1))
    {
      g_array_append_vals (segments, &(ScSegment){ 1, { stairs[1] }, stairs[2] }, 1);
      return stairs[0];
    }
  if (n_steps <= (is_closed ? LONGEST_KEPT_LOOP : 2))
    return keep_stairs (&border, segments);

  int margin = loop ? n_steps : 0;
  g_autofree ScVector *middles = g_new (ScVector, n_steps + 2 * margin);
  g_autofree ScKnot *knots = g_new0 (ScKnot, n_steps);
  g_autofree guint8 *has_knot = g_new0 (guint8, 2 * (gsize) n_steps);

  border = (Border){ n_steps, loop, stairs, middles + margin, knots, has_knot, has_knot + n_steps };
  for (int step = -margin; step < n_steps + margin; step++)
    border.middles[step] =
        sc_vector_step (stairs[wrap (&border, step)], direction_of (&border, step), 0.5);
  if (!loop)
    add_knot (&border, 0, (ScKnot){ stairs[0] });
  /* Surer corners come first, and keep others away. */
  find_slanted_corners (&border, 0);
  find_slanted_corners (&border, 1);
  find_square_corners (&border);
  find_tips (&border);
  find_slanted_corners (&border, 2);
  find_straight_sides (&border);
  return fit_between_knots (&border, segments);
}
