#include "config.h"

#include "ui/export/preview.h"

#include <glib/gi18n.h>

#include "ui/export/trial.h"

/* Long enough to skip the digits of a size that is being typed. */
#define PAUSE_MS 200

struct _ScExportPreview
{
  GtkBox parent_instance;

  ScSession *session;
  ScExportSpec spec;
  const char *remark; /* on what the preview leaves out, or NULL */
  gboolean shows_size;
  gboolean is_stale, is_trying;
  guint pause;
  GCancellable *cancellable;
  double drag_start[2];

  GtkStack *pages;
  GtkAspectFrame *frame;
  GtkScrolledWindow *scroller;
  GtkPicture *fitted, *actual;
  GtkLabel *text, *message, *facts;
  GtkSpinner *spinner;
  GtkToggleButton *zoom;
};

G_DEFINE_FINAL_TYPE (ScExportPreview, sc_export_preview, GTK_TYPE_BOX)

static void start (gpointer data);

static void
on_zoomed (ScExportPreview *self)
{
  gtk_stack_set_visible_child_name (
      self->pages, gtk_toggle_button_get_active (self->zoom) ? "actual" : "fitted");
}

static GtkAdjustment *
get_axis (ScExportPreview *self, int axis)
{
  return (axis == 0 ? gtk_scrolled_window_get_hadjustment
                    : gtk_scrolled_window_get_vadjustment) (self->scroller);
}

static void
center (GtkAdjustment *axis)
{
  gtk_adjustment_set_value (
      axis, (gtk_adjustment_get_upper (axis) - gtk_adjustment_get_page_size (axis)) / 2);
}

static void
on_drag_begun (ScExportPreview *self)
{
  for (int axis = 0; axis < 2; axis++)
    self->drag_start[axis] = gtk_adjustment_get_value (get_axis (self, axis));
}

static void
on_dragged (ScExportPreview *self, double across, double down)
{
  gtk_adjustment_set_value (get_axis (self, 0), self->drag_start[0] - across);
  gtk_adjustment_set_value (get_axis (self, 1), self->drag_start[1] - down);
}

static void
show_facts (ScExportPreview *self, const ScTrial *trial)
{
  g_autofree char *size = g_format_size (trial->size);
  g_autoptr (GString) facts = g_string_new (NULL);

  if (trial->whole != NULL)
    g_string_append_printf (facts, "%d × %d", gdk_texture_get_width (trial->whole),
                            gdk_texture_get_height (trial->whole));
  if (self->shows_size)
    g_string_append_printf (facts, "%s%s", facts->len > 0 ? " · " : "", size);
  if (self->remark != NULL)
    g_string_append_printf (facts, " · %s", self->remark);
  gtk_label_set_text (self->facts, facts->str);
}

static void
show_trial (ScExportPreview *self, const ScTrial *trial, const GError *error)
{
  gboolean is_picture = trial != NULL && trial->whole != NULL,
           is_text = trial != NULL && trial->text != NULL;

  gtk_picture_set_paintable (self->fitted, is_picture ? GDK_PAINTABLE (trial->reduced) : NULL);
  gtk_picture_set_paintable (self->actual, is_picture ? GDK_PAINTABLE (trial->whole) : NULL);
  gtk_label_set_text (self->text, is_text ? trial->text : "");
  gtk_label_set_text (self->message,
                      error != NULL ? error->message : _ ("This file is too large for a preview"));
  gtk_label_set_text (self->facts, "");
  gtk_widget_set_sensitive (GTK_WIDGET (self->zoom), is_picture);
  if (trial != NULL)
    show_facts (self, trial);
  if (is_picture)
    {
      gtk_aspect_frame_set_ratio (self->frame, (float) gdk_paintable_get_intrinsic_aspect_ratio (
                                                   GDK_PAINTABLE (trial->whole)));
      on_zoomed (self);
    }
  else
    gtk_stack_set_visible_child_name (self->pages, is_text ? "text" : "message");
}

static void
on_tried (GObject *session G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (ScExportPreview) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (ScTrial) trial = sc_trial_finish (result, &error);

  self->is_trying = FALSE;
  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  if (!self->is_stale)
    {
      show_trial (self, trial, error);
      gtk_spinner_stop (self->spinner);
      g_debug ("preview bytes=%zu", trial != NULL ? trial->size : 0);
    }
  else if (self->pause == 0)
    start (self);
}

/* One at a time, as an encoder cannot be stopped. */
static void
start (gpointer data)
{
  ScExportPreview *self = data;

  self->pause = 0;
  if (self->is_trying)
    return;
  self->is_stale = FALSE;
  self->is_trying = TRUE;
  sc_trial_start (self->session, &self->spec, self->cancellable, on_tried, g_object_ref (self));
}

static void
sc_export_preview_unroot (GtkWidget *widget)
{
  ScExportPreview *self = SC_EXPORT_PREVIEW (widget);

  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->pause, g_source_remove);
  GTK_WIDGET_CLASS (sc_export_preview_parent_class)->unroot (widget);
}

static void
sc_export_preview_finalize (GObject *object)
{
  ScExportPreview *self = SC_EXPORT_PREVIEW (object);

  g_clear_object (&self->session);
  g_clear_object (&self->cancellable);
  G_OBJECT_CLASS (sc_export_preview_parent_class)->finalize (object);
}

static void
sc_export_preview_class_init (ScExportPreviewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sc_export_preview_finalize;
  widget_class->unroot = sc_export_preview_unroot;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/export/preview.ui");
  gtk_widget_class_bind_template_child (widget_class, ScExportPreview, pages);
  gtk_widget_class_bind_template_child (widget_class, ScExportPreview, frame);
  gtk_widget_class_bind_template_child (widget_class, ScExportPreview, scroller);
  gtk_widget_class_bind_template_child (widget_class, ScExportPreview, fitted);
  gtk_widget_class_bind_template_child (widget_class, ScExportPreview, actual);
  gtk_widget_class_bind_template_child (widget_class, ScExportPreview, text);
  gtk_widget_class_bind_template_child (widget_class, ScExportPreview, message);
  gtk_widget_class_bind_template_child (widget_class, ScExportPreview, facts);
  gtk_widget_class_bind_template_child (widget_class, ScExportPreview, spinner);
  gtk_widget_class_bind_template_child (widget_class, ScExportPreview, zoom);
  gtk_widget_class_bind_template_callback (widget_class, on_zoomed);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begun);
  gtk_widget_class_bind_template_callback (widget_class, on_dragged);
}

static void
sc_export_preview_init (ScExportPreview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->cancellable = g_cancellable_new ();
  for (int axis = 0; axis < 2; axis++)
    g_signal_connect (get_axis (self, axis), "notify::upper", G_CALLBACK (center), NULL);
}

void
sc_export_preview_show (ScExportPreview *self, ScSession *session, const ScExportSpec *spec,
                        gboolean parts)
{
  const ScDocument *document = sc_session_get_document (session);

  g_set_object (&self->session, session);
  self->spec = *spec;
  self->spec.all_pages = FALSE;
  self->shows_size = spec->kind != SC_EXPORT_SEPARATIONS;
  self->remark = spec->all_pages ? _ ("this page") : NULL;
  if (spec->kind == SC_EXPORT_SEPARATIONS)
    {
      self->spec.kind = SC_EXPORT_RESULT;
      self->spec.preset = sc_preset_default ();
      self->spec.has_preset = self->spec.indexed = TRUE;
      self->remark = _ ("a mask for each of these inks");
    }
  else if (parts)
    {
      self->spec.object =
          document->selected != 0 ? document->selected : sc_document_object_at (document, 0)->id;
      self->remark = _ ("one of the objects");
    }

  self->is_stale = TRUE;
  gtk_spinner_start (self->spinner);
  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add_once (PAUSE_MS, start, self);
}
