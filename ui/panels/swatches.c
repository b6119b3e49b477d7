#include "config.h"

#include "ui/panels/swatches.h"

#include <glib/gi18n.h>

#include "app/formats/palette/palette-file.h"
#include "ui/dialogs.h"
#include "ui/locate.h"

#define MOST_WITH_TEXT 36

struct _ScSwatches
{
  GtkWidget parent_instance;

  ScPalette palette;
  ScColor shown[SC_MAX_COLORS];
  int selected;
};

G_DEFINE_FINAL_TYPE (ScSwatches, sc_swatches, GTK_TYPE_WIDGET)

enum
{
  POINTED,
  SELECTED,
  PICKED,
  ACTIVATED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static int
count_columns (const ScSwatches *self)
{
  return self->palette.count <= 16               ? 4
         : self->palette.count <= MOST_WITH_TEXT ? 6
         : self->palette.count <= 100            ? 10
                                                 : 16;
}

static int
row_height (const ScSwatches *self)
{
  return self->palette.count <= MOST_WITH_TEXT ? 28 : 16;
}

static double
share_of (const ScSwatches *self, int entry)
{
  double total = 0;

  for (int i = 0; i < self->palette.count; i++)
    total += self->palette.pixels[i];
  return self->palette.pixels[entry] / MAX (total, 1);
}

char *
sc_swatches_describe (ScSwatches *self, int entry)
{
  if (entry >= self->palette.count)
    return g_strdup ("");

  g_autofree char *hex = sc_color_format (self->palette.colors[entry]);

  return g_strdup_printf (_ ("%s · %.1f%%"), hex, 100 * share_of (self, entry));
}

static int
entry_at (ScSwatches *self, double x, double y)
{
  int columns = count_columns (self),
      column = (int) (x * columns / gtk_widget_get_width (GTK_WIDGET (self)));
  int entry = (int) (y / row_height (self)) * columns + CLAMP (column, 0, columns - 1);

  return entry >= 0 && entry < self->palette.count ? entry : -1;
}

static void
draw_share (ScSwatches *self, GtkSnapshot *snapshot, int entry, const graphene_rect_t *cell,
            const GdkRGBA *ink)
{
  if (self->palette.count > MOST_WITH_TEXT)
    {
      /* An even share fills half the bar. */
      double length = MIN (share_of (self, entry) * self->palette.count / 2, 1) * cell->size.width;

      gtk_snapshot_append_color (
          snapshot, ink,
          &GRAPHENE_RECT_INIT (cell->origin.x, cell->origin.y + cell->size.height - 2, length, 2));
      return;
    }

  double percent = 100 * share_of (self, entry);
  g_autofree char *text = percent < 1 ? g_strdup_printf (_ ("%.1f%%"), percent)
                                      : g_strdup_printf (_ ("%.0f%%"), percent);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  int width = 0, height = 0;

  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT (roundf (cell->origin.x + (cell->size.width - width) / 2),
                                      roundf (cell->origin.y + (cell->size.height - height) / 2)));
  gtk_snapshot_append_layout (snapshot, layout, ink);
  gtk_snapshot_restore (snapshot);
}

/* A recolored ink keeps a corner in its first entry's fitted color. */
static void
draw_origin (ScSwatches *self, GtkSnapshot *snapshot, int entry, const graphene_rect_t *cell,
             const GdkRGBA *ink)
{
  const ScFitted *fitted = &self->palette.fitted;

  for (int i = 0; i < fitted->count; i++)
    if (fitted->inks[i] == entry && fitted->recolored[i])
      {
        GdkRGBA color = sc_color_to_rgba (fitted->colors[i]);
        graphene_rect_t mark =
            GRAPHENE_RECT_INIT (cell->origin.x + cell->size.width - 11, cell->origin.y + 3, 8, 8);

        gtk_snapshot_append_color (snapshot, ink, &mark);
        gtk_snapshot_append_color (snapshot, &color, graphene_rect_inset (&mark, 1, 1));
        return;
      }
}

static void
sc_swatches_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  ScSwatches *self = SC_SWATCHES (widget);
  int columns = count_columns (self), width = gtk_widget_get_width (widget);

  for (int i = 0; i < self->palette.count; i++)
    {
      int left = i % columns * width / columns, right = (i % columns + 1) * width / columns,
          top = i / columns * row_height (self);
      graphene_rect_t cell =
          GRAPHENE_RECT_INIT (left, top, right - left - 1, row_height (self) - 1);
      const float *rgb = self->shown[i].v;
      float shade = 0.3f * rgb[0] + 0.59f * rgb[1] + 0.11f * rgb[2] > 128 ? 0 : 1;
      GdkRGBA ink = { shade, shade, shade, 0.85f };
      GskRoundedRect outline;

      gtk_snapshot_append_color (snapshot,
                                 &(GdkRGBA){ sc_clampf (rgb[0] / 255, 0, 1),
                                             sc_clampf (rgb[1] / 255, 0, 1),
                                             sc_clampf (rgb[2] / 255, 0, 1), 1 },
                                 &cell);
      draw_share (self, snapshot, i, &cell, &ink);
      if (i < self->palette.n_locked)
        gtk_snapshot_append_color (snapshot, &ink, &GRAPHENE_RECT_INIT (left + 4, top + 4, 5, 5));
      draw_origin (self, snapshot, i, &cell, &ink);
      if (i == self->selected)
        gtk_snapshot_append_border (snapshot, gsk_rounded_rect_init_from_rect (&outline, &cell, 0),
                                    (const float[]){ 2, 2, 2, 2 },
                                    (const GdkRGBA[]){ ink, ink, ink, ink });
    }
}

static void
sc_swatches_measure (GtkWidget *widget, GtkOrientation orientation, int for_size G_GNUC_UNUSED,
                     int *minimum, int *natural, int *minimum_baseline G_GNUC_UNUSED,
                     int *natural_baseline G_GNUC_UNUSED)
{
  const ScSwatches *self = SC_SWATCHES (widget);

  *minimum = *natural =
      orientation == GTK_ORIENTATION_HORIZONTAL
          ? 200
          : row_height (self) * sc_div_up (self->palette.count, count_columns (self));
}

static gboolean
sc_swatches_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  ScSwatches *self = SC_SWATCHES (widget);
  int entry = keyboard ? self->selected : entry_at (self, x, y);
  g_autofree char *text = entry >= 0 ? sc_swatches_describe (self, entry) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
log_place (ScSwatches *self)
{
  graphene_point_t corner;

  if (gtk_widget_get_mapped (GTK_WIDGET (self))
      && sc_widget_locate (GTK_WIDGET (self), 0, 0, &corner))
    g_debug ("swatches x=%d y=%d width=%d count=%d selected=%d", (int) corner.x, (int) corner.y,
             gtk_widget_get_width (GTK_WIDGET (self)), self->palette.count, self->selected);
}

void
sc_swatches_select (ScSwatches *self, int entry)
{
  self->selected = CLAMP (entry, 0, MAX (self->palette.count - 1, 0));

  g_autofree char *text = sc_swatches_describe (self, self->selected);
  g_autofree char *label = g_strdup_printf (_ ("Palette color %s"), text);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, signals[SELECTED], 0);
  log_place (self);
}

void
sc_swatches_show (ScSwatches *self, const ScResult *result)
{
  if (self->palette.count != result->palette.count)
    gtk_widget_queue_resize (GTK_WIDGET (self));

  /* Merging and restoring renumber the inks, and the selection stays with its pixels. */
  const ScFitted *old = &self->palette.fitted, *new = &result->palette.fitted;
  const uint8_t *entry = memchr (old->inks, self->selected, old->count);

  if (entry != NULL && old->count == new->count && old->n_locked == new->n_locked)
    self->selected = new->inks[entry - old->inks];
  self->palette = result->palette;
  memcpy (self->shown, result->swatches, sizeof self->shown);
  sc_swatches_select (self, self->selected);
}

const ScPalette *
sc_swatches_get_palette (ScSwatches *self)
{
  return &self->palette;
}

int
sc_swatches_get_selected (ScSwatches *self)
{
  return self->selected;
}

static void
on_motion (ScSwatches *self, double x, double y)
{
  g_signal_emit (self, signals[POINTED], 0, entry_at (self, x, y) + 1);
}

static void
on_leave (ScSwatches *self)
{
  g_signal_emit (self, signals[POINTED], 0, 0);
}

static void
on_released (ScSwatches *self, int count, double x, double y)
{
  if (!gtk_widget_contains (GTK_WIDGET (self), x, y) || entry_at (self, x, y) < 0)
    return;
  sc_swatches_select (self, entry_at (self, x, y));
  g_signal_emit (self, signals[count == 2 ? ACTIVATED : PICKED], 0);
}

static gboolean
on_key (ScSwatches *self, guint key)
{
  int step = (key == GDK_KEY_Right) - (key == GDK_KEY_Left)
             + count_columns (self) * ((key == GDK_KEY_Down) - (key == GDK_KEY_Up));

  if (step == 0)
    return GDK_EVENT_PROPAGATE;
  sc_swatches_select (self, self->selected + step);
  g_signal_emit (self, signals[POINTED], 0, self->selected + 1);
  return GDK_EVENT_STOP;
}

static void
sc_swatches_class_init (ScSwatchesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  widget_class->snapshot = sc_swatches_snapshot;
  widget_class->measure = sc_swatches_measure;
  widget_class->query_tooltip = sc_swatches_query_tooltip;
  signals[POINTED] = g_signal_new ("pointed", SC_TYPE_SWATCHES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_INT);
  signals[SELECTED] = g_signal_new ("selected", SC_TYPE_SWATCHES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
  signals[PICKED] = g_signal_new ("picked", SC_TYPE_SWATCHES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  signals[ACTIVATED] =
      g_signal_new ("activated", SC_TYPE_SWATCHES, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, 0, NULL,
                    NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_activate_signal (widget_class, signals[ACTIVATED]);
  gtk_widget_class_set_css_name (widget_class, "swatches");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_BUTTON);
}

static void
sc_swatches_init (ScSwatches *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new (),
                     *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ()),
                     *keys = gtk_event_controller_key_new (),
                     *focus = gtk_event_controller_focus_new ();
  GtkEventController *controllers[] = { motion, click, keys, focus };

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (log_place), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  for (gsize i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (GTK_WIDGET (self), controllers[i]);
  g_object_set (self, "focusable", TRUE, "receives-default", TRUE, "has-tooltip", TRUE, NULL);
}
