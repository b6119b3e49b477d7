/* Pictures at another size, or blurred: separable filters, in linear light and with premultiplied
 * alpha, so that fine detail keeps its brightness and hidden colors do not bleed. */
#pragma once

#include "gpu/finish/finish-ops.h"

G_BEGIN_DECLS

/* A rectangle in pixels and their fractions. */
typedef struct
{
  double x, y, width, height;
} ScBox;

typedef struct
{
  ScBuffer *colors;
  ScBuffer *alpha; /* NULL is opaque */
} ScResampled;

typedef struct
{
  ScPicture picture;
  const ScBuffer *alpha; /* may be NULL */
  const float *curve;    /* on the host; NULL if the levels are light already */
  ScBox from;            /* the part of the picture that fills the result */
  int width, height;
  double blur;      /* a Gaussian's deviation, in the picture's pixels; 0 resamples sharply */
  gboolean is_lone; /* 0 lies beyond the picture, instead of its border's pixels */
} ScResampleRequest;

ScResampled sc_resample (ScDevice *device, const ScResampleRequest *request);
void sc_resampled_clear (ScResampled *resampled);

G_END_DECLS

static inline ScBox
sc_box_of (ScRect rect)
{
  ScBox box = { (double) rect.x, (double) rect.y, (double) rect.width, (double) rect.height };

  return box;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ScResampled, sc_resampled_clear)
