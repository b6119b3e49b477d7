#include "ui/canvas/keys.h"

#define ARROW_PAN_PIXELS 60
#define FINE_PAN_PIXELS 6
#define SPLIT_STEP 0.05

static gboolean
follow_arrow (ScCanvasState *state, guint key, GdkModifierType modifiers)
{
  int dx = (key == GDK_KEY_Left) - (key == GDK_KEY_Right),
      dy = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  int pixels = modifiers & GDK_CONTROL_MASK ? FINE_PAN_PIXELS : ARROW_PAN_PIXELS;

  if (dx == 0 && dy == 0)
    return GDK_EVENT_PROPAGATE;
  if (modifiers & GDK_SHIFT_MASK)
    sc_canvas_state_move_split (state, state->split - dx * SPLIT_STEP);
  else
    {
      sc_canvas_state_pan (state, dx * pixels, dy * pixels);
      if (state->keys_draw)
        sc_tool_move (&state->tool, sc_canvas_state_central_dab (state));
    }
  return GDK_EVENT_STOP;
}

static void
toggle_tool (ScCanvasState *state, GdkModifierType modifiers)
{
  state->keys_draw = state->tool.state == SC_TOOL_LIFTED && state->grip == SC_GRIP_NONE;
  state->has_pointer = FALSE;
  if (state->keys_draw)
    sc_tool_press (&state->tool, sc_canvas_state_central_dab (state),
                   modifiers & GDK_SHIFT_MASK ? SC_PRESS_OTHER_LABEL : SC_PRESS_PLAIN);
  else
    sc_canvas_state_release (state);
}

static void
hold (ScCanvasState *state, gboolean *held, gboolean down)
{
  if (*held == down)
    return;
  *held = down;
  sc_canvas_state_update_view (state);
  sc_canvas_state_changed (state);
}

/* Entries take text, and open menus have mnemonics. */
static gboolean
wants_keys (GtkWidget *focus)
{
  return focus != NULL
         && (GTK_IS_EDITABLE (focus) || GTK_IS_POPOVER (gtk_widget_get_native (focus)));
}

static gboolean
on_key_pressed (ScCanvasState *state, guint key, guint code G_GNUC_UNUSED,
                GdkModifierType modifiers)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (state->widget));

  if (wants_keys (focus) || sc_session_get_document (state->session) == NULL)
    return GDK_EVENT_PROPAGATE;

  /* Away from the canvas, Space presses the focused button as usual. */
  if (key == GDK_KEY_space && (state->has_pointer || state->space_held))
    hold (state, &state->space_held, TRUE);
  else if (gdk_keyval_to_lower (key) == GDK_KEY_h
           && !(modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    hold (state, &state->original_held, TRUE);
  else if (focus == state->widget && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    toggle_tool (state, modifiers);
  else
    return focus == state->widget && follow_arrow (state, key, modifiers);
  return GDK_EVENT_STOP;
}

static void
on_key_released (ScCanvasState *state, guint key)
{
  if (key == GDK_KEY_space)
    hold (state, &state->space_held, FALSE);
  if (gdk_keyval_to_lower (key) == GDK_KEY_h)
    hold (state, &state->original_held, FALSE);
}

void
sc_keys_release_all (ScCanvasState *state)
{
  hold (state, &state->space_held, FALSE);
  hold (state, &state->original_held, FALSE);
}

GtkEventController *
sc_keys_new_controller (ScCanvasState *state)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), state);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), state);
  return keys;
}
