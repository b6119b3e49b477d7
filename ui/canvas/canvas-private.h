#pragma once

#include "app/camera.h"
#include "ui/canvas/canvas.h"

typedef enum
{
  SC_TOOL_OBJECT,
  SC_TOOL_BACKGROUND,
  SC_TOOL_ERASER,
  SC_TOOL_BOX,
} ScTool;

typedef enum
{
  SC_COMPARE_NONE,
  SC_COMPARE_SPLIT,
  SC_COMPARE_NOISE,
} ScCompare;

typedef enum
{
  SC_DRAG_NONE,
  SC_DRAG_STROKE,
  SC_DRAG_PAN,
  SC_DRAG_BOX,
  SC_DRAG_SPLIT,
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
  ScCompare compare;
  double split; /* as a share of the width */
  gboolean original_held;
  ScDab box_corner; /* where the drag began */

  gboolean has_pointer;
  double pointer_x, pointer_y; /* in logical pixels */
  gboolean space_held;
  gboolean keys_draw; /* the keyboard has put the tool down */
  ScDrag drag;
  double pinch_start_zoom;
  GtkEventController *window_keys;
};

/* canvas.c: sends the camera and the settings to the renderer. */
void sc_canvas_update_view (ScCanvas *self);
void sc_canvas_emit_changed (ScCanvas *self);

/* canvas-input.c */
void sc_canvas_add_controllers (ScCanvas *self);
void sc_canvas_update_cursor (ScCanvas *self);
void sc_canvas_pan (ScCanvas *self, double dx, double dy);
void sc_canvas_move_split (ScCanvas *self, double split);

/* The pointer and the keyboard both use the tool through these. */
void sc_canvas_begin_tool (ScCanvas *self, ScDab dab, gboolean other_label, gboolean erases);
void sc_canvas_continue_tool (ScCanvas *self, ScDab dab);
void sc_canvas_end_drag (ScCanvas *self);
/* The dab that the brush would leave at full pressure, at a logical position. */
ScDab sc_canvas_dab_at (ScCanvas *self, double x, double y);

/* canvas-keys.c */
GtkEventController *sc_canvas_new_key_controller (ScCanvas *self);

/* The keyboard draws at the middle of the canvas. */
ScDab sc_canvas_central_dab (ScCanvas *self);

/* canvas-overlay.c: what must follow the pointer without waiting for a frame. */
void sc_canvas_snapshot_overlay (ScCanvas *self, GtkSnapshot *snapshot);
