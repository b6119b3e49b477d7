/* What the canvas's pointer, keys and overlay share. Positions are in logical pixels. */

#pragma once

#include <gtk/gtk.h>

#include "app/camera.h"
#include "ui/canvas/edge-tint.h"
#include "ui/canvas/preview.h"

typedef enum
{
  SC_COMPARE_NONE,
  SC_COMPARE_SPLIT,
  SC_COMPARE_NOISE,
} ScCompare;

/* What a drag moves, if it does not use the tool. */
typedef enum
{
  SC_GRIP_NONE,
  SC_GRIP_IMAGE,
  SC_GRIP_SPLIT,
} ScGrip;

typedef struct
{
  GtkWidget *widget; /* it has the signals "changed" and "ruled" */
  ScSession *session;
  ScCamera camera;
  ScViewSettings settings;
  ScTool tool;
  ScPreview *preview;
  ScEdgeTint *edge_tint;
  double brush_size;
  ScCompare compare;
  double split; /* as a share of the width */

  gboolean has_pointer;
  double pointer_x, pointer_y;
  ScGrip grip;
  double pinch_start_zoom;
  gboolean original_held, space_held;
  gboolean keys_draw; /* the keyboard has put the tool down */
} ScCanvasState;

/* Sends the camera and the settings to the renderer. */
void sc_canvas_state_update_view (ScCanvasState *state);
void sc_canvas_state_update_preview (ScCanvasState *state);
/* Updates the cursor, the preview and the overlay, and emits "changed". */
void sc_canvas_state_changed (ScCanvasState *state);

/* About the pointer if it is on the canvas, and else about the centre. */
void sc_canvas_state_zoom_to (ScCanvasState *state, double zoom);
void sc_canvas_state_pan (ScCanvasState *state, double dx, double dy);
void sc_canvas_state_move_split (ScCanvasState *state, double split);
gboolean sc_canvas_state_points_at_split (const ScCanvasState *state);
/* Ends a drag of any kind. */
void sc_canvas_state_release (ScCanvasState *state);

/* The dab that the brush would leave at full pressure. */
ScDab sc_canvas_state_dab_at (const ScCanvasState *state, double x, double y);
/* The keyboard draws at the middle of the canvas. */
ScDab sc_canvas_state_central_dab (const ScCanvasState *state);
/* Where the tool is, by the pointer or by the keyboard. Returns FALSE if it is not on the canvas.
 */
gboolean sc_canvas_state_locate_tool (const ScCanvasState *state, ScDab *dab);
