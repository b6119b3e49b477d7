#include "app/formats/vector/bezier.h"

#include <math.h>

/* In pixels. The points of a straight edge already lie up to 0.5 beside it. */
#define TOLERANCE 0.7
#define WORST_TO_TYPICAL                                                                           \
  2.1 /* those of a straight edge lie 0.29 beside it, as a root mean square */
#define KNOT_TOLERANCE 0.55
/* Few points describe a small shape, which the whole tolerance would swallow. */
#define LEAST_TOLERANCE 0.25
#define TOLERANCE_PER_POINT 0.05

#define MOST_KNOT_REACH 64
#define LARGEST_KINK 0.03 /* a sine */
#define REFITS 6
#define SWEEPS 12

typedef struct
{
  ScKnot from, to;
  const ScVector *points;
  int count;
  double tolerance;
  double *times; /* of the curve, at each point */
  ScVector controls[2];
} Fit;

static double
length_of (ScVector vector)
{
  return sqrt (sc_vector_dot (vector, vector));
}

static ScVector
normalize (ScVector vector)
{
  return sc_vector_step ((ScVector){ 0 }, vector, 1 / MAX (length_of (vector), 1e-9));
}

static gboolean
is_corner (const ScKnot *knot)
{
  return knot->tangent.x == 0 && knot->tangent.y == 0;
}

/* Fits a parabola to the points within `reach`, and returns how far it misses the worst. */
static double
fit_parabola (const ScVector *point, int reach, ScKnot *knot)
{
  double mean_square = reach * (reach + 1) / 3.0, spread = 0, worst = 0;
  ScVector mean = { 0 }, slope = { 0 }, bend = { 0 }, zero = { 0 };

  for (int i = -reach; i <= reach; i++)
    {
      mean = sc_vector_step (mean, point[i], 1.0 / (2 * reach + 1));
      slope = sc_vector_step (slope, point[i], i / (mean_square * (2 * reach + 1)));
      bend = sc_vector_step (bend, point[i], i * i - mean_square);
      spread += (i * i - mean_square) * (i * i - mean_square);
    }
  bend = sc_vector_step (zero, bend, 1 / spread);
  *knot = (ScKnot){ sc_vector_step (mean, bend, -mean_square), normalize (slope) };

  for (int i = -reach; i <= reach; i++)
    {
      ScVector place = sc_vector_step (sc_vector_step (knot->place, slope, i), bend, i * i);
      ScVector along = normalize (sc_vector_step (slope, bend, 2 * i));

      worst = fmax (worst, fabs (sc_vector_cross (along, sc_vector_between (place, point[i]))));
    }
  return worst;
}

ScKnot
sc_bezier_find_knot (const ScVector *point, int reach)
{
  ScKnot best = { *point };

  for (int width = MIN (reach, 2); width > 0 && width <= MIN (reach, MOST_KNOT_REACH);
       width += (width + 1) / 2)
    {
      ScKnot knot;

      if (fit_parabola (point, width, &knot) <= KNOT_TOLERANCE
          && length_of (sc_vector_between (knot.place, *point)) <= TOLERANCE)
        best = knot;
      else if (width > 4)
        break;
    }
  return best;
}

static gboolean
is_straight (const Fit *fit)
{
  ScVector chord = sc_vector_between (fit->from.place, fit->to.place), along = normalize (chord);
  double length = length_of (chord), sum = 0;

  if (length == 0 || fabs (sc_vector_cross (along, fit->from.tangent)) > LARGEST_KINK
      || fabs (sc_vector_cross (along, fit->to.tangent)) > LARGEST_KINK)
    return FALSE;
  for (int i = 0; i < fit->count; i++)
    {
      ScVector offset = sc_vector_between (fit->from.place, fit->points[i]);
      double beside = sc_vector_cross (along, offset);

      if (fabs (beside) > fit->tolerance
          || fabs (sc_vector_dot (along, offset) - length / 2) > length / 2 + fit->tolerance)
        return FALSE;
      sum += beside;
    }
  /* Points that all lie on one side are an arc. */
  return fabs (sum) <= fit->count * fit->tolerance / 2;
}

static ScVector
curve_at (const Fit *fit, double t)
{
  double s = 1 - t;
  ScVector sum = sc_vector_step ((ScVector){ 0 }, fit->from.place, s * s * s);

  sum = sc_vector_step (sum, fit->controls[0], 3 * s * s * t);
  sum = sc_vector_step (sum, fit->controls[1], 3 * s * t * t);
  return sc_vector_step (sum, fit->to.place, t * t * t);
}

static ScVector
velocity_at (const Fit *fit, double t)
{
  double s = 1 - t;
  ScVector sum = { 0 };

  sum = sc_vector_step (sum, sc_vector_between (fit->from.place, fit->controls[0]), 3 * s * s);
  sum = sc_vector_step (sum, sc_vector_between (fit->controls[0], fit->controls[1]), 6 * s * t);
  return sc_vector_step (sum, sc_vector_between (fit->controls[1], fit->to.place), 3 * t * t);
}

/* Beside a smooth knot, a control stays on the tangent: ahead for a `side` of 1, behind for -1. */
static ScVector
constrain (const ScKnot *knot, ScVector control, int side)
{
  double along = side * sc_vector_dot (knot->tangent, sc_vector_between (knot->place, control));

  return is_corner (knot) ? control
                          : sc_vector_step (knot->place, knot->tangent, side * fmax (along, 0.3));
}

/* Solves for one control at a time, which serves corners and smooth knots alike. */
static void
place_controls (Fit *fit)
{
  double squares[2] = { 0 }, product = 0;
  ScVector pulls[2] = { { 0 } };

  for (int i = 0; i < fit->count; i++)
    {
      double t = fit->times[i], s = 1 - t, weights[2] = { 3 * s * s * t, 3 * s * t * t };
      ScVector rest = sc_vector_step (sc_vector_step (fit->points[i], fit->from.place, -s * s * s),
                                      fit->to.place, -t * t * t);

      for (int c = 0; c < 2; c++)
        {
          squares[c] += weights[c] * weights[c];
          pulls[c] = sc_vector_step (pulls[c], rest, weights[c]);
        }
      product += weights[0] * weights[1];
    }
  for (int step = 0; step < 2 * SWEEPS; step++)
    {
      int c = step % 2;
      ScVector pull = sc_vector_step (pulls[c], fit->controls[1 - c], -product);

      fit->controls[c] =
          constrain (c == 0 ? &fit->from : &fit->to,
                     sc_vector_step ((ScVector){ 0 }, pull, 1 / squares[c]), 1 - 2 * c);
    }
}

/* Moves each time to where the curve is nearest its point, and returns the error. The
 * curve is checked between the points too, where it could swing out. */
static double
measure (Fit *fit, int *worst_point)
{
  double worst = 0, sum = 0, last_time = 0;
  ScVector last = fit->from.place;

  for (int i = 0; i <= fit->count; i++)
    {
      ScVector point = i < fit->count ? fit->points[i] : fit->to.place;
      double t = 1;

      if (i < fit->count)
        {
          ScVector velocity = velocity_at (fit, fit->times[i]),
                   miss = sc_vector_between (curve_at (fit, fit->times[i]), point);

          t = fit->times[i]
              + sc_vector_dot (miss, velocity) / (sc_vector_dot (velocity, velocity) + 1);
          t = fit->times[i] = CLAMP (t, MAX (last_time, 0.001), 0.999);
        }

      ScVector middle = sc_vector_step (last, sc_vector_between (last, point), 0.5),
               miss = sc_vector_between (curve_at (fit, t), point),
               swing = sc_vector_between (curve_at (fit, (last_time + t) / 2), middle);
      double square = MAX (sc_vector_dot (miss, miss), sc_vector_dot (swing, swing));

      sum += sc_vector_dot (miss, miss);
      if (square > worst)
        {
          worst = square;
          *worst_point = i;
        }
      last = point;
      last_time = t;
    }
  return fmax (sqrt (worst), WORST_TO_TYPICAL * sqrt (sum / (fit->count + 1)));
}

static gboolean
fit_cubic (Fit *fit, int *worst_point)
{
  ScVector chord = sc_vector_between (fit->from.place, fit->to.place), last = fit->from.place;
  double length = 0;

  for (int i = 0; i < fit->count; last = fit->points[i++])
    fit->times[i] = length += length_of (sc_vector_between (last, fit->points[i])) + 0.01;
  length += length_of (sc_vector_between (last, fit->to.place)) + 0.01;
  for (int i = 0; i < fit->count; i++)
    fit->times[i] /= length;
  fit->controls[0] = sc_vector_step (fit->from.place, chord, 1 / 3.0);
  fit->controls[1] = sc_vector_step (fit->from.place, chord, 2 / 3.0);

  for (int refit = 0; refit < REFITS; refit++)
    {
      place_controls (fit);

      double error = measure (fit, worst_point);
      if (error <= fit->tolerance)
        return TRUE;
      if (error > fit->tolerance * (1 + (REFITS - 1 - refit) * 0.6))
        break;
    }
  return FALSE;
}

static void
fit_stretch (Fit fit, GArray *segments)
{
  int split = 0;

  if (fit.count <= 1 || is_straight (&fit))
    g_array_append_vals (segments, &(ScSegment){ .end = fit.to.place }, 1);
  else if (fit_cubic (&fit, &split))
    g_array_append_vals (segments,
                         &(ScSegment){ 2, { fit.controls[0], fit.controls[1] }, fit.to.place }, 1);
  else
    {
      /* Staying near the middle bounds the depth, and leaves points to judge the knot by. */
      split = CLAMP (split, (fit.count + 1) / 4, fit.count - 1 - (fit.count + 1) / 4);

      Fit first = fit, second = fit;
      first.count = split;
      second.count = fit.count - split - 1;
      second.points += split + 1;
      first.to = second.from =
          sc_bezier_find_knot (fit.points + split, MIN (first.count, second.count));
      fit_stretch (first, segments);
      fit_stretch (second, segments);
    }
}

void
sc_bezier_fit (ScKnot from, const ScVector *points, int count, ScKnot to, GArray *segments)
{
  g_autofree double *times = g_new (double, count);
  double tolerance = fmin (LEAST_TOLERANCE + TOLERANCE_PER_POINT * count, TOLERANCE);

  fit_stretch ((Fit){ from, to, points, count, tolerance, times }, segments);
}
