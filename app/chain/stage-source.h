/* The image on the device, and what is known of it before any setting. */
#pragma once

#include "app/document/image.h"

typedef struct
{
  ScImage *image;
  ScBuffer *planes;
  ScBuffer *alpha; /* may be NULL */
  /* Lattices of ScColor. Those to the display are NULL for sRGB. */
  ScBuffer *to_lab, *to_display;
  GBytes *host_to_lab, *host_to_display;
} ScSourceStage;

/* For a cleared stage. */
void sc_source_stage_load (ScSourceStage *stage, ScImage *image, ScDevice *device);
void sc_source_stage_clear (ScSourceStage *stage);
