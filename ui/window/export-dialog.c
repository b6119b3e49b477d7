#include "config.h"

#include "ui/window/export-dialog.h"

#include <glib/gi18n.h>

#include "app/export/binder.h"
#include "app/export/losses.h"
#include "app/formats/palette/palette-file.h"
#include "app/io/io.h"
#include "ui/dialogs.h"
#include "ui/folder/errand-dialog.h"
#include "ui/preferences.h"

#define PULSE_MS 80

struct _ScExportDialog
{
  AdwWindow parent_instance;

  ScSession *session;
  ScWorkspace *whole; /* set if its whole folder is exported */
  char *stem;
  GCancellable *cancellable;
  guint pulse;

  GtkWidget *choices, *export_button;
  GtkProgressBar *progress;
  AdwComboRow *kind, *format;
  GtkWidget *transparent_row, *background_row, *crop_row, *indexed_row, *srgb_row, *location_row;
  GtkWidget *pages_row, *each_row;
  GtkSwitch *pages, *each, *transparent, *crop, *indexed, *srgb, *location;
  GtkColorChooser *background;
};

G_DEFINE_FINAL_TYPE (ScExportDialog, sc_export_dialog, ADW_TYPE_WINDOW)

char *
sc_export_suggest_name (const ScDocument *document, const ScExportSpec *spec, const char *stem)
{
  const char *kind = spec->kind != SC_EXPORT_RESULT        ? sc_export_kind_spec (spec->kind)->name
                     : sc_document_asks_for_cut (document) ? "cutout"
                                                           : "processed";
  g_autofree char *name = g_strdup_printf ("%s-%s.%s", stem, kind, sc_export_extension (spec));

  return document->image->n_pages > 1 && !spec->all_pages
             ? sc_binder_name_page (name, document->image)
             : g_steal_pointer (&name);
}

static gboolean
has_pages (ScExportDialog *self)
{
  return self->whole != NULL || sc_session_get_document (self->session)->image->n_pages > 1;
}

static ScExportSpec
read_choices (ScExportDialog *self)
{
  ScExportSpec spec = sc_export_spec_default (adw_combo_row_get_selected (self->kind));
  ScFormat format = adw_combo_row_get_selected (self->format);

  if (sc_export_kind_spec (spec.kind)->is_picture)
    spec.format = format;
  spec.all_pages =
      has_pages (self) && gtk_switch_get_active (self->pages) && spec.kind != SC_EXPORT_COCO;
  if (spec.all_pages)
    spec.format = SC_FORMAT_TIFF;
  spec.opaque =
      !gtk_switch_get_active (self->transparent) || !sc_format_spec (spec.format)->has_alpha;
  spec.background = sc_color_from_chooser (self->background);
  spec.crop = gtk_switch_get_active (self->crop) && spec.kind == SC_EXPORT_RESULT;
  spec.indexed = gtk_switch_get_active (self->indexed) && spec.format == SC_FORMAT_PNG;
  spec.srgb = gtk_switch_get_active (self->srgb);
  spec.keep_location = gtk_switch_get_active (self->location);
  return spec;
}

/* Shows only the choices that matter for this image and this kind of file. */
static void
update_rows (ScExportDialog *self)
{
  if (self->session == NULL)
    return;

  const ScDocument *document = sc_session_get_document (self->session);
  gboolean cuts = self->whole != NULL || sc_document_asks_for_cut (document);
  ScExportSpec spec = read_choices (self);
  const ScExportKindSpec *kind = sc_export_kind_spec (spec.kind);
  gboolean has_alpha =
      kind->is_picture
      && (document->image->format.has_alpha || (spec.kind == SC_EXPORT_RESULT && cuts));
  gboolean lacks_cut = kind->needs_cut && !cuts && !spec.all_pages,
           is_whole = spec.kind == SC_EXPORT_RESULT && !cuts,
           format_has_alpha = sc_format_spec (spec.format)->has_alpha;

  gtk_widget_set_visible (GTK_WIDGET (self->format), kind->is_picture && !spec.all_pages);
  gtk_widget_set_visible (self->pages_row, has_pages (self) && spec.kind != SC_EXPORT_COCO);
  gtk_widget_set_visible (self->each_row, kind->can_single_out && self->whole == NULL
                                              && !spec.all_pages && document->objects->len > 1
                                              && cuts);
  gtk_widget_set_visible (self->transparent_row, has_alpha && format_has_alpha);
  gtk_widget_set_visible (self->background_row, has_alpha && spec.opaque);
  gtk_widget_set_visible (self->crop_row, has_alpha && spec.kind == SC_EXPORT_RESULT);
  gtk_widget_set_visible (self->indexed_row, kind->is_picture && spec.format == SC_FORMAT_PNG);
  gtk_widget_set_visible (self->srgb_row, kind->is_picture && document->image->profile != NULL
                                              && spec.format != SC_FORMAT_GIF);
  gtk_widget_set_visible (self->location_row,
                          kind->is_picture
                              && sc_metadata_may_have_location (&document->image->metadata)
                              && spec.format != SC_FORMAT_GIF);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->kind),
                               lacks_cut  ? _ ("Select an object first")
                               : is_whole ? _ ("The whole image, as nothing is cut out")
                                          : "");

  g_autofree char *losses = sc_export_describe_losses (document->image, &spec);

  adw_preferences_group_set_description (ADW_PREFERENCES_GROUP (self->choices), losses);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->background_row),
                               format_has_alpha ? "" : _ ("This format has no transparency"));
  gtk_widget_set_sensitive (self->export_button, !lacks_cut && self->pulse == 0);
}

static gboolean
on_pulse (gpointer data)
{
  ScExportDialog *self = data;
  const ScWorkerStatus *status = sc_session_get_status (self->session);

  if (!status->settled && status->progress > 0)
    gtk_progress_bar_set_fraction (self->progress, status->progress);
  else
    gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

static void
set_busy (ScExportDialog *self, gboolean busy)
{
  g_clear_handle_id (&self->pulse, g_source_remove);
  self->pulse = busy ? g_timeout_add (PULSE_MS, on_pulse, self) : 0;
  gtk_widget_set_opacity (GTK_WIDGET (self->progress), busy);
  gtk_widget_set_sensitive (self->choices, !busy);
  update_rows (self);
}

static void
on_exported (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScExportDialog) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = sc_session_export_finish (SC_SESSION (session), result, &error);

  g_application_release (g_application_get_default ());
  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  set_busy (self, FALSE);
  if (contents == NULL)
    {
      sc_dialog_error (GTK_WINDOW (self), _ ("Could Not Export"), error->message);
      return;
    }
  gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self))),
                              "win.toast", "s", _ ("Exported"));
  gtk_window_close (GTK_WINDOW (self));
}

static gboolean
exports_each (ScExportDialog *self)
{
  return gtk_widget_get_visible (self->each_row) && gtk_switch_get_active (self->each);
}

static void
start (ScExportDialog *self, const ScExportSpec *spec, GFile *target)
{
  set_busy (self, TRUE);
  g_application_hold (g_application_get_default ());
  sc_session_export_async (self->session, spec, g_file_peek_path (target), exports_each (self),
                           self->cancellable, on_exported, g_object_ref (self));
}

static void
on_folder_named (GFile *folder, gpointer window)
{
  ScExportDialog *self = window;
  ScExportSpec spec = read_choices (self);

  if (self->whole == NULL)
    {
      start (self, &spec, folder);
      return;
    }
  if (sc_workspace_get_tour (self->whole) != NULL)
    sc_errand_dialog_run (gtk_window_get_transient_for (window), self->whole,
                          (ScErrandOrder){ SC_ERRAND_EXPORT_ALL, g_file_peek_path (folder), spec });
  gtk_window_close (window);
}

static void
on_target_chosen (GFile *file, gpointer window)
{
  ScExportDialog *self = SC_EXPORT_DIALOG (window);
  ScExportSpec spec = read_choices (self);
  g_autoptr (GError) error = NULL;

  if (!sc_export_adopt_name (&spec, g_file_peek_path (file), &error))
    {
      sc_dialog_error (window, _ ("Could Not Export"), error->message);
      return;
    }
  if (spec.all_pages && !sc_export_holds_pages (&spec))
    {
      sc_dialog_error (window, _ ("Could Not Export"),
                       _ ("Several pages are written as TIFF or CSV"));
      return;
    }
  if (sc_export_kind_spec (spec.kind)->is_picture)
    adw_combo_row_set_selected (self->format, spec.format);

  /* If the name chose a format without alpha, the background has to be chosen first. */
  if (spec.opaque || !gtk_widget_get_visible (self->background_row))
    start (self, &spec, file);
}

static void
on_export (ScExportDialog *self)
{
  const ScDocument *document = sc_session_get_document (self->session);
  ScExportSpec spec = read_choices (self);
  g_autofree char *name = sc_export_suggest_name (document, &spec, self->stem);
  g_autofree char *background = sc_color_format (spec.background);

  g_settings_set_string (sc_preferences (), "export-background", background);
  if (exports_each (self) || self->whole != NULL)
    {
      g_autofree char *folder = sc_path_stem (name);

      sc_dialog_save (GTK_WINDOW (self), _ ("Export to a New Folder"),
                      self->whole != NULL ? sc_workspace_get_path (self->whole)
                                          : document->image->path,
                      folder, on_folder_named, self);
    }
  else
    sc_dialog_save (GTK_WINDOW (self), _ ("Export As"), document->image->path, name,
                    on_target_chosen, self);
}

static gboolean
sc_export_dialog_close_request (GtkWindow *window)
{
  ScExportDialog *self = SC_EXPORT_DIALOG (window);

  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->pulse, g_source_remove);
  return GTK_WINDOW_CLASS (sc_export_dialog_parent_class)->close_request (window);
}

static void
sc_export_dialog_dispose (GObject *object)
{
  ScExportDialog *self = SC_EXPORT_DIALOG (object);

  g_clear_handle_id (&self->pulse, g_source_remove);
  g_clear_object (&self->session);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->stem, g_free);
  G_OBJECT_CLASS (sc_export_dialog_parent_class)->dispose (object);
}

static void
sc_export_dialog_class_init (ScExportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sc_export_dialog_dispose;
  GTK_WINDOW_CLASS (class)->close_request = sc_export_dialog_close_request;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/window/export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, choices);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, export_button);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, kind);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, pages_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, each_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, each);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, transparent_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, background_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, crop_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, indexed_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, srgb_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, location_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, transparent);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, crop);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, indexed);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, srgb);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, location);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, background);

  gtk_widget_class_bind_template_callback (widget_class, on_export);
  gtk_widget_class_bind_template_callback (widget_class, update_rows);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
sc_export_dialog_init (ScExportDialog *self)
{
  GSettings *settings = sc_preferences ();
  g_autofree char *hex = g_settings_get_string (settings, "export-background");
  ScColor background = sc_export_spec_default (SC_EXPORT_RESULT).background;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->cancellable = g_cancellable_new ();
  sc_color_parse (hex, &background);
  gtk_color_chooser_set_rgba (self->background, (GdkRGBA[]){ sc_color_to_rgba (background) });
  g_settings_bind (settings, "export-kind", self->kind, "selected", G_SETTINGS_BIND_NO_SENSITIVITY);
  g_settings_bind (settings, "export-format", self->format, "selected",
                   G_SETTINGS_BIND_NO_SENSITIVITY);
  g_settings_bind (settings, "export-transparent", self->transparent, "active",
                   G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "export-each", self->each, "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "export-crop", self->crop, "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "export-indexed", self->indexed, "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "export-srgb", self->srgb, "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "export-location", self->location, "active", G_SETTINGS_BIND_DEFAULT);
}

/* Takes over `stem`. */
static void
present (GtkWindow *parent, ScSession *session, ScWorkspace *whole, char *stem)
{
  ScExportDialog *self = g_object_new (SC_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);

  self->session = g_object_ref (session);
  self->whole = whole;
  self->stem = stem;
  if (whole != NULL)
    gtk_window_set_title (GTK_WINDOW (self), _ ("Export All"));
  update_rows (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (self->export_button);
}

void
sc_export_dialog_present (GtkWindow *parent, ScSession *session, const char *stem)
{
  present (parent, session, NULL, g_strdup (stem));
}

void
sc_export_dialog_present_all (GtkWindow *parent, ScWorkspace *workspace)
{
  present (parent, sc_workspace_get_session (workspace), workspace,
           g_filename_display_basename (sc_workspace_get_path (workspace)));
}
