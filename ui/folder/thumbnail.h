/* One image of the filmstrip, with a mark for how far the work on it is. */

#pragma once

#include <adwaita.h>

#include "app/folder/catalog.h"

#define SC_TYPE_THUMBNAIL (sc_thumbnail_get_type ())
G_DECLARE_FINAL_TYPE (ScThumbnail, sc_thumbnail, SC, THUMBNAIL, AdwBin)

/* The picture is loaded once it comes into view. `entry` is the catalog's, and both may be NULL. */
void sc_thumbnail_show (ScThumbnail *self, ScCatalog *catalog, const ScCatalogEntry *entry);
