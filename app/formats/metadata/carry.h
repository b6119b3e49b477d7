/* Which of an image's metadata goes into an export. */
#pragma once

#include "app/document/metadata.h"

/* For the part of the image that starts at `left`, `top`. */
ScMetadata sc_metadata_for_export (const ScMetadata *source, int left, int top,
                                   gboolean keep_location);
