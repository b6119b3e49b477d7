#pragma once

#include <glib.h>

typedef struct
{
  int page;          /* counts from 1; 0 is the file's main image */
  gboolean checksum; /* a project will refer to the image */
  int channel;       /* counts from 1, and stands alone in grey; 0 shows up to three */
  gboolean allow_damage;
  gboolean page_is_plane; /* `page` counts each channel of a stack, as version 1 projects do */
  gint64 most_pixels;     /* more are an SC_ERROR_NO_MEMORY; 0 leaves only the usual limits */
} ScLoadOptions;
