#include <glib/gstdio.h>

#include "app/folder/listing.h"
#include "app/folder/shelf.h"
#include "app/formats/image/encode.h"
#include "app/formats/image/tiff-pages.h"
#include "app/io/outputs.h"
#include "app/workspace/objects.h"
#include "app/workspace/paging.h"
#include "app/workspace/store.h"
#include "app/workspace/workspace.h"
#include "tests/support/support.h"

#define N_IMAGES 12
#define RUN_UNTIL(condition)                                                                       \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

typedef struct
{
  char *folder;
  ScWorkspace *workspace;
  ScSession *session;
  ScTour *tour;
  ScCatalog *catalog;
  GString *notices;
} Fixture;

static void
write_photo (const char *path, int width)
{
  g_autoptr (ScImage) image = sc_test_disc_image (width, 30);
  g_autoptr (GBytes) png = sc_image_encode (image, SC_FORMAT_PNG, NULL);

  g_assert_true (sc_write_file (path, png, NULL));
}

static void
keep_result (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

static gboolean
try_open (ScWorkspace *workspace, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GAsyncResult) result = NULL;

  sc_workspace_open_async (workspace, &(ScSource){ .file = file }, keep_result, &result);
  RUN_UNTIL (result != NULL);
  return sc_workspace_finish (workspace, result, error);
}

static void
open_path (Fixture *fixture, const char *path)
{
  fixture->workspace = sc_workspace_new (SC_DEVICE_CPU);
  g_signal_connect_swapped (fixture->workspace, "notice", G_CALLBACK (g_string_append),
                            fixture->notices);
  g_assert_true (try_open (fixture->workspace, path, NULL));
  fixture->session = sc_workspace_get_session (fixture->workspace);
  fixture->tour = sc_workspace_get_tour (fixture->workspace);
  fixture->catalog = fixture->tour != NULL ? sc_tour_get_catalog (fixture->tour) : NULL;
}

static void
close_workspace (Fixture *fixture)
{
  gpointer alive[] = { fixture->workspace, fixture->tour };

  for (gsize i = 0; i < G_N_ELEMENTS (alive) && alive[i] != NULL; i++)
    g_object_add_weak_pointer (alive[i], &alive[i]);
  sc_workspace_close (fixture->workspace, FALSE);
  g_clear_object (&fixture->workspace);
  sc_store_flush ();
  while (g_main_context_iteration (NULL, FALSE) || alive[0] != NULL || alive[1] != NULL)
    g_thread_yield ();
}

static void
set_up (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  sc_test_empty_user_folders ();
  fixture->folder = g_build_filename (g_get_home_dir (), "set", NULL);
  fixture->notices = g_string_new (NULL);
  g_assert_no_errno (g_mkdir_with_parents (fixture->folder, 0700));
  g_assert_no_errno (g_chdir (fixture->folder));
  for (int number = 1; number <= N_IMAGES; number++)
    {
      g_autofree char *name = g_strdup_printf ("%d.png", number);

      write_photo (name, 40);
    }
  open_path (fixture, fixture->folder);
}

static void
tear_down (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  close_workspace (fixture);
  g_string_free (fixture->notices, TRUE);
  g_free (fixture->folder);
}

static void
step (Fixture *fixture, int steps)
{
  g_assert_true (sc_tour_step (fixture->tour, steps));
  RUN_UNTIL (sc_tour_is_ready (fixture->tour));
}

static const ScDocument *
get_document (Fixture *fixture)
{
  return sc_session_get_document (fixture->session);
}

static const char *
get_name (Fixture *fixture)
{
  return sc_workspace_get_name (fixture->workspace);
}

static void
add_object (Fixture *fixture, const char *class_name)
{
  sc_objects_add (fixture->session);
  sc_session_add_dab (fixture->session, SC_SEED_OBJECT, (ScDab){ 20, 15, 3 });
  sc_objects_set_class (fixture->session, (int[]){ get_document (fixture)->selected }, 1,
                        class_name);
}

static gboolean
save (Fixture *fixture, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  sc_tour_save_async (fixture->tour, keep_result, &result);
  RUN_UNTIL (result != NULL);
  return sc_tour_save_finish (result, error);
}

static void
test_steps_add_up (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_assert_true (g_file_set_contents ("10.png", "damaged", -1, NULL));
  for (int i = 0; i < 8; i++)
    sc_tour_step (fixture->tour, 1);
  step (fixture, 1);
  g_assert_cmpstr (get_name (fixture), ==, "11.png");
  g_assert_nonnull (strstr (fixture->notices->str, "10.png"));
  step (fixture, 5);
  g_assert_cmpstr (get_name (fixture), ==, "12.png");
  g_assert_false (sc_tour_step (fixture->tour, 1));
  g_assert_false (sc_shelf_exists (fixture->folder));
}

static void
test_steps_add_up_without_a_folder (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GAsyncResult) result = NULL;

  close_workspace (fixture);
  open_path (fixture, "1.png");
  g_assert_null (fixture->tour);
  for (int i = 0; i < 5; i++)
    sc_workspace_step_async (fixture->workspace, 1, i == 0 ? keep_result : NULL, &result);
  RUN_UNTIL (result != NULL);
  g_assert_cmpstr (get_name (fixture), ==, "6.png");
}

static void
test_undo_outlasts_steps (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  add_object (fixture, "cat");
  step (fixture, 1);
  g_assert_false (sc_session_can_travel (fixture->session, -1));
  add_object (fixture, "dog");
  step (fixture, -1);
  g_assert_cmpstr (sc_document_object_at (get_document (fixture), 0)->class_name, ==, "cat");
  sc_session_travel (fixture->session, -3);
  g_assert_cmpuint (get_document (fixture)->objects->len, ==, 0);
  g_assert_cmpuint (get_document (fixture)->classes->len, ==, 2);
  g_assert_true (save (fixture, NULL));

  g_autofree ScSummary *saved = sc_shelf_summarize (fixture->folder, "1.png");
  g_assert_cmpint (saved->n_objects, ==, 0);
}

static void
show_page (Fixture *fixture, int page)
{
  sc_paging_show_page (fixture->session, page);
  RUN_UNTIL (get_document (fixture)->image->page == page);
}

static void
test_pages_outlast_steps (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  ScTiffPages *pages = sc_tiff_pages_new (3);

  for (int page = 1; page <= 3; page++)
    {
      g_autoptr (ScImage) image = sc_test_disc_image (40 + page, 30);

      g_assert_true (sc_tiff_pages_add (pages, image, NULL));
    }

  g_autoptr (GBytes) stack = sc_tiff_pages_finish (pages);
  sc_tiff_pages_free (pages);
  close_workspace (fixture);
  g_assert_true (sc_write_file ("0.tif", stack, NULL));
  open_path (fixture, fixture->folder);

  add_object (fixture, "first");
  sc_paging_show_page (fixture->session, 2);
  show_page (fixture, 3);
  g_assert_cmpuint (get_document (fixture)->objects->len, ==, 0);
  add_object (fixture, "third");
  step (fixture, 1);
  step (fixture, -1);
  g_assert_cmpint (get_document (fixture)->image->page, ==, 3);
  g_assert_cmpstr (sc_document_object_at (get_document (fixture), 0)->class_name, ==, "third");
  show_page (fixture, 1);
  g_assert_cmpstr (sc_document_object_at (get_document (fixture), 0)->class_name, ==, "first");
}

static void
test_work_moves_with_the_folder (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  add_object (fixture, "cat, \"big\": 猫");
  sc_objects_set_done (fixture->session, TRUE);
  step (fixture, 2);
  add_object (fixture, "dog");
  close_workspace (fixture);
  g_assert_no_errno (g_rename (fixture->folder, "../moved"));

  open_path (fixture, "../moved/3.png");
  RUN_UNTIL (sc_catalog_count_images (fixture->catalog, SC_PROGRESS_DONE) == 1);
  g_assert_cmpint (sc_catalog_count_images (fixture->catalog, SC_PROGRESS_STARTED), ==, 1);
  g_assert_cmpstrv (sc_catalog_get_classes (fixture->catalog),
                    ((const char *[]){ "cat, \"big\": 猫", "dog", NULL }));
  g_assert_cmpstr (sc_document_object_at (get_document (fixture), 0)->class_name, ==, "dog");
  g_assert_null (get_document (fixture)->image->note);
}

static void
test_filter (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  for (int i = 0; i < 3; i++)
    {
      add_object (fixture, i == 1 ? "dog" : "cat");
      sc_objects_set_done (fixture->session, i == 2);
      step (fixture, 2);
    }
  sc_catalog_set_filter (fixture->catalog, (ScFilter){ 0, g_intern_string ("cat") });
  g_assert_cmpuint (sc_catalog_get_shown (fixture->catalog)->len, ==, 2);
  step (fixture, -1);
  g_assert_cmpstr (get_name (fixture), ==, "5.png");
  sc_catalog_set_filter (fixture->catalog, (ScFilter){ 1 << SC_PROGRESS_STARTED });
  g_assert_false (sc_tour_step (fixture->tour, 1));
  step (fixture, -1);
  g_assert_cmpstr (get_name (fixture), ==, "3.png");
}

static void
test_classes_change_everywhere (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  static const char *const names[] = { "kitten", "dog", "cat" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      add_object (fixture, names[i]);
      step (fixture, 1);
    }
  sc_tour_rename_class (fixture->tour, "kitten", "cat");
  sc_tour_rename_class (fixture->tour, "dog", " hound ");
  g_assert_cmpint (sc_catalog_count_objects (fixture->catalog, "cat"), ==, 2);
  step (fixture, -3);
  sc_session_travel (fixture->session, -1);
  sc_session_travel (fixture->session, 1);
  g_assert_cmpstr (sc_document_object_at (get_document (fixture), 0)->class_name, ==, "cat");
  g_assert_true (save (fixture, NULL));

  g_autoptr (ScWork) work = sc_shelf_load (fixture->folder, "2.png", NULL, NULL);
  g_auto (GStrv) classes = sc_shelf_load_classes (fixture->folder, NULL);
  g_assert_cmpstr (sc_document_object_at (work->document, 0)->class_name, ==, "hound");
  g_assert_cmpuint (work->document->classes->len, ==, 2);
  g_assert_cmpstrv (classes, ((const char *[]){ "hound", "cat", NULL }));
}

static void
test_changes_on_disk_are_noticed (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  add_object (fixture, "cat");
  step (fixture, 1);
  add_object (fixture, "cat");
  g_assert_true (save (fixture, NULL));

  g_assert_no_errno (g_unlink ("1.png"));
  write_photo ("new.png", 40);
  RUN_UNTIL (strstr (fixture->notices->str, "missing (1.png)") != NULL
             && sc_catalog_find (fixture->catalog, "new.png") != NULL);
  g_assert_cmpint (sc_tour_get_open (fixture->tour)->place, ==, 0);
  g_assert_true (g_file_test (SC_SHELF_NAME "/1.png.seedcut", G_FILE_TEST_EXISTS));

  write_photo ("2.png", 50);
  RUN_UNTIL (get_document (fixture)->image->width == 50);
  g_assert_nonnull (strstr (get_document (fixture)->image->note, "labels are kept"));
  add_object (fixture, "dog");
  g_assert_true (save (fixture, NULL));
  g_assert_true (g_file_test (SC_SHELF_NAME "/2.png.seedcut.1.old", G_FILE_TEST_EXISTS));
}

/* Permissions do not bind root, but a file in the shelf's place does. */
static void
test_folder_that_cannot_be_written (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_assert_true (g_file_set_contents (SC_SHELF_NAME, "", 0, NULL));
  step (fixture, 3);
  add_object (fixture, "cat");
  close_workspace (fixture);
  open_path (fixture, fixture->folder);
  g_assert_cmpstr (get_name (fixture), ==, "4.png");
  g_assert_cmpstr (sc_document_object_at (get_document (fixture), 0)->class_name, ==, "cat");
}

static void
test_failed_saves_are_named_and_kept (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (SC_SHELF_NAME, "", 0, NULL));
  g_assert_no_errno (g_mkdir_with_parents (g_get_user_data_dir (), 0700));

  g_autofree char *obstacle = g_build_filename (g_get_user_data_dir (), "seedcut", NULL);
  g_assert_true (g_file_set_contents (obstacle, "", 0, NULL));
  add_object (fixture, "cat");
  step (fixture, 1);
  add_object (fixture, "cat");
  g_assert_false (save (fixture, &error));
  g_assert_nonnull (strstr (error->message, "1.png"));
  g_assert_nonnull (strstr (error->message, "2.png"));
  close_workspace (fixture);
  sc_store_flush ();

  g_auto (GStrv) autosaves = sc_autosave_list ();
  g_assert_cmpuint (g_strv_length (autosaves), ==, 2);
  open_path (fixture, "1.png");
  g_assert_cmpuint (get_document (fixture)->objects->len, ==, 1);
}

static void
test_one_window_a_folder (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (ScWorkspace) second = sc_workspace_new (SC_DEVICE_CPU);
  g_autoptr (GError) error = NULL;

  g_assert_false (try_open (second, fixture->folder, &error));
  g_assert_nonnull (strstr (error->message, "another window"));
  g_assert_true (try_open (fixture->workspace, fixture->folder, NULL));
}

static void
test_exports_stay_out (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  static const char *const added[] = { "3-cutout.png", "lone-mask.png", ".hidden.png", "mine.png" };
  g_autoptr (GFile) mine = g_file_new_for_path ("mine.png");
  gboolean has_attributes = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (added); i++)
    write_photo (added[i], 40);
  has_attributes = g_file_set_attribute_string (mine, "xattr::test", "", 0, NULL, NULL);
  sc_folder_note_export ("mine.png", "3.png");

  g_auto (GStrv) names = sc_folder_list (fixture->folder, NULL);
  g_assert_cmpstr (names[9], ==, "10.png");
  g_assert_cmpstr (names[N_IMAGES], ==, "lone-mask.png");
  if (has_attributes)
    g_assert_null (names[N_IMAGES + 1]);
  else
    g_test_skip ("skipped: the temporary folder has no extended attributes");
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  g_test_add ("/tour/steps-add-up", Fixture, NULL, set_up, test_steps_add_up, tear_down);
  g_test_add ("/tour/steps-add-up-without-a-folder", Fixture, NULL, set_up,
              test_steps_add_up_without_a_folder, tear_down);
  g_test_add ("/tour/undo-outlasts-steps", Fixture, NULL, set_up, test_undo_outlasts_steps,
              tear_down);
  g_test_add ("/tour/pages-outlast-steps", Fixture, NULL, set_up, test_pages_outlast_steps,
              tear_down);
  g_test_add ("/tour/work-moves-with-the-folder", Fixture, NULL, set_up,
              test_work_moves_with_the_folder, tear_down);
  g_test_add ("/tour/filter", Fixture, NULL, set_up, test_filter, tear_down);
  g_test_add ("/tour/classes-change-everywhere", Fixture, NULL, set_up,
              test_classes_change_everywhere, tear_down);
  g_test_add ("/tour/changes-on-disk-are-noticed", Fixture, NULL, set_up,
              test_changes_on_disk_are_noticed, tear_down);
  g_test_add ("/tour/folder-that-cannot-be-written", Fixture, NULL, set_up,
              test_folder_that_cannot_be_written, tear_down);
  g_test_add ("/tour/failed-saves-are-named-and-kept", Fixture, NULL, set_up,
              test_failed_saves_are_named_and_kept, tear_down);
  g_test_add ("/tour/one-window-a-folder", Fixture, NULL, set_up, test_one_window_a_folder,
              tear_down);
  g_test_add ("/tour/exports-stay-out", Fixture, NULL, set_up, test_exports_stay_out, tear_down);
  return g_test_run ();
}
