#include "config.h"

#include "app/export/export-task.h"

#include <glib/gi18n-lib.h>

#include "app/count/counter.h"
#include "app/error.h"
#include "app/export/binder.h"
#include "app/export/inks.h"
#include "app/io/io.h"
#include "app/io/outputs.h"

/* Leaves room for the id and the extension in a file name of 255 bytes. */
#define MOST_NAME_CHARACTERS 50

typedef struct
{
  const ScExportSpec *spec;
  gboolean (*use) (const ScResult *result, const ScExportSpec *spec, gpointer data, GError **error);
  gpointer data;
} Use;

static gboolean
is_not_cancelled (double fraction G_GNUC_UNUSED, gpointer cancellable)
{
  return !g_cancellable_is_cancelled (cancellable);
}

ScAudience
sc_cancellable_audience (GCancellable *cancellable)
{
  return (ScAudience){ { is_not_cancelled, cancellable } };
}

static gboolean
on_result (ScResult *result, gpointer data, GError **error)
{
  const Use *use = data;

  if (result->model_problem == NULL || !use->spec->needs_model)
    return use->use == NULL || use->use (result, use->spec, use->data, error);
  g_propagate_error (error, g_error_copy (result->model_problem));
  return FALSE;
}

static ScResult *
run (ScRunner *runner, ScDocument *document, Use use, GCancellable *cancellable, GError **error)
{
  g_autoptr (ScDocument) ready =
      use.spec->has_preset ? sc_document_copy (document) : sc_document_ref (document);
  ScAudience audience = sc_cancellable_audience (cancellable);

  if (use.spec->has_preset)
    sc_preset_apply (&use.spec->preset, ready);
  if (!sc_count_settle (&ready, error))
    return NULL;
  return sc_runner_run (
      runner, &(ScRunnerJob){ ready, sc_export_target (use.spec), &audience, on_result, &use },
      error);
}

static gboolean
encode (const ScResult *result, const ScExportSpec *spec, gpointer contents, GError **error)
{
  return (*(GBytes **) contents = sc_export_encode (result, spec, error)) != NULL;
}

static GBytes *
encode_page (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) contents = NULL;
  g_autoptr (ScResult) result =
      run (runner, document, (Use){ spec, encode, (gpointer) &contents }, cancellable, error);

  return result != NULL ? g_steal_pointer (&contents) : NULL;
}

static gboolean
bind (const ScResult *result, const ScExportSpec *spec G_GNUC_UNUSED, gpointer binder,
      GError **error)
{
  return sc_binder_add (binder, result, error);
}

ScBinder *
sc_export_bind_pages (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (ScDocument) turned = sc_document_ref (document);
  g_autoptr (ScBinder) binder = sc_binder_new (spec, NULL);
  const ScImage *image = document->image;

  for (int page = spec->all_pages ? 1 : image->page;
       page <= (spec->all_pages ? image->n_pages : image->page); page++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !sc_binder_turn (&turned, page, error))
        return NULL;

      g_autoptr (ScResult) result =
          run (runner, turned, (Use){ spec, bind, binder }, cancellable, error);
      if (result == NULL)
        return NULL;
    }
  return g_steal_pointer (&binder);
}

static GBytes *
encode_pages (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (ScBinder) binder = sc_export_bind_pages (runner, document, spec, cancellable, error);

  return binder != NULL ? sc_binder_finish (binder) : NULL;
}

static gboolean
check_path (const ScDocument *document, const ScExportSpec *spec, const char *path, GError **error)
{
  ScPreset preset = spec->has_preset ? spec->preset : sc_preset_of (document);

  if (!sc_export_reads (document->image, &preset, path))
    return TRUE;
  sc_fail (error, _ ("An output would overwrite this input"));
  sc_error_name_file (error, path);
  return FALSE;
}

GBytes *
sc_export_document (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
                    const char *path, GCancellable *cancellable, GError **error)
{
  if (path != NULL && !check_path (document, spec, path, error))
    return NULL;

  g_autoptr (GBytes) contents =
      (spec->all_pages && sc_export_holds_pages (spec) && document->image->n_pages > 1
           ? encode_pages
           : encode_page) (runner, document, spec, cancellable, error);

  if (contents == NULL || g_cancellable_set_error_if_cancelled (cancellable, error)
      || (path != NULL && !sc_write_file (path, contents, error)))
    return NULL;
  return g_steal_pointer (&contents);
}

static char *
name_file (const char *folder, const ScObject *object, const ScExportSpec *spec)
{
  const char *title = object->name != NULL         ? object->name
                      : object->class_name != NULL ? object->class_name
                                                   : SC_DEFAULT_CLASS;
  g_autofree char *part =
      g_utf8_substring (title, 0, MIN (g_utf8_strlen (title, -1), MOST_NAME_CHARACTERS));
  g_autofree char *name = g_strdup_printf (
      "%d-%s.%s", object->id, g_strdelimit (part, "/\\:*?\"<>|", '_'), sc_export_extension (spec));

  return g_build_filename (folder, name, NULL);
}

static gboolean
write_objects (ScRunner *runner, ScDocument *document, const ScExportSpec *spec, const char *folder,
               GPtrArray *paths, GCancellable *cancellable, GError **error)
{
  ScExportSpec labels = sc_export_spec_default (SC_EXPORT_LABELS);
  g_autoptr (ScResult) result = run (runner, document, (Use){ &labels }, cancellable, error);
  g_autoptr (ScOutputs) files = sc_outputs_new ();
  ScExportSpec single = *spec;

  if (result == NULL)
    return FALSE;
  if (result->labels == NULL)
    return sc_fail (error, "%s", sc_result_explain_missing_cut (result));
  if (!sc_make_folder (folder, error))
    return FALSE;

  for (guint i = 0; i < result->labels->items->len; i++)
    {
      if (sc_labels_at (result->labels, i)->region == NULL)
        continue;
      single.object = sc_labels_at (result->labels, i)->id;

      g_autofree char *path =
          name_file (folder, sc_document_find_object (result->document, single.object), spec);
      g_autoptr (GBytes) contents =
          sc_export_document (runner, result->document, &single, NULL, cancellable, error);
      if (contents == NULL || !check_path (document, spec, path, error)
          || !sc_outputs_add (files, path, contents, error))
        return FALSE;
      g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  return sc_outputs_commit (files, error);
}

static gboolean
encode_inks (const ScResult *result, const ScExportSpec *spec G_GNUC_UNUSED, gpointer masks,
             GError **error)
{
  return (*(GPtrArray **) masks = sc_export_encode_inks (result, error)) != NULL;
}

static gboolean
write_inks (ScRunner *runner, ScDocument *document, const ScExportSpec *spec, const char *folder,
            const char *stem, GPtrArray *paths, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) masks = NULL;
  g_autoptr (ScResult) result =
      run (runner, document, (Use){ spec, encode_inks, (gpointer) &masks }, cancellable, error);
  g_autoptr (ScOutputs) files = sc_outputs_new ();

  if (result == NULL || masks == NULL || g_cancellable_set_error_if_cancelled (cancellable, error)
      || !sc_make_folder (folder, error))
    return FALSE;
  for (guint i = 0; i < masks->len; i++)
    {
      g_autofree char *path = sc_export_name_ink (result, folder, stem, i);

      if (!check_path (document, spec, path, error)
          || !sc_outputs_add (files, path, masks->pdata[i], error))
        return FALSE;
      g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  return sc_outputs_commit (files, error);
}

GPtrArray *
sc_export_parts (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
                 const char *folder, const char *stem, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  gboolean written =
      spec->kind == SC_EXPORT_SEPARATIONS
          ? write_inks (runner, document, spec, folder, stem, paths, cancellable, error)
          : write_objects (runner, document, spec, folder, paths, cancellable, error);

  return written ? g_steal_pointer (&paths) : NULL;
}
