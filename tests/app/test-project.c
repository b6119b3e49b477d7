#include "app/formats/image/encode.h"
#include "app/formats/project/open.h"
#include "app/io/io.h"
#include "app/io/outputs.h"
#include "tests/support/support.h"

static gboolean
bytes_equal (GBytes *one, GBytes *other)
{
  return one == NULL || other == NULL ? one == other : g_bytes_equal (one, other);
}

static void
assert_same_prompts (const ScPrompts *one, const ScPrompts *other)
{
  const ScStroke *first = one->strokes, *second = other->strokes;

  g_assert_true (sc_rect_equal (one->box, other->box) && one->candidate == other->candidate);
  g_assert_true (sc_marks_equal (one->imported, other->imported));
  g_assert_true (sc_region_equal (one->mask, other->mask)
                 && sc_region_equal (one->undecided, other->undecided));
  for (; first != NULL && second != NULL; first = first->previous, second = second->previous)
    {
      g_assert_cmpint (first->label, ==, second->label);
      g_assert_cmpmem (first->dabs, first->n_dabs * sizeof (ScDab), second->dabs,
                       second->n_dabs * sizeof (ScDab));
    }
  g_assert_true (first == second);
}

static void
assert_same_object (const ScObject *one, const ScObject *other)
{
  g_assert_true (one->id == other->id && one->rgb == other->rgb && one->hidden == other->hidden
                 && one->locked == other->locked);
  g_assert_true (g_strcmp0 (one->name, other->name) == 0
                 && g_strcmp0 (one->class_name, other->class_name) == 0);
  g_assert_true (sc_object_params_equal (&one->params, &other->params));
  assert_same_prompts (one->prompts, other->prompts);
}

static void
assert_same_document (const ScDocument *one, const ScDocument *other)
{
  g_assert_true (sc_params_equal (&one->params, &other->params));
  g_assert_true (bytes_equal (one->image->samples, other->image->samples)
                 && bytes_equal (one->locked, other->locked));
  g_assert_true (one->selected == other->selected && one->last_id == other->last_id);
  g_assert_true (one->objects->len == other->objects->len
                 && one->classes->len == other->classes->len);
  for (guint i = 0; i < one->classes->len; i++)
    g_assert_cmpstr (one->classes->pdata[i], ==, other->classes->pdata[i]);
  for (guint i = 0; i < one->objects->len; i++)
    assert_same_object (sc_document_object_at (one, i), sc_document_object_at (other, i));
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (8);
  g_autoptr (ScTestSession) session = sc_session_new (SC_DEVICE_CPU);
  g_autoptr (ScDocument) start = sc_test_disc_document (48, 40);
  g_autofree char *path = g_build_filename (g_get_home_dir (), "work.seedcut", NULL);
  g_autoptr (GError) error = NULL;
  guint8 seeds[48 * 40];

  for (gsize i = 0; i < sizeof seeds; i++)
    seeds[i] = g_rand_int_range (rand, 0, 3);
  start->image->encoded = sc_image_encode (start->image, SC_FORMAT_PNG, NULL);
  sc_test_edit_prompts (start)->imported = sc_marks_from_seeds (seeds, sc_document_bounds (start));
  sc_session_open (session, start);
  for (int edit = 0; edit < 300; edit++)
    {
      g_main_context_iteration (NULL, FALSE);
      sc_test_edit_at_random (session, rand);

      g_autoptr (GBytes) contents =
          sc_project_encode (sc_session_get_document (session), path, NULL, &error);

      g_assert_true (sc_write_file (path, contents, NULL));

      g_autoptr (ScWork) work = sc_work_open (path, &(ScOpenOptions){ 0 }, &error);

      g_assert_no_error (error);
      assert_same_document (work->document, sc_session_get_document (session));
    }
}

static void
test_relative_paths (void)
{
  static const char *const cases[][3] = { { "/a/b", "/a/b/c.png", "c.png" },
                                          { "/a/b", "/a/bb/c.png", "../bb/c.png" },
                                          { "/", "/a/c.png", "a/c.png" },
                                          { "/a/b", "/c.png", "../../c.png" },
                                          { "/a/b", "/a/b", "../b" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *way = sc_path_relative (cases[i][0], cases[i][1]);

      g_assert_cmpstr (way, ==, cases[i][2]);
    }
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add_func ("/project/round-trip", test_round_trip);
  g_test_add_func ("/project/relative-paths", test_relative_paths);
  return g_test_run ();
}
