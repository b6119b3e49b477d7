/* The color guide's energy as docs/methods.md writes it: plain, slow and in double precision. It
 * shares no code with gpu/cut. */
#include "tests/support/graphs.h"
#include "tests/support/support.h"

#define UNIT 32.0 /* of the graph's integers */
#define BIN 5.0
#define FAR 1e30

typedef struct
{
  double v[3];
} Feature;

typedef struct
{
  int width, height;
  Feature *features;
  guint8 *seeds;
} Picture;

static const int steps[8][2] = { { 1, 0 },  { 1, 1 },   { 0, 1 },  { -1, 1 },
                                 { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } };

/* Lab is relative to D50, as in ICC profiles. */
static Feature
to_feature (const guint8 *rgb)
{
  static const double to_xyz[3][3] = { { 0.4360747, 0.3850649, 0.1430804 },
                                       { 0.2225045, 0.7168786, 0.0606169 },
                                       { 0.0139322, 0.0971045, 0.7141733 } };
  double f[3];

  for (int row = 0; row < 3; row++)
    {
      double sum = 0, white = 0;

      for (int c = 0; c < 3; c++)
        {
          double value = rgb[c] / 255.0;

          sum += to_xyz[row][c]
                 * (value > 0.04045 ? pow ((value + 0.055) / 1.055, 2.4) : value / 12.92);
          white += to_xyz[row][c];
        }
      f[row] = sum / white > 216.0 / 24389 ? cbrt (sum / white)
                                           : (24389.0 / 27 * sum / white + 16) / 116;
    }
  return (Feature){ { 2.55 * (116 * f[1] - 16), 5.1 * 500 * (f[0] - f[1]),
                      5.1 * 200 * (f[1] - f[2]) } };
}

/* The product interpolates Lab, which could put any other color into the next bin. */
static gboolean
is_amid_its_bin (Feature feature)
{
  for (int c = 0; c < 3; c++)
    if (fabs (remainder (feature.v[c], BIN)) < 1)
      return FALSE;
  return TRUE;
}

static ScDocument *
new_document (Picture *picture)
{
  ScDocument *document = sc_test_disc_document (picture->width, picture->height);
  guint8 *samples = (guint8 *) g_bytes_get_data (document->image->samples, NULL);
  int count = picture->width * picture->height;
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_auto (ScMarks) marks = sc_prompts_paint (sc_document_get_selected (document)->prompts,
                                             sc_document_bounds (document));

  picture->features = g_new (Feature, count);
  picture->seeds = g_malloc0 (count);
  for (int i = 0; i < count; i++, samples += 3)
    while (!is_amid_its_bin (picture->features[i] = to_feature (samples)))
      samples[g_rand_int_range (rand, 0, 3)] ^= g_rand_int_range (rand, 1, 8);
  sc_region_paint (marks.object, picture->seeds, sc_document_bounds (document), SC_SEED_OBJECT);
  sc_region_paint (marks.background, picture->seeds, sc_document_bounds (document),
                   SC_SEED_BACKGROUND);
  return document;
}

/* Returns -1 outside the picture. */
static int
neighbour (const Picture *picture, int pixel, int direction)
{
  int x = pixel % picture->width + steps[direction][0],
      y = pixel / picture->width + steps[direction][1];

  return x >= 0 && x < picture->width && y >= 0 && y < picture->height ? y * picture->width + x
                                                                       : -1;
}

static double
contrast (const Feature *features, int one, int other)
{
  double sum = 0;

  for (int c = 0; c < 3; c++)
    sum += pow (features[one].v[c] - features[other].v[c], 2);
  return sum;
}

static double
mean_contrast (const Picture *picture, const Feature *features)
{
  double sum = 0, edges = 0;

  for (int pixel = 0; pixel < picture->width * picture->height; pixel++)
    for (int direction = 0; direction < 8; direction++)
      if (neighbour (picture, pixel, direction) >= 0)
        {
          sum += contrast (features, pixel, neighbour (picture, pixel, direction));
          edges++;
        }
  return sum / edges;
}

/* Of the strokes' colors in bins that are blurred by (1 4 6 4 1) / 16, over a uniform floor. */
static double
likelihood (const Picture *picture, ScSeed label, Feature feature)
{
  static const double weights[] = { 6 / 16.0, 4 / 16.0, 1 / 16.0, 0 };
  double sum = 0, total = 0;

  for (int pixel = 0; pixel < picture->width * picture->height; pixel++)
    if (picture->seeds[pixel] == label)
      {
        double weight = 1;

        for (int c = 0; c < 3; c++)
          weight *= weights[(int) fmin (
              3, fabs (floor (feature.v[c] / BIN) - floor (picture->features[pixel].v[c] / BIN)))];
        sum += weight;
        total++;
      }
  return sum / total + 0.01 * pow (BIN / 256, 3);
}

/* By a Gaussian of sigma 2. */
static Feature *
blur (const Picture *picture)
{
  Feature *blurred = g_new0 (Feature, (gsize) picture->width * picture->height);

  for (int pixel = 0; pixel < picture->width * picture->height; pixel++)
    for (int dy = -8; dy <= 8; dy++)
      for (int dx = -8; dx <= 8; dx++)
        {
          int x = CLAMP (pixel % picture->width + dx, 0, picture->width - 1),
              y = CLAMP (pixel / picture->width + dy, 0, picture->height - 1);

          for (int c = 0; c < 3; c++)
            blurred[pixel].v[c] += exp (-(dx * dx + dy * dy) / 8.0) / (8 * G_PI)
                                   * picture->features[y * picture->width + x].v[c];
        }
  return blurred;
}

/* Dijkstra's, from the strokes of a label, or from the frame for SC_SEED_NONE. */
static double *
measure_distances (const Picture *picture, const Feature *blurred, ScSeed label)
{
  int count = picture->width * picture->height;
  double *distances = g_new0 (double, count), mean = mean_contrast (picture, blurred);
  g_autofree guint8 *is_final = g_malloc0 (count);

  for (int pixel = 0; pixel < count; pixel++)
    if (label != SC_SEED_NONE
            ? picture->seeds[pixel] != label
            : neighbour (picture, pixel, 1) >= 0 && neighbour (picture, pixel, 5) >= 0)
      distances[pixel] = FAR;
  for (int round = 0; round < count; round++)
    {
      int nearest = -1;

      for (int pixel = 0; pixel < count; pixel++)
        if (!is_final[pixel] && (nearest < 0 || distances[pixel] < distances[nearest]))
          nearest = pixel;
      is_final[nearest] = TRUE;
      for (int direction = 0; direction < 8; direction++)
        {
          int next = neighbour (picture, nearest, direction);

          if (next >= 0)
            distances[next] = fmin (
                distances[next],
                distances[nearest]
                    + sqrt (1 + direction % 2 + 400 * contrast (blurred, nearest, next) / mean));
        }
    }
  return distances;
}

static int
compare_doubles (const void *one, const void *other)
{
  return (*(const double *) one > *(const double *) other)
         - (*(const double *) one < *(const double *) other);
}

/* The frame lies behind half the median distance from the background strokes. */
static double *
measure_nearness (const Picture *picture)
{
  int count = picture->width * picture->height;
  g_autofree Feature *blurred = blur (picture);
  g_autofree double *object = measure_distances (picture, blurred, SC_SEED_OBJECT),
                    *background = measure_distances (picture, blurred, SC_SEED_BACKGROUND),
                    *frame = measure_distances (picture, blurred, SC_SEED_NONE),
                    *sorted = g_memdup2 (background, count * sizeof (double));
  double *nearness = g_new (double, count);

  qsort (sorted, count, sizeof *sorted, compare_doubles);
  for (int pixel = 0; pixel < count; pixel++)
    {
      double away = fmin (background[pixel], frame[pixel] + sorted[count / 2] / 2);

      nearness[pixel] = (away - object[pixel]) / (away + object[pixel]);
    }
  return nearness;
}

static void
assert_edges (const Picture *picture, const ScTestGraph *graph, double smoothness)
{
  double mean = mean_contrast (picture, picture->features), worst = 0,
         strength = smoothness * 50 * fmax (1, MAX (picture->width, picture->height) / 512.0);

  for (int pixel = 0; pixel < picture->width * picture->height; pixel++)
    for (int direction = 0; direction < 4; direction++)
      {
        int next = neighbour (picture, pixel, direction);
        double share = next < 0 ? 0
                                : exp (-contrast (picture->features, pixel, next) / mean)
                                      / sqrt (1 + direction % 2);

        worst = fmax (worst, fabs (graph->capacity[pixel].to[direction] / UNIT / strength - share));
      }
  g_test_message ("edges are off by up to %g of their strength", worst);
  g_assert_cmpfloat (worst, <, 0.01);
}

static void
assert_pull (const Picture *picture, const ScTestGraph *graph, double locality)
{
  g_autofree double *nearness = locality > 0 ? measure_nearness (picture) : NULL;
  double worst = 0;

  for (int pixel = 0; pixel < picture->width * picture->height; pixel++)
    {
      Feature feature = picture->features[pixel];
      double pull = 0.3
                        * log (likelihood (picture, SC_SEED_OBJECT, feature)
                               / likelihood (picture, SC_SEED_BACKGROUND, feature))
                    + (nearness != NULL ? locality * 6 * nearness[pixel] : 0) + 0.6;

      if (picture->seeds[pixel] == SC_SEED_NONE)
        worst = fmax (worst, fabs (graph->terminal[pixel] / UNIT - pull));
      else
        g_assert_cmpint (graph->terminal[pixel], ==,
                         picture->seeds[pixel] == SC_SEED_OBJECT ? SC_MAX_TERMINAL
                                                                 : -SC_MAX_TERMINAL);
    }
  g_test_message ("the pull is off by up to %g", worst);
  g_assert_cmpfloat (worst, <, 2 / UNIT);
}

static void
assert_energy (ScDevice *device, Picture picture, double smoothness, double locality)
{
  g_autoptr (ScDocument) document = new_document (&picture);
  g_autoptr (ScPipeline) pipeline = sc_pipeline_new (device, NULL);

  sc_document_set_param (document, SC_PARAM_SMOOTHNESS, smoothness);
  sc_document_set_param (document, SC_PARAM_LOCALITY, locality);
  sc_result_unref (sc_pipeline_run (pipeline, document, NULL, NULL, NULL));

  g_autoptr (ScTestGraph) graph = sc_test_graph_download (sc_pipeline_get_graph (pipeline));
  assert_edges (&picture, graph, smoothness);
  assert_pull (&picture, graph, locality);
  g_free (picture.features);
  g_free (picture.seeds);
}

/* The long picture has stronger edges. */
static void
test_edges_and_colors (ScDevice *device)
{
  assert_energy (device, (Picture){ 61, 47 }, 1, 0);
  assert_energy (device, (Picture){ 640, 16 }, 2.5, 0);
}

static void
test_distances (ScDevice *device)
{
  assert_energy (device, (Picture){ 61, 47 }, 1, 1.5);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/energy/edges-and-colors", test_edges_and_colors);
  sc_test_add_on_devices ("/energy/distances", test_distances);
  return g_test_run ();
}
