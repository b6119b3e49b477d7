#include "app/count/counter.h"
#include "app/document/classes.h"
#include "app/document/search.h"
#include "app/folder/jobs.h"
#include "app/folder/listing.h"
#include "app/folder/shelf.h"
#include "app/io/io.h"
#include "app/io/outputs.h"
#include "app/model/store.h"
#include "tests/support/support.h"

#define WIDTH 96
#define HEIGHT 64
#define CORNER "1 0 0 0.125 0 0.125 0.25 0 0.25\n"
#define BOX "0 0.5 0.5 0.42 0.63\n"

typedef struct
{
  char *folder, *set, *out;
  ScFolderJob job;
  int progress;
} Fixture;

static void
put (const char *folder, const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static gboolean
exists (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static void
add_photo (const Fixture *fixture, const char *name)
{
  g_autoptr (ScImage) image = sc_test_disc_image (WIDTH, HEIGHT);
  g_autoptr (GBytes) png = sc_image_encode (image, SC_FORMAT_PNG, NULL);
  g_autofree char *path = g_build_filename (fixture->folder, name, NULL);

  g_assert_true (sc_write_file (path, png, NULL));
}

static void
on_progress (int done, int total, gpointer data)
{
  Fixture *fixture = data;

  g_assert_cmpint (done, <=, total);
  fixture->progress = done;
  if (done == 1)
    g_cancellable_cancel (fixture->job.cancellable);
}

static char *
make_folder (const char *name)
{
  char *path = g_build_filename (g_get_home_dir (), g_test_get_path (), name, NULL);

  g_assert_true (sc_make_folder (path, NULL));
  return path;
}

static void
set_up (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  *fixture = (Fixture){ make_folder ("photos"),
                        make_folder ("set"),
                        make_folder ("out"),
                        { sc_runner_new (&(ScRunnerOptions){ SC_DEVICE_CPU }), NULL, on_progress,
                          fixture, g_ptr_array_new_with_free_func (g_free) } };
  add_photo (fixture, "a.png");
  add_photo (fixture, "b.png");
  put (fixture->set, "classes.txt", "disc\ncorner\n");
  put (fixture->set, "a.txt", CORNER);
}

static void
tear_down (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_free (fixture->folder);
  g_free (fixture->set);
  g_free (fixture->out);
  sc_runner_free (fixture->job.runner);
  g_clear_object (&fixture->job.cancellable);
  g_ptr_array_unref (fixture->job.problems);
}

static ScDocument *
load (const Fixture *fixture, const char *name)
{
  g_autoptr (ScWork) work = sc_shelf_load (fixture->folder, name, NULL, NULL);

  g_assert_nonnull (work);
  return sc_document_ref (work->document);
}

static void
import (Fixture *fixture)
{
  g_autoptr (GError) error = NULL;

  sc_folder_import_dataset (fixture->folder, fixture->set, &fixture->job, &error);
  g_assert_no_error (error);
}

/* The only one, if `words` is not NULL. Forgets it. */
static void
assert_problem (const Fixture *fixture, const char *words)
{
  GPtrArray *problems = fixture->job.problems;

  g_assert_cmpuint (problems->len, ==, words != NULL);
  if (words != NULL)
    g_assert_nonnull (strstr (problems->pdata[0], words));
  g_ptr_array_set_size (problems, 0);
}

static void
mark_disc (const Fixture *fixture, const char *name)
{
  g_autoptr (ScDocument) document = load (fixture, name);

  sc_test_edit_prompts (document)->box = (ScRect){ 26, 10, 44, 44 };
  sc_document_set_param (document, SC_PARAM_GUIDE, SC_GUIDE_COLORS);
  sc_classes_assign (document, sc_document_edit_selected (document, NULL), "mine");
  g_assert_true (sc_shelf_save (fixture->folder, name, document, NULL));
}

static void
test_import_adds_once (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  mark_disc (fixture, "a.png");
  put (fixture->set, "a.txt", CORNER "0 0.45 0.45 0.55 0.45 0.55 0.55\n");
  for (int round = 0; round < 2; round++)
    {
      import (fixture);
      assert_problem (fixture, "is there already");
      g_assert_cmpint (fixture->job.succeeded, ==, 1);
    }

  g_autoptr (ScDocument) document = load (fixture, "a.png");
  g_auto (GStrv) classes = sc_shelf_load_classes (fixture->folder, NULL);
  g_autofree char *untouched = sc_shelf_find (fixture->folder, "b.png");

  g_assert_cmpuint (document->objects->len, ==, 2);
  g_assert_cmpstr (sc_document_object_at (document, 0)->class_name, ==, "mine");
  g_assert_cmpstr (sc_document_object_at (document, 1)->class_name, ==, "corner");
  g_assert_cmpint (sc_document_object_at (document, 1)->prompts->mask->area, ==, 192);
  g_assert_cmpstrv (classes, ((const char *[]){ "mine", "disc", "corner", NULL }));
  g_assert_null (untouched);
}

static void
test_boxes_without_model (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  sc_embedder_set_model (sc_runner_get_embedder (fixture->job.runner), fixture->out);
  put (fixture->set, "b.txt", BOX);
  import (fixture);
  assert_problem (fixture, "b.png");

  g_autoptr (ScDocument) document = load (fixture, "b.png");

  g_assert_cmpint (fixture->job.succeeded, ==, 1);
  g_assert_cmpuint (document->objects->len, ==, 0);
}

static void
test_boxes_keep_logits (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  if (!sc_model_is_installed (NULL))
    {
      g_test_skip ("skipped: SEEDCUT_MODEL_DIR has no model");
      return;
    }
  put (fixture->set, "b.txt", BOX);
  import (fixture);
  sc_embedder_set_model (sc_runner_get_embedder (fixture->job.runner), fixture->out);
  import (fixture);
  assert_problem (fixture, NULL);

  g_autoptr (ScDocument) document = load (fixture, "b.png");

  g_assert_cmpuint (document->objects->len, ==, 1);
  g_assert_nonnull (sc_prompts_get_advice (sc_document_object_at (document, 0)->prompts));
}

static void
test_export_dataset (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (ScDocument) done = load (fixture, "b.png");

  add_photo (fixture, "untouched.png");
  import (fixture);
  done->done = TRUE;
  g_assert_true (sc_shelf_save (fixture->folder, "b.png", done, NULL));
  g_assert_true (sc_folder_export_dataset (fixture->folder, SC_DATASET_YOLO, FALSE, fixture->out,
                                           &fixture->job, NULL));
  assert_problem (fixture, NULL);
  g_assert_cmpint (fixture->job.succeeded, ==, 2);
  g_assert_true (exists (fixture->out, "labels/b.txt") && exists (fixture->out, "data.yaml"));
  g_assert_false (exists (fixture->out, "images/untouched.png"));

  g_autofree char *path = g_build_filename (fixture->out, "labels/a.txt", NULL), *line = NULL;

  g_assert_true (g_file_get_contents (path, &line, NULL, NULL));
  g_assert_cmpstr (line, ==,
                   "1 0.001042 0.001563 0.123958 0.001563 0.123958 0.248438 0.001042 0.248438\n");
}

static void
test_export_all (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  ScExportSpec mask = sc_export_spec_default (SC_EXPORT_MASK),
               result = sc_export_spec_default (SC_EXPORT_RESULT);

  import (fixture);
  g_assert_true (sc_folder_export_all (fixture->folder, &mask, fixture->out, &fixture->job, NULL));
  assert_problem (fixture, "b.png");
  g_assert_true (exists (fixture->out, "a.png") && !exists (fixture->out, "b.png"));

  put (fixture->folder, "broken.png", "no image");
  for (int round = 0; round < 2; round++)
    {
      g_assert_true (
          sc_folder_export_all (fixture->folder, &result, fixture->folder, &fixture->job, NULL));
      assert_problem (fixture, "broken.png");
      g_assert_cmpint (fixture->job.succeeded, ==, 2);
    }

  g_auto (GStrv) names = sc_folder_list (fixture->folder, NULL);

  g_assert_true (exists (fixture->folder, "a-cutout.png"));
  g_assert_cmpstrv (names, ((const char *[]){ "a.png", "b.png", "broken.png", NULL }));

  add_photo (fixture, "a.jpg");
  g_assert_true (
      sc_folder_export_all (fixture->folder, &result, fixture->out, &fixture->job, NULL));
  g_assert_true (exists (fixture->out, "a-2.png"));
}

static void
test_apply_settings (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (ScDocument) source = sc_document_new (NULL);

  import (fixture);
  source->params.value[SC_PARAM_DENOISE] = source->params.value[SC_PARAM_COLORS] = TRUE;
  source->params.value[SC_PARAM_K] = source->params.value[SC_PARAM_GROW] = 5;
  sc_document_take_locked (source, g_bytes_new (&(ScColor){ { 1, 2, 3 } }, sizeof (ScColor)));
  sc_document_add_class (source, "stranger");
  g_assert_true (sc_folder_apply_settings (fixture->folder, source, &fixture->job, NULL));
  g_assert_cmpint (fixture->progress, ==, 2);

  g_autoptr (ScDocument) document = load (fixture, "a.png");

  g_assert_true (sc_params_stage_equal (&document->params, &source->params, SC_STAGE_DENOISE));
  g_assert_true (sc_params_stage_equal (&document->params, &source->params, SC_STAGE_COLORS));
  g_assert_cmpfloat (document->params.value[SC_PARAM_GROW], ==, 0);
  g_assert_cmpint (sc_document_count_locked (document), ==, 1);
  g_assert_cmpuint (document->objects->len, ==, 1);
  g_assert_cmpuint (document->classes->len, ==, 2);
}

static void
test_count_all (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_MEASUREMENTS);
  g_autoptr (ScDocument) source = sc_test_disc_document (WIDTH, HEIGHT);
  g_autofree char *path = g_build_filename (fixture->out, "measurements.csv", NULL), *text = NULL;

  sc_search_begin (source);
  g_assert_true (sc_count_settle (&source, NULL));
  g_assert_true (sc_folder_apply_settings (fixture->folder, source, &fixture->job, NULL));
  g_assert_true (sc_folder_export_all (fixture->folder, &spec, fixture->out, &fixture->job, NULL));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_true (g_regex_match_simple ("^image,.*\na.png,1,1,.*\nb.png,1,1,.*\n$", text, 0, 0));
}

static void
test_no_table_replaces_a_good_one (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_MEASUREMENTS);
  g_autofree char *path = g_build_filename (fixture->out, "measurements.csv", NULL), *text = NULL;

  put (fixture->out, "measurements.csv", "good");
  put (fixture->folder, "a.png", "no image");
  put (fixture->folder, "b.png", "no image");
  g_assert_true (sc_folder_export_all (fixture->folder, &spec, fixture->out, &fixture->job, NULL));
  g_assert_cmpuint (fixture->job.problems->len, ==, 2);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "good");
}

static void
test_inks_are_no_images (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_SEPARATIONS);
  g_autoptr (ScDocument) source = sc_document_new (NULL);
  g_autoptr (GFile) folder = g_file_new_for_path (fixture->out);

  if (!g_file_set_attribute_string (folder, "xattr::probe", "", G_FILE_QUERY_INFO_NONE, NULL, NULL))
    {
      g_test_skip ("skipped: the file system has no extended attributes");
      return;
    }
  source->params.value[SC_PARAM_COLORS] = TRUE;
  g_assert_true (sc_folder_apply_settings (fixture->folder, source, &fixture->job, NULL));
  g_assert_true (
      sc_folder_export_all (fixture->folder, &spec, fixture->folder, &fixture->job, NULL));
  assert_problem (fixture, NULL);

  g_auto (GStrv) names = sc_folder_list (fixture->folder, NULL);

  g_assert_cmpstrv (names, ((const char *[]){ "a.png", "b.png", NULL }));
}

static void
test_load_options_hold_for_stored_work (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  mark_disc (fixture, "a.png");
  sc_document_unref (load (fixture, "a.png"));
  g_assert_null (
      sc_shelf_load (fixture->folder, "a.png", &(ScLoadOptions){ .most_pixels = 100 }, NULL));
}

static void
test_cancel (Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
  g_autoptr (GError) error = NULL;

  fixture->job.cancellable = g_cancellable_new ();
  g_assert_false (sc_folder_export_dataset (fixture->folder, SC_DATASET_LABELME, FALSE,
                                            fixture->out, &fixture->job, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true (exists (fixture->out, "a.json") && !exists (fixture->out, "b.json"));
}

#define ADD(name, test) g_test_add ("/folder-jobs/" name, Fixture, NULL, set_up, test, tear_down)

int
main (int argc, char **argv)
{
  sc_test_init (&argc, &argv);
  ADD ("import-adds-once", test_import_adds_once);
  ADD ("boxes-without-model", test_boxes_without_model);
  ADD ("boxes-keep-logits", test_boxes_keep_logits);
  ADD ("export-dataset", test_export_dataset);
  ADD ("export-all", test_export_all);
  ADD ("apply-settings", test_apply_settings);
  ADD ("count-all", test_count_all);
  ADD ("no-table-replaces-a-good-one", test_no_table_replaces_a_good_one);
  ADD ("inks-are-no-images", test_inks_are_no_images);
  ADD ("load-options-hold-for-stored-work", test_load_options_hold_for_stored_work);
  ADD ("cancel", test_cancel);
  return g_test_run ();
}
