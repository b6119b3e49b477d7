#include "config.h"

#include "ui/window/hint.h"

#include <glib/gi18n.h>

#include "app/model/store.h"
#include "app/workspace/objects.h"

static const char *
choose_instruction (const ScResult *result, gboolean clicks)
{
  if (result == NULL || result->scene.mask != NULL
      || !sc_params_stage_is_on (&result->document->params, SC_STAGE_CUT))
    return NULL;
  if (sc_document_is_counting (result->document))
    return NULL;
  if (sc_document_has_marks (result->document))
    return result->cut_is_current ? _ ("An object stroke is missing: draw on what you want to keep")
                                  : NULL;
  if (sc_params_stage_is_on (&result->params, SC_STAGE_DENOISE)
      || sc_params_stage_is_on (&result->params, SC_STAGE_COLORS))
    return NULL;
  return clicks ? _ ("Click an object to cut it out, or drag a box around it.")
                : _ ("Draw on the object to cut it out. The right button marks background.");
}

static char *
choose_tip (const ScDocument *document, const ScResult *result, gboolean clicks)
{
  const ScObject *selected = sc_document_get_selected (document);
  int readings = sc_objects_count_readings (selected);

  if (result != NULL && result->model_problem != NULL)
    return g_error_matches (result->model_problem, SC_MODEL_ERROR, SC_MODEL_ERROR_MISSING)
               ? g_strdup (_ ("Colors guide the cut until you download the model in Preferences."))
               : g_strdup_printf (_ ("Colors guide the cut. %s"), result->model_problem->message);
  if (readings == 0)
    return NULL;
  if (readings > 1 && (clicks || selected->prompts->candidate > 1))
    return g_strdup_printf (
        _ ("Reading %d of %d: X shows the next. Shift-click adds, and right-click removes."),
        (MAX (selected->prompts->candidate, 1) - 1) % readings + 1, readings);
  return clicks ? g_strdup (_ ("Shift-click adds, and right-click removes.")) : NULL;
}

static const char *
explain_edge_tool (const ScDocument *document, ScToolKind tool)
{
  if (!sc_document_asks_for_cut (document))
    return _ ("This brush works on the edge of a cut-out. Select an object first.");
  if (tool == SC_TOOL_REFINE)
    return _ ("Brush over hair or fur to soften the edge there. Hold H to see the original.");
  return tool == SC_TOOL_KEEP_HARD
             ? _ ("Brush over an edge to keep it hard. Shift-click draws a straight stroke.")
             : _ ("Brush over edge marks to erase them.");
}

char *
sc_hint_choose (ScSession *session, ScToolKind tool)
{
  const ScDocument *document = sc_session_get_document (session);
  const ScWorkerStatus *status = sc_session_get_status (session);
  gboolean clicks = tool == SC_TOOL_SELECT;

  if (document == NULL || status->failure != NULL)
    return g_strdup (status->failure);

  const char *instruction = sc_tool_marks_edge (tool) ? explain_edge_tool (document, tool)
                                                      : choose_instruction (status->result, clicks);
  return instruction != NULL ? g_strdup (instruction)
                             : choose_tip (document, sc_session_get_result (session), clicks);
}
