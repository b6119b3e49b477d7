/* What pressing, moving and lifting a tool do to a session. The pointer and the keyboard share it.
 * Positions are dabs, in the image. */

#pragma once

#include "app/workspace/session.h"

typedef enum
{
  SC_TOOL_OBJECT,
  SC_TOOL_BACKGROUND,
  SC_TOOL_ERASER,
  SC_TOOL_BOX,
} ScToolKind;

typedef enum
{
  SC_PRESS_PLAIN,
  SC_PRESS_OTHER_LABEL,
  SC_PRESS_ERASE, /* whichever tool is chosen */
} ScPress;

typedef enum
{
  SC_TOOL_LIFTED,
  SC_TOOL_DRAWING,
  SC_TOOL_BOXING,
} ScToolState;

typedef struct
{
  ScSession *session; /* outlives the tool */
  ScToolKind kind;
  ScToolState state;

  /*< private >*/
  ScDab start;
  guint serial_before; /* of the document */
} ScTool;

void sc_tool_press (ScTool *tool, ScDab dab, ScPress press);
/* These three do nothing while the tool is lifted. */
void sc_tool_move (ScTool *tool, ScDab dab);
void sc_tool_lift (ScTool *tool);
/* Lifts the tool, and takes back what it did since it was pressed. */
void sc_tool_cancel (ScTool *tool);
