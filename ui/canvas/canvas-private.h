#pragma once

#include "app/camera.h"
#include "ui/canvas/canvas.h"

typedef enum
{
  SC_TOOL_OBJECT,
  SC_TOOL_BACKGROUND,
  SC_TOOL_ERASER,
} ScTool;

typedef enum
{
  SC_DRAG_NONE,
  SC_DRAG_STROKE,
  SC_DRAG_PAN,
} ScDrag;

struct _ScCanvas
{
  GtkWidget parent_instance;

  ScSession *session;
  ScDisplay *display;
  ScCamera camera;
  ScViewSettings settings;
  ScTool tool;
  double brush_size;

  gboolean has_pointer;
  double pointer_x, pointer_y; /* in logical pixels */
  gboolean space_held;
  ScDrag drag;
  double pinch_start_zoom;
  GtkEventController *window_keys;
};

/* canvas.c: sends the camera and the settings to the renderer. */
void sc_canvas_update_view (ScCanvas *self);
void sc_canvas_emit_changed (ScCanvas *self);

/* canvas-input.c */
void sc_canvas_add_controllers (ScCanvas *self);
GtkEventController *sc_canvas_new_key_controller (ScCanvas *self);
/* The dab that the brush would leave at full pressure, at a logical position. */
ScDab sc_canvas_dab_at (ScCanvas *self, double x, double y);

/* canvas-overlay.c: what must follow the pointer without waiting for a frame. */
void sc_canvas_snapshot_overlay (ScCanvas *self, GtkSnapshot *snapshot);
