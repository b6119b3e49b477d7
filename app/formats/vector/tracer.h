/* Outlines of a plane's areas. Each is cut into borders where three values meet, and a border is
 * smoothed the same way from both sides, so neighbours fit exactly. */
#pragma once

#include "app/formats/vector/path.h"
#include "app/formats/vector/plane.h"

typedef struct ScTracer ScTracer;

/* Borrows the plane. Returns NULL if memory is short. */
ScTracer *sc_tracer_new (const ScValuePlane *plane);
void sc_tracer_free (ScTracer *tracer);

/* Adds the next island of that value to the path, with its holes, which wind the other way. Returns
 * FALSE if none is left. */
gboolean sc_tracer_next (ScTracer *tracer, int value, ScPath *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ScTracer, sc_tracer_free)
