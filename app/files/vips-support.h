/* What decoding and encoding with libvips share. */
#pragma once

#include <vips/vips.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (VipsImage, g_object_unref)

/* Takes the first line of libvips's error buffer, and empties the buffer. */
static inline char *
sc_vips_take_message (void)
{
  char *message = vips_error_buffer_copy ();

  message[strcspn (message, "\n")] = '\0';
  char *valid = g_utf8_make_valid (message, -1);
  g_free (message);
  return valid;
}
