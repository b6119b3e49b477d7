/* What lies behind a cut-out, and the two put together in a frame. */
#pragma once

#include "gpu/finish/resample.h"

G_BEGIN_DECLS

/* Both parts have a resolution of their own, and may be NULL. */
typedef struct
{
  ScBuffer *ground;     /* planes in the image's color space */
  gboolean fills_frame; /* the ground is a picture of its own; else it lies on the image */
  ScBuffer *shadow;     /* a plane of opacity */
  float shadow_opacity; /* multiplies that plane */
  ScRect shadow_area;   /* of the image; it may reach outside */
} ScBacking;

/* `subject` of the image lands on `placed` of a frame. */
typedef struct
{
  int width, height;
  ScRect subject, placed;
} ScFraming;

/* The size to which these two want their inputs averaged down. */
ScRect sc_backing_reduce (ScRect image);
/* Blurs what the cut-out leaves of an image, so that the cut-out gets no halo of its own colors.
 * `radius` is a share of the longer side. */
ScBuffer *sc_backing_blur (const ScBuffer *colors, const ScBuffer *alpha, const float *curve,
                           double radius);
/* Replaces the shadow. `softness` is a share of the cut-out's size. */
void sc_backing_cast_shadow (ScBacking *backing, const ScBuffer *alpha, ScRect image,
                             double softness);

/* Where the ground lies in the image's pixels, if `frame` of those is on show. */
ScBox sc_backing_place_ground (const ScBacking *backing, ScRect image, ScBox frame);
/* The part of the image that the frame shows. It may reach outside. */
ScBox sc_framing_get_view (const ScFraming *framing);

/* The result has alpha unless there is a ground, or the picture is opaque and fills the frame. */
ScResampled sc_backing_compose (ScDevice *device, const ScBacking *backing, ScPicture picture,
                                const ScBuffer *alpha, const float *curve,
                                const ScFraming *framing);

G_END_DECLS
