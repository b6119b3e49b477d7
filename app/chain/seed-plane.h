/* A document's strokes as pixels on the device. While a stroke grows, only its new dabs are
 * painted and uploaded. */
#pragma once

#include "app/document/document.h"

typedef struct
{
  ScBuffer *buffer;    /* NULL if the document has no marks of any kind */
  ScBuffer *base_mask; /* may be NULL */

  /*< private >*/
  ScDocument *painted;
  guint8 *pixels;
  guint8 *row_labels; /* the ScSeed bits that occur in each row */
} ScSeedPlane;

/* The image is the same in every call between two clears. */
void sc_seed_plane_update (ScSeedPlane *plane, ScDevice *device, ScDocument *document);
void sc_seed_plane_clear (ScSeedPlane *plane);
gboolean sc_seed_plane_has (const ScSeedPlane *plane, ScSeed label);
