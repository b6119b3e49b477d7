#include <glib/gstdio.h>

#include "app/folder/shelf.h"
#include "app/formats/image/encode.h"
#include "app/io/io.h"
#include "app/io/outputs.h"
#include "app/workspace/import.h"
#include "app/workspace/session-tasks.h"
#include "app/workspace/store.h"
#include "app/workspace/workspace.h"
#include "tests/support/support.h"

/* Each test starts with an empty home, which is the current folder. */
static void
enter_home (void)
{
  g_assert_no_errno (g_chdir (g_get_home_dir ()));
}

static GBytes *
encode_photo (void)
{
  g_autoptr (ScImage) image = sc_test_disc_image (40, 30);

  return sc_image_encode (image, SC_FORMAT_PNG, NULL);
}

static void
write_photo (const char *name)
{
  g_autoptr (GBytes) png = encode_photo ();

  g_assert_true (sc_write_file (name, png, NULL));
}

static void
keep_result (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

static GAsyncResult *
await (GAsyncResult **result)
{
  while (*result == NULL)
    g_main_context_iteration (NULL, TRUE);
  return *result;
}

static gboolean
try_open (ScWorkspace *workspace, const ScSource *source, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  sc_workspace_open_async (workspace, source, keep_result, &result);
  return sc_workspace_finish (workspace, await (&result), error);
}

static void
open_in (ScWorkspace *workspace, const char *path_or_uri)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path_or_uri);
  g_autoptr (GError) error = NULL;

  try_open (workspace, &(ScSource){ .file = file }, &error);
  g_assert_no_error (error);
}

static ScWorkspace *
open_new (const char *path_or_uri)
{
  ScWorkspace *workspace = sc_workspace_new (SC_DEVICE_CPU);

  open_in (workspace, path_or_uri);
  return workspace;
}

static gboolean
step (ScWorkspace *workspace, int steps)
{
  g_autoptr (GAsyncResult) result = NULL;

  sc_workspace_step_async (workspace, steps, keep_result, &result);
  return sc_workspace_finish (workspace, await (&result), NULL);
}

static gboolean
save (ScWorkspace *workspace, const char *path)
{
  g_autoptr (GAsyncResult) result = NULL;

  sc_workspace_save_async (workspace, path, keep_result, &result);
  return sc_workspace_finish (workspace, await (&result), NULL);
}

static ScDocument *
get_document (ScWorkspace *workspace)
{
  return sc_session_get_document (sc_workspace_get_session (workspace));
}

/* A piece of work is known by its number of colors. */
static void
work_on (ScWorkspace *workspace, int mark)
{
  sc_session_set_param (sc_workspace_get_session (workspace), SC_PARAM_K, mark);
  sc_workspace_autosave (workspace);
  sc_store_flush ();
}

static int
get_mark (ScWorkspace *workspace)
{
  return (int) get_document (workspace)->params.value[SC_PARAM_K];
}

static void
close_workspace (ScWorkspace *workspace, gboolean discard)
{
  sc_workspace_close (workspace, discard);
  g_object_unref (workspace);
  sc_store_flush ();
}

/* A bit for the mark of each piece of work that the Open menu offers. */
static guint
list_marks (void)
{
  g_auto (GStrv) paths = sc_autosave_list ();
  guint marks = 0;

  for (GStrv path = paths; *path != NULL; path++)
    {
      ScWorkspace *workspace = open_new (*path);

      g_assert_true (sc_workspace_is_modified (workspace));
      marks |= 1u << get_mark (workspace);
      close_workspace (workspace, FALSE);
    }
  return marks;
}

static void
test_saved_state (void)
{
  enter_home ();
  write_photo ("photo.png");

  ScWorkspace *workspace = open_new ("photo.png");

  g_assert_cmpstr (sc_workspace_get_name (workspace), ==, "photo.png");
  g_assert_false (sc_workspace_is_modified (workspace));
  work_on (workspace, 3);
  g_assert_false (save (workspace, "photo.png"));
  g_assert_true (sc_workspace_is_modified (workspace));
  g_assert_true (save (workspace, "work.seedcut"));
  g_assert_cmpstr (sc_workspace_get_name (workspace), ==, "work.seedcut");
  g_assert_false (sc_workspace_is_modified (workspace));
  work_on (workspace, 4);
  sc_session_travel (sc_workspace_get_session (workspace), -1);
  g_assert_false (sc_workspace_is_modified (workspace));
  close_workspace (workspace, FALSE);
  g_assert_cmpuint (list_marks (), ==, 0);

  workspace = open_new ("work.seedcut");
  work_on (workspace, 5);
  close_workspace (workspace, FALSE);
  workspace = open_new ("work.seedcut");
  g_assert_cmpint (get_mark (workspace), ==, 5);
  g_assert_true (sc_same_file (sc_workspace_get_project_path (workspace), "work.seedcut"));
  close_workspace (workspace, TRUE);
  g_assert_cmpuint (list_marks (), ==, 0);
}

static void
test_windows_on_one_image (void)
{
  ScWorkspace *windows[3];

  enter_home ();
  write_photo ("photo.png");
  for (int i = 0; i < 3; i++)
    {
      windows[i] = open_new ("photo.png");
      g_assert_false (sc_workspace_is_modified (windows[i]));
      work_on (windows[i], 2 + i);
    }
  g_assert_cmpuint (list_marks (), ==, 0);
  for (int i = 0; i < 3; i++)
    close_workspace (windows[i], i == 1);
  g_assert_cmpuint (list_marks (), ==, 1 << 2 | 1 << 4);

  for (int i = 0; i < 2; i++)
    windows[i] = open_new ("photo.png");
  g_assert_cmpint ((gint64) get_mark (windows[0]) * get_mark (windows[1]), ==, 8);
  for (int i = 0; i < 2; i++)
    close_workspace (windows[i], FALSE);
}

static void
test_reopening_keeps_undo (void)
{
  enter_home ();
  write_photo ("photo.png");

  ScWorkspace *workspace = open_new ("photo.png");

  work_on (workspace, 3);
  open_in (workspace, "photo.png");
  g_assert_cmpint (get_mark (workspace), ==, 3);
  g_assert_true (sc_session_can_travel (sc_workspace_get_session (workspace), -1));
  close_workspace (workspace, FALSE);
}

static void
test_pastes_keep_earlier_work (void)
{
  g_autoptr (GBytes) png = encode_photo ();
  ScWorkspace *workspace = sc_workspace_new (SC_DEVICE_CPU);

  enter_home ();
  for (int mark = 2; mark <= 4; mark++)
    {
      g_assert_true (try_open (workspace, &(ScSource){ .contents = png, .name = "Sample" }, NULL));
      work_on (workspace, mark);
    }
  close_workspace (workspace, FALSE);
  g_assert_cmpuint (list_marks (), ==, 1 << 2 | 1 << 3 | 1 << 4);

  g_auto (GStrv) paths = sc_autosave_list ();

  workspace = open_new (paths[0]);
  g_assert_cmpstr (sc_workspace_get_name (workspace), ==, "Sample");
  close_workspace (workspace, FALSE);
}

/* Release 0.1.0 named an autosave by 16 digits of a hash of the path and the page. */
static void
test_autosave_of_first_release (void)
{
  enter_home ();
  write_photo ("photo.png");

  ScWorkspace *workspace = open_new ("photo.png");
  g_autofree char *owner = g_strconcat (sc_workspace_get_path (workspace), "#0", NULL);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, owner, -1);
  g_autofree char *old_path =
      g_strdup_printf ("%s/seedcut/autosave/%.16sphoto.png.seedcut", g_get_user_state_dir (), hash);

  work_on (workspace, 7);
  close_workspace (workspace, FALSE);

  g_auto (GStrv) paths = sc_autosave_list ();

  g_assert_no_errno (g_rename (paths[0], old_path));
  g_assert_cmpuint (list_marks (), ==, 1 << 7);
  workspace = open_new ("photo.png");
  g_assert_cmpint (get_mark (workspace), ==, 7);
  close_workspace (workspace, TRUE);
  g_assert_false (g_file_test (old_path, G_FILE_TEST_EXISTS));
}

/* A pipe that nobody reads yet stands for the slow disk. */
static void
test_slow_disk_builds_no_queue (void)
{
  GAsyncResult *results[20] = { NULL };
  g_autofree char *piped = NULL;
  guint n_written = 0;

  enter_home ();
  write_photo ("photo.png");
  g_assert_no_errno (mkfifo ("slow", 0600));

  ScWorkspace *workspace = open_new ("photo.png");
  ScAutosave *autosave = sc_autosave_new (get_document (workspace)->image, NULL, "");

  sc_store_save_async (get_document (workspace), "slow", NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    {
      g_autoptr (ScDocument) edited = sc_document_copy (get_document (workspace));

      edited->params.value[SC_PARAM_K] = 2 + i;
      sc_store_autosave_async (autosave, edited, NULL, keep_result, &results[i]);
    }
  g_assert_true (g_file_get_contents ("slow", &piped, NULL, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    {
      n_written += sc_store_finish (await (&results[i]), NULL);
      g_object_unref (results[i]);
    }
  sc_autosave_unref (autosave);
  close_workspace (workspace, FALSE);
  g_assert_cmpuint (n_written, ==, 1);
  g_assert_cmpuint (list_marks (), ==, 1 << (G_N_ELEMENTS (results) + 1));
}

static void
count_notice (int *count)
{
  (*count)++;
}

static void
test_stepping (void)
{
  int n_notices = 0;

  enter_home ();
  write_photo ("1.png");
  g_assert_true (g_file_set_contents ("2.png", "damaged", -1, NULL));
  write_photo ("10.png");

  ScWorkspace *workspace = open_new ("1.png"), *other = open_new ("1.png");

  g_signal_connect_swapped (workspace, "notice", G_CALLBACK (count_notice), &n_notices);
  work_on (workspace, 3);
  g_assert_true (step (workspace, 1));
  g_assert_cmpstr (sc_workspace_get_name (workspace), ==, "10.png");
  g_assert_cmpint (n_notices, ==, 1);
  g_assert_cmpint (get_mark (workspace), ==, 3);
  g_assert_false (step (workspace, 1));
  work_on (workspace, 4);
  g_assert_true (save (workspace, "elsewhere.seedcut"));

  /* Newer work of another window does not take the place of this one's. */
  work_on (other, 5);
  close_workspace (other, FALSE);
  g_assert_true (step (workspace, -1));
  g_assert_cmpint (get_mark (workspace), ==, 3);
  g_assert_true (step (workspace, 1));
  g_assert_cmpstr (sc_workspace_get_name (workspace), ==, "elsewhere.seedcut");
  close_workspace (workspace, FALSE);
}

static void
test_stepping_finds_a_folders_work (void)
{
  enter_home ();
  write_photo ("1.png");
  write_photo ("2.png");

  g_autoptr (ScWork) work = sc_shelf_load (g_get_home_dir (), "2.png", NULL, NULL);

  work->document->params.value[SC_PARAM_K] = 7;
  g_assert_true (sc_shelf_save (g_get_home_dir (), "2.png", work->document, NULL));

  ScWorkspace *workspace = open_new ("1.png");

  g_assert_true (step (workspace, 1));
  g_assert_nonnull (sc_workspace_get_tour (workspace));
  g_assert_cmpint (get_mark (workspace), ==, 7);
  close_workspace (workspace, FALSE);
}

static void
test_failed_autosave_is_tried_again (void)
{
  g_autofree char *obstacle = g_build_filename (g_get_user_state_dir (), "seedcut", NULL);
  int n_notices = 0;

  enter_home ();
  write_photo ("photo.png");
  g_assert_true (sc_make_folder (g_get_user_state_dir (), NULL));
  g_assert_true (g_file_set_contents (obstacle, "", 0, NULL));

  ScWorkspace *workspace = open_new ("photo.png");

  g_signal_connect_swapped (workspace, "notice", G_CALLBACK (count_notice), &n_notices);
  work_on (workspace, 3);
  while (n_notices == 0)
    g_main_context_iteration (NULL, TRUE);
  g_assert_no_errno (g_unlink (obstacle));
  close_workspace (workspace, FALSE);
  g_assert_cmpuint (list_marks (), ==, 1 << 3);
}

/* The first save waits for advice, whether or not there is a model, and the second needs none. */
static void
test_later_save_wins (void)
{
  g_autoptr (GAsyncResult) first = NULL;

  enter_home ();
  write_photo ("photo.png");

  ScWorkspace *workspace = open_new ("photo.png");
  ScSession *session = sc_workspace_get_session (workspace);
  g_autoptr (ScDocument) boxed = sc_document_copy (get_document (workspace));

  sc_test_edit_prompts (boxed)->box = (ScRect){ 8, 4, 24, 22 };
  sc_document_set_param (boxed, SC_PARAM_GUIDE, SC_GUIDE_SAM);
  sc_session_edit_or_refuse (session, boxed, NULL);
  g_assert_true (sc_document_lacks_advice (get_document (workspace)));
  sc_workspace_save_async (workspace, "work.seedcut", keep_result, &first);
  sc_session_travel (session, -1);
  g_assert_true (save (workspace, "work.seedcut"));
  g_assert_true (sc_workspace_finish (workspace, await (&first), NULL));
  close_workspace (workspace, TRUE);

  workspace = open_new ("work.seedcut");
  g_assert_cmpuint (get_document (workspace)->objects->len, ==, 0);
  close_workspace (workspace, FALSE);
}

static gboolean
export_cutout (ScSession *session)
{
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_RESULT);
  g_autoptr (GAsyncResult) result = NULL;

  sc_session_export_async (session, &spec, NULL, FALSE, NULL, keep_result, &result);

  g_autoptr (GBytes) contents = sc_session_export_finish (session, await (&result), NULL);

  return contents != NULL;
}

static void
test_background_follows_its_file (void)
{
  g_autofree char *picture = g_build_filename (g_get_home_dir (), "wall.png", NULL);
  g_autoptr (ScDevice) cpu = sc_device_open_cpu (0);
  g_autoptr (ScDocument) document = sc_test_disc_document (40, 30);

  write_photo (picture);
  document->params.value[SC_PARAM_BACKGROUND] = TRUE;
  document->params.value[SC_PARAM_BACKGROUND_KIND] = SC_BACKGROUND_PICTURE;
  document->background.picture = g_intern_string (picture);

  g_autoptr (ScTestSession) session = sc_test_open_session (cpu, document);

  g_assert_true (export_cutout (session));
  g_assert_no_errno (g_unlink (picture));
  g_assert_false (export_cutout (session));
}

static void
test_latest_opening_wins (void)
{
  enter_home ();
  write_photo ("first.png");
  write_photo ("second.png");

  ScWorkspace *workspace = sc_workspace_new (SC_DEVICE_CPU);
  g_autoptr (GFile) first = g_file_new_for_path ("first.png");
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  sc_workspace_open_async (workspace, &(ScSource){ .file = first }, keep_result, &result);
  open_in (workspace, "second.png");
  sc_workspace_finish (workspace, await (&result), &error);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpstr (sc_workspace_get_name (workspace), ==, "second.png");
  close_workspace (workspace, FALSE);
}

/* Resources are files without a path, as those of a gvfs mount are without FUSE. */
static void
test_files_without_a_path (void)
{
  enter_home ();
  write_photo ("photo.png");

  ScWorkspace *workspace = open_new ("photo.png");

  work_on (workspace, 3);
  g_assert_true (save (workspace, "work.seedcut"));
  g_assert_true (g_file_set_contents ("ink.hex", "000000\nffffff\n", -1, NULL));
  g_assert_true (g_file_set_contents (
      "mount.xml",
      "<gresources><gresource prefix='/mount'><file>photo.png</file><file>work.seedcut</file>"
      "<file>ink.hex</file></gresource></gresources>",
      -1, NULL));
  g_assert_true (
      g_spawn_command_line_sync ("glib-compile-resources mount.xml", NULL, NULL, NULL, NULL));

  g_autoptr (GResource) mount = g_resource_load ("mount.gresource", NULL);
  g_autoptr (GFile) palette = g_file_new_for_uri ("resource:///mount/ink.hex");
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  g_resources_register (mount);
  g_assert_no_errno (g_unlink ("photo.png"));
  open_in (workspace, "resource:///mount/work.seedcut");
  g_assert_cmpint (get_mark (workspace), ==, 3);
  g_assert_null (sc_workspace_get_path (workspace));
  open_in (workspace, "resource:///mount/photo.png");
  g_assert_cmpstr (sc_workspace_get_name (workspace), ==, "photo.png");
  sc_import_async (sc_workspace_get_session (workspace), SC_IMPORT_PALETTE, palette, keep_result,
                   &result);
  g_assert_true (sc_import_finish (await (&result), NULL));
  g_assert_false (try_open (workspace, &(ScSource){ .file = palette }, &error));
  g_assert_true (g_str_has_prefix (error->message, "ink.hex: "));
  g_resources_unregister (mount);
  close_workspace (workspace, FALSE);
  g_assert_cmpuint (list_marks (), ==, 1 << 2);
}

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  sc_test_add_isolated ("/workspace/saved-state", test_saved_state);
  sc_test_add_isolated ("/workspace/windows-on-one-image", test_windows_on_one_image);
  sc_test_add_isolated ("/workspace/reopening-keeps-undo", test_reopening_keeps_undo);
  sc_test_add_isolated ("/workspace/pastes-keep-earlier-work", test_pastes_keep_earlier_work);
  sc_test_add_isolated ("/workspace/autosave-of-first-release", test_autosave_of_first_release);
  sc_test_add_isolated ("/workspace/slow-disk-builds-no-queue", test_slow_disk_builds_no_queue);
  sc_test_add_isolated ("/workspace/stepping", test_stepping);
  sc_test_add_isolated ("/workspace/stepping-finds-a-folders-work",
                        test_stepping_finds_a_folders_work);
  sc_test_add_isolated ("/workspace/failed-autosave-is-tried-again",
                        test_failed_autosave_is_tried_again);
  sc_test_add_isolated ("/workspace/later-save-wins", test_later_save_wins);
  sc_test_add_isolated ("/workspace/background-follows-its-file", test_background_follows_its_file);
  sc_test_add_isolated ("/workspace/latest-opening-wins", test_latest_opening_wins);
  sc_test_add_isolated ("/workspace/files-without-a-path", test_files_without_a_path);
  return g_test_run ();
}
