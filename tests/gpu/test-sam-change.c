/* What is kept of the network's answer to a correction. */
#include "gpu/sam/change.h"
#include "tests/support/support.h"

#define SIDE SC_SAM_LOGIT_SIDE

static const ScRect body = { 40, 40, 60, 60 }, arm = { 100, 60, 40, 20 },
                    stranger = { 180, 180, 30, 30 };

static void
fill (float *logits, ScRect area, float logit)
{
  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      logits[sc_index (x, y, SIDE)] = logit;
}

static float *
new_logits (const ScRect *areas, int count, float sign)
{
  float *logits = g_new (float, (gsize) SC_SAM_LOGITS);

  fill (logits, (ScRect){ 0, 0, SIDE, SIDE }, -5 * sign);
  for (int i = 0; i < count; i++)
    fill (logits, areas[i], 5 * sign);
  return logits;
}

/* The answer adds the arm that was marked, but also drops the body and takes a stranger. A
 * background stroke is the same with all signs turned. */
static void
test_only_the_marked_patch_changes (void)
{
  for (ScSeed label = SC_SEED_OBJECT; label <= SC_SEED_BACKGROUND; label++)
    {
      float sign = label == SC_SEED_OBJECT ? 1.0f : -1.0f;
      g_autofree guint8 *seeds = g_malloc0 ((gsize) SC_SAM_LOGITS);
      g_autofree float *earlier = new_logits (&body, 1, sign);
      g_autofree float *proposed = new_logits ((ScRect[]){ arm, stranger }, 2, sign);
      g_autofree float *expected = new_logits ((ScRect[]){ body, arm }, 2, sign);

      seeds[sc_index (130, 70, SIDE)] = label;

      g_auto (ScSamMarks) stroke = sc_sam_marks_from_seeds (seeds, SIDE, SIDE, SIDE, SIDE);
      float undone = sc_sam_confine_change (&stroke, earlier, proposed);

      g_assert_cmpmem (proposed, sizeof (float) * SIDE * SIDE, expected,
                       sizeof (float) * SIDE * SIDE);
      if (label == SC_SEED_OBJECT)
        g_assert_cmpfloat_with_epsilon (undone, (3600.0 + 900) / (3600 + 800 + 900), 1e-6);
    }
}

static void
test_a_sliver_does_not_carry_the_change (void)
{
  const ScRect sliver = { 140, 70, 60, 1 }, beyond = { 200, 60, 20, 20 };
  g_autofree float *earlier = new_logits (&body, 1, 1);
  g_autofree float *proposed = new_logits ((ScRect[]){ body, arm, beyond }, 3, 1);
  g_auto (ScSamMarks) stroke = sc_sam_marks_from_click (130.0f / SIDE, 70.0f / SIDE);

  fill (earlier, sliver, -0.2f);
  fill (proposed, sliver, 0.2f);
  sc_sam_confine_change (&stroke, earlier, proposed);
  g_assert_cmpfloat (proposed[sc_index (139, 70, SIDE)], >, 0);
  g_assert_cmpfloat (proposed[sc_index (150, 70, SIDE)], <, 0);
  g_assert_cmpfloat (proposed[sc_index (210, 70, SIDE)], <, 0);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/sam-change/only-the-marked-patch-changes", test_only_the_marked_patch_changes);
  g_test_add_func ("/sam-change/a-sliver-does-not-carry-the-change",
                   test_a_sliver_does_not_carry_the_change);
  return g_test_run ();
}
