/* What the chain made of one document. It does not change, and any thread may read it. */
#pragma once

#include "app/document/document.h"
#include "gpu/view/view.h"

typedef struct
{
  ScDocument *document;
  ScScene scene;
  gboolean draft;
  gboolean cut_is_current; /* FALSE in a draft that still shows an earlier document's mask */
  gint64 energy;           /* of the cut */
  double milliseconds[SC_N_STAGES];
} ScResult;

/* A shared copy of a result whose references the caller keeps. */
ScResult *sc_result_share (const ScResult *result);
ScResult *sc_result_ref (ScResult *result);
void sc_result_unref (ScResult *result);
/* Drops the references of a result that was never shared. */
void sc_result_clear (ScResult *result);

ScDevice *sc_result_get_device (const ScResult *result);
/* Says why there is no mask, or returns NULL if there is one. */
const char *sc_result_explain_missing_mask (const ScResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScResult, sc_result_unref)
