#include "tests/support/support.h"

#define SIDE 64

static void
test_dab_is_a_disc (void)
{
  for (int diameter = 1; diameter < 40; diameter++)
    {
      guint8 seeds[SIDE * SIDE] = { 0 };
      g_autoptr (ScStroke) stroke =
          sc_stroke_new (NULL, SC_SEED_OBJECT, &(ScDab){ 5, 30, diameter }, 1);

      sc_stroke_paint (stroke, 0, seeds, (ScRect){ 0, 0, SIDE, SIDE });
      for (int i = 0; i < SIDE * SIDE; i++)
        {
          int dx = i % SIDE - 5, dy = i / SIDE - 30;
          g_assert_cmpint (seeds[i], ==, 4 * (dx * dx + dy * dy) <= diameter * diameter);
        }
    }
}

static void
test_fast_stroke_has_no_gaps (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (int trial = 0; trial < 200; trial++)
    {
      guint8 seeds[SIDE * SIDE] = { 0 };
      ScDab dabs[2] = { { -300, g_rand_int_range (rand, 0, SIDE), 1 },
                        { 500, g_rand_int_range (rand, 0, SIDE), 1 } };
      g_autoptr (ScStroke) stroke = sc_stroke_new (NULL, SC_SEED_OBJECT, dabs, 2);

      sc_stroke_paint (stroke, 0, seeds, (ScRect){ 0, 0, SIDE, SIDE });
      for (int x = 0; x < SIDE; x++)
        {
          double y = dabs[0].y + (dabs[1].y - dabs[0].y) * (x + 300) / 800.0;
          g_assert_cmpint (seeds[(int) floor (y + 0.5) * SIDE + x], ==, SC_SEED_OBJECT);
        }
    }
}

static void
test_long_history_is_freed_without_recursion (void)
{
  g_autoptr (ScStroke) first = sc_stroke_new (NULL, SC_SEED_OBJECT, &(ScDab){ 0, 0, 1 }, 1);
  ScStroke *last = sc_stroke_ref (first);

  for (int i = 0; i < 500000; i++)
    {
      g_autoptr (ScStroke) previous = last;
      last = sc_stroke_new (previous, SC_SEED_OBJECT, first->dabs, 1);
    }
  sc_stroke_unref (last);
  g_assert_true (g_atomic_ref_count_compare (&first->references, 1));
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/stroke/dab-is-a-disc", test_dab_is_a_disc);
  g_test_add_func ("/stroke/fast-stroke-has-no-gaps", test_fast_stroke_has_no_gaps);
  g_test_add_func ("/stroke/long-history", test_long_history_is_freed_without_recursion);
  return g_test_run ();
}
