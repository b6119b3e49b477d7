/* What the chain made of one document. It does not change, and any thread may read it. */
#pragma once

#include "app/document/document.h"
#include "gpu/palette/palette.h"
#include "gpu/view/view.h"

#define SC_COARSE_BINS 4

/* What the Colors panel plots. */
typedef struct
{
  uint32_t curves[3][256];
  uint32_t bins[SC_COARSE_BINS * SC_COARSE_BINS * SC_COARSE_BINS];
} ScColorCounts;

typedef struct
{
  ScDocument *document;
  ScScene scene;
  gboolean draft;
  gboolean cut_is_current; /* FALSE in a draft that still shows an earlier document's mask */
  gboolean cut_is_exact;   /* a draft may only lack the later stages */
  gint64 energy;           /* of the cut */
  double milliseconds[SC_N_STAGES];
  ScParams params; /* the document's, with numbers for SC_AUTO */
  ScNoise noise;   /* measured once Denoise has been on */

  ScPalette palette;                         /* of scene.indices */
  ScColor swatches[SC_MAX_COLORS];           /* its colours in sRGB */
  ScColorCounts whole_counts, object_counts; /* with a palette, in a run that someone watches */
} ScResult;

/* A shared copy of a result whose references the caller keeps. */
ScResult *sc_result_share (const ScResult *result);
ScResult *sc_result_ref (ScResult *result);
void sc_result_unref (ScResult *result);
/* Drops the references of a result that was never shared. */
void sc_result_clear (ScResult *result);

ScDevice *sc_result_get_device (const ScResult *result);
/* The alpha of the result, or NULL if it is opaque. */
ScBuffer *sc_result_get_alpha (const ScResult *result);
/* Says why there is no mask, or returns NULL if there is one. */
const char *sc_result_explain_missing_mask (const ScResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScResult, sc_result_unref)
