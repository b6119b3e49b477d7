/* From the channels of a file to the grey or color picture that is worked on. */
#pragma once

#include "app/document/image.h"

/* Leaves an ordinary image alone. Any other gets `channels`, and a view as its samples: of
 * `channel`, or for 0 of the first three. */
gboolean sc_image_show_channels (ScImage *image, int channel, GError **error);

/* Which of the file's channels a color of the view shows. Both count from 0. */
int sc_image_shown_channel (const ScImage *image, int color);
