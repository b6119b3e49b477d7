/* A result as SVG. */
#pragma once

#include "app/chain/result.h"

typedef struct
{
  ScRect area;       /* of the image; may reach outside it */
  int width, height; /* the size that the file states */
  gboolean opaque;
  ScColor background; /* in sRGB */
  int object;         /* the id of the only one to outline, or 0 for all */
} ScVectorPage;

/* A poster if the result has a palette, and else the objects' outlines. Fails with neither. */
GBytes *sc_export_encode_vector (const ScResult *result, const ScVectorPage *page, GError **error);
