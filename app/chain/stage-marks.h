/* The objects' strokes as pixels. While a stroke grows, only its new dabs are painted. */
#pragma once

#include "app/document/document.h"

typedef struct
{
  ScObject *object;
  ScMarks marks;
  ScRect limit;      /* outside is background; empty for none */
  ScRegion *claimed; /* the object marks within the limit */
} ScMarked;

typedef struct
{
  GArray *objects; /* of ScMarked, in the document's order */
  ScBuffer *seeds; /* the selected object's, or else the examples; NULL without either */
  guint serial;    /* changes with any object's marks or limit */

  /*< private >*/
  ScMarks in_seeds;
  ScPrompts *examples; /* if they are what it holds */
  ScRect bounds;
} ScMarksStage;

void sc_marks_stage_run (ScMarksStage *stage, const ScDocument *document, ScDevice *device);
void sc_marks_stage_clear (ScMarksStage *stage);

static inline const ScMarked *
sc_marks_stage_at (const ScMarksStage *stage, guint index)
{
  return &g_array_index (stage->objects, ScMarked, index);
}

/* NULL if there is no such object. */
const ScMarked *sc_marks_stage_find (const ScMarksStage *stage, int id);
/* A plane of ScSeed. */
ScBuffer *sc_marks_stage_paint (const ScMarksStage *stage, ScMarks marks, ScDevice *device);

/* The marks of `prompts`. `earlier` are those of `painted`, which may be NULL. */
ScMarks sc_marks_repaint (const ScPrompts *prompts, const ScPrompts *painted, ScMarks earlier,
                          ScRect bounds);

/* Whether anything says where the object is. */
gboolean sc_marked_is_located (const ScMarked *marked);
