#include "app/workspace/tool.h"

static ScSeed
choose_label (ScToolKind kind, ScPress press)
{
  if (press == SC_PRESS_ERASE || kind == SC_TOOL_ERASER)
    return SC_SEED_NONE;
  return (kind == SC_TOOL_BACKGROUND) != (press == SC_PRESS_OTHER_LABEL) ? SC_SEED_BACKGROUND
                                                                         : SC_SEED_OBJECT;
}

void
sc_tool_press (ScTool *tool, ScDab dab, ScPress press)
{
  tool->start = dab;
  tool->serial_before = sc_session_get_document (tool->session)->serial;
  if (tool->kind != SC_TOOL_BOX || press == SC_PRESS_ERASE)
    {
      tool->state = SC_TOOL_DRAWING;
      sc_session_begin_stroke (tool->session, choose_label (tool->kind, press), dab);
      return;
    }

  /* So a click removes the box. */
  tool->state = SC_TOOL_BOXING;
  sc_session_begin_gesture (tool->session);
  sc_session_set_box (tool->session, (ScRect){ 0 });
}

void
sc_tool_move (ScTool *tool, ScDab dab)
{
  ScDab corner = tool->start;

  if (tool->state == SC_TOOL_DRAWING)
    sc_session_extend_stroke (tool->session, dab);
  else if (tool->state == SC_TOOL_BOXING && dab.x != corner.x && dab.y != corner.y)
    sc_session_set_box (tool->session,
                        (ScRect){ MIN (corner.x, dab.x), MIN (corner.y, dab.y),
                                  ABS (dab.x - corner.x) + 1, ABS (dab.y - corner.y) + 1 });
}

void
sc_tool_lift (ScTool *tool)
{
  if (tool->state != SC_TOOL_LIFTED)
    sc_session_end_gesture (tool->session);
  tool->state = SC_TOOL_LIFTED;
}

void
sc_tool_cancel (ScTool *tool)
{
  if (tool->state != SC_TOOL_LIFTED
      && sc_session_get_document (tool->session)->serial > tool->serial_before)
    sc_session_travel (tool->session, -1);
  sc_tool_lift (tool);
}
