/* How several objects share an image, and what an edit of one costs. */
#include "app/document/regroup.h"
#include "tests/support/support.h"

#define CELL 40
#define DISCS 4

static gboolean
in_disc (int x, int y)
{
  return sc_test_in_disc (x % CELL, y, CELL, CELL);
}

static void
add_dab (ScDocument *document, int id, ScSeed label, int x, int y)
{
  sc_prompts_add_stroke (sc_object_edit_prompts (sc_document_edit_or_add (document, id, NULL)),
                         label, &(ScDab){ x, y, 3 }, 1);
}

/* A row of like discs. The first `count` are objects, from a dab each. */
static ScDocument *
new_row (int count)
{
  guint8 *samples = g_malloc ((gsize) DISCS * CELL * CELL);

  for (int i = 0; i < DISCS * CELL * CELL; i++)
    samples[i] = in_disc (i % (DISCS * CELL), i / (DISCS * CELL)) ? 200 : 40;

  g_autoptr (ScImage) image = sc_image_new (DISCS * CELL, CELL, SC_SAMPLE_U8, 1, FALSE, samples);
  ScDocument *document = sc_document_new (image);
  for (int id = 1; id <= count; id++)
    add_dab (document, id, SC_SEED_OBJECT, id * CELL - CELL / 2, CELL / 2);
  return document;
}

static void
test_each_gets_its_disc (ScDevice *device)
{
  g_autoptr (ScDocument) document = new_row (3);
  g_autoptr (ScResult) result = sc_test_run (device, document);
  g_autoptr (ScPipeline) pipeline = sc_pipeline_new (device, NULL);
  g_autoptr (ScResult) second =
      sc_pipeline_run (pipeline, document, &(ScTarget){ SC_STAGE_EDGE, 2 }, NULL, NULL);
  g_autofree guint8 *all = sc_buffer_download (result->scene.mask),
                    *one = sc_buffer_download (second->scene.mask);

  for (int i = 0; i < DISCS * CELL * CELL; i++)
    {
      int x = i % (DISCS * CELL), y = i / (DISCS * CELL),
          id = in_disc (x, y) && x < 3 * CELL ? x / CELL + 1 : 0;

      g_assert_cmpint (sc_labels_find (result->labels, x, y), ==, id);
      g_assert_cmpint (all[i], ==, id != 0 ? 255 : 0);
      g_assert_cmpint (one[i], ==, id == 2 ? 255 : 0);
    }
}

static void
test_background_strokes_are_private (ScDevice *device)
{
  g_autoptr (ScDocument) document = new_row (2);
  g_autoptr (ScResult) before = sc_test_run (device, document);
  g_autoptr (ScDocument) edited = sc_document_copy (document);

  add_dab (edited, 1, SC_SEED_BACKGROUND, CELL + 25, CELL / 2);

  g_autoptr (ScResult) after = sc_test_run (device, edited);
  g_assert_true (sc_region_equal (sc_labels_get_region (before->labels, 2),
                                  sc_labels_get_region (after->labels, 2)));
}

/* Its own cut would take the other's disc whole. With that stroke as background, it leaves more
 * than the stroke. */
static void
test_object_strokes_are_background_to_others (ScDevice *device)
{
  g_autoptr (ScDocument) document = new_row (1);
  g_autoptr (ScDocument) shared = sc_document_copy (document);
  ScRect small = { 26, 18, 5, 5 };

  add_dab (shared, 2, SC_SEED_OBJECT, 28, 20);
  sc_test_edit_prompts (shared)->box = small;
  add_dab (document, 1, SC_SEED_BACKGROUND, 28, 20);

  g_autoptr (ScResult) alone = sc_test_run (device, document);
  g_autoptr (ScResult) both = sc_test_run (device, shared);
  g_autoptr (ScRegion) box = sc_region_new_rect (small);
  g_autoptr (ScRegion) expected = sc_region_subtract (sc_labels_get_region (alone->labels, 1), box);
  g_autoptr (ScRegion) actual = sc_region_subtract (sc_labels_get_region (both->labels, 1), box);

  g_assert_cmpint (sc_labels_find (both->labels, 28, 20), ==, 2);
  g_assert_true (sc_region_equal (actual, expected));
}

static void
test_overlap (ScDevice *device)
{
  g_autoptr (ScDocument) twins = new_row (1);
  g_autoptr (ScDocument) rivals = new_row (0);

  add_dab (twins, 2, SC_SEED_OBJECT, CELL / 2, CELL / 2);
  add_dab (rivals, 1, SC_SEED_OBJECT, 13, CELL / 2);
  add_dab (rivals, 2, SC_SEED_OBJECT, 27, CELL / 2);

  g_autoptr (ScResult) tie = sc_test_run (device, twins);
  g_autoptr (ScResult) contest = sc_test_run (device, rivals);

  g_assert_nonnull (sc_labels_get_region (tie->labels, 1));
  g_assert_null (sc_labels_get_region (tie->labels, 2));
  g_assert_cmpint (sc_labels_find (contest->labels, 13, 16), ==, 1);
  g_assert_cmpint (sc_labels_find (contest->labels, 27, 16), ==, 2);
}

/* Returns the only object with an object stroke there, 0 for none, and -1 for several. */
static int
find_stroker (const ScMarks *marks, int count, int x, int y)
{
  int id = 0;

  for (int i = 0; i < count; i++)
    if (sc_region_contains (marks[i].object, x, y))
      id = id == 0 ? i + 1 : -1;
  return id;
}

static void
assert_strokes_command (const ScResult *result)
{
  const ScDocument *document = result->document;
  ScMarks marks[DISCS];

  for (int i = 0; i < DISCS; i++)
    marks[i] = sc_prompts_paint (sc_document_object_at (document, i)->prompts,
                                 sc_document_bounds (document));
  for (int pixel = 0; pixel < DISCS * CELL * CELL; pixel++)
    {
      int x = pixel % (DISCS * CELL), y = pixel / (DISCS * CELL), owners = 0,
          id = sc_labels_find (result->labels, x, y), stroker = find_stroker (marks, DISCS, x, y);

      for (guint i = 0; i < result->labels->items->len; i++)
        owners += sc_region_contains (sc_labels_at (result->labels, i)->region, x, y);
      g_assert_cmpint (owners, <=, 1);
      g_assert_true (stroker == 0 || (id != 0 && sc_region_contains (marks[id - 1].object, x, y)));
      g_assert_true (id == 0 || !sc_region_contains (marks[id - 1].background, x, y));
    }
  for (int i = 0; i < DISCS; i++)
    sc_marks_clear (&marks[i]);
}

/* Advice that is sure of one half of the image, whatever the strokes say. */
static void
give_stubborn_advice (ScDocument *document, int id)
{
  ScObject *object = sc_document_edit_object (document, id);
  g_autofree ScAdvice *advice = g_new0 (ScAdvice, 1);

  memset (advice->levels, 255, sizeof advice->levels / 2);
  sc_object_set_param (object, SC_PARAM_GUIDE, SC_GUIDE_SAM);
  sc_prompts_keep_advice (object->prompts, advice);
}

/* Object 1 has advice, 2 a mask, 3 fills its holes, and 4 is plain. */
static void
test_stroke_pixels_keep_their_labels (ScDevice *device)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int round = 0; round < 25; round++)
    {
      g_autoptr (ScDocument) document = new_row (DISCS);

      for (int dab = 0; dab < 4 * round; dab++)
        add_dab (document, 1 + dab % DISCS, g_rand_int_range (rand, 1, 3),
                 g_rand_int_range (rand, 0, 2 * CELL), g_rand_int_range (rand, 0, CELL));
      give_stubborn_advice (document, 1);
      sc_object_edit_prompts (sc_document_edit_object (document, 2))->mask =
          sc_region_new_rect ((ScRect){ 10, 5, 50, 30 });
      sc_object_set_param (sc_document_edit_object (document, 3), SC_PARAM_FILL_HOLES, TRUE);

      g_autoptr (ScResult) result = sc_test_run (device, document);
      assert_strokes_command (result);
    }
}

static guint
count_solves (ScPipeline *pipeline, const ScDocument *document)
{
  g_autoptr (ScDocument) copy = sc_document_copy (document);
  g_autoptr (ScResult) result = sc_pipeline_run (pipeline, copy, NULL, NULL, NULL);

  return result->solves;
}

static void
test_cost_follows_the_edit (ScDevice *device)
{
  g_autoptr (ScPipeline) pipeline = sc_pipeline_new (device, NULL);
  g_autoptr (ScDocument) document = new_row (DISCS);

  g_assert_cmpuint (count_solves (pipeline, document), ==, DISCS);

  ScObject *object = sc_document_edit_object (document, 2);
  sc_object_set_name (object, "fig");
  object->hidden = object->locked = TRUE;
  document->selected = 1;
  sc_document_set_param (document, SC_PARAM_GROW, 2);
  sc_document_remove_object (document, 3);
  g_assert_cmpuint (count_solves (pipeline, document), ==, DISCS);

  add_dab (document, 1, SC_SEED_OBJECT, 24, 20);
  g_assert_cmpuint (count_solves (pipeline, document), ==, DISCS + 1);
  add_dab (document, 1, SC_SEED_BACKGROUND, CELL + 24, 20);
  g_assert_cmpuint (count_solves (pipeline, document), ==, DISCS + 2);
  sc_document_set_param (document, SC_PARAM_SMOOTHNESS, 0.5);
  g_assert_cmpuint (count_solves (pipeline, document), ==, DISCS + 3);

  /* A stroke in the fourth disc: the new object, and the one that has to yield. */
  add_dab (document, 9, SC_SEED_OBJECT, 3 * CELL + 28, 20);
  sc_test_edit_prompts (document)->box = (ScRect){ 3 * CELL + 25, 15, 10, 10 };
  g_assert_cmpuint (count_solves (pipeline, document), ==, DISCS + 5);
  add_dab (document, 1, SC_SEED_OBJECT, 16, 20);
  g_assert_cmpuint (count_solves (pipeline, document), ==, DISCS + 6);
}

static void
test_imported_masks_need_no_solve (ScDevice *device)
{
  g_autoptr (ScDocument) document = new_row (0);
  uint16_t plane[DISCS * CELL * CELL];

  for (gsize i = 0; i < G_N_ELEMENTS (plane); i++)
    plane[i] = i / 8;

  g_autoptr (ScLabels) labels = sc_labels_new_from_plane (plane, DISCS * CELL, CELL);
  g_assert_true (sc_regroup_import (document, &(ScMaskImport){ labels, NULL, TRUE }, NULL));

  g_autoptr (ScResult) result = sc_test_run_watched (device, document);
  g_assert_true (sc_labels_equal (result->labels, labels));
  g_assert_cmpuint (result->solves, ==, 0);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_on_devices ("/objects/each-gets-its-disc", test_each_gets_its_disc);
  sc_test_add_on_devices ("/objects/background-strokes-are-private",
                          test_background_strokes_are_private);
  sc_test_add_on_devices ("/objects/object-strokes-are-background-to-others",
                          test_object_strokes_are_background_to_others);
  sc_test_add_on_devices ("/objects/overlap", test_overlap);
  sc_test_add_on_devices ("/objects/stroke-pixels-keep-their-labels",
                          test_stroke_pixels_keep_their_labels);
  sc_test_add_on_devices ("/objects/cost-follows-the-edit", test_cost_follows_the_edit);
  sc_test_add_on_devices ("/objects/imported-masks-need-no-solve",
                          test_imported_masks_need_no_solve);
  return g_test_run ();
}
