/* Finds the objects that are like the examples. docs/methods.md has the method. It runs on CPU
 * threads beside any device, and its results do not depend on their number. */
#pragma once

#include "gpu/count/likeness.h"

typedef struct
{
  double sensitivity, splitting; /* from 0 to 1 */
  gint64 least_area, most_area;
  gboolean drop_border;
} ScFindSettings;

/* Returns regions in reading order, or NULL if memory is short. */
GPtrArray *sc_find_all (ScDevice *cpu, const ScLikeness *likeness, const ScFindSettings *settings);

/* The object at a pixel, however faint, outside of `taken`. Where nothing stands out, it is a disc
 * of the examples' size. Returns NULL if that pixel is taken. */
ScRegion *sc_find_at (const ScLikeness *likeness, int x, int y, const ScRegion *taken);

/* The least area that an object has unless the user says otherwise. */
gint64 sc_find_usual_least_area (const ScLesson *lesson);
