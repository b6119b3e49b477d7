/* A TIFF of several pages, which take it in turns to be in memory. */
#pragma once

#include "app/document/image.h"

typedef struct ScTiffPages ScTiffPages;

/* `count` is how many will come. */
ScTiffPages *sc_tiff_pages_new (int count);
void sc_tiff_pages_free (ScTiffPages *pages);

gboolean sc_tiff_pages_add (ScTiffPages *pages, const ScImage *image, GError **error);
/* At least one page has been added, and none may follow. */
GBytes *sc_tiff_pages_finish (ScTiffPages *pages);
