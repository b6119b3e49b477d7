#include "gpu/count/lesson.h"

#define MOST_EXAMPLES 64
#define RAYS 48
#define RINGS 28
#define FIRST_RING 3.0
#define RING_GROWTH 1.27
/* A ring has left the example once it differs by this share of the most that any does. */
#define OUTSIDE_SHARE 0.6
#define RINGS_TO_GROUND 2
/* Rays into neighbours that touch are long, so a short one stands for the radius. */
#define RAY_QUANTILE 0.4
/* A counterexample's color counts once it is this share of the examples' contrast. */
#define TOLERANCE 0.25

typedef struct
{
  double v[3];
} Color;

typedef struct
{
  const ScSamples *samples;
  ScLesson lesson;
} Pupil;

typedef struct
{
  int x, y;
  Color ground, contrast;
  double radius;
} Example;

static double
dot (Color one, Color other)
{
  return one.v[0] * other.v[0] + one.v[1] * other.v[1] + one.v[2] * other.v[2];
}

static Color
add_scaled (Color one, double factor, Color other)
{
  for (int c = 0; c < 3; c++)
    one.v[c] += factor * other.v[c];
  return one;
}

static int
compare (const void *one, const void *other)
{
  return (*(const double *) one > *(const double *) other)
         - (*(const double *) one < *(const double *) other);
}

static double
quantile (double *values, int count, double share)
{
  qsort (values, count, sizeof *values, compare);
  return values[(int) (share * count)];
}

/* Returns FALSE if there is nothing to read there. */
static gboolean
average_disc (const Pupil *pupil, int x, int y, double radius, Color *mean)
{
  const ScSamples *samples = pupil->samples;
  int reach = (int) radius, count = 0;
  Color sum = { 0 };
  float color[3];

  for (int dy = -reach; dy <= reach; dy++)
    for (int dx = -reach; dx <= reach; dx++)
      if (dx * dx + dy * dy <= radius * radius
          && sc_inside (x + dx, y + dy, samples->width, samples->height)
          && sc_lesson_read (&pupil->lesson, samples, sc_index (x + dx, y + dy, samples->width),
                             color))
        {
          sum = add_scaled (sum, 1, (Color){ { color[0], color[1], color[2] } });
          count++;
        }
  *mean = add_scaled ((Color){ 0 }, 1.0 / MAX (count, 1), sum);
  return count > 0;
}

static gboolean
read_on_ray (const Pupil *pupil, const Example *example, int ray, double distance, Color *color)
{
  int x = example->x + (int) lround (distance * cos (2 * G_PI * ray / RAYS));
  int y = example->y + (int) lround (distance * sin (2 * G_PI * ray / RAYS));

  return sc_inside (x, y, pupil->samples->width, pupil->samples->height)
         && average_disc (pupil, x, y, 1, color);
}

/* A median, which a slope of the lighting and a few neighbours leave alone. */
static gboolean
read_ring (const Pupil *pupil, const Example *example, double radius, Color *median)
{
  double values[3][RAYS];
  int count = 0;

  for (int ray = 0; ray < RAYS; ray++)
    if (read_on_ray (pupil, example, ray, radius, median))
      {
        for (int c = 0; c < 3; c++)
          values[c][count] = median->v[c];
        count++;
      }
  for (int c = 0; count > 0 && c < 3; c++)
    median->v[c] = quantile (values[c], count, 0.5);
  return count > 0;
}

static void
find_ground (const Pupil *pupil, Example *example, Color own)
{
  double widest = MIN (pupil->samples->width, pupil->samples->height) / 2.0;
  double distances[RINGS], most = 0;
  Color rings[RINGS];
  int count = 0, first = 0;

  for (; count < RINGS; count++)
    {
      double radius = FIRST_RING * pow (RING_GROWTH, count);

      if ((count > 0 && radius > widest) || !read_ring (pupil, example, radius, &rings[count]))
        break;

      Color step = add_scaled (own, -1, rings[count]);
      distances[count] = sqrt (dot (step, step));
      most = fmax (most, distances[count]);
    }
  while (first < count - 1 && distances[first] < OUTSIDE_SHARE * most)
    first++;

  int best = first;
  for (int ring = first; ring < MIN (first + RINGS_TO_GROUND + 1, count); ring++)
    best = distances[ring] > distances[best] ? ring : best;
  example->ground = count > 0 ? rings[best] : own;
  example->contrast = add_scaled (own, -1, example->ground);
}

/* How far it is to where half of the contrast is gone. */
static double
measure_radius (const Pupil *pupil, const Example *example)
{
  double lengths[RAYS], half = dot (example->contrast, example->contrast) / 2;
  int count = 0;
  Color color;

  for (int ray = 0; ray < RAYS; ray++)
    for (int length = 1;
         length < SC_LARGEST_RADIUS && read_on_ray (pupil, example, ray, length, &color); length++)
      if (dot (add_scaled (color, -1, example->ground), example->contrast) < half)
        {
          lengths[count++] = length;
          break;
        }
  return count > 0 ? quantile (lengths, count, RAY_QUANTILE) : 0;
}

static Example
locate (const ScRegion *stroke)
{
  ScSpan middle = stroke->spans[stroke->n_spans / 2];

  return (Example){ (middle.left + middle.end - 1) / 2, middle.y };
}

/* The second look takes in more of the example, whose texture may have misled the first. */
static gboolean
study (const Pupil *pupil, Example *example)
{
  Color own;

  for (int look = 0; look < 2; look++)
    {
      if (!average_disc (pupil, example->x, example->y, fmax (2, example->radius / 2), &own))
        return FALSE;
      find_ground (pupil, example, own);
      example->radius = measure_radius (pupil, example);
    }
  return example->radius > 0;
}

/* Fisher's discriminant: the direction of `contrast` that the counterexamples' colors have least
 * of. The inverse of their scatter is built up by Sherman and Morrison's formula. */
static Color
discriminate (const Pupil *pupil, Color contrast, Color ground, const ScRegion *counterexamples)
{
  g_autoptr (GPtrArray) strokes = sc_region_split (counterexamples);
  double spread = TOLERANCE * TOLERANCE * dot (contrast, contrast);
  Color inverse[3] = { { { 1, 0, 0 } }, { { 0, 1, 0 } }, { { 0, 0, 1 } } }, color;

  for (guint i = 0; i < MIN (strokes->len, MOST_EXAMPLES); i++)
    {
      Example place = locate (strokes->pdata[i]);

      if (!average_disc (pupil, place.x, place.y, 2, &color))
        continue;

      Color step = add_scaled (color, -1, ground);
      Color turned = { { dot (inverse[0], step), dot (inverse[1], step), dot (inverse[2], step) } };
      for (int c = 0; c < 3; c++)
        inverse[c] = add_scaled (inverse[c], -turned.v[c] / (spread + dot (step, turned)), turned);
    }
  return (Color){ { dot (inverse[0], contrast), dot (inverse[1], contrast),
                    dot (inverse[2], contrast) } };
}

ScLesson
sc_lesson_learn (const ScSamples *samples, const int channels[3], const ScRegion *examples,
                 const ScRegion *counterexamples)
{
  Pupil pupil = { samples, { { channels[0], channels[1], channels[2] } } };
  g_autoptr (GPtrArray) strokes = sc_region_split (examples);
  Example studied[MOST_EXAMPLES];
  double radii[MOST_EXAMPLES], strengths[MOST_EXAMPLES];
  Color contrast = { 0 }, ground = { 0 };
  int count = 0;

  for (guint i = 0; i < MIN (strokes->len, MOST_EXAMPLES); i++)
    {
      studied[count] = locate (strokes->pdata[i]);
      count += study (&pupil, &studied[count]);
    }
  for (int i = 0; i < count; i++)
    {
      contrast = add_scaled (contrast, 1.0 / count, studied[i].contrast);
      ground = add_scaled (ground, 1.0 / count, studied[i].ground);
    }
  if (!(dot (contrast, contrast) > 0))
    return (ScLesson){ 0 };

  Color direction = discriminate (&pupil, contrast, ground, counterexamples);
  for (int i = 0; i < count; i++)
    {
      radii[i] = studied[i].radius;
      strengths[i] = dot (studied[i].contrast, direction);
    }

  double strength = quantile (strengths, count, 0.49);
  if (!(strength > 0))
    return (ScLesson){ 0 };
  for (int c = 0; c < 3; c++)
    pupil.lesson.weights[c] = direction.v[c] / strength;
  pupil.lesson.radius = fmax (quantile (radii, count, 0.5), SC_SMALLEST_RADIUS);
  return pupil.lesson;
}

gboolean
sc_lesson_equal (const ScLesson *one, const ScLesson *other)
{
  for (int c = 0; c < 3; c++)
    if (one->channels[c] != other->channels[c] || one->weights[c] != other->weights[c])
      return FALSE;
  return one->radius == other->radius;
}
