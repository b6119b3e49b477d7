/* What the chain made of one document. It does not change, and any thread may read it. */
#pragma once

#include "app/chain/stage-colors.h"
#include "app/document/document.h"
#include "gpu/view/view.h"

typedef struct
{
  ScDocument *document;
  ScScene scene;
  ScLabels
      *labels; /* of all objects; NULL without a cut, and an earlier document's in some drafts */
  gboolean draft;
  gboolean cut_is_current;    /* FALSE in a draft that still shows an earlier document's mask */
  gboolean cut_is_exact;      /* a draft may only lack the later stages */
  gboolean awaits_encoder;    /* a draft that nothing but the encoder's end can improve */
  GError *model_problem;      /* why colors stand in for the network, or NULL */
  GError *background_problem; /* why its picture is missing, or NULL */
  gint64 energy;              /* of the objects' cuts together */
  guint solves;               /* since the image was loaded */
  double milliseconds[SC_N_STAGES];
  ScParams params; /* see sc_target_resolve() */
  ScNoise noise;   /* of the first channel if they are apart; measured once Denoise has been on */

  ScPalette palette;                         /* of scene.indices */
  ScColor swatches[SC_MAX_COLORS];           /* its colours in sRGB */
  ScColorCounts whole_counts, object_counts; /* with a palette, in a run that someone watches */
} ScResult;

/* A shared copy of a result that only borrows its parts. */
ScResult *sc_result_share (const ScResult *result);
ScResult *sc_result_ref (ScResult *result);
void sc_result_unref (ScResult *result);

ScDevice *sc_result_get_device (const ScResult *result);
/* The alpha of the result, or NULL if it is opaque. */
ScBuffer *sc_result_get_alpha (const ScResult *result);
/* The measured noise that the document's method starts from. */
double sc_result_get_noise_sigma (const ScResult *result);
/* Says why there are no labels, or returns NULL if there are. */
const char *sc_result_explain_missing_cut (const ScResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScResult, sc_result_unref)
