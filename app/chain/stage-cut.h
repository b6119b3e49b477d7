/* From the objects' prompts to their labels. Each object is cut on its own, and again with the
 * other objects' strokes as background if it has taken in any of those. So an edit solves its own
 * object, and those that its strokes lie in. */
#pragma once

#include "app/chain/cutter.h"
#include "app/chain/stage-guide.h"

typedef struct
{
  const ScSourceStage *source;
  ScBuffer *image; /* denoised */
  const ScMarksStage *marks;
  const ScGuideStage *guide;
  int selected;
} ScCutInputs;

typedef struct
{
  ScLabels *labels; /* of the last whole run; NULL if that located no object */
  gint64 energy;    /* of all cuts together */
  guint solves;     /* so far, at full size */

  /* The selected object's mask, while that is newer than the labels. It may be a reduced one. */
  ScBuffer *draft;
  gboolean draft_is_exact; /* and the labels will have nothing else */

  /*< private >*/
  ScCutter cutter;
  GHashTable *cuts; /* from an id to what is known of that object */
  gboolean labels_are_stale;
  ScRegion *strokes; /* of all objects */
  guint strokes_serial;
} ScCutStage;

/* Whether the selected object is located, and has changed since it was last cut. */
gboolean sc_cut_stage_can_sketch (const ScCutStage *stage, const ScCutInputs *inputs);
/* Only makes a draft, which needs the above. */
gboolean sc_cut_stage_sketch (ScCutStage *stage, const ScCutInputs *inputs,
                              const ScStageContext *context);
gboolean sc_cut_stage_run (ScCutStage *stage, const ScCutInputs *inputs,
                           const ScStageContext *context);

/* These two make room, and change no output. See their namesakes in gpu/cut/cut.h. */
void sc_cut_stage_drop_graph (ScCutStage *stage);
void sc_cut_stage_drop_weights (ScCutStage *stage);
void sc_cut_stage_clear (ScCutStage *stage);
