/* What a run is asked to make of a document. */
#pragma once

#include "app/document/document.h"

typedef struct
{
  ScStage last;       /* the stages after it are left out */
  int object;         /* the id of the only one in mask, matte and picture, or 0 for all */
  gboolean uncut;     /* as if Cut Out were off */
  gboolean hard_edge; /* nothing will read the matte */
  gboolean indexed;   /* with a palette in any case, and a place in it for transparency */
} ScTarget;

#define SC_WHOLE_CHAIN ((ScTarget){ .last = SC_STAGE_BACKGROUND })

/* The settings that the stages run with: the document's as the target needs them, with a number for
 * every SC_AUTO. */
ScParams sc_target_resolve (const ScTarget *target, const ScDocument *document,
                            const ScNoise *noise);
