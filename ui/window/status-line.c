#include "config.h"

#include "ui/window/status-line.h"

#include <glib/gi18n.h>

#include "app/document/search.h"

#define MOST_VALUES 6

struct _ScStatusLine
{
  GtkBox parent_instance;

  GtkInscription *state;
  GtkInscription *device;
  GtkInscription *pixel;
};

G_DEFINE_FINAL_TYPE (ScStatusLine, sc_status_line, GTK_TYPE_BOX)

static void
sc_status_line_class_init (ScStatusLineClass *class)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "statusline");
}

/* A label would have the whole window laid out again for each new text, which is each frame. */
static GtkInscription *
add_field (ScStatusLine *self, guint chars, double xalign)
{
  GtkWidget *field =
      g_object_new (GTK_TYPE_INSCRIPTION, "valign", GTK_ALIGN_CENTER, "xalign", xalign, "min-chars",
                    chars, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);

  gtk_box_append (GTK_BOX (self), field);
  return GTK_INSCRIPTION (field);
}

static void
sc_status_line_init (ScStatusLine *self)
{
  self->state = add_field (self, 3, 0);
  gtk_inscription_set_nat_chars (self->state, 24);
  self->device = add_field (self, 3, 0);
  self->pixel = add_field (self, 11, 1);
  gtk_inscription_set_nat_chars (self->pixel, 36);
  gtk_widget_set_hexpand (GTK_WIDGET (self->device), TRUE);
  gtk_widget_add_css_class (GTK_WIDGET (self->device), "dim-label");
}

static char *
describe_state (const ScWorkerStatus *status, const ScDocument *document)
{
  if (status->failure != NULL)
    return g_strdup (_ ("Failed"));
  if (document != NULL && sc_search_is_due (document))
    return g_strdup (_ ("Draft · counting"));
  if (status->settled)
    return g_strdup_printf (_ ("Final · %.0f ms"), status->milliseconds);
  if (status->result != NULL && status->result->awaits_encoder)
    return g_strdup (_ ("Draft · finding objects"));
  if (status->progress > 0)
    return g_strdup_printf (_ ("Draft · refining %.0f%%"), 100 * status->progress);
  return g_strdup_printf (_ ("Draft · %.0f ms"), status->milliseconds);
}

char *
sc_status_describe_device (const ScWorkerStatus *status)
{
  const char *name = status->runner.device_name;

  return g_strjoin (" · ", name != NULL ? name : _ ("Starting…"), status->runner.fallback, NULL);
}

void
sc_status_line_set_narrow (ScStatusLine *self, gboolean narrow)
{
  gtk_widget_set_visible (GTK_WIDGET (self->device), !narrow);
  gtk_inscription_set_min_chars (self->state, narrow ? 15 : 3);
  gtk_inscription_set_min_chars (self->pixel, narrow ? 3 : 11);
}

/* With the file's own values. */
static char *
describe_pixel (const ScImage *image, int x, int y)
{
  ScSamples samples = sc_image_get_samples (image);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%d, %d:", x, y);
  for (int c = 0; sc_inside (x, y, image->width, image->height) && c < samples.format.colors; c++)
    if (c < MOST_VALUES || c == image->channel - 1)
      g_string_append_printf (text, "  %g",
                              sc_samples_at (&samples, sc_index (x, y, image->width), c));
  return g_string_free (text, FALSE);
}

void
sc_status_line_update (ScStatusLine *self, ScSession *session, ScCanvas *canvas)
{
  const ScWorkerStatus *status = sc_session_get_status (session);
  int x = 0, y = 0;
  g_autofree char *state = describe_state (status, sc_session_get_document (session));
  g_autofree char *device = sc_status_describe_device (status);
  g_autofree char *pixel = sc_canvas_get_pointed_pixel (canvas, &x, &y)
                               ? describe_pixel (sc_session_get_document (session)->image, x, y)
                               : NULL;

  gtk_inscription_set_text (self->state, state);
  gtk_inscription_set_text (self->pixel, pixel);
  if (g_strcmp0 (device, gtk_inscription_get_text (self->device)) == 0)
    return;
  gtk_inscription_set_text (self->device, device);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->device), device);
  g_debug ("status %s", device);
}
