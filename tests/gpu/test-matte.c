#include "gpu/matte/matte.h"
#include "tests/support/support.h"

#define SIDE 320
#define PIXELS (SIDE * SIDE)
#define RADIUS 95
#define BAND 10

/* An object over a textured ground, with everything known. */
typedef struct
{
  float alpha[PIXELS], object[3][PIXELS], image[3][PIXELS];
  guint8 hard[PIXELS];
} Composite;

static void
add_strand (Composite *scene, GRand *rand)
{
  double angle = g_rand_double_range (rand, 0, 2 * G_PI),
         heading = angle + g_rand_double_range (rand, -0.7, 0.7);
  double length = g_rand_double_range (rand, 6, 14),
         thickness = g_rand_double_range (rand, 0.5, 1.1);
  double root_x = SIDE / 2.0 + (RADIUS - 3) * cos (angle),
         root_y = SIDE / 2.0 + (RADIUS - 3) * sin (angle);

  for (int y = (int) root_y - 16; y <= (int) root_y + 16; y++)
    for (int x = (int) root_x - 16; x <= (int) root_x + 16; x++)
      {
        double along = (x - root_x) * cos (heading) + (y - root_y) * sin (heading),
               aside = (y - root_y) * cos (heading) - (x - root_x) * sin (heading);
        double cover =
            along > 0 && along < length
                ? exp (-aside * aside / (2 * thickness * thickness)) * sqrt (1 - along / length)
                : 0;

        scene->alpha[y * SIDE + x] += (float) ((1 - scene->alpha[y * SIDE + x]) * cover);
      }
}

/* The outline's blur varies round the object, as it does with depth. */
static Composite *
compose (int seed, int strands, double most_blur)
{
  static const double colors[][2][3] = { { { 205, 160, 110 }, { 60, 115, 70 } },
                                         { { 55, 45, 50 }, { 150, 170, 205 } } };
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  Composite *scene = g_new (Composite, 1);

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        double blur =
            0.5 + most_blur * (0.5 + 0.5 * sin (2 * atan2 (y - SIDE / 2.0, x - SIDE / 2.0)));

        scene->alpha[y * SIDE + x] =
            (float) (0.5
                     * erfc ((hypot (x - SIDE / 2.0, y - SIDE / 2.0) - RADIUS) / (blur * G_SQRT2)));
      }
  for (int i = 0; i < strands; i++)
    add_strand (scene, rand);
  for (int i = 0; i < PIXELS; i++)
    {
      int x = i % SIDE, y = i / SIDE;

      scene->hard[i] = scene->alpha[i] > 0.5f ? 255 : 0;
      for (int c = 0; c < 3; c++)
        {
          double ground = colors[seed % 2][1][c] + 14 * sin (0.31 * x + 2 * sin (0.13 * y))
                          + 10 * sin (0.07 * y + 0.05 * x + 2 * c);

          scene->object[c][i] = (float) (colors[seed % 2][0][c] + 9 * sin (0.21 * y + 0.12 * x)
                                         + 5 * sin (0.04 * x + c));
          scene->image[c][i] = roundf (sc_mix ((float) ground, scene->object[c][i], scene->alpha[i])
                                       + (float) g_rand_double_range (rand, -2, 2));
        }
    }
  return scene;
}

static double
feather_error (const Composite *scene, double sigma)
{
  g_autofree double *across = g_new0 (double, (gsize) PIXELS);
  double weights[41], total = 0, error = 0;

  for (int i = -20; i <= 20; i++)
    total += weights[i + 20] = exp (-i * i / (2 * sigma * sigma));
  for (int i = 20; i < PIXELS - 20; i++)
    for (int d = -20; d <= 20; d++)
      across[i] += weights[d + 20] / total * scene->hard[i + d] / 255;
  for (int i = 20 * SIDE; i < PIXELS - 20 * SIDE; i++)
    {
      double feathered = 0;

      for (int d = -20; d <= 20; d++)
        feathered += weights[d + 20] / total * across[i + d * SIDE];
      error += fabs (feathered - scene->alpha[i]);
    }
  return error;
}

static ScEdge
refine (ScDevice *device, const Composite *scene, ScEdgeRequest request)
{
  g_autoptr (ScBuffer) image =
      sc_buffer_new_from_host (device, SIDE, SIDE, 3, SC_ELEMENT (float), scene->image);
  g_autoptr (ScBuffer) cut =
      sc_buffer_new_from_host (device, SIDE, SIDE, 1, SC_ELEMENT (uint8_t), scene->hard);
  ScEdge edge = { 0 };

  request.image = image;
  request.cut = cut;
  g_assert_true (sc_edge_refine (&request, NULL, &edge));
  return edge;
}

static void
check_composite (ScDevice *device, int seed, int strands, double blur)
{
  g_autofree Composite *scene = compose (seed, strands, blur);
  ScEdge edge = refine (device, scene, (ScEdgeRequest){ .width = BAND, .clean_fringe = TRUE });
  g_autofree float *matte = sc_buffer_download (edge.matte),
                   *colors = sc_buffer_download (edge.colors);
  double soft = 0, hard = 0, feather = INFINITY, fringe_before = 0, fringe_after = 0;

  for (int i = 0; i < PIXELS; i++)
    {
      soft += fabsf (matte[i] / 255 - scene->alpha[i]);
      hard += fabsf ((float) scene->hard[i] / 255 - scene->alpha[i]);
      for (int c = 0; c < 3 && scene->alpha[i] > 0.05f && scene->alpha[i] < 0.95f; c++)
        {
          fringe_before += scene->alpha[i] * fabsf (scene->image[c][i] - scene->object[c][i]);
          fringe_after += scene->alpha[i] * fabsf (colors[c * PIXELS + i] - scene->object[c][i]);
        }
    }
  for (int quarters = 1; quarters <= 20; quarters++)
    feather = fmin (feather, feather_error (scene, quarters / 4.0));
  g_test_message (
      "%d strands: alpha error %.0f, hard %.0f, best feather %.0f; fringe error %.0f, before %.0f",
      strands, soft, hard, feather, fringe_after, fringe_before);
  g_assert_cmpfloat (soft, <=, 0.6 * MIN (hard, feather));
  g_assert_cmpfloat (fringe_after, <=, 0.5 * fringe_before);
  sc_edge_clear (&edge);
}

static void
test_composites (ScDevice *device)
{
  for (int seed = 0; seed < 2; seed++)
    {
      check_composite (device, seed, 0, 3.5);
      check_composite (device, seed, 150, 0.5);
    }
}

static void
test_grow_and_invert (ScDevice *device)
{
  g_autofree Composite *scene = compose (0, 0, 0);

  for (int variant = 0; variant < 12; variant++)
    {
      int grow = (variant % 3 - 1) * 7, invert = variant / 3 % 2, width = variant < 6 ? 0 : 4;
      ScEdge edge =
          refine (device, scene, (ScEdgeRequest){ .width = width, .grow = grow, .invert = invert });
      g_autofree guint8 *mask = sc_buffer_download (edge.mask);
      g_autofree float *matte = sc_buffer_download (edge.matte);

      for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
          {
            double outside = hypot (x - SIDE / 2.0, y - SIDE / 2.0) - RADIUS - grow;
            int expected = (outside < 0) != invert ? 255 : 0;

            g_assert_true (fabs (outside) <= 1 || mask[y * SIDE + x] == expected);
            g_assert_true (width > 0 ? fabs (outside) <= 6
                                           || fabsf (matte[y * SIDE + x] - (float) expected) < 10
                                     : matte[y * SIDE + x] == mask[y * SIDE + x]);
          }
      sc_edge_clear (&edge);
    }
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/matte/composites", test_composites);
  sc_test_add_on_devices ("/matte/grow-and-invert", test_grow_and_invert);
  return g_test_run ();
}
