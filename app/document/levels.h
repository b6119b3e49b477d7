/* How an image's values are spread, and the contrast that shows them well. Both are on the working
 * scale from 0 to 255. */
#pragma once

#include "app/document/image.h"
#include "gpu/view/scene.h"

#define SC_LEVEL_BINS 4096

typedef struct
{
  int colors;
  guint32 total;
  guint32 counts[3][SC_LEVEL_BINS];
} ScLevels;

/* Of a sample of the opaque pixels. Free it with g_free(). */
ScLevels *sc_levels_survey (const ScImage *image);
/* Each color spans its own range, but for a few pixels. Those of a photo share one. */
ScContrast sc_levels_fit (const ScLevels *levels, const ScImage *image);
/* Deep or dim measurements do at first. A photo shows as it will export. */
gboolean sc_levels_need_fitting (const ScLevels *levels, const ScImage *image);
