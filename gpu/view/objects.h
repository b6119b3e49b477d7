/* The overlay of the objects that are not selected. It is kept at the frame's size, so that they
 * add nothing to the cost of a dab. */
#pragma once

#include "gpu/view/view-ops.h"

typedef struct
{
  ScBuffer *coverage; /* a byte a pixel of the frame */
  ScBuffer *paint;    /* ScTexel */

  /*< private >*/
  guint ids_serial, colors_serial;
  ScViewport viewport;
} ScObjectsOverlay;

void sc_objects_overlay_update (ScObjectsOverlay *overlay, ScDevice *device, const ScScene *scene,
                                const ScViewport *viewport);
void sc_objects_overlay_clear (ScObjectsOverlay *overlay);
