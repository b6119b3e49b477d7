/* Stroke files: grey or indexed with 0, 1 and 2, or a layer painted green for the object and red
 * for the background. */
#pragma once

#include "app/document/image.h"
#include "app/document/marks.h"

/* Replaces `marks`. The message does not name the file. */
gboolean sc_strokes_decode (GBytes *contents, const ScImage *photo, ScMarks *marks, GError **error);
/* This one's does. */
gboolean sc_strokes_load (const char *path, const ScImage *photo, ScMarks *marks, GError **error);

/* The grey image of such a file, or NULL if memory is short. */
ScImage *sc_strokes_to_image (ScMarks marks, ScRect bounds);
