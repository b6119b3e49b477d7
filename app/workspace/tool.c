#include "app/workspace/tool.h"

#include "app/workspace/counting.h"
#include "app/workspace/objects.h"

static const ScDocument *
get_document (const ScTool *tool)
{
  return sc_session_get_document (tool->session);
}

ScRect
sc_tool_get_handled_box (const ScTool *tool)
{
  const ScObject *selected = sc_document_get_selected (get_document (tool));
  gboolean makes_boxes = tool->kind == SC_TOOL_SELECT || tool->kind == SC_TOOL_BOX;

  return makes_boxes && selected != NULL && !selected->locked && !selected->hidden
             ? selected->prompts->box
             : (ScRect){ 0 };
}

/* Returns -1 unless `at` is near an end or the middle. */
static int
find_side (int at, int first, int size, int slack, ScSide low, ScSide high)
{
  int to_low = ABS (at - first), to_high = ABS (at - (first + size - 1));

  if (MIN (to_low, to_high) <= slack)
    return (int) (to_low < to_high ? low : high);
  return ABS (at - (first + size / 2)) <= slack ? 0 : -1;
}

guint
sc_tool_find_handle (const ScTool *tool, ScDab dab)
{
  ScRect box = sc_tool_get_handled_box (tool);
  int across = find_side (dab.x, box.x, box.width, tool->slack, SC_SIDE_LEFT, SC_SIDE_RIGHT);
  int down = find_side (dab.y, box.y, box.height, tool->slack, SC_SIDE_TOP, SC_SIDE_BOTTOM);

  return box.width > 0 && across >= 0 && down >= 0 ? across | down : 0;
}

gboolean
sc_tool_would_make_object (const ScTool *tool, ScDab dab)
{
  const ScDocument *document = get_document (tool);

  if (tool->kind != SC_TOOL_SELECT
      || !sc_inside (dab.x, dab.y, document->image->width, document->image->height)
      || sc_tool_find_handle (tool, dab) != 0)
    return FALSE;
  /* An empty object was added for this click, even if that is on another. */
  return sc_objects_get_unused (document) != NULL
         || sc_objects_find_at (tool->session, dab.x, dab.y) == 0;
}

gboolean
sc_tool_would_ask_network (const ScTool *tool, ScDab dab)
{
  const ScDocument *document = get_document (tool);
  const ScObject *unused = sc_objects_get_unused (document);
  double guide = unused != NULL ? sc_object_get_param (unused, SC_PARAM_GUIDE)
                                : document->params.value[SC_PARAM_GUIDE];

  return guide == SC_GUIDE_SAM && !sc_document_is_counting (document)
         && sc_session_has_model (tool->session) && sc_tool_would_make_object (tool, dab);
}

gboolean
sc_tool_marks_edge (ScToolKind kind)
{
  return kind == SC_TOOL_REFINE || kind == SC_TOOL_KEEP_HARD || kind == SC_TOOL_EDGE_ERASER;
}

ScSeed
sc_tool_choose_label (ScToolKind kind, ScPress press)
{
  gboolean opposes = kind == SC_TOOL_BACKGROUND || kind == SC_TOOL_KEEP_HARD;

  if (press == SC_PRESS_ERASE || kind == SC_TOOL_ERASER || kind == SC_TOOL_EDGE_ERASER)
    return SC_SEED_NONE;
  return opposes != (press == SC_PRESS_OTHER_LABEL) ? SC_SEED_BACKGROUND : SC_SEED_OBJECT;
}

static gboolean
draws (ScToolKind kind, ScPress press)
{
  return press == SC_PRESS_ERASE
         || (kind == SC_TOOL_SELECT ? press != SC_PRESS_PLAIN : kind != SC_TOOL_BOX);
}

static gboolean
draws_line (const ScTool *tool, ScPress press)
{
  return tool->kind == SC_TOOL_RULER
         || (tool->kind == SC_TOOL_SELECT && sc_document_is_counting (get_document (tool))
             && (press == SC_PRESS_PLAIN || press == SC_PRESS_OTHER_LABEL));
}

static void
begin_box (ScTool *tool, guint sides)
{
  tool->state = SC_TOOL_BOXING;
  tool->box =
      sides != 0 ? sc_tool_get_handled_box (tool) : (ScRect){ tool->start.x, tool->start.y, 1, 1 };
  tool->sides = sides != 0 ? sides : SC_SIDE_RIGHT | SC_SIDE_BOTTOM;
  sc_session_begin_gesture (tool->session);
}

static void
begin_stroke (ScTool *tool, gboolean from_last)
{
  gboolean on_edge = sc_tool_marks_edge (tool->kind), is_brush = tool->kind != SC_TOOL_SELECT;
  ScDab first = tool->start;

  if (is_brush && !on_edge && sc_document_is_counting (get_document (tool)))
    sc_session_select (tool->session, 0);

  const ScPrompts *earlier =
      on_edge ? get_document (tool)->edge_marks : sc_document_get_brushed (get_document (tool));
  if (from_last && is_brush && earlier != NULL && earlier->strokes != NULL)
    {
      first = earlier->strokes->dabs[earlier->strokes->n_dabs - 1];
      first.diameter = tool->start.diameter;
    }
  tool->state = SC_TOOL_DRAWING;
  (on_edge ? sc_session_begin_edge_stroke : sc_session_begin_stroke) (
      tool->session, sc_tool_choose_label (tool->kind, tool->press), first);
  sc_session_extend_stroke (tool->session, tool->start);
}

static void
put_down (ScTool *tool, ScDab dab, ScPress press, gboolean from_last)
{
  const ScObject *selected = sc_document_get_selected (get_document (tool));
  g_autoptr (GError) error = NULL;

  tool->start = tool->end = dab;
  tool->press = press;
  tool->serial_before = get_document (tool)->serial;
  if (press == SC_PRESS_PICK)
    sc_session_select (tool->session, sc_objects_find_at (tool->session, dab.x, dab.y));
  else if (draws_line (tool, press))
    tool->state = SC_TOOL_LINING;
  else if (draws (tool->kind, press))
    begin_stroke (tool, from_last);
  else if (sc_tool_find_handle (tool, dab) != 0)
    begin_box (tool, sc_tool_find_handle (tool, dab));
  else if (tool->kind == SC_TOOL_SELECT)
    tool->state = SC_TOOL_AIMING;
  else if (!sc_object_check_unlocked (selected, &error))
    sc_session_edit_or_refuse (tool->session, NULL, error);
  else
    {
      /* So a click removes the box. */
      begin_box (tool, 0);
      sc_session_set_box (tool->session, (ScRect){ 0 });
    }
}

void
sc_tool_press (ScTool *tool, ScDab dab, ScPress press)
{
  put_down (tool, dab, press, FALSE);
}

void
sc_tool_press_from_last (ScTool *tool, ScDab dab, ScPress press)
{
  put_down (tool, dab, press, TRUE);
}

static void
drag_box (const ScTool *tool, ScDab dab)
{
  ScRect box = tool->box;
  int dx = dab.x - tool->start.x, dy = dab.y - tool->start.y;
  int left = box.x + (tool->sides & SC_SIDE_LEFT ? dx : 0),
      right = box.x + box.width - 1 + (tool->sides & SC_SIDE_RIGHT ? dx : 0);
  int top = box.y + (tool->sides & SC_SIDE_TOP ? dy : 0),
      bottom = box.y + box.height - 1 + (tool->sides & SC_SIDE_BOTTOM ? dy : 0);

  if (left != right && top != bottom)
    sc_session_set_box (tool->session, (ScRect){ MIN (left, right), MIN (top, bottom),
                                                 ABS (right - left) + 1, ABS (bottom - top) + 1 });
}

void
sc_tool_move (ScTool *tool, ScDab dab)
{
  if (tool->state == SC_TOOL_LINING)
    tool->end = dab;
  if (tool->state == SC_TOOL_AIMING
      && MIN (ABS (dab.x - tool->start.x), ABS (dab.y - tool->start.y)) > tool->slack)
    {
      begin_box (tool, 0);
      if (!sc_objects_add (tool->session))
        sc_tool_lift (tool);
    }
  if (tool->state == SC_TOOL_DRAWING)
    sc_session_extend_stroke (tool->session, dab);
  else if (tool->state == SC_TOOL_BOXING)
    drag_box (tool, dab);
}

static void
click (const ScTool *tool)
{
  ScDab dab = tool->start;

  if (!sc_tool_would_make_object (tool, dab))
    {
      sc_session_select (tool->session, sc_objects_find_at (tool->session, dab.x, dab.y));
      return;
    }

  /* The network wants a point, and the color guide a sample. */
  if (sc_tool_would_ask_network (tool, dab))
    dab.diameter = 1;
  sc_objects_add_at (tool->session, dab);
}

static void
correct_finds (const ScTool *tool)
{
  ScDab from = tool->start, to = tool->end;
  gboolean is_click = MAX (ABS (to.x - from.x), ABS (to.y - from.y)) <= tool->slack;
  int ids[] = { sc_objects_find_at (tool->session, from.x, from.y),
                sc_objects_find_at (tool->session, to.x, to.y) };
  const ScImage *image = get_document (tool)->image;

  if (tool->press == SC_PRESS_OTHER_LABEL && is_click)
    sc_objects_delete (tool->session, ids, ids[0] != 0);
  else if (tool->press == SC_PRESS_OTHER_LABEL)
    sc_objects_slice (tool->session, from, to);
  else if (ids[0] != 0 && ids[1] != 0 && ids[0] != ids[1] && !is_click)
    sc_objects_merge (tool->session, ids, 2);
  else if (ids[0] == 0 && is_click && sc_inside (from.x, from.y, image->width, image->height))
    sc_counting_add_at (tool->session, from);
  else
    sc_session_select (tool->session, ids[0]);
}

void
sc_tool_lift (ScTool *tool)
{
  if (tool->state == SC_TOOL_AIMING)
    click (tool);
  if (tool->state == SC_TOOL_LINING && tool->kind == SC_TOOL_SELECT)
    correct_finds (tool);
  if (tool->state != SC_TOOL_LIFTED)
    sc_session_end_gesture (tool->session);
  tool->state = SC_TOOL_LIFTED;
}

void
sc_tool_cancel (ScTool *tool)
{
  if (tool->state == SC_TOOL_AIMING || tool->state == SC_TOOL_LINING)
    tool->state = SC_TOOL_LIFTED;
  if (tool->state != SC_TOOL_LIFTED && get_document (tool)->serial > tool->serial_before)
    sc_session_travel (tool->session, -1);
  sc_tool_lift (tool);
}
