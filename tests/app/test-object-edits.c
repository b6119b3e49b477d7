/* What the user does to objects and classes, and its undo. */
#include "app/workspace/objects.h"
#include "tests/support/support.h"

typedef struct
{
  ScSession *session;
  ScDocument *start;
  char *refusal;
} Fixture;

static const ScRect squares[] = { { 2, 2, 10, 10 }, { 20, 2, 6, 6 }, { 30, 2, 8, 8 } };

static void
note_refusal (Fixture *fixture, const char *text)
{
  g_free (fixture->refusal);
  fixture->refusal = g_strdup (text);
}

/* Three square objects of the class "fig", of which the last is selected. */
static void
set_up (Fixture *fixture, gconstpointer test G_GNUC_UNUSED)
{
  g_autoptr (ScImage) image = sc_test_disc_image (48, 40);
  ScDocument *start = fixture->start = sc_document_new (image);

  for (gsize i = 0; i < G_N_ELEMENTS (squares); i++)
    {
      ScObject *object = sc_document_add_object (start, 0, NULL);

      object->prompts->mask = sc_region_new_rect (squares[i]);
      object->class_name = g_strdup ("fig");
    }
  sc_document_add_class (start, "fig");
  fixture->session = sc_session_new (SC_DEVICE_CPU);
  sc_session_open (fixture->session, start);
  g_signal_connect_swapped (fixture->session, "refused", G_CALLBACK (note_refusal), fixture);
}

static void
run (Fixture *fixture, gconstpointer test)
{
  ((void (*) (Fixture *, ScSession *)) test) (fixture, fixture->session);
}

static void
tear_down (Fixture *fixture, gconstpointer test G_GNUC_UNUSED)
{
  sc_test_close_session (fixture->session);
  sc_document_unref (fixture->start);
  g_free (fixture->refusal);
}

static const ScObject *
find (ScSession *session, int id)
{
  return sc_document_find_object (sc_session_get_document (session), id);
}

static int
get_selected (ScSession *session)
{
  return sc_session_get_document (session)->selected;
}

static gint64
get_area (ScSession *session, int id)
{
  const ScRegion *region = sc_labels_get_region (sc_test_settle (session)->labels, id);

  return region != NULL ? region->area : 0;
}

static void
assert_steps (const Fixture *fixture, int steps)
{
  g_assert_false (sc_session_can_travel (fixture->session, -steps - 1));
  sc_session_travel (fixture->session, -steps);
  g_assert_cmpuint (sc_session_get_document (fixture->session)->revision, ==,
                    fixture->start->revision);
}

static void
assert_refused (Fixture *fixture, const char *word)
{
  g_assert_nonnull (fixture->refusal);
  g_assert_nonnull (strstr (fixture->refusal, word));
  g_clear_pointer (&fixture->refusal, g_free);
}

static void
test_add_and_delete (Fixture *fixture, ScSession *session)
{
  sc_objects_delete (session, (int[]){ 1, 3 }, 2);
  g_assert_true (find (session, 1) == NULL && get_selected (session) == 0);
  g_assert_cmpint (get_area (session, 1) + get_area (session, 2) + get_area (session, 3), ==, 36);

  /* The deleted id rests, and an empty object is not added twice. */
  g_assert_true (sc_objects_add (session) && sc_objects_add (session));
  g_assert_cmpint (get_selected (session), ==, 4);
  g_assert_cmpstr (find (session, 4)->class_name, ==, "fig");
  assert_steps (fixture, 2);
  g_assert_cmpint (get_area (session, 1), ==, 100);
}

static void
test_select (Fixture *fixture, ScSession *session)
{
  sc_objects_select_next (session, 1);
  g_assert_cmpint (get_selected (session), ==, 1);
  sc_objects_select_next (session, -2);
  g_assert_cmpint (get_selected (session), ==, 2);
  sc_session_add_dab (session, SC_SEED_OBJECT, (ScDab){ 22, 4, 1 });
  g_assert_nonnull (find (session, 2)->prompts->strokes);
  sc_session_select (session, 0);
  sc_objects_select_next (session, -1);
  g_assert_cmpint (get_selected (session), ==, 3);
  assert_steps (fixture, 1);
}

static void
test_looks (Fixture *fixture, ScSession *session)
{
  sc_objects_rename (session, 1, "  Größe\n");
  sc_objects_rename (session, 1, "Größe");
  sc_objects_recolor (session, 1, 0x123456);
  g_assert_cmpstr (find (session, 1)->name, ==, "Größe");
  g_assert_cmphex (find (session, 1)->rgb, ==, 0x123456);

  /* A hidden object keeps its pixels, and cannot be picked. */
  sc_test_settle (session);
  g_assert_cmpint (sc_objects_find_at (session, 5, 5), ==, 1);
  sc_objects_set_hidden (session, (int[]){ 1 }, 1, TRUE);
  g_assert_cmpint (get_area (session, 1), ==, 100);
  g_assert_cmpint (sc_objects_find_at (session, 5, 5), ==, 0);
  assert_steps (fixture, 3);
}

static void
test_lock (Fixture *fixture, ScSession *session)
{
  sc_objects_set_locked (session, (int[]){ 3 }, 1, TRUE);
  sc_session_begin_stroke (session, SC_SEED_OBJECT, (ScDab){ 5, 30, 3 });
  sc_session_extend_stroke (session, (ScDab){ 9, 30, 3 });
  sc_session_end_gesture (session);
  assert_refused (fixture, "locked");
  sc_session_set_box (session, squares[0]);
  assert_refused (fixture, "locked");
  sc_session_set_param (session, SC_PARAM_SMOOTHNESS, 3);
  assert_refused (fixture, "locked");
  sc_objects_clear_prompts (session);
  assert_refused (fixture, "locked");
  sc_objects_delete (session, (int[]){ 1, 3 }, 2);
  assert_refused (fixture, "locked");
  sc_objects_merge (session, (int[]){ 1, 3 }, 2);
  g_assert_false (sc_test_await_edit (session));
  assert_refused (fixture, "locked");
  assert_steps (fixture, 1);
}

static void
test_merge_and_split (Fixture *fixture, ScSession *session)
{
  sc_objects_split (session, 1);
  g_assert_false (sc_test_await_edit (session));
  assert_refused (fixture, "no separate parts");

  sc_objects_merge (session, (int[]){ 2, 1, 3 }, 3);
  g_assert_true (sc_test_await_edit (session));
  g_assert_true (find (session, 1) == NULL && get_selected (session) == 2);
  g_assert_cmpint (get_area (session, 2), ==, 200);

  sc_objects_split (session, 2);
  g_assert_true (sc_test_await_edit (session));
  g_assert_true (get_area (session, 2) == 100 && get_area (session, 4) == 64
                 && get_area (session, 5) == 36);
  g_assert_cmpstr (find (session, 5)->class_name, ==, "fig");
  assert_steps (fixture, 2);
  g_assert_cmpint (get_area (session, 2), ==, 36);
}

static void
test_classes (Fixture *fixture, ScSession *session)
{
  sc_objects_set_class (session, (int[]){ 1, 2 }, 2, "pear");
  sc_objects_set_class (session, (int[]){ 1 }, 1, "pear");
  sc_objects_rename_class (session, NULL, "plum");
  sc_objects_rename_class (session, NULL, "plum ");
  sc_objects_rename_class (session, "pear", "apple");
  g_assert_cmpstr (find (session, 2)->class_name, ==, "apple");
  g_assert_cmpstr (sc_session_get_document (session)->classes->pdata[1], ==, "apple");

  sc_objects_rename_class (session, "fig", "apple");
  g_assert_cmpstr (find (session, 3)->class_name, ==, "apple");
  sc_objects_rename_class (session, "apple", NULL);
  g_assert_null (find (session, 3)->class_name);
  g_assert_cmpuint (sc_session_get_document (session)->classes->len, ==, 1);
  assert_steps (fixture, 5);
}

static void
test_settings_are_the_objects_own (Fixture *fixture, ScSession *session)
{
  sc_session_set_param (session, SC_PARAM_SMOOTHNESS, 3);
  g_assert_cmpfloat (sc_object_get_param (find (session, 3), SC_PARAM_SMOOTHNESS), ==, 3);
  sc_session_select (session, 1);
  g_assert_cmpfloat (sc_session_resolve_params (session).value[SC_PARAM_SMOOTHNESS], ==, 1);
  assert_steps (fixture, 1);
}

/* With the keyboard, a menu can be used while the brush is down. */
static void
test_edit_in_the_middle_of_a_stroke (Fixture *fixture, ScSession *session)
{
  sc_session_begin_stroke (session, SC_SEED_OBJECT, (ScDab){ 5, 30, 3 });
  sc_objects_clear_prompts (session);
  sc_session_extend_stroke (session, (ScDab){ 9, 30, 3 });
  g_assert_true (sc_prompts_are_empty (find (session, 3)->prompts));

  sc_session_begin_stroke (session, SC_SEED_OBJECT, (ScDab){ 5, 30, 3 });
  sc_objects_delete (session, (int[]){ 3 }, 1);
  sc_session_extend_stroke (session, (ScDab){ 9, 30, 3 });
  sc_session_end_gesture (session);
  g_assert_cmpuint (sc_test_settle (session)->labels->items->len, ==, 2);
  assert_steps (fixture, 4);
}

static void
test_limit (Fixture *fixture, ScSession *session)
{
  g_autoptr (ScDocument) full = sc_document_copy (fixture->start);

  while (full->objects->len < SC_MAX_OBJECTS)
    sc_document_add_object (full, 0, NULL);
  full->selected = 1;
  sc_session_edit (session, full);
  g_assert_false (sc_objects_add (session));
  assert_refused (fixture, "65,535");

  sc_objects_delete (session, (int[]){ 2 }, 1);
  g_assert_true (sc_objects_add (session));
  g_assert_cmpint (get_selected (session), ==, 2);
  g_assert_cmpint (get_area (session, 1), ==, 100);
}

static void
add (const char *path, void (*test) (Fixture *, ScSession *))
{
  g_test_add (path, Fixture, test, set_up, run, tear_down);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  add ("/object-edits/add-and-delete", test_add_and_delete);
  add ("/object-edits/select", test_select);
  add ("/object-edits/looks", test_looks);
  add ("/object-edits/lock", test_lock);
  add ("/object-edits/merge-and-split", test_merge_and_split);
  add ("/object-edits/classes", test_classes);
  add ("/object-edits/settings-are-the-objects-own", test_settings_are_the_objects_own);
  add ("/object-edits/edit-in-the-middle-of-a-stroke", test_edit_in_the_middle_of_a_stroke);
  add ("/object-edits/limit", test_limit);
  return g_test_run ();
}
