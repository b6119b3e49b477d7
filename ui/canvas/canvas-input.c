#include "ui/canvas/canvas-private.h"

#define ZOOM_PER_WHEEL_CLICK 1.25
#define ARROW_PAN_PIXELS 60
#define LIGHTEST_PRESSURE 0.15

ScDab
sc_canvas_dab_at (ScCanvas *self, double x, double y)
{
  int scale = self->camera.viewport.scale;
  ScDab dab = { .diameter = (int) lround (self->brush_size) };

  sc_camera_pixel_at (&self->camera, x * scale, y * scale, &dab.x, &dab.y);
  /* Dabs this far out touch nothing, and going further only costs time. */
  dab.x = CLAMP (dab.x, -SC_MAX_SIDE, 2 * SC_MAX_SIDE);
  dab.y = CLAMP (dab.y, -SC_MAX_SIDE, 2 * SC_MAX_SIDE);
  return dab;
}

static ScDab
pressed_dab (ScCanvas *self, double x, double y, double pressure)
{
  ScDab dab = sc_canvas_dab_at (self, x, y);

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
update_cursor (ScCanvas *self)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), self->drag == SC_DRAG_PAN ? "grabbing"
                                                      : self->space_held        ? "grab"
                                                                                : "crosshair");
  sc_canvas_emit_changed (self);
}

static void
pan (ScCanvas *self, double dx, double dy)
{
  sc_camera_pan (&self->camera, dx * self->camera.viewport.scale, dy * self->camera.viewport.scale);
  sc_canvas_update_view (self);
}

static void
move_pointer (ScCanvas *self, double x, double y)
{
  if (self->drag == SC_DRAG_PAN)
    pan (self, x - self->pointer_x, y - self->pointer_y);
  self->has_pointer = TRUE;
  self->pointer_x = x;
  self->pointer_y = y;
  update_cursor (self);
}

static void
on_leave (ScCanvas *self)
{
  self->has_pointer = FALSE;
  sc_canvas_emit_changed (self);
}

static ScSeed
label_for (ScCanvas *self, guint button, GdkEvent *event)
{
  GdkDeviceTool *pen = event != NULL ? gdk_event_get_device_tool (event) : NULL;

  if (self->tool == SC_TOOL_ERASER
      || (pen != NULL && gdk_device_tool_get_tool_type (pen) == GDK_DEVICE_TOOL_TYPE_ERASER))
    return SC_SEED_NONE;
  return (self->tool == SC_TOOL_BACKGROUND) != (button == GDK_BUTTON_SECONDARY) ? SC_SEED_BACKGROUND
                                                                                : SC_SEED_OBJECT;
}

static void
on_drag_begin (ScCanvas *self, double x, double y, GtkGestureDrag *gesture)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));
  if (sc_session_get_document (self->session) == NULL || button > GDK_BUTTON_SECONDARY)
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  move_pointer (self, x, y);
  if (button == GDK_BUTTON_MIDDLE || self->space_held)
    self->drag = SC_DRAG_PAN;
  else
    {
      self->drag = SC_DRAG_STROKE;
      sc_session_begin_stroke (self->session, label_for (self, button, event),
                               pressed_dab (self, x, y, pressure_of (event)));
    }
  update_cursor (self);
}

/* GTK merges a frame's motion into one event. Its history keeps the curve of a fast stroke. */
static void
extend_through_history (ScCanvas *self, GdkEvent *event, double x, double y)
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
          self->session,
          pressed_dab (self, x + past->axes[GDK_AXIS_X] - surface_x,
                       y + past->axes[GDK_AXIS_Y] - surface_y,
                       past->flags & GDK_AXIS_FLAG_PRESSURE ? past->axes[GDK_AXIS_PRESSURE] : 1));
}

static void
on_drag_update (ScCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));
  double x = 0, y = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  move_pointer (self, x + dx, y + dy);
  if (self->drag == SC_DRAG_STROKE)
    {
      extend_through_history (self, event, x + dx, y + dy);
      sc_session_extend_stroke (self->session,
                                pressed_dab (self, x + dx, y + dy, pressure_of (event)));
    }
}

static void
on_drag_end (ScCanvas *self)
{
  if (self->drag == SC_DRAG_STROKE)
    sc_session_end_gesture (self->session);
  self->drag = SC_DRAG_NONE;
  g_debug ("release time=%" G_GINT64_FORMAT, g_get_monotonic_time ());
  update_cursor (self);
}

/* A wheel zooms. A touchpad pans, as it can pinch, and zooms with Ctrl. */
static gboolean
on_scroll (ScCanvas *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));

  if (gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL)
    sc_canvas_zoom_by (self, pow (ZOOM_PER_WHEEL_CLICK, -dy));
  else if (state & GDK_CONTROL_MASK)
    sc_canvas_zoom_by (self, exp (-dy / 100));
  else
    pan (self, -dx, -dy);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (ScCanvas *self, GdkEventSequence *sequence G_GNUC_UNUSED, GtkGesture *gesture)
{
  /* On a touch screen the first finger has already started a stroke. */
  if (self->drag == SC_DRAG_STROKE)
    sc_session_travel (self->session, -1);
  self->drag = SC_DRAG_NONE;
  self->pinch_start_zoom = self->camera.viewport.zoom;
  gtk_gesture_get_bounding_box_center (gesture, &self->pointer_x, &self->pointer_y);
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinch (ScCanvas *self, double scale, GtkGesture *gesture)
{
  double x = self->pointer_x, y = self->pointer_y;

  gtk_gesture_get_bounding_box_center (gesture, &x, &y);
  pan (self, x - self->pointer_x, y - self->pointer_y);
  move_pointer (self, x, y);
  sc_canvas_zoom_to (self, self->pinch_start_zoom * scale);
}

void
sc_canvas_add_controllers (ScCanvas *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (move_pointer), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (move_pointer), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);

  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (pinch));
}

static gboolean
pan_by_arrow (ScCanvas *self, guint key)
{
  int dx = (key == GDK_KEY_Left) - (key == GDK_KEY_Right),
      dy = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);

  if (dx == 0 && dy == 0)
    return GDK_EVENT_PROPAGATE;
  pan (self, dx * ARROW_PAN_PIXELS, dy * ARROW_PAN_PIXELS);
  return GDK_EVENT_STOP;
}

static gboolean
on_key_pressed (ScCanvas *self, guint key)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  if (focus != NULL && GTK_IS_EDITABLE (focus))
    return GDK_EVENT_PROPAGATE;
  /* Away from the canvas, Space presses the focused button as usual. */
  if (key == GDK_KEY_space && (self->has_pointer || self->space_held))
    {
      self->space_held = TRUE;
      update_cursor (self);
      return GDK_EVENT_STOP;
    }
  return focus == GTK_WIDGET (self) && pan_by_arrow (self, key);
}

static void
on_key_released (ScCanvas *self, guint key)
{
  if (key == GDK_KEY_space)
    self->space_held = FALSE;
  update_cursor (self);
}

GtkEventController *
sc_canvas_new_key_controller (ScCanvas *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  return keys;
}
