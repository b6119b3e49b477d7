/* Keys that are held, and drawing without a pointer: Enter puts the tool down at the middle of the
 * canvas, the arrows move the image under it, and Enter lifts it again. */

#include "ui/canvas/canvas-private.h"

#define ARROW_PAN_PIXELS 60
#define FINE_PAN_PIXELS 6
#define SPLIT_STEP 0.05

ScDab
sc_canvas_central_dab (ScCanvas *self)
{
  return sc_canvas_dab_at (self, gtk_widget_get_width (GTK_WIDGET (self)) / 2.0,
                           gtk_widget_get_height (GTK_WIDGET (self)) / 2.0);
}

static gboolean
follow_arrow (ScCanvas *self, guint key, GdkModifierType state)
{
  int dx = (key == GDK_KEY_Left) - (key == GDK_KEY_Right),
      dy = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  int pixels = state & GDK_CONTROL_MASK ? FINE_PAN_PIXELS : ARROW_PAN_PIXELS;

  if (dx == 0 && dy == 0)
    return GDK_EVENT_PROPAGATE;
  if (state & GDK_SHIFT_MASK)
    sc_canvas_move_split (self, self->split - dx * SPLIT_STEP);
  else
    {
      sc_canvas_pan (self, dx * pixels, dy * pixels);
      if (self->keys_draw)
        sc_canvas_continue_tool (self, sc_canvas_central_dab (self));
    }
  return GDK_EVENT_STOP;
}

static void
toggle_tool (ScCanvas *self, GdkModifierType state)
{
  self->keys_draw = self->drag == SC_DRAG_NONE;
  self->has_pointer = FALSE;
  if (self->keys_draw)
    sc_canvas_begin_tool (self, sc_canvas_central_dab (self), (state & GDK_SHIFT_MASK) != 0, FALSE);
  else
    sc_canvas_end_drag (self);
}

static void
hold (ScCanvas *self, gboolean *held, gboolean down)
{
  if (*held == down)
    return;
  *held = down;
  sc_canvas_update_view (self);
  sc_canvas_update_cursor (self);
}

/* Entries take text, and open menus have mnemonics. */
static gboolean
wants_keys (GtkWidget *focus)
{
  return focus != NULL
         && (GTK_IS_EDITABLE (focus) || GTK_IS_POPOVER (gtk_widget_get_native (focus)));
}

static gboolean
on_key_pressed (ScCanvas *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType state)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  if (wants_keys (focus) || sc_session_get_document (self->session) == NULL)
    return GDK_EVENT_PROPAGATE;

  /* Away from the canvas, Space presses the focused button as usual. */
  if (key == GDK_KEY_space && (self->has_pointer || self->space_held))
    hold (self, &self->space_held, TRUE);
  else if (gdk_keyval_to_lower (key) == GDK_KEY_h && !(state & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    hold (self, &self->original_held, TRUE);
  else if (focus == GTK_WIDGET (self) && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    toggle_tool (self, state);
  else
    return focus == GTK_WIDGET (self) && follow_arrow (self, key, state);
  return GDK_EVENT_STOP;
}

static void
on_key_released (ScCanvas *self, guint key)
{
  if (key == GDK_KEY_space)
    hold (self, &self->space_held, FALSE);
  if (gdk_keyval_to_lower (key) == GDK_KEY_h)
    hold (self, &self->original_held, FALSE);
}

/* A key that is let go in another window sends nothing here. */
static void
release_all (ScCanvas *self)
{
  hold (self, &self->space_held, FALSE);
  hold (self, &self->original_held, FALSE);
}

GtkEventController *
sc_canvas_new_key_controller (ScCanvas *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  g_signal_connect_object (gtk_widget_get_root (GTK_WIDGET (self)), "notify::is-active",
                           G_CALLBACK (release_all), self, G_CONNECT_SWAPPED);
  return keys;
}
