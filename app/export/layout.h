/* A result in its frame and on its background, still on the device. */
#pragma once

#include "app/chain/result.h"

typedef struct
{
  ScFraming framing;
  ScPicture picture;
  const ScBuffer *alpha; /* NULL is opaque */
  ScRect area;           /* of those two */
  gboolean is_on_color;
  ScColor color; /* in sRGB; white unless it is on one */

  /* Empty where the file is a plain crop, whose pixels are the result's own. */
  ScResampled composed;
} ScLayout;

gboolean sc_layout_frame (ScDevice *device, const ScResult *result, ScFraming *framing,
                          GError **error);
/* `layout` starts as all zero. */
gboolean sc_layout_init (ScLayout *layout, ScDevice *device, const ScResult *result,
                         GError **error);
void sc_layout_clear (ScLayout *layout);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScLayout, sc_layout_clear)
