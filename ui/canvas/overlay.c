#include "ui/canvas/overlay.h"

#include "ui/canvas/scale-bar.h"
#include "ui/dialogs.h"

/* From this many logical pixels an image pixel, the ring follows the dab's pixels. */
#define STEPPED_RING_ZOOM 3.0
#define HANDLE_SIDE 7
#define WHITE 0xffffff
#define DOT_RADIUS 4.5f

/* Logical pixels an image pixel. */
static double
logical_zoom (const ScCanvasState *state)
{
  return state->camera.viewport.zoom / state->camera.scale;
}

/* Returns a context in image coordinates that covers `area`. GTK uploads a cairo node on every
 * frame, so each is kept as small as it can be. */
static cairo_t *
begin_drawing (const ScCanvasState *state, GtkSnapshot *snapshot, ScRect area)
{
  const ScViewport *viewport = &state->camera.viewport;
  double zoom = logical_zoom (state), left = viewport->left / state->camera.scale,
         top = viewport->top / state->camera.scale;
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

static void
set_color (cairo_t *cr, int rgb)
{
  cairo_set_source_rgb (cr, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0);
}

/* A dark line under a light one shows on any picture. */
static void
stroke_two_tone (cairo_t *cr, int rgb)
{
  cairo_identity_matrix (cr);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_set_line_width (cr, 3);
  cairo_stroke_preserve (cr);
  set_color (cr, rgb);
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

static graphene_rect_t
place_on_canvas (const ScCanvasState *state, ScRect area)
{
  const ScViewport *viewport = &state->camera.viewport;
  float zoom = (float) logical_zoom (state);

  return GRAPHENE_RECT_INIT ((float) (viewport->left / state->camera.scale) + area.x * zoom,
                             (float) (viewport->top / state->camera.scale) + area.y * zoom,
                             area.width * zoom, area.height * zoom);
}

static void
draw_box (const ScCanvasState *state, GtkSnapshot *snapshot, ScRect box)
{
  graphene_rect_t place = place_on_canvas (state, box);
  float x = roundf (place.origin.x), y = roundf (place.origin.y), width = roundf (place.size.width),
        height = roundf (place.size.height);
  graphene_rect_t parts[12] = {
    GRAPHENE_RECT_INIT (x, y, width, 1),
    GRAPHENE_RECT_INIT (x, y + height, width + 1, 1),
    GRAPHENE_RECT_INIT (x, y, 1, height),
    GRAPHENE_RECT_INIT (x + width, y, 1, height),
  };
  int count = 4;

  for (int row = 0; row < 3 && sc_tool_get_handled_box (&state->tool).width > 0; row++)
    for (int column = 0; column < 3; column += row == 1 ? 2 : 1)
      parts[count++] = GRAPHENE_RECT_INIT (x + ceilf ((column * width - HANDLE_SIDE) / 2),
                                           y + ceilf ((row * height - HANDLE_SIDE) / 2),
                                           HANDLE_SIDE, HANDLE_SIDE);
  draw_two_tone_lines (snapshot, parts, count);
}

static int
stroke_rgb (const ScDocument *document, const ScStroke *stroke)
{
  const ScObject *object = sc_document_get_selected (document);

  return stroke->label != SC_SEED_OBJECT ? SC_BACKGROUND_RGB
         : object != NULL                ? object->rgb
                                         : SC_OBJECT_RGB;
}

static void
draw_dot (GtkSnapshot *snapshot, graphene_point_t middle, float radius, const GdkRGBA *color)
{
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT (middle.x - radius, middle.y - radius, 2 * radius, 2 * radius);
  GskRoundedRect disc;

  gtk_snapshot_push_rounded_clip (snapshot,
                                  gsk_rounded_rect_init_from_rect (&disc, &bounds, radius));
  gtk_snapshot_append_color (snapshot, color, &bounds);
  gtk_snapshot_pop (snapshot);
}

/* A click is one pixel, which nobody would find. */
static void
draw_clicks (const ScCanvasState *state, GtkSnapshot *snapshot, const ScDocument *document)
{
  for (const ScStroke *stroke = sc_document_get_brushed (document)->strokes;
       stroke != NULL && stroke->label != SC_SEED_NONE; stroke = stroke->previous)
    {
      if (stroke->n_dabs > 1 || stroke->dabs[0].diameter > 1)
        continue;

      graphene_rect_t pixel =
          place_on_canvas (state, (ScRect){ stroke->dabs[0].x, stroke->dabs[0].y, 1, 1 });
      GdkRGBA color = sc_color_to_rgba (sc_color_from_rgb (stroke_rgb (document, stroke)));
      graphene_point_t middle;

      graphene_rect_get_center (&pixel, &middle);
      draw_dot (snapshot, middle, DOT_RADIUS + 1.5f, &(GdkRGBA){ 1, 1, 1, 1 });
      draw_dot (snapshot, middle, DOT_RADIUS, &color);
    }
}

static void
draw_split (const ScCanvasState *state, GtkSnapshot *snapshot, int column)
{
  float x = (float) round (column / state->camera.scale),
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
  ScSeed label = sc_tool_choose_label (state->tool.kind, SC_PRESS_PLAIN);
  stroke_two_tone (cr, sc_tool_marks_edge (state->tool.kind) ? sc_edge_tint_rgb (label) : WHITE);
  cairo_destroy (cr);
}

static void
draw_line (const ScCanvasState *state, GtkSnapshot *snapshot, ScDab from, ScDab to)
{
  cairo_t *cr = begin_drawing (state, snapshot, bounds_of ((const ScDab[]){ from, to }, 2));

  cairo_move_to (cr, from.x + 0.5, from.y + 0.5);
  cairo_line_to (cr, to.x + 0.5, to.y + 0.5);
  stroke_two_tone (cr, WHITE);
  cairo_destroy (cr);
}

static void
draw_dabs (const ScCanvasState *state, GtkSnapshot *snapshot, int rgb, const ScDab *dabs, int count)
{
  cairo_t *cr = begin_drawing (state, snapshot, bounds_of (dabs, count));

  cairo_rectangle (cr, 0, 0, state->camera.image_width, state->camera.image_height);
  cairo_clip (cr);
  set_color (cr, rgb);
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
  const ScObject *object = sc_document_find_object (shown, document->selected);
  const ScPrompts *earlier = document->selected == 0 ? shown->search.examples
                             : object != NULL        ? object->prompts
                                                     : NULL;
  const ScStroke *stroke = sc_document_get_brushed (document)->strokes,
                 *start = earlier != NULL ? earlier->strokes : NULL;
  gboolean overlay = state->settings.mode == SC_VIEW_OVERLAY;

  if (stroke == NULL || stroke->label == SC_SEED_NONE
      || (overlay ? document->serial <= shown->serial : state->tool.state != SC_TOOL_DRAWING))
    return;

  int first = overlay && start != NULL && sc_stroke_continues (stroke, start) ? start->n_dabs : 0;
  if (first < stroke->n_dabs)
    draw_dabs (state, snapshot, stroke_rgb (document, stroke), stroke->dabs + MAX (first - 1, 0),
               stroke->n_dabs - MAX (first - 1, 0));
}

static void
draw_prompts (const ScCanvasState *state, GtkSnapshot *snapshot, const ScDocument *document,
              const ScDocument *shown)
{
  const ScObject *object = sc_document_get_selected (document);
  const ScPrompts *prompts = sc_document_get_brushed (document);
  gboolean overlay = state->settings.mode == SC_VIEW_OVERLAY;

  if (prompts == NULL || (object != NULL && object->hidden)
      || !sc_params_stage_is_on (&document->params, SC_STAGE_CUT))
    return;
  if (!sc_tool_marks_edge (state->tool.kind))
    draw_newest_stroke (state, snapshot, document, shown);
  if (overlay && !state->original_held && logical_zoom (state) < 2 * DOT_RADIUS)
    draw_clicks (state, snapshot, document);
  if (prompts->box.width > 0 && (overlay || state->tool.state == SC_TOOL_BOXING))
    draw_box (state, snapshot, prompts->box);
}

/* The keyboard has no cursor, so it always has a ring. */
static gboolean
shows_ring (const ScCanvasState *state)
{
  return !state->has_pointer || state->tool.state == SC_TOOL_DRAWING
         || (state->tool.kind != SC_TOOL_BOX && state->tool.kind != SC_TOOL_SELECT
             && state->tool.kind != SC_TOOL_RULER);
}

void
sc_overlay_snapshot (const ScCanvasState *state, const ScFrame *frame, GtkSnapshot *snapshot)
{
  const ScDocument *document = sc_session_get_document (state->session);
  GdkTexture *tint = sc_preview_get_texture (state->preview);
  ScDab dab;

  if (frame == NULL || frame->document->image != document->image)
    return;

  ScScale scale = sc_document_get_scale (document);
  if (tint != NULL)
    {
      graphene_rect_t image = place_on_canvas (state, sc_document_bounds (document));

      gtk_snapshot_append_texture (snapshot, tint, &image);
    }
  if (sc_tool_marks_edge (state->tool.kind) && !state->original_held)
    sc_edge_tint_snapshot (state->edge_tint, document->edge_marks, &state->camera, snapshot);
  draw_prompts (state, snapshot, document, frame->document);
  if (state->tool.state == SC_TOOL_LINING)
    draw_line (state, snapshot, state->tool.start, state->tool.end);
  sc_scale_bar_snapshot (state->widget, snapshot, &scale, logical_zoom (state));
  if (state->compare == SC_COMPARE_SPLIT && !state->original_held)
    draw_split (state, snapshot, frame->settings.split);
  if (shows_ring (state) && sc_canvas_state_locate_tool (state, &dab))
    draw_ring (state, snapshot, dab);
}
