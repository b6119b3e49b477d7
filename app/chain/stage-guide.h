/* Gets the network's advice for the objects that want it and have none yet. */
#pragma once

#include "app/chain/stage-marks.h"
#include "app/chain/stage.h"
#include "app/model/embedder.h"

typedef struct
{
  const ScImage *image;
  const ScMarksStage *marks;
  int selected;
  ScEmbedder *embedder; /* has been asked for the image, if an object lacks advice */
} ScGuideInputs;

typedef struct
{
  /* Why some objects have no advice. Only a watched run does not wait for the encoder. */
  gboolean awaits_encoder;
  GError *problem;

  /*< private >*/
  GHashTable *advised; /* from an id to its latest ScPrompts with advice */
  ScPrompts *start; /* that the last advice was resumed from, for a stroke that is still growing */
} ScGuideStage;

gboolean sc_guide_stage_run (ScGuideStage *stage, const ScGuideInputs *inputs,
                             const ScStageContext *context);
void sc_guide_stage_clear (ScGuideStage *stage);

/* The prompts whose advice guides that object, or NULL if its colors do. While a stroke is under
 * way they may be earlier ones. */
ScPrompts *sc_guide_stage_get_advised (const ScGuideStage *stage, int id);
