#include "app/chain/target.h"

#include "app/document/auto-params.h"
#include "gpu/palette/palette.h"

static void
ensure_palette (ScParams *params, const ScDocument *document)
{
  double *value = params->value;
  int locked = value[SC_PARAM_COLORS] != 0 ? sc_document_count_locked (document) : 0;

  if (value[SC_PARAM_COLORS] == 0)
    value[SC_PARAM_K] = SC_MAX_COLORS;
  value[SC_PARAM_COLORS] = TRUE;

  /* Transparency, or the colour that stands in for it, takes one entry. */
  if (value[SC_PARAM_K] == SC_MAX_COLORS && locked < SC_MAX_COLORS
      && ((value[SC_PARAM_CUT] != 0 && sc_document_has_marks (document))
          || sc_image_has_holes (document->image)))
    value[SC_PARAM_K]--;
}

ScParams
sc_target_resolve (const ScTarget *target, const ScDocument *document, const ScNoise *noise)
{
  ScParams params = sc_params_resolve (document, noise);

  if (target->uncut)
    params.value[SC_PARAM_CUT] = FALSE;
  if (target->hard_edge)
    params.value[SC_PARAM_EDGE_WIDTH] = 0;
  if (target->indexed)
    ensure_palette (&params, document);
  return params;
}
