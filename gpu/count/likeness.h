/* How much each pixel stands out from its ground in the way that the examples do. No slider changes
 * it. */
#pragma once

#include "gpu/count/lesson.h"

/* The level of an example. */
#define SC_LIKENESS_ONE 512

typedef struct
{
  int width, height;
  ScLesson lesson;
  gint16 *sharp; /* with the gaps between neighbours deepened; far below 0 where there is no data */
  gint16 *soft;  /* without the objects' texture */
  gint16 *peak;  /* the most within about a radius */
} ScLikeness;

/* Returns NULL if memory is short. */
ScLikeness *sc_likeness_new (ScDevice *cpu, const ScSamples *samples, const ScLesson *lesson);
void sc_likeness_free (ScLikeness *likeness);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScLikeness, sc_likeness_free)
