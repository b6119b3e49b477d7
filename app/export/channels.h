/* Puts back into an export what the working picture cannot hold of the source's samples. */
#pragma once

#include "app/document/image.h"

typedef struct
{
  const ScImage *source;
  int left, top;            /* of the export in the source */
  const ScImage *opacities; /* a byte for each pixel of the export; NULL if all are opaque */
  const ScImage *channels;  /* the source's, or those after denoising */
  gboolean is_cut, has_palette;
} ScExportOrigin;

/* Whether the source may have samples beyond its black and white, as a hot pixel is. */
gboolean sc_image_may_have_strays (const ScImage *source);
void sc_export_restore_strays (ScImage *unshared, const ScExportOrigin *origin);

/* For a source with `channels`: the picture with the channels that are not shown, and with the
 * no-data value in place of the transparency that stood for it. */
ScImage *sc_export_restore_channels (const ScImage *picture, const ScExportOrigin *origin,
                                     GError **error);
