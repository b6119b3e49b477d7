/* What pressing, moving and lifting a tool do to a session. The pointer and the keyboard share it.
 * Positions are dabs, in the image.
 *
 * While Find Similar is on, the brushes mark examples, and Select corrects: a click adds an object
 * and a line joins two, or with the other label a click removes one and a line splits it. */

#pragma once

#include "app/workspace/session.h"

typedef enum
{
  SC_TOOL_SELECT,
  SC_TOOL_OBJECT,
  SC_TOOL_BACKGROUND,
  SC_TOOL_ERASER,
  SC_TOOL_BOX,
  SC_TOOL_RULER,
  SC_TOOL_REFINE,
  SC_TOOL_KEEP_HARD,
  SC_TOOL_EDGE_ERASER,
} ScToolKind;

typedef enum
{
  SC_PRESS_PLAIN,
  SC_PRESS_ADD,         /* Select draws on the selected object */
  SC_PRESS_OTHER_LABEL, /* Select draws background */
  /* Whichever tool is chosen: */
  SC_PRESS_ERASE,
  SC_PRESS_PICK,
} ScPress;

typedef enum
{
  SC_TOOL_LIFTED,
  SC_TOOL_AIMING, /* Select is down, and this may become a click or a box */
  SC_TOOL_DRAWING,
  SC_TOOL_BOXING,
  SC_TOOL_LINING, /* the ruler is down, or Select while counting; it acts when it is lifted */
} ScToolState;

typedef enum
{
  SC_SIDE_LEFT = 1,
  SC_SIDE_TOP = 2,
  SC_SIDE_RIGHT = 4,
  SC_SIDE_BOTTOM = 8,
} ScSide;

typedef struct
{
  ScSession *session; /* outlives the tool */
  ScToolKind kind;
  ScToolState state;
  int slack;        /* how many image pixels a hand may miss a handle or a click by */
  ScDab start, end; /* of a line */

  /*< private >*/
  ScPress press;
  ScRect box;          /* as it was then */
  guint sides;         /* of it, that the tool holds */
  guint serial_before; /* of the document */
} ScTool;

/* Whether its strokes go to the document's edge marks. */
gboolean sc_tool_marks_edge (ScToolKind kind);
ScSeed sc_tool_choose_label (ScToolKind kind, ScPress press);

void sc_tool_press (ScTool *tool, ScDab dab, ScPress press);
/* The same, but a brush's stroke comes straight from where the last one ended. */
void sc_tool_press_from_last (ScTool *tool, ScDab dab, ScPress press);
/* These three do nothing while the tool is lifted. */
void sc_tool_move (ScTool *tool, ScDab dab);
void sc_tool_lift (ScTool *tool);
/* Lifts the tool, and takes back what it did since it was pressed. */
void sc_tool_cancel (ScTool *tool);

/* The selected object's box if the tool shows its handles, or else an empty one. They are at its
 * corners and amid its sides. */
ScRect sc_tool_get_handled_box (const ScTool *tool);
/* The ScSide bits that a press there would take hold of, or 0. */
guint sc_tool_find_handle (const ScTool *tool, ScDab dab);
/* Whether a click there would make an object. */
gboolean sc_tool_would_make_object (const ScTool *tool, ScDab dab);
/* Whether the network would make it. */
gboolean sc_tool_would_ask_network (const ScTool *tool, ScDab dab);
