/* The way from working colors to the screen: the image's profile, and then the display's contrast.
 * That is linear until the view clips it, so one lattice holds both exactly. */
#pragma once

#include "gpu/view/scene.h"

/* It starts zeroed. */
typedef struct
{
  ScBuffer *lattice; /* NULL if colors show as they are */

  /*< private >*/
  guint profile_serial;
  ScContrast contrast;
} ScTone;

/* `profile` is a lattice, or NULL for sRGB. */
void sc_tone_update (ScTone *tone, ScDevice *device, ScBuffer *profile, const ScContrast *contrast);
void sc_tone_clear (ScTone *tone);
