#include "ui/canvas/pointer.h"

#define ZOOM_PER_WHEEL_CLICK 1.25
#define LIGHTEST_PRESSURE 0.15

static ScDab
pressed_dab (ScCanvasState *state, double x, double y, double pressure)
{
  ScDab dab = sc_canvas_state_dab_at (state, x, y);

  dab.diameter = MAX (1, (int) lround (dab.diameter * CLAMP (pressure, LIGHTEST_PRESSURE, 1)));
  return dab;
}

static double
pressure_of (GdkEvent *event)
{
  double pressure = 1;

  return event != NULL && gdk_event_get_device_tool (event) != NULL
                 && gdk_event_get_axis (event, GDK_AXIS_PRESSURE, &pressure)
             ? pressure
             : 1;
}

static void
move_pointer (ScCanvasState *state, double x, double y)
{
  if (state->grip == SC_GRIP_IMAGE)
    sc_canvas_state_pan (state, x - state->pointer_x, y - state->pointer_y);
  state->has_pointer = TRUE;
  state->pointer_x = x;
  state->pointer_y = y;
  sc_canvas_state_changed (state);
}

static void
on_leave (ScCanvasState *state)
{
  state->has_pointer = FALSE;
  sc_canvas_state_changed (state);
}

static gboolean
is_pen_eraser (GdkEvent *event)
{
  GdkDeviceTool *pen = event != NULL ? gdk_event_get_device_tool (event) : NULL;

  return pen != NULL && gdk_device_tool_get_tool_type (pen) == GDK_DEVICE_TOOL_TYPE_ERASER;
}

static ScPress
read_press (GdkEvent *event, guint button)
{
  GdkModifierType modifiers = event != NULL ? gdk_event_get_modifier_state (event) : 0;

  return is_pen_eraser (event)            ? SC_PRESS_ERASE
         : button == GDK_BUTTON_SECONDARY ? SC_PRESS_OTHER_LABEL
         : modifiers & GDK_CONTROL_MASK   ? SC_PRESS_PICK
         : modifiers & GDK_SHIFT_MASK     ? SC_PRESS_ADD
                                          : SC_PRESS_PLAIN;
}

static void
on_drag_begin (ScCanvasState *state, double x, double y, GtkGestureDrag *gesture)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));
  if (sc_session_get_document (state->session) == NULL || button > GDK_BUTTON_SECONDARY)
    return;

  gtk_widget_grab_focus (state->widget);
  move_pointer (state, x, y);
  if (button == GDK_BUTTON_MIDDLE || state->space_held)
    state->grip = SC_GRIP_IMAGE;
  else if (sc_canvas_state_points_at_split (state))
    state->grip = SC_GRIP_SPLIT;
  else if (event != NULL && gdk_event_get_modifier_state (event) & GDK_SHIFT_MASK)
    sc_tool_press_from_last (&state->tool, pressed_dab (state, x, y, pressure_of (event)),
                             read_press (event, button));
  else
    sc_tool_press (&state->tool, pressed_dab (state, x, y, pressure_of (event)),
                   read_press (event, button));
  sc_canvas_state_changed (state);
}

/* GTK merges a frame's motion into one event. Its history keeps the curve of a fast stroke. */
static void
extend_through_history (ScCanvasState *state, GdkEvent *event, double x, double y)
{
  double surface_x = 0, surface_y = 0;
  guint count = 0;

  if (event == NULL || gdk_event_get_event_type (event) != GDK_MOTION_NOTIFY
      || !gdk_event_get_position (event, &surface_x, &surface_y))
    return;

  g_autofree GdkTimeCoord *history = gdk_event_get_history (event, &count);
  for (const GdkTimeCoord *past = history; past < history + count; past++)
    if (past->flags & GDK_AXIS_FLAG_X && past->flags & GDK_AXIS_FLAG_Y)
      sc_session_extend_stroke (
          state->session,
          pressed_dab (state, x + past->axes[GDK_AXIS_X] - surface_x,
                       y + past->axes[GDK_AXIS_Y] - surface_y,
                       past->flags & GDK_AXIS_FLAG_PRESSURE ? past->axes[GDK_AXIS_PRESSURE] : 1));
}

static void
on_drag_update (ScCanvasState *state, double dx, double dy, GtkGestureDrag *gesture)
{
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));
  double x = 0, y = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  move_pointer (state, x + dx, y + dy);
  if (state->grip == SC_GRIP_SPLIT)
    sc_canvas_state_move_split (state, (x + dx) / gtk_widget_get_width (state->widget));
  if (state->tool.state == SC_TOOL_DRAWING)
    extend_through_history (state, event, x + dx, y + dy);
  sc_tool_move (&state->tool, pressed_dab (state, x + dx, y + dy, pressure_of (event)));
}

/* A wheel zooms. A touchpad pans, as it can pinch, and zooms with Ctrl. */
static gboolean
on_scroll (ScCanvasState *state, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));

  if (gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL)
    sc_canvas_state_zoom_to (state, state->camera.viewport.zoom * pow (ZOOM_PER_WHEEL_CLICK, -dy));
  else if (modifiers & GDK_CONTROL_MASK)
    sc_canvas_state_zoom_to (state, state->camera.viewport.zoom * exp (-dy / 100));
  else
    sc_canvas_state_pan (state, -dx, -dy);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (ScCanvasState *state, GdkEventSequence *sequence G_GNUC_UNUSED, GtkGesture *gesture)
{
  /* On a touch screen the first finger has already put the tool down. */
  sc_tool_cancel (&state->tool);
  state->grip = SC_GRIP_NONE;
  state->pinch_start_zoom = state->camera.viewport.zoom;
  gtk_gesture_get_bounding_box_center (gesture, &state->pointer_x, &state->pointer_y);
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinch (ScCanvasState *state, double scale, GtkGesture *gesture)
{
  double x = state->pointer_x, y = state->pointer_y;

  gtk_gesture_get_bounding_box_center (gesture, &x, &y);
  sc_canvas_state_pan (state, x - state->pointer_x, y - state->pointer_y);
  move_pointer (state, x, y);
  sc_canvas_state_zoom_to (state, state->pinch_start_zoom * scale);
}

void
sc_pointer_attach (ScCanvasState *state)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (move_pointer), state);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (move_pointer), state);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), state);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), state);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), state);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), state);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (sc_canvas_state_release), state);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), state);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), state);

  gtk_widget_add_controller (state->widget, motion);
  gtk_widget_add_controller (state->widget, scroll);
  gtk_widget_add_controller (state->widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (state->widget, GTK_EVENT_CONTROLLER (pinch));
}
