/* Regions, labels and their run lengths, against plain planes. */
#include "app/formats/labels/runs.h"
#include "gpu/labels/claims.h"
#include "gpu/labels/raster.h"
#include "tests/support/support.h"

#define ROUNDS 200

static ScRect
random_area (GRand *rand)
{
  return (ScRect){ 0, 0, g_rand_int_range (rand, 1, 140), g_rand_int_range (rand, 1, 40) };
}

/* Runs of 0 and 1, from speckles to planes that are full or empty. */
static guint8 *
random_plane (GRand *rand, ScRect area)
{
  guint8 *plane = g_malloc ((gsize) area.width * area.height);
  int length = 2 << g_rand_int_range (rand, 0, 13), value = g_rand_boolean (rand);

  for (int i = 0; i < area.width * area.height; i++)
    plane[i] = value ^= g_rand_int_range (rand, 0, length) == 0;
  return plane;
}

static ScRegion *
random_region (GRand *rand, ScRect area)
{
  g_autofree guint8 *plane = random_plane (rand, area);

  return sc_region_new_from_plane (plane, area, 1);
}

static void
test_set_operations (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int round = 0; round < ROUNDS; round++)
    {
      ScRect area = random_area (rand);
      int count = area.width * area.height, in_one = 0;
      g_autofree guint8 *first = random_plane (rand, area), *second = random_plane (rand, area),
                        *mixed = g_malloc (count), *painted = g_malloc0 (count);
      g_autoptr (ScRegion) one = sc_region_new_from_plane (first, area, 1);
      g_autoptr (ScRegion) other = sc_region_new_from_plane (second, area, 1);
      ScRegion *actual[] = { sc_region_unite (one, other), sc_region_intersect (one, other),
                             sc_region_subtract (one, other) };

      for (int operation = 0; operation < 3; operation++)
        {
          for (int i = 0; i < count; i++)
            mixed[i] = (int[]){ first[i] | second[i], first[i] & second[i],
                                first[i] > second[i] }[operation];

          g_autoptr (ScRegion) expected = sc_region_new_from_plane (mixed, area, 1);
          g_assert_true (sc_region_equal (actual[operation], expected));
          sc_region_unref (actual[operation]);
        }
      for (int i = 0; i < count; i++)
        {
          g_assert_cmpint (sc_region_contains (one, i % area.width, i / area.width), ==, first[i]);
          in_one += first[i];
        }
      g_assert_cmpint (one != NULL ? one->area : 0, ==, in_one);
      sc_region_paint (one, painted, area, 1);
      g_assert_cmpmem (painted, count, first, count);
    }
}

/* Gives each pixel the highest number in its 8-connected part, and returns how many there are. */
static int
number_parts (const ScRegion *region, ScRect area, int *numbers)
{
  int count = area.width * area.height, parts = 0;

  for (int i = 0; i < count; i++)
    numbers[i] = sc_region_contains (region, i % area.width, i / area.width) ? i + 1 : 0;
  for (gboolean grew = TRUE; grew;)
    {
      grew = FALSE;
      for (int i = 0; i < count; i++)
        for (int side = 0; numbers[i] != 0 && side < 9; side++)
          {
            int x = i % area.width + side % 3 - 1, y = i / area.width + side / 3 - 1;

            if (sc_inside (x, y, area.width, area.height)
                && numbers[y * area.width + x] > numbers[i])
              {
                numbers[i] = numbers[y * area.width + x];
                grew = TRUE;
              }
          }
    }
  for (int i = 0; i < count; i++)
    parts += numbers[i] == i + 1;
  return parts;
}

static void
test_split (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (int round = 0; round < ROUNDS; round++)
    {
      ScRect area = { 0, 0, g_rand_int_range (rand, 1, 40), g_rand_int_range (rand, 1, 20) };
      g_autoptr (ScRegion) dense = random_region (rand, area);
      g_autoptr (ScRegion) holes = random_region (rand, area);
      g_autoptr (ScRegion) region = sc_region_subtract (dense, holes);
      g_autoptr (GPtrArray) parts = sc_region_split (region);
      int numbers[40 * 20] = { 0 };
      gint64 largest = G_MAXINT64;

      g_assert_cmpint (parts->len, ==, number_parts (region, area, numbers));
      for (guint i = 0; i < parts->len; i++)
        {
          const ScRegion *part = parts->pdata[i];
          int number = numbers[part->spans[0].y * area.width + part->spans[0].left];

          for (int pixel = 0; pixel < area.width * area.height; pixel++)
            g_assert_cmpint (sc_region_contains (part, pixel % area.width, pixel / area.width), ==,
                             numbers[pixel] == number);
          g_assert_cmpint (part->area, <=, largest);
          largest = part->area;
        }
    }
}

static void
assert_runs_round_trip (const ScRegion *region, ScRect area)
{
  for (ScRunOrder order = SC_RUNS_ALONG_ROWS; order <= SC_RUNS_DOWN_COLUMNS; order++)
    {
      ScRunGrid grid = { area.width, area.height, order };
      g_autofree char *text = sc_runs_encode (region, grid);
      g_autoptr (ScRegion) read = NULL;

      g_assert_true (sc_runs_decode (text, grid, &read) && sc_region_equal (read, region));
      grid.width--;
      g_assert_false (sc_runs_decode (text, grid, &read));
    }
}

static void
test_runs (void)
{
  static const ScRect longest[] = { { 0, 0, SC_MAX_SIDE, 3 }, { 0, 0, 3, SC_MAX_SIDE } };
  static const char *const wrong[] = { "", "5", "7", "1 5", "1P", "O7", "oooooooooooooo0" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (ScRegion) corner = sc_region_new_rect ((ScRect){ 1, 0, 2, 1 });
  g_autofree char *counts = sc_runs_encode (corner, (ScRunGrid){ 3, 2, SC_RUNS_DOWN_COLUMNS });

  /* 2, 1, 1, 1, 1, of which the last two are differences. */
  g_assert_cmpstr (counts, ==, "21100");
  for (gsize i = 0; i < G_N_ELEMENTS (wrong); i++)
    g_assert_false (sc_runs_decode (wrong[i], (ScRunGrid){ 3, 2 }, &corner));
  for (int round = 0; round < ROUNDS; round++)
    {
      ScRect area = round < 6 ? longest[round % 2] : random_area (rand);
      g_autoptr (ScRegion) region =
          round < 2 ? sc_region_new_rect (area) : random_region (rand, area);

      assert_runs_round_trip (region, area);
    }
}

static void
test_planes (ScDevice *device)
{
  static const uint16_t ids[] = { 0, 1, 256, SC_MAX_OBJECTS };
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (int round = 0; round < ROUNDS; round++)
    {
      ScRect area = random_area (rand);
      int count = area.width * area.height, only = ids[round % 4];
      g_autofree guint8 *low = random_plane (rand, area), *high = random_plane (rand, area);
      g_autofree uint16_t *plane = g_new (uint16_t, count);

      for (int i = 0; i < count; i++)
        plane[i] = ids[low[i] + 2 * high[i]];

      g_autoptr (ScLabels) labels = sc_labels_new_from_plane (plane, area.width, area.height);
      g_autoptr (ScBuffer) painted = sc_raster_paint_ids (device, labels);
      g_autoptr (ScBuffer) mask = sc_raster_paint_mask (device, labels, only);
      g_autoptr (ScBuffer) united = sc_raster_unite (mask, painted, ids[1]);
      g_autoptr (ScRegion) traced = sc_raster_trace (device, mask);
      g_autofree uint16_t *on_host = sc_labels_to_plane (labels),
                          *on_device = sc_buffer_download (painted);
      g_autofree guint8 *bytes = sc_buffer_download (mask), *all = sc_buffer_download (united);

      g_assert_cmpmem (on_host, 2 * count, plane, 2 * count);
      g_assert_cmpmem (on_device, 2 * count, plane, 2 * count);
      for (int i = 0; i < count; i++)
        {
          gboolean is_in = only != 0 ? plane[i] == only : plane[i] != 0;

          g_assert_cmpint (sc_labels_find (labels, i % area.width, i / area.width), ==, plane[i]);
          g_assert_cmpint (bytes[i], ==, is_in ? 255 : 0);
          g_assert_cmpint (all[i], ==, is_in || plane[i] > ids[1] ? 255 : 0);
          g_assert_cmpint (sc_region_contains (traced, i % area.width, i / area.width), ==, is_in);
        }
    }
}

static void
test_spread (void)
{
  static const uint16_t before[] = { 1, 0, 0, 0, 0, 7, 0, 0, 0, 0 },
                        shares[] = { 0, 1, 1, 7, 7, 0, 7, 7, 7, 0 };
  g_autoptr (ScLabels) labels = sc_labels_new_from_plane (before, 10, 1);
  g_autoptr (ScRegion) room = sc_region_new_from_plane ((guint8[]){ 0, 1, 1, 1, 1, 0, 1, 1, 1, 1 },
                                                        (ScRect){ 0, 0, 10, 1 }, 1);
  g_autoptr (ScLabels) actual = sc_labels_spread (labels, room, 3);
  g_autoptr (ScLabels) expected = sc_labels_new_from_plane (shares, 10, 1);

  g_assert_true (sc_labels_equal (actual, expected));
}

#define CLAIMS 4

/* At this size the pull has a value a pixel. Few values make many ties. */
static GBytes *
random_pull (GRand *rand, int count)
{
  float *values = g_new (float, count);

  for (int i = 0; i < count; i++)
    values[i] = (float) g_rand_int_range (rand, -1, 2);
  return g_bytes_new_take (values, count * sizeof *values);
}

static int
find_winner (const ScClaim *claims, int x, int y, int width)
{
  float best = -INFINITY;
  int winner = 0;

  for (const ScClaim *claim = claims; claim < claims + CLAIMS; claim++)
    {
      float pull = claim->pull != NULL
                       ? ((const float *) g_bytes_get_data (claim->pull, NULL))[y * width + x]
                       : INFINITY;

      if (sc_region_contains (claim->region, x, y) && pull > best)
        {
          best = pull;
          winner = claim->id;
        }
    }
  return winner;
}

static void
test_overlap_goes_to_pull_then_id (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (int round = 0; round < ROUNDS; round++)
    {
      ScRect area = { 0, 0, g_rand_int_range (rand, 1, SC_PULL_SIDE + 1),
                      g_rand_int_range (rand, 1, 20) };
      ScClaim claims[CLAIMS];

      for (int i = 0; i < CLAIMS; i++)
        claims[i] = (ScClaim){ 3 * i + 2, random_region (rand, area),
                               g_rand_int_range (rand, 0, 6) > 0
                                   ? random_pull (rand, area.width * area.height)
                                   : NULL };

      g_autoptr (ScLabels) labels = sc_claims_settle (claims, CLAIMS, area.width, area.height);
      for (int pixel = 0; pixel < area.width * area.height; pixel++)
        {
          int x = pixel % area.width, y = pixel / area.width,
              winner = find_winner (claims, x, y, area.width);

          for (int i = 0; i < CLAIMS; i++)
            g_assert_cmpint (sc_region_contains (sc_labels_at (labels, i)->region, x, y), ==,
                             claims[i].id == winner);
        }
      for (int i = 0; i < CLAIMS; i++)
        {
          sc_region_unref (claims[i].region);
          g_bytes_unref (claims[i].pull);
        }
    }
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/labels/set-operations", test_set_operations);
  g_test_add_func ("/labels/split", test_split);
  g_test_add_func ("/labels/runs", test_runs);
  g_test_add_func ("/labels/spread", test_spread);
  g_test_add_func ("/labels/overlap-goes-to-pull-then-id", test_overlap_goes_to_pull_then_id);
  sc_test_add_on_devices ("/labels/planes", test_planes);
  return g_test_run ();
}
