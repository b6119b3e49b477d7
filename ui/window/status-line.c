#include "config.h"

#include "ui/window/status-line.h"

#include <glib/gi18n.h>

#include "ui/label.h"

struct _ScStatusLine
{
  GtkBox parent_instance;

  GtkLabel *state;
  GtkLabel *device;
  GtkLabel *pixel;
};

G_DEFINE_FINAL_TYPE (ScStatusLine, sc_status_line, GTK_TYPE_BOX)

static void
sc_status_line_class_init (ScStatusLineClass *class)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "statusline");
}

/* Fixed widths keep the labels from jumping as the numbers change. */
static GtkLabel *
add_label (ScStatusLine *self, int width_chars, double xalign)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", xalign, "width-chars", width_chars, "hexpand",
                    width_chars < 0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_box_append (GTK_BOX (self), label);
  return GTK_LABEL (label);
}

static void
sc_status_line_init (ScStatusLine *self)
{
  self->state = add_label (self, 19, 0);
  self->device = add_label (self, -1, 0);
  self->pixel = add_label (self, 11, 1);
  gtk_widget_add_css_class (GTK_WIDGET (self->device), "dim-label");
}

static char *
describe_state (const ScWorkerStatus *status)
{
  if (status->failure != NULL)
    return g_strdup (_ ("Failed"));
  if (status->settled)
    return g_strdup_printf (_ ("Final · %.0f ms"), status->milliseconds);
  if (status->progress > 0)
    return g_strdup_printf (_ ("Draft · refining %.0f%%"), 100 * status->progress);
  return g_strdup_printf (_ ("Draft · %.0f ms"), status->milliseconds);
}

char *
sc_status_describe_device (const ScWorkerStatus *status, ScRoute route)
{
  const char *routes[] = { [SC_ROUTE_INTEROP] = _ ("CUDA–GL interop"),
                           [SC_ROUTE_HOST_COPY] = _ ("host copy to GL"),
                           [SC_ROUTE_NO_GL] = _ ("no GL") };
  const char *parts[] = { routes[route], status->fallback };
  GString *text =
      g_string_new (status->device_name != NULL ? status->device_name : _ ("Starting…"));

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL)
      g_string_append_printf (text, " · %s", parts[i]);
  return g_string_free (text, FALSE);
}

void
sc_status_line_update (ScStatusLine *self, ScSession *session, ScCanvas *canvas)
{
  const ScWorkerStatus *status = sc_session_get_status (session);
  int x = 0, y = 0;

  sc_label_take_text (self->state, describe_state (status));
  sc_label_take_text (self->pixel, sc_canvas_get_pointed_pixel (canvas, &x, &y)
                                       ? g_strdup_printf ("%d, %d", x, y)
                                       : g_strdup (""));
  if (sc_label_take_text (self->device,
                          sc_status_describe_device (status, sc_canvas_get_route (canvas))))
    {
      gtk_widget_set_tooltip_text (GTK_WIDGET (self->device), gtk_label_get_text (self->device));
      g_debug ("status %s", gtk_label_get_text (self->device));
    }
}
