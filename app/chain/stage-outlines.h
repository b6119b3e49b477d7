/* The labels as the planes by which the view tells objects apart. A lone selected object needs
 * none. */
#pragma once

#include "app/document/document.h"

typedef struct
{
  const ScDocument *document;
  ScLabels *labels; /* may be NULL, or of an earlier document */
  ScBuffer *draft;  /* the selected object's newer mask; may be NULL */
} ScOutlinesInputs;

typedef struct
{
  ScBuffer *ids, *id_colors, *selected_mask; /* as in ScScene */

  /*< private >*/
  ScLabels *labels; /* in `ids` */
  GBytes *colors;
  ScRegion *selected; /* in `selected_mask`, unless that is a draft or empty */
} ScOutlinesStage;

void sc_outlines_stage_run (ScOutlinesStage *stage, const ScOutlinesInputs *inputs,
                            ScDevice *device);
void sc_outlines_stage_clear (ScOutlinesStage *stage);
