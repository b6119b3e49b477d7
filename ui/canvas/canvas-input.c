#include "ui/canvas/canvas-private.h"

#define ZOOM_PER_WHEEL_CLICK 1.25
#define SPLIT_GRIP_PIXELS 12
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

static gboolean
points_at_split (ScCanvas *self)
{
  return self->compare == SC_COMPARE_SPLIT
         && fabs (self->pointer_x - self->split * gtk_widget_get_width (GTK_WIDGET (self)))
                < SPLIT_GRIP_PIXELS;
}

void
sc_canvas_update_cursor (ScCanvas *self)
{
  const char *name = self->drag == SC_DRAG_PAN ? "grabbing"
                     : self->space_held        ? "grab"
                     : points_at_split (self)  ? "col-resize"
                                               : "crosshair";
  GdkCursor *cursor = gtk_widget_get_cursor (GTK_WIDGET (self));

  if (cursor == NULL || !g_str_equal (gdk_cursor_get_name (cursor), name))
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), name);
  sc_canvas_emit_changed (self);
}

void
sc_canvas_move_split (ScCanvas *self, double split)
{
  self->split = CLAMP (split, 0.01, 0.99);
  sc_canvas_update_view (self);
}

void
sc_canvas_pan (ScCanvas *self, double dx, double dy)
{
  sc_camera_pan (&self->camera, dx * self->camera.viewport.scale, dy * self->camera.viewport.scale);
  sc_canvas_update_view (self);
}

static void
move_pointer (ScCanvas *self, double x, double y)
{
  if (self->drag == SC_DRAG_PAN)
    sc_canvas_pan (self, x - self->pointer_x, y - self->pointer_y);
  self->has_pointer = TRUE;
  self->pointer_x = x;
  self->pointer_y = y;
  sc_canvas_update_cursor (self);
}

static void
on_leave (ScCanvas *self)
{
  self->has_pointer = FALSE;
  sc_canvas_emit_changed (self);
}

void
sc_canvas_begin_tool (ScCanvas *self, ScDab dab, gboolean other_label, gboolean erases)
{
  ScSeed label = erases || self->tool == SC_TOOL_ERASER              ? SC_SEED_NONE
                 : (self->tool == SC_TOOL_BACKGROUND) != other_label ? SC_SEED_BACKGROUND
                                                                     : SC_SEED_OBJECT;

  self->drag = self->tool == SC_TOOL_BOX && !erases ? SC_DRAG_BOX : SC_DRAG_STROKE;
  if (self->drag == SC_DRAG_STROKE)
    {
      sc_session_begin_stroke (self->session, label, dab);
      return;
    }

  /* So a click removes the box. */
  self->box_corner = dab;
  sc_session_begin_gesture (self->session);
  sc_session_set_box (self->session, (ScRect){ 0 });
}

void
sc_canvas_continue_tool (ScCanvas *self, ScDab dab)
{
  ScDab corner = self->box_corner;

  if (self->drag == SC_DRAG_STROKE)
    sc_session_extend_stroke (self->session, dab);
  else if (self->drag == SC_DRAG_BOX && dab.x != corner.x && dab.y != corner.y)
    sc_session_set_box (self->session,
                        (ScRect){ MIN (corner.x, dab.x), MIN (corner.y, dab.y),
                                  ABS (dab.x - corner.x) + 1, ABS (dab.y - corner.y) + 1 });
}

static gboolean
is_pen_eraser (GdkEvent *event)
{
  GdkDeviceTool *pen = event != NULL ? gdk_event_get_device_tool (event) : NULL;

  return pen != NULL && gdk_device_tool_get_tool_type (pen) == GDK_DEVICE_TOOL_TYPE_ERASER;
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
  else if (points_at_split (self))
    self->drag = SC_DRAG_SPLIT;
  else
    sc_canvas_begin_tool (self, pressed_dab (self, x, y, pressure_of (event)),
                          button == GDK_BUTTON_SECONDARY, is_pen_eraser (event));
  sc_canvas_update_cursor (self);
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
  if (self->drag == SC_DRAG_SPLIT)
    sc_canvas_move_split (self, (x + dx) / gtk_widget_get_width (GTK_WIDGET (self)));
  if (self->drag == SC_DRAG_STROKE)
    extend_through_history (self, event, x + dx, y + dy);
  sc_canvas_continue_tool (self, pressed_dab (self, x + dx, y + dy, pressure_of (event)));
}

void
sc_canvas_end_drag (ScCanvas *self)
{
  if (self->drag == SC_DRAG_STROKE || self->drag == SC_DRAG_BOX)
    sc_session_end_gesture (self->session);
  self->drag = SC_DRAG_NONE;
  g_debug ("release time=%" G_GINT64_FORMAT, g_get_monotonic_time ());
  sc_canvas_update_cursor (self);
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
    sc_canvas_pan (self, -dx, -dy);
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
  sc_canvas_pan (self, x - self->pointer_x, y - self->pointer_y);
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
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (sc_canvas_end_drag), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);

  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (pinch));
}
