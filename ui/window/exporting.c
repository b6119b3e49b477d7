#include "config.h"

#include "ui/window/exporting.h"

#include <glib/gi18n.h>

#include "app/error.h"
#include "app/io/io.h"
#include "app/workspace/session-tasks.h"
#include "ui/dialogs.h"
#include "ui/export/choices.h"
#include "ui/export/dialog.h"

/* The shell's data under this key is the kind whose name is being asked for. */
#define CHOSEN_KIND "export-kind"

static char *
get_stem (ScShell *shell)
{
  return sc_path_stem (sc_workspace_get_name (sc_shell_get_workspace (shell)));
}

/* A stack has one table. */
static ScExportSpec
choose_spec (ScShell *shell, ScExportKind kind)
{
  ScExportSpec spec = sc_export_spec_default (kind);

  spec.all_pages =
      kind == SC_EXPORT_MEASUREMENTS && sc_shell_get_document (shell)->image->n_pages > 1;
  return spec;
}

/* Returns NULL if there is nothing more to do. */
static GBytes *
finish (ScShell *shell, GAsyncResult *result, const char *heading)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents =
      sc_session_export_finish (sc_shell_get_session (shell), result, &error);

  if (!sc_shell_end_work (shell))
    return NULL;
  if (contents == NULL)
    sc_shell_show_error (shell, heading, error);
  return g_steal_pointer (&contents);
}

static void
on_exported (GObject *session G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScShell) shell = data;
  g_autoptr (GBytes) contents = finish (shell, result, _ ("Could Not Export"));

  if (contents != NULL)
    sc_shell_toast (shell, _ ("Exported"));
}

static void
on_target_chosen (GFile *file, gpointer shell)
{
  const char *path = g_file_peek_path (file);
  ScExportSpec spec = choose_spec (shell, GPOINTER_TO_INT (g_object_get_data (shell, CHOSEN_KIND)));
  g_autoptr (GError) error = NULL;

  sc_export_remember_folder (path);
  if (sc_export_adopt_name (&spec, path, &error))
    sc_session_export_async (sc_shell_get_session (shell), &spec, path, FALSE,
                             sc_shell_offer_cancel (shell, _ ("Exporting…")), on_exported,
                             sc_shell_begin_work (shell));
  else
    sc_shell_show_error (shell, _ ("Could Not Export"), error);
}

void
sc_export_directly (ScShell *shell, ScExportKind kind)
{
  const ScDocument *document = sc_shell_get_document (shell);
  ScExportSpec spec = choose_spec (shell, kind);
  g_autofree char *stem = get_stem (shell), *name = sc_export_suggest_name (document, &spec, stem),
                  *recalled = sc_export_recall_beside (name);

  g_object_set_data (G_OBJECT (shell), CHOSEN_KIND, GINT_TO_POINTER (kind));
  sc_dialog_save (sc_shell_get_window (shell), _ ("Export As"),
                  recalled != NULL ? recalled : document->image->path, name, on_target_chosen,
                  shell);
}

void
sc_export_by_dialog (ScShell *shell)
{
  g_autofree char *stem = get_stem (shell);

  sc_export_dialog_present (sc_shell_get_window (shell), sc_shell_get_session (shell), stem);
}

/* An export that is repeated, while it is asked about and while it runs. */
typedef struct
{
  ScShell *shell;
  ScDocument *document;
  ScExportChoices choices;
  ScExportSpec spec;
  char *path;
} Repeat;

static void
free_repeat (Repeat *repeat)
{
  g_object_unref (repeat->shell);
  sc_document_unref (repeat->document);
  g_free (repeat->path);
  g_free (repeat);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Repeat, free_repeat)

static void
on_repeated (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (Repeat) repeat = data;
  ScShell *shell = repeat->shell;
  g_autoptr (GBytes) contents = finish (shell, result, _ ("Could Not Export"));
  g_autofree char *name = g_filename_display_basename (repeat->path),
                  *text = g_strdup_printf (_ ("Exported %s"), name);

  if (contents == NULL)
    return;
  /* The user may have gone on meanwhile. */
  if (sc_shell_get_document (shell) == repeat->document)
    sc_export_choices_remember (SC_SESSION (session), &repeat->choices, repeat->path);
  sc_shell_toast (shell, text);
}

static void
on_replace_answered (const char *response, gpointer data)
{
  Repeat *repeat = data;
  ScShell *shell = repeat->shell;

  if (!g_str_equal (response, "accept"))
    {
      free_repeat (repeat);
      return;
    }
  sc_session_export_async (sc_shell_get_session (shell), &repeat->spec, repeat->path,
                           sc_export_choices_give_parts (&repeat->choices, repeat->document),
                           sc_shell_offer_cancel (shell, _ ("Exporting…")), on_repeated, repeat);
  /* The repeat holds the shell already. */
  g_object_unref (sc_shell_begin_work (shell));
}

/* The file that this page went to, if that still suits; else a new one in the last folder. */
static char *
choose_path (const Repeat *repeat)
{
  const char *last = sc_export_recall_path (sc_shell_get_session (repeat->shell));
  g_autofree char *stem = get_stem (repeat->shell),
                  *name = sc_export_suggest_name (repeat->document, &repeat->spec, stem),
                  *folder = sc_path_stem (name);
  gboolean parts = sc_export_choices_give_parts (&repeat->choices, repeat->document);
  ScExportSpec named = repeat->spec;

  if (last != NULL && parts == g_file_test (last, G_FILE_TEST_IS_DIR)
      && (parts
          || (sc_export_adopt_name (&named, last, NULL) && named.format == repeat->spec.format)))
    return g_strdup (last);
  return sc_export_recall_beside (parts ? folder : name);
}

void
sc_export_again (ScShell *shell)
{
  ScSession *session = sc_shell_get_session (shell);
  Repeat *repeat = g_new0 (Repeat, 1);

  *repeat = (Repeat){ g_object_ref (shell), sc_document_ref (sc_shell_get_document (shell)),
                      sc_export_choices_recall (session) };
  repeat->spec = sc_export_choices_get_spec (&repeat->choices, repeat->document, FALSE);
  repeat->path = choose_path (repeat);
  if (repeat->path == NULL || !sc_export_choices_are_remembered ())
    {
      free_repeat (repeat);
      sc_export_by_dialog (shell);
    }
  else if (g_file_test (repeat->path, G_FILE_TEST_EXISTS)
           && g_strcmp0 (repeat->path, sc_export_recall_path (session)) != 0)
    {
      g_autofree char *name = sc_path_display (repeat->path),
                      *message = g_strdup_printf (_ ("%s is there already."), name);

      sc_dialog_ask (sc_shell_get_window (shell), _ ("Replace the File?"), message, NULL,
                     _ ("_Replace"), on_replace_answered, repeat);
    }
  else
    on_replace_answered ("accept", repeat);
}

void
sc_export_all_by_dialog (ScShell *shell)
{
  sc_export_dialog_present_all (sc_shell_get_window (shell), sc_shell_get_workspace (shell));
}

static void
on_encoded_for_clipboard (GObject *session G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScShell) shell = data;
  g_autoptr (GBytes) png = finish (shell, result, _ ("Could Not Copy"));

  if (png == NULL)
    return;

  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("image/png", png);

  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (sc_shell_get_window (shell))),
                             content);
  sc_shell_toast (shell, _ ("Copied to the clipboard"));
}

void
sc_export_to_clipboard (ScShell *shell)
{
  ScExportSpec spec = sc_export_spec_default (SC_EXPORT_RESULT);

  sc_session_export_async (sc_shell_get_session (shell), &spec, NULL, FALSE,
                           sc_shell_offer_cancel (shell, _ ("Copying…")), on_encoded_for_clipboard,
                           sc_shell_begin_work (shell));
}
