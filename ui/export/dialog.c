#include "config.h"

#include "ui/export/dialog.h"

#include <glib/gi18n.h>

#include "app/export/losses.h"
#include "app/io/io.h"
#include "app/workspace/session-tasks.h"
#include "ui/dialogs.h"
#include "ui/export/choices.h"
#include "ui/export/presets-button.h"
#include "ui/export/preview.h"
#include "ui/export/shape-rows.h"
#include "ui/folder/errand-dialog.h"

#define PULSE_MS 80
/* In a narrower dialog the preview goes above the choices. */
#define WIDE 700

struct _ScExportDialog
{
  AdwWindow parent_instance;

  ScSession *session;
  ScWorkspace *whole; /* set if its whole folder is exported */
  char *stem, *path;
  GCancellable *cancellable;
  guint pulse;

  GtkWidget *layout, *choices, *export_button, *options;
  GtkProgressBar *progress;
  GtkLabel *losses;
  ScExportPreview *preview;
  ScShapeRows *shape;
  ScPresetsButton *presets;
  AdwComboRow *kind;
  GtkWidget *preset_row, *pages_row, *each_row, *indexed_row, *srgb_row, *location_row;
  GtkSwitch *pages, *each, *indexed, *srgb, *location;
};

G_DEFINE_FINAL_TYPE (ScExportDialog, sc_export_dialog, ADW_TYPE_WINDOW)

static ScExportChoices
read_choices (ScExportDialog *self)
{
  return (ScExportChoices){
    sc_export_kind_at (adw_combo_row_get_selected (self->kind)),
    *sc_shape_rows_get_preset (self->shape),
    gtk_switch_get_active (self->pages),
    gtk_switch_get_active (self->each) && self->whole == NULL,
    gtk_switch_get_active (self->indexed),
    gtk_switch_get_active (self->srgb),
    gtk_switch_get_active (self->location),
  };
}

static void
show_choices (ScExportDialog *self, const ScExportChoices *choices)
{
  adw_combo_row_set_selected (self->kind, sc_export_kind_place (choices->kind));
  sc_shape_rows_set_preset (self->shape, &choices->preset);
  gtk_switch_set_active (self->pages, choices->all_pages);
  gtk_switch_set_active (self->each, choices->each);
  gtk_switch_set_active (self->indexed, choices->indexed);
  gtk_switch_set_active (self->srgb, choices->srgb);
  gtk_switch_set_active (self->location, choices->keep_location);
}

static ScExportSpec
read_spec (ScExportDialog *self)
{
  ScExportChoices choices = read_choices (self);

  return sc_export_choices_get_spec (&choices, sc_session_get_document (self->session),
                                     self->whole != NULL);
}

static gboolean
gives_parts (ScExportDialog *self)
{
  ScExportChoices choices = read_choices (self);

  return sc_export_choices_give_parts (&choices, sc_session_get_document (self->session));
}

/* Shows only the choices that matter for this image and this kind of file. */
static void
show_rows (ScExportDialog *self, const ScExportSpec *spec, gboolean cuts)
{
  const ScDocument *document = sc_session_get_document (self->session);
  const ScImage *image = document->image;
  ScExportChoices choices = read_choices (self);
  gboolean is_picture = sc_export_kind_spec (spec->kind)->is_picture,
           has_alpha = image->format.has_alpha || (spec->kind == SC_EXPORT_RESULT && cuts),
           has_metadata =
               is_picture && spec->format != SC_FORMAT_GIF && spec->format != SC_FORMAT_SVG;
  const struct
  {
    GtkWidget *row;
    gboolean applies;
  } options[] = {
    { self->pages_row, (self->whole != NULL || image->n_pages > 1) && spec->kind != SC_EXPORT_COCO
                           && spec->kind != SC_EXPORT_SEPARATIONS },
    { self->each_row,
      self->whole == NULL && sc_export_choices_can_part_objects (&choices, document) },
    { self->indexed_row, is_picture && spec->format == SC_FORMAT_PNG },
    { self->srgb_row, has_metadata && image->profile != NULL },
    { self->location_row, has_metadata && sc_metadata_may_have_location (&image->metadata) },
  };
  gboolean has_options = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    {
      gtk_widget_set_visible (options[i].row, options[i].applies);
      has_options |= options[i].applies;
    }
  gtk_widget_set_visible (self->options, has_options);
  gtk_widget_set_visible (self->preset_row, is_picture);
  gtk_widget_set_visible (GTK_WIDGET (self->shape), is_picture);
  sc_shape_rows_offer (
      self->shape,
      (ScShapeOffer){ .format = !spec->all_pages,
                      .background =
                          has_alpha || sc_preset_may_pad (&spec->preset)
                          || sc_params_stage_is_on (&spec->preset.params, SC_STAGE_BACKGROUND),
                      .crop = spec->kind == SC_EXPORT_RESULT
                              && (has_alpha || spec->preset.params.value[SC_PARAM_MARGIN] > 0) });
}

static void
update (ScExportDialog *self)
{
  if (self->session == NULL)
    return;

  const ScDocument *document = sc_session_get_document (self->session);
  ScExportSpec spec = read_spec (self);
  gboolean cuts = self->whole != NULL || sc_document_asks_for_cut (document),
           lacks_cut = sc_export_kind_spec (spec.kind)->needs_cut && !cuts && !spec.all_pages,
           lacks_inks = spec.kind == SC_EXPORT_SEPARATIONS && self->whole == NULL
                        && !sc_params_stage_is_on (&document->params, SC_STAGE_COLORS);
  g_autofree char *losses = sc_export_describe_losses (document, &spec.preset, &spec);

  show_rows (self, &spec, cuts);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->kind),
                               lacks_cut    ? _ ("Select an object first")
                               : lacks_inks ? _ ("Colors is switched off")
                               : spec.kind == SC_EXPORT_RESULT && !cuts
                                   ? _ ("The whole image, as nothing is cut out")
                                   : "");
  gtk_label_set_text (self->losses, losses != NULL ? losses : "");
  gtk_widget_set_visible (GTK_WIDGET (self->losses), losses != NULL);
  gtk_widget_set_sensitive (self->export_button, !lacks_cut && !lacks_inks && self->pulse == 0);
  sc_presets_button_show (self->presets, sc_shape_rows_get_preset (self->shape));
  if (self->pulse == 0)
    sc_export_preview_show (self->preview, self->session, &spec, gives_parts (self));
}

static void
on_preset_chosen (ScExportDialog *self, const ScPreset *preset)
{
  sc_shape_rows_set_preset (self->shape, preset);
  update (self);
}

static void
on_width_changed (ScExportDialog *self)
{
  int width = 0, height = 0;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->layout), width < WIDE
                                                                     ? GTK_ORIENTATION_VERTICAL
                                                                     : GTK_ORIENTATION_HORIZONTAL);
  gtk_widget_set_vexpand (GTK_WIDGET (self->preview), width >= WIDE);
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
  update (self);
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
  if (contents == NULL)
    {
      set_busy (self, FALSE);
      sc_dialog_error (GTK_WINDOW (self), _ ("Could Not Export"), error->message);
      return;
    }

  ScExportChoices choices = read_choices (self);
  sc_export_choices_remember (self->session, &choices, self->path);
  gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self))),
                              "win.toast", "s", _ ("Exported"));
  gtk_window_close (GTK_WINDOW (self));
}

static void
start (ScExportDialog *self, const ScExportSpec *spec, GFile *target)
{
  g_free (self->path);
  self->path = g_file_get_path (target);
  set_busy (self, TRUE);
  g_application_hold (g_application_get_default ());
  sc_session_export_async (self->session, spec, self->path, gives_parts (self), self->cancellable,
                           on_exported, g_object_ref (self));
}

static void
on_folder_named (GFile *folder, gpointer window)
{
  ScExportDialog *self = window;
  ScExportSpec spec = read_spec (self);
  ScExportChoices choices = read_choices (self);

  if (self->whole == NULL)
    {
      start (self, &spec, folder);
      return;
    }
  sc_export_choices_remember_for_all (&choices, g_file_peek_path (folder));
  if (sc_workspace_get_tour (self->whole) != NULL)
    sc_errand_dialog_run (gtk_window_get_transient_for (window), self->whole,
                          (ScErrandOrder){ SC_ERRAND_EXPORT_ALL, g_file_peek_path (folder), spec });
  gtk_window_close (window);
}

static void
on_target_chosen (GFile *file, gpointer window)
{
  ScExportDialog *self = SC_EXPORT_DIALOG (window);
  ScExportSpec spec = read_spec (self);
  ScPreset preset = *sc_shape_rows_get_preset (self->shape);
  gboolean had_alpha = sc_format_spec (spec.format)->has_alpha;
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
  if (spec.has_preset && !spec.all_pages)
    {
      sc_preset_set_format (&preset, spec.format);
      on_preset_chosen (self, &preset);
    }

  /* If the name chose a format without alpha, the user sees the background first. */
  if (!had_alpha || !sc_shape_rows_lose_alpha (self->shape))
    start (self, &spec, file);
}

static void
on_export (ScExportDialog *self)
{
  if (!sc_shape_rows_commit (self->shape))
    return;

  const ScDocument *document = sc_session_get_document (self->session);
  ScExportSpec spec = read_spec (self);
  g_autofree char *name = sc_export_suggest_name (document, &spec, self->stem),
                  *folder = sc_path_stem (name), *recalled = sc_export_recall_beside (name);
  const char *beside = recalled != NULL ? recalled : document->image->path;

  if (self->whole != NULL || gives_parts (self))
    sc_dialog_save (GTK_WINDOW (self), _ ("Export to a New Folder"),
                    self->whole != NULL ? sc_workspace_get_path (self->whole) : beside, folder,
                    on_folder_named, self);
  else
    sc_dialog_save (GTK_WINDOW (self), _ ("Export As"), beside, name, on_target_chosen, self);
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
  g_clear_pointer (&self->path, g_free);
  G_OBJECT_CLASS (sc_export_dialog_parent_class)->dispose (object);
}

static void
sc_export_dialog_class_init (ScExportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sc_export_dialog_dispose;
  GTK_WINDOW_CLASS (class)->close_request = sc_export_dialog_close_request;
  g_type_ensure (SC_TYPE_EXPORT_PREVIEW);
  g_type_ensure (SC_TYPE_PRESETS_BUTTON);
  g_type_ensure (SC_TYPE_SHAPE_ROWS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/export/dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, layout);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, choices);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, export_button);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, options);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, losses);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, shape);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, presets);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, kind);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, preset_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, pages_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, each_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, indexed_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, srgb_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, location_row);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, each);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, indexed);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, srgb);
  gtk_widget_class_bind_template_child (widget_class, ScExportDialog, location);

  gtk_widget_class_bind_template_callback (widget_class, on_export);
  gtk_widget_class_bind_template_callback (widget_class, on_preset_chosen);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
sc_export_dialog_init (ScExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->cancellable = g_cancellable_new ();
  g_signal_connect (self, "notify::default-width", G_CALLBACK (on_width_changed), NULL);
}

/* Takes over `stem`. */
static void
present (GtkWindow *parent, ScSession *session, ScWorkspace *whole, char *stem)
{
  ScExportDialog *self = g_object_new (SC_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);
  ScExportChoices choices = sc_export_choices_recall (session);

  show_choices (self, &choices);
  self->session = g_object_ref (session);
  self->whole = whole;
  self->stem = stem;
  if (whole != NULL)
    gtk_window_set_title (GTK_WINDOW (self), _ ("Export All"));
  update (self);
  sc_dialog_fit (GTK_WINDOW (self));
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
