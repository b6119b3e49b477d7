#include "config.h"

#include "app/export/export-task.h"

#include <glib/gi18n-lib.h>

#include "app/count/counter.h"
#include "app/error.h"
#include "app/export/binder.h"
#include "app/io/io.h"
#include "app/io/outputs.h"

/* Leaves room for the id and the extension in a file name of 255 bytes. */
#define MOST_NAME_CHARACTERS 50

typedef struct
{
  const ScExportSpec *spec;
  GBytes *contents;
} Encoding;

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
encode (ScResult *result, gpointer data, GError **error)
{
  Encoding *encoding = data;

  encoding->contents = sc_export_encode (result, encoding->spec, error);
  return encoding->contents != NULL;
}

static GBytes *
encode_page (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (ScDocument) counted = sc_document_ref (document);
  ScAudience audience = sc_cancellable_audience (cancellable);
  Encoding encoding = { spec };

  if (!sc_count_settle (&counted, error))
    return NULL;

  g_autoptr (ScResult) result = sc_runner_run (
      runner, &(ScRunnerJob){ counted, sc_export_target (spec), &audience, encode, &encoding },
      error);
  g_autoptr (GBytes) contents = encoding.contents;
  return result != NULL ? g_steal_pointer (&contents) : NULL;
}

static gboolean
bind (ScResult *result, gpointer binder, GError **error)
{
  return sc_binder_add (binder, result, error);
}

ScBinder *
sc_export_bind_pages (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (ScDocument) turned = sc_document_ref (document);
  g_autoptr (ScBinder) binder = sc_binder_new (spec, NULL);
  ScAudience audience = sc_cancellable_audience (cancellable);
  const ScImage *image = document->image;

  for (int page = spec->all_pages ? 1 : image->page;
       page <= (spec->all_pages ? image->n_pages : image->page); page++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !sc_binder_turn (&turned, page, error))
        return NULL;

      g_autoptr (ScResult) result = sc_runner_run (
          runner, &(ScRunnerJob){ turned, sc_export_target (spec), &audience, bind, binder },
          error);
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

GBytes *
sc_export_document (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
                    const char *path, GCancellable *cancellable, GError **error)
{
  if (path != NULL && document->image->path != NULL && sc_same_file (path, document->image->path))
    {
      sc_fail (error, _ ("An output would overwrite this input"));
      sc_error_name_file (error, path);
      return NULL;
    }

  g_autoptr (GBytes) contents = (spec->all_pages && sc_export_holds_pages (spec)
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

gboolean
sc_export_each_object (ScRunner *runner, ScDocument *document, const ScExportSpec *spec,
                       const char *folder, GCancellable *cancellable, GError **error)
{
  ScAudience audience = sc_cancellable_audience (cancellable);
  g_autoptr (ScDocument) counted = sc_document_ref (document);
  g_autoptr (ScResult) result =
      sc_count_settle (&counted, error)
          ? sc_runner_run (runner, &(ScRunnerJob){ counted, { SC_STAGE_CUT }, &audience }, error)
          : NULL;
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
          name_file (folder, sc_document_find_object (counted, single.object), spec);
      g_autoptr (GBytes) contents =
          sc_export_document (runner, counted, &single, NULL, cancellable, error);
      if (contents == NULL || !sc_outputs_add (files, path, contents, error))
        return FALSE;
    }
  return sc_outputs_commit (files, error);
}
