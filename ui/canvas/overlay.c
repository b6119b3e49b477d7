#include "ui/canvas/overlay.h"

/* From this many logical pixels an image pixel, the ring follows the dab's pixels. */
#define STEPPED_RING_ZOOM 3.0

/* Logical pixels an image pixel. */
static double
logical_zoom (const ScCanvasState *state)
{
  return state->camera.viewport.zoom / state->camera.viewport.scale;
}

/* Returns a context in image coordinates that covers `area`. GTK uploads a cairo node on every
 * frame, so each is kept as small as it can be. */
static cairo_t *
begin_drawing (const ScCanvasState *state, GtkSnapshot *snapshot, ScRect area)
{
  const ScViewport *viewport = &state->camera.viewport;
  double zoom = logical_zoom (state), left = (double) viewport->left / viewport->scale,
         top = (double) viewport->top / viewport->scale;
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (left + area.x * zoom - 3, top + area.y * zoom - 3,
                                               area.width * zoom + 6, area.height * zoom + 6);

  graphene_rect_intersection (&bounds,
                              &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (state->widget),
                                                   gtk_widget_get_height (state->widget)),
                              &bounds);
  graphene_rect_round_extents (&bounds, &bounds);

  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  cairo_translate (cr, left, top);
  cairo_scale (cr, zoom, zoom);
  return cr;
}

static ScRect
bounds_of (const ScDab *dabs, int count)
{
  int left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT;

  for (const ScDab *dab = dabs; dab < dabs + count; dab++)
    {
      left = MIN (left, dab->x - dab->diameter / 2 - 1);
      top = MIN (top, dab->y - dab->diameter / 2 - 1);
      right = MAX (right, dab->x + dab->diameter / 2 + 2);
      bottom = MAX (bottom, dab->y + dab->diameter / 2 + 2);
    }
  return (ScRect){ left, top, right - left, bottom - top };
}

/* A dark line under a light one shows on any picture. */
static void
stroke_two_tone (cairo_t *cr)
{
  cairo_identity_matrix (cr);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_set_line_width (cr, 3);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_set_line_width (cr, 1.25);
  cairo_stroke (cr);
}

static void
trace_dab_pixels (cairo_t *cr, ScDab dab)
{
  int radius = dab.diameter / 2;

  for (int side = 1; side >= -1; side -= 2)
    for (int dy = -radius; dy <= radius; dy++)
      {
        double x = dab.x + 0.5 + side * (sc_dab_reach (dab.diameter, dy) + 0.5),
               y = dab.y + 0.5 + side * dy;
        cairo_line_to (cr, x, y - 0.5 * side);
        cairo_line_to (cr, x, y + 0.5 * side);
      }
  cairo_close_path (cr);
}

/* Colour nodes, which cost no upload however long they are. */
static void
draw_two_tone_lines (GtkSnapshot *snapshot, const graphene_rect_t *lines, int count)
{
  for (int i = 0; i < count; i++)
    {
      graphene_rect_t shadow;

      graphene_rect_inset_r (&lines[i], -1, -1, &shadow);
      gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0, 0, 0, 0.6f }, &shadow);
    }
  for (int i = 0; i < count; i++)
    gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 1, 1, 1, 1 }, &lines[i]);
}

static void
draw_box (const ScCanvasState *state, GtkSnapshot *snapshot, ScRect box)
{
  const ScViewport *viewport = &state->camera.viewport;
  float zoom = (float) logical_zoom (state), width = roundf (box.width * zoom),
        height = roundf (box.height * zoom);
  float x = roundf ((float) viewport->left / viewport->scale + box.x * zoom),
        y = roundf ((float) viewport->top / viewport->scale + box.y * zoom);

  draw_two_tone_lines (snapshot,
                       (const graphene_rect_t[]){ GRAPHENE_RECT_INIT (x, y, width, 1),
                                                  GRAPHENE_RECT_INIT (x, y + height, width + 1, 1),
                                                  GRAPHENE_RECT_INIT (x, y, 1, height),
                                                  GRAPHENE_RECT_INIT (x + width, y, 1, height) },
                       4);
}

static void
draw_split (const ScCanvasState *state, GtkSnapshot *snapshot, int column)
{
  float x = roundf ((float) column / state->camera.viewport.scale),
        height = gtk_widget_get_height (state->widget);

  draw_two_tone_lines (
      snapshot,
      (const graphene_rect_t[]){ GRAPHENE_RECT_INIT (x, 0, 1, height),
                                 GRAPHENE_RECT_INIT (x - 3, roundf (height / 2) - 20, 7, 40) },
      2);
}

static void
draw_ring (const ScCanvasState *state, GtkSnapshot *snapshot, ScDab dab)
{
  cairo_t *cr = begin_drawing (state, snapshot, bounds_of (&dab, 1));

  if (logical_zoom (state) >= STEPPED_RING_ZOOM)
    trace_dab_pixels (cr, dab);
  else
    cairo_arc (cr, dab.x + 0.5, dab.y + 0.5, dab.diameter / 2.0, 0, 2 * G_PI);
  stroke_two_tone (cr);
  cairo_destroy (cr);
}

static void
draw_dabs (const ScCanvasState *state, GtkSnapshot *snapshot, ScSeed label, const ScDab *dabs,
           int count)
{
  int rgb = label == SC_SEED_OBJECT ? SC_OBJECT_RGB : SC_BACKGROUND_RGB;
  cairo_t *cr = begin_drawing (state, snapshot, bounds_of (dabs, count));

  cairo_rectangle (cr, 0, 0, state->camera.image_width, state->camera.image_height);
  cairo_clip (cr);
  cairo_set_source_rgb (cr, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  for (int i = 0; i < count; i++)
    {
      cairo_set_line_width (cr, dabs[i].diameter);
      cairo_move_to (cr, dabs[MAX (i - 1, 0)].x + 0.5, dabs[MAX (i - 1, 0)].y + 0.5);
      cairo_line_to (cr, dabs[i].x + 0.5, dabs[i].y + 0.5);
      cairo_stroke (cr);
    }
  cairo_destroy (cr);
}

/* Draws the part of the stroke that the frame lacks. Other views hide strokes, so there the stroke
 * under the pointer is drawn whole. */
static void
draw_newest_stroke (const ScCanvasState *state, GtkSnapshot *snapshot, const ScDocument *document,
                    const ScDocument *shown)
{
  const ScStroke *stroke = document->strokes;
  gboolean overlay = state->settings.mode == SC_VIEW_OVERLAY;

  if (stroke == NULL || stroke->label == SC_SEED_NONE
      || (overlay ? document->serial <= shown->serial : state->tool.state != SC_TOOL_DRAWING))
    return;

  int first = overlay && shown->strokes != NULL && sc_stroke_continues (stroke, shown->strokes)
                  ? shown->strokes->n_dabs
                  : 0;
  if (first < stroke->n_dabs)
    draw_dabs (state, snapshot, stroke->label, stroke->dabs + MAX (first - 1, 0),
               stroke->n_dabs - MAX (first - 1, 0));
}

void
sc_overlay_snapshot (const ScCanvasState *state, const ScFrame *frame, GtkSnapshot *snapshot)
{
  const ScDocument *document = sc_session_get_document (state->session);

  if (frame == NULL || frame->document->image != document->image)
    return;
  draw_newest_stroke (state, snapshot, document, frame->document);
  if (document->box.width > 0 && sc_params_stage_is_on (&document->params, SC_STAGE_CUT)
      && (state->settings.mode == SC_VIEW_OVERLAY || state->tool.state == SC_TOOL_BOXING))
    draw_box (state, snapshot, document->box);
  if (state->compare == SC_COMPARE_SPLIT && !state->original_held)
    draw_split (state, snapshot, frame->settings.split);
  if (!state->has_pointer && (state->keys_draw || gtk_widget_has_visible_focus (state->widget)))
    draw_ring (state, snapshot, sc_canvas_state_central_dab (state));
  else if (state->has_pointer && state->tool.kind != SC_TOOL_BOX && !state->space_held
           && state->grip == SC_GRIP_NONE)
    draw_ring (state, snapshot, sc_canvas_state_dab_at (state, state->pointer_x, state->pointer_y));
}
