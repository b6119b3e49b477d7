#include "ui/canvas/state.h"

#define SPLIT_GRIP_PIXELS 12
#define SLACK_PIXELS 6
/* GTK maps the pointer with floats, which can leave it just short of a whole coordinate. */
#define ROUNDING_SLACK 0.001

void
sc_canvas_state_update_view (ScCanvasState *state)
{
  const ScViewport *viewport = &state->camera.viewport;

  state->tool.slack = (int) fmin (SLACK_PIXELS * state->camera.scale / viewport->zoom, SC_MAX_SIDE);
  state->settings.viewport = *viewport;
  state->settings.show_noise = state->compare == SC_COMPARE_NOISE;
  state->settings.split = (int) (state->camera.viewport.width
                                 * (state->original_held                 ? 1
                                    : state->compare == SC_COMPARE_SPLIT ? state->split
                                                                         : 0));
  if (state->session != NULL)
    sc_renderer_set_settings (sc_session_get_renderer (state->session), &state->settings);
}

gboolean
sc_canvas_state_points_at_split (const ScCanvasState *state)
{
  return state->compare == SC_COMPARE_SPLIT
         && fabs (state->pointer_x - state->split * gtk_widget_get_width (state->widget))
                < SPLIT_GRIP_PIXELS;
}

static const char *
choose_tool_cursor (const ScCanvasState *state)
{
  static const char *const handles[] = {
    [SC_SIDE_LEFT] = "w-resize",
    [SC_SIDE_TOP] = "n-resize",
    [SC_SIDE_RIGHT] = "e-resize",
    [SC_SIDE_BOTTOM] = "s-resize",
    [SC_SIDE_LEFT | SC_SIDE_TOP] = "nw-resize",
    [SC_SIDE_RIGHT | SC_SIDE_TOP] = "ne-resize",
    [SC_SIDE_LEFT | SC_SIDE_BOTTOM] = "sw-resize",
    [SC_SIDE_RIGHT | SC_SIDE_BOTTOM] = "se-resize",
  };
  ScDab dab;
  guint sides = sc_canvas_state_locate_tool (state, &dab) && state->tool.state == SC_TOOL_LIFTED
                    ? sc_tool_find_handle (&state->tool, dab)
                    : 0;

  return sides != 0 ? handles[sides] : "crosshair";
}

void
sc_canvas_state_update_preview (ScCanvasState *state)
{
  ScDab dab;
  gboolean may_click = state->tool.state <= SC_TOOL_AIMING && !state->original_held
                       && state->settings.mode == SC_VIEW_OVERLAY
                       && sc_canvas_state_locate_tool (state, &dab);

  sc_preview_point_at (state->preview, may_click ? &dab : NULL);
}

void
sc_canvas_state_changed (ScCanvasState *state)
{
  if (state->session == NULL)
    return;

  const char *name = state->grip == SC_GRIP_IMAGE              ? "grabbing"
                     : state->space_held                       ? "grab"
                     : sc_canvas_state_points_at_split (state) ? "col-resize"
                                                               : choose_tool_cursor (state);
  GdkCursor *cursor = gtk_widget_get_cursor (state->widget);

  if (cursor == NULL || !g_str_equal (gdk_cursor_get_name (cursor), name))
    gtk_widget_set_cursor_from_name (state->widget, name);
  sc_canvas_state_update_preview (state);
  gtk_widget_queue_draw (state->widget);
  g_signal_emit_by_name (state->widget, "changed");
}

void
sc_canvas_state_zoom_to (ScCanvasState *state, double zoom)
{
  const ScViewport *viewport = &state->camera.viewport;
  double x = state->has_pointer ? state->pointer_x * state->camera.scale : viewport->width / 2.0;
  double y = state->has_pointer ? state->pointer_y * state->camera.scale : viewport->height / 2.0;

  sc_camera_zoom_to (&state->camera, zoom, x, y);
  sc_canvas_state_update_view (state);
}

void
sc_canvas_state_pan (ScCanvasState *state, double dx, double dy)
{
  sc_camera_pan (&state->camera, dx * state->camera.scale, dy * state->camera.scale);
  sc_canvas_state_update_view (state);
}

void
sc_canvas_state_move_split (ScCanvasState *state, double split)
{
  state->split = CLAMP (split, 0.01, 0.99);
  sc_canvas_state_update_view (state);
}

void
sc_canvas_state_release (ScCanvasState *state)
{
  const ScTool *tool = &state->tool;
  double length = tool->kind == SC_TOOL_RULER && tool->state == SC_TOOL_LINING
                      ? hypot (tool->end.x - tool->start.x, tool->end.y - tool->start.y)
                      : 0;

  sc_tool_lift (&state->tool);
  state->keys_draw = FALSE;
  if (length > 0)
    g_signal_emit_by_name (state->widget, "ruled", length);
  state->grip = SC_GRIP_NONE;
  g_debug ("release time=%" G_GINT64_FORMAT, g_get_monotonic_time ());
  sc_canvas_state_changed (state);
}

ScDab
sc_canvas_state_dab_at (const ScCanvasState *state, double x, double y)
{
  double scale = state->camera.scale;
  ScDab dab = { .diameter = (int) lround (state->brush_size) };

  sc_camera_pixel_at (&state->camera, x * scale + ROUNDING_SLACK, y * scale + ROUNDING_SLACK,
                      &dab.x, &dab.y);
  /* Dabs this far out touch nothing, and going further only costs time. */
  dab.x = CLAMP (dab.x, -SC_MAX_SIDE, 2 * SC_MAX_SIDE);
  dab.y = CLAMP (dab.y, -SC_MAX_SIDE, 2 * SC_MAX_SIDE);
  return dab;
}

ScDab
sc_canvas_state_central_dab (const ScCanvasState *state)
{
  return sc_canvas_state_dab_at (state, gtk_widget_get_width (state->widget) / 2.0,
                                 gtk_widget_get_height (state->widget) / 2.0);
}

gboolean
sc_canvas_state_locate_tool (const ScCanvasState *state, ScDab *dab)
{
  if (sc_session_get_document (state->session) == NULL)
    return FALSE;
  if (!state->has_pointer)
    {
      *dab = sc_canvas_state_central_dab (state);
      return state->keys_draw || gtk_widget_has_visible_focus (state->widget);
    }
  *dab = sc_canvas_state_dab_at (state, state->pointer_x, state->pointer_y);
  return !state->space_held && state->grip == SC_GRIP_NONE;
}
