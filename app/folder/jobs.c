#include "config.h"

#include "app/folder/jobs.h"

#include <glib/gi18n-lib.h>

#include "app/count/counter.h"
#include "app/dataset/adopt.h"
#include "app/dataset/load.h"
#include "app/dataset/run.h"
#include "app/dataset/writer.h"
#include "app/document/classes.h"
#include "app/error.h"
#include "app/export/export-task.h"
#include "app/export/sheet.h"
#include "app/folder/listing.h"
#include "app/folder/orphans.h"
#include "app/folder/shelf.h"
#include "app/io/io.h"
#include "app/io/outputs.h"

typedef struct
{
  const char *folder;
  ScFolderJob *job;
  GPtrArray *paths; /* of the images */
  ScNamer *namer;   /* protects them all */

  /* Each job has one of these. */
  const ScMatch *match;
  ScDatasetWriter *writer;
  const ScExportSpec *spec;
  const ScDocument *source; /* of settings, with which each image is counted */
  GPtrArray *tables;

  const char *output_folder;
  gboolean takes_all; /* also images without objects */
} Pass;

static void
clear_pass (Pass *pass)
{
  g_clear_pointer (&pass->paths, g_ptr_array_unref);
  g_clear_pointer (&pass->namer, sc_namer_free);
  g_clear_pointer (&pass->tables, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pass, clear_pass)

static gboolean
start_pass (Pass *pass, GError **error)
{
  g_auto (GStrv) names = sc_folder_list (pass->folder, error);

  if (pass->job->problems == NULL)
    pass->job->problems = g_ptr_array_new_with_free_func (g_free);
  pass->job->succeeded = 0;
  pass->paths = g_ptr_array_new_with_free_func (g_free);
  pass->namer = sc_namer_new ();
  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    {
      g_ptr_array_add (pass->paths, g_canonicalize_filename (names[i], pass->folder));
      sc_namer_protect (pass->namer, pass->paths->pdata[i]);
    }
  return names != NULL;
}

static const char *
get_name (const char *path)
{
  return strrchr (path, '/') + 1;
}

static gboolean
settle (ScDocument **document, const char *path, GError **error)
{
  if (sc_count_settle (document, error))
    return TRUE;
  sc_error_name_file (error, path);
  return FALSE;
}

/* Returns FALSE without an error to pass the image over. The document is not shared yet. */
typedef gboolean Visit (Pass *pass, const char *path, ScDocument *document, GError **error);

static gboolean
visit_all (Pass *pass, Visit *visit, GError **error)
{
  ScFolderJob *job = pass->job;

  for (guint i = 0;; i++)
    {
      if (job->progress != NULL)
        job->progress ((int) i, (int) pass->paths->len, job->data);
      if (i == pass->paths->len)
        return TRUE;
      if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
        return FALSE;

      const char *path = pass->paths->pdata[i];
      g_autoptr (GError) problem = NULL;
      g_autoptr (ScWork) work = sc_shelf_load (pass->folder, get_name (path), NULL, &problem);

      job->succeeded += work != NULL
                        && (pass->source != NULL || settle (&work->document, path, &problem))
                        && visit (pass, path, work->document, &problem);
      if (g_error_matches (problem, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        {
          g_propagate_error (error, g_steal_pointer (&problem));
          return FALSE;
        }
      if (problem != NULL)
        g_ptr_array_add (job->problems, g_strdup (problem->message));
    }
}

/* So that no image is decoded only to be passed over. */
static void
keep_paths (Pass *pass, gboolean (*is_wanted) (const Pass *pass, const char *path))
{
  g_autoptr (GPtrArray) all = pass->paths;

  pass->paths = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < all->len; i++)
    if (is_wanted (pass, all->pdata[i]))
      g_ptr_array_add (pass->paths, g_steal_pointer (&all->pdata[i]));
}

static gboolean
is_in_set (const Pass *pass, const char *path)
{
  return sc_match_find (pass->match, path) != NULL;
}

/* The model's answers stay with the prompts, and so get into the project. */
static gboolean
ask_model (const ScFolderJob *job, const char *path, const ScDocument *document, GError **error)
{
  g_autoptr (ScLabels) labels = NULL;
  g_autoptr (ScResult) result =
      sc_dataset_cut (job->runner, document, job->cancellable, &labels, error);

  if (result == NULL)
    sc_error_name_file (error, path);
  return result != NULL;
}

static gboolean
import_image (Pass *pass, const char *path, ScDocument *document, GError **error)
{
  ScFolderJob *job = pass->job;
  guint count = document->objects->len;

  if (!sc_dataset_adopt (pass->match, document->image->path, document, job->runner,
                         job->cancellable, job->problems, error))
    return FALSE;
  return document->objects->len == count
         || ((!sc_document_lacks_advice (document) || ask_model (job, path, document, error))
             && sc_shelf_save (pass->folder, get_name (path), document, error));
}

static gboolean
add_classes (const char *folder, GStrv known, const GPtrArray *classes, GError **error)
{
  g_autoptr (ScDocument) list = sc_document_new (NULL);

  sc_classes_put_first (list, (const char *const *) known);
  for (guint i = 0; i < classes->len; i++)
    sc_document_add_class (list, classes->pdata[i]);

  g_auto (GStrv) all = sc_classes_list (list);

  return sc_shelf_save_classes (folder, (const char *const *) all, error);
}

static void
take_messages (ScFolderJob *job, GPtrArray *messages)
{
  for (guint i = 0; i < messages->len; i++)
    g_ptr_array_add (job->problems, g_strdup (messages->pdata[i]));
}

gboolean
sc_folder_import_dataset (const char *folder, const char *path, ScFolderJob *job, GError **error)
{
  g_auto (Pass) pass = { folder, job };
  g_auto (GStrv) known = start_pass (&pass, error) ? sc_shelf_load_classes (folder, error) : NULL;
  ScDataset *set =
      known != NULL ? sc_dataset_load (path, (const char *const *) known, NULL, error) : NULL;

  if (set == NULL)
    return FALSE;

  g_autoptr (ScMatch) match = sc_match_new (set, pass.paths, SC_MISSING_NAMED);

  pass.match = match;
  take_messages (job, match->problems);
  take_messages (job, match->notes);
  keep_paths (&pass, is_in_set);
  return sc_match_check (match, path, error) && add_classes (folder, known, set->classes, error)
         && visit_all (&pass, import_image, error);
}

static gboolean
has_work (const Pass *pass, const char *path)
{
  g_autofree char *project = sc_shelf_find (pass->folder, get_name (path));

  return pass->takes_all || project != NULL;
}

static gboolean
write_image (Pass *pass, const char *path, ScDocument *document, GError **error)
{
  if (!pass->takes_all && !sc_document_is_labelled (document))
    return FALSE;

  g_autoptr (ScResult) result =
      sc_dataset_writer_add (pass->writer, document, get_name (path), error);

  return result != NULL;
}

gboolean
sc_folder_export_dataset (const char *folder, ScDatasetKind kind, gboolean rle,
                          const char *output_folder, ScFolderJob *job, GError **error)
{
  g_auto (Pass) pass = { folder, job, .takes_all = !sc_shelf_exists (folder) };

  if (!start_pass (&pass, error))
    return FALSE;

  ScDatasetOrder order = { kind,         rle,         output_folder,
                           pass.namer,   job->runner, job->cancellable,
                           job->problems };
  g_autoptr (ScDatasetWriter) writer = sc_dataset_writer_new (&order, error);

  if (writer == NULL || !sc_make_folder (output_folder, error))
    return FALSE;
  pass.writer = writer;
  sc_folder_name_orphans (folder, job->problems);
  keep_paths (&pass, has_work);
  if (!visit_all (&pass, write_image, error))
    return FALSE;
  if (job->succeeded == 0 && job->problems->len == 0)
    return sc_fail (error, _ ("No image has objects or is marked done"));
  return job->succeeded == 0 || sc_dataset_writer_finish (writer, error);
}

/* Beside the images, it has the name that the folder's list knows for an export. */
static char *
name_export (const Pass *pass, const char *image)
{
  ScExportKind kind = pass->spec->kind;
  g_autofree char *own = sc_path_stem (image), *path = NULL;
  g_autofree char *suffix =
      sc_same_file (pass->folder, pass->output_folder) ? g_strconcat (
          "-", kind == SC_EXPORT_RESULT ? "cutout" : sc_export_kind_spec (kind)->name, NULL)
                                                       : g_strdup ("");

  while (path == NULL || sc_namer_is_protected (pass->namer, path))
    {
      g_autofree char *stem = sc_namer_take (pass->namer, own),
                      *name =
                          g_strconcat (stem, suffix, ".", sc_export_extension (pass->spec), NULL);

      g_free (path);
      path = g_build_filename (pass->output_folder, name, NULL);
    }
  return g_steal_pointer (&path);
}

static gboolean
export_image (Pass *pass, const char *path, ScDocument *document, GError **error)
{
  g_autofree char *output = name_export (pass, path);
  const ScFolderJob *job = pass->job;
  g_autoptr (GBytes) contents =
      sc_export_document (job->runner, document, pass->spec, NULL, job->cancellable, error);

  if (contents == NULL)
    sc_error_name_file (error, path);
  if (contents == NULL || !sc_write_file (output, contents, error))
    return FALSE;
  if (sc_same_file (pass->folder, pass->output_folder))
    sc_folder_note_export (output, path);
  return TRUE;
}

static gboolean
separate_image (Pass *pass, const char *path, ScDocument *document, GError **error)
{
  g_autofree char *own = sc_path_stem (path), *stem = sc_namer_take (pass->namer, own);
  g_autoptr (GPtrArray) written =
      sc_export_parts (pass->job->runner, document, pass->spec, pass->output_folder, stem,
                       pass->job->cancellable, error);

  if (written == NULL)
    sc_error_name_file (error, path);
  else if (sc_same_file (pass->folder, pass->output_folder))
    sc_folder_note_exports (written, path);
  return written != NULL;
}

static gboolean
measure_image (Pass *pass, const char *path, ScDocument *document, GError **error)
{
  g_autoptr (ScBinder) binder =
      sc_export_bind_pages (pass->job->runner, document, pass->spec, pass->job->cancellable, error);

  if (binder == NULL)
    sc_error_name_file (error, path);
  else
    sc_binder_share_tables (binder, pass->tables);
  return binder != NULL;
}

static gboolean
measure_all (Pass *pass, GError **error)
{
  pass->tables = g_ptr_array_new_with_free_func ((GDestroyNotify) sc_table_unref);
  if (!visit_all (pass, measure_image, error))
    return FALSE;
  if (pass->job->succeeded == 0)
    return TRUE;

  g_autofree char *path = g_build_filename (pass->output_folder, "measurements.csv", NULL);
  g_autoptr (GBytes) sheet =
      sc_sheet_encode ((ScTable *const *) pass->tables->pdata, pass->tables->len, SC_SHEET_CSV);
  return sc_write_file (path, sheet, error);
}

gboolean
sc_folder_export_all (const char *folder, const ScExportSpec *spec, const char *output_folder,
                      ScFolderJob *job, GError **error)
{
  ScExportSpec of_all = *spec;
  g_auto (Pass) pass = { folder, job, .spec = &of_all, .output_folder = output_folder };

  /* An id means another object in each image. */
  of_all.object = 0;
  of_all.needs_model = TRUE;
  if (!start_pass (&pass, error) || !sc_make_folder (output_folder, error))
    return FALSE;
  if (spec->has_preset && sc_preset_get_picture (&spec->preset) != NULL)
    sc_namer_protect (pass.namer, sc_preset_get_picture (&spec->preset));
  if (spec->kind == SC_EXPORT_MEASUREMENTS)
    return measure_all (&pass, error);
  return visit_all (&pass, spec->kind == SC_EXPORT_SEPARATIONS ? separate_image : export_image,
                    error);
}

static gboolean
give_settings (Pass *pass, const char *path, ScDocument *document, GError **error)
{
  static const ScStage stages[] = { SC_STAGE_DENOISE, SC_STAGE_COLORS, SC_STAGE_BACKGROUND,
                                    SC_STAGE_EXPORT };

  for (gsize i = 0; i < G_N_ELEMENTS (stages); i++)
    sc_document_adopt_stage (document, pass->source, stages[i]);
  if (sc_document_is_counting (pass->source))
    sc_document_adopt_search (document, pass->source);

  g_autoptr (ScDocument) counted = sc_document_ref (document);
  return settle (&counted, path, error)
         && sc_shelf_save (pass->folder, get_name (path), counted, error);
}

gboolean
sc_folder_apply_settings (const char *folder, const ScDocument *source, ScFolderJob *job,
                          GError **error)
{
  g_auto (Pass) pass = { folder, job, .source = source };

  return start_pass (&pass, error) && visit_all (&pass, give_settings, error);
}
