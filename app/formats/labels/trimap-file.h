/* Trimaps: black is background, white is the object, and any other tone is unknown. */
#pragma once

#include "app/document/document.h"

/* Makes it the selected object of a document that is not shared yet, and its edge marks. The
 * message names the file. */
gboolean sc_trimap_load (const char *path, ScDocument *document, GError **error);
