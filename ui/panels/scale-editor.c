#include "config.h"

#include "ui/panels/scale-editor.h"

#include <glib/gi18n.h>

#include "ui/dialogs.h"

struct _ScScaleEditor
{
  GtkBox parent_instance;

  ScSession *session;
  char *shown;
  double line_length; /* in pixels, while its true length is asked for */

  GtkEditable *entry;
};

G_DEFINE_FINAL_TYPE (ScScaleEditor, sc_scale_editor, GTK_TYPE_BOX)

/* What is being typed stays until the scale itself changes. */
static void
refresh (ScScaleEditor *self)
{
  ScScale scale = sc_document_get_scale (sc_session_get_document (self->session));
  const char *unit = sc_scale_show_unit (&scale);
  g_autofree char *text =
      scale.size[0] == 0 ? g_strdup ("")
      : scale.size[0] == scale.size[1]
          ? g_strdup_printf ("%.5g %s", scale.size[0], unit)
          : g_strdup_printf ("%.3g×%.3g %s", scale.size[0], scale.size[1], unit);

  if (g_strcmp0 (text, self->shown) == 0)
    return;
  gtk_editable_set_text (self->entry, text);
  g_free (self->shown);
  self->shown = g_steal_pointer (&text);
}

/* No text returns to the file's scale. */
static void
set_scale (ScScaleEditor *self, const char *length, double pixels)
{
  g_autoptr (ScDocument) edited = sc_document_copy (sc_session_get_document (self->session));
  g_autoptr (GError) error = NULL;

  edited->scale = (ScScale){ 0 };
  if (*length != '\0' && sc_scale_parse (length, &edited->scale, &error))
    edited->scale.size[0] = edited->scale.size[1] /= pixels;
  sc_session_edit_or_refuse (self->session, edited, error);
  g_clear_pointer (&self->shown, g_free);
  refresh (self);
}

static void
on_typed (ScScaleEditor *self)
{
  if (self->shown != NULL && !g_str_equal (gtk_editable_get_text (self->entry), self->shown))
    set_scale (self, gtk_editable_get_text (self->entry), 1);
}

static void
on_length_given (const char *length, gpointer data)
{
  ScScaleEditor *self = data;

  if (*length != '\0')
    set_scale (self, length, self->line_length);
}

static void
on_ruled (ScScaleEditor *self, double pixels)
{
  g_autofree char *question = g_strdup_printf (
      _ ("The line is %.1f pixels long. Give its length with a unit, such as 50 µm."), pixels);

  self->line_length = pixels;
  sc_dialog_ask_text (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                      _ ("Length of the Line"), question, _ ("_Set"), on_length_given, self);
}

static void
sc_scale_editor_dispose (GObject *object)
{
  g_clear_pointer (&SC_SCALE_EDITOR (object)->shown, g_free);
  G_OBJECT_CLASS (sc_scale_editor_parent_class)->dispose (object);
}

static void
sc_scale_editor_class_init (ScScaleEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sc_scale_editor_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/seedcut/Seedcut/panels/scale-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, ScScaleEditor, entry);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
}

static void
sc_scale_editor_init (ScScaleEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
sc_scale_editor_new (ScSession *session, ScCanvas *canvas)
{
  ScScaleEditor *self = g_object_new (SC_TYPE_SCALE_EDITOR, NULL);

  self->session = session;
  g_signal_connect_object (session, "document-changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (canvas, "ruled", G_CALLBACK (on_ruled), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
